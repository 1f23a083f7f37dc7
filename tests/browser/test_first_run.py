"""From the link that `fiweb serve` prints to a closed site, on real processes."""

import re

from playwright.sync_api import expect

from tests.accounts.visitors import PASSWORD
from tests.servers import IDLE_BOTS, Site, wait_until


def test_an_operator_sets_up_a_site_and_closes_it(tmp_path, page, assert_accessible):
    site = Site(tmp_path, "--processes", "2", FIWEB_ACCESS_LOG="true", **IDLE_BOTS)
    with site.migrated():
        link, key = re.search(r"(http\S+/first-run/#(\w+))", site.log).groups()
        page.goto(link)
        expect(page).to_have_url(f"{site.url}/first-run/")
        page.reload()
        expect(page.get_by_label("Key")).to_be_hidden()
        assert_accessible(page)
        page.get_by_label("The site's name").fill("Harbour School")
        page.get_by_label("Your name").fill("keeper")
        page.get_by_label("E-mail address").fill("keeper@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Set up the site").click()
        page.get_by_label("By invitation").check()
        page.get_by_role("button", name="Save the changes").click()
        expect(page.locator("#site-invitation")).to_contain_text("/invitation/?invite=")
        assert_accessible(page)

        def is_closed_everywhere():
            return {site.request("GET", "/rules/")[0] for _ in range(20)} == {302}

        wait_until(is_closed_everywhere, "every web process")
        assert [site.request("GET", path)[0] for path in ("/health", "/ready")] == [200, 200]
        assert site.request("GET", "/live/?topic=lobby")[0] == 401
        assert site.request("GET", "/first-run/")[0] == 403
        assert site.log.count(key) == 1
        assert not (site.data_dir / "first-run-key").exists()
