import re

import pytest
from playwright.sync_api import expect


def test_register_then_reset_the_password_by_mail(page, live_server, mailoutbox):
    page.goto(f"{live_server.url}/accounts/signup/?next=/accounts/settings/")
    page.get_by_label("Name").fill("Ärla")
    page.get_by_label("E-mail address").fill("arla@example.com")
    page.get_by_label("Password").fill("low tide 42")
    page.get_by_role("button", name="Register").click()
    page.get_by_role("navigation").get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You have signed out.")).to_be_visible()

    page.goto(f"{live_server.url}/accounts/password/reset/")
    page.get_by_label("E-mail address").fill("arla@example.com")
    page.get_by_role("button", name="Send me a link").click()
    expect(page.get_by_role("heading", name="Check your mail")).to_be_visible()
    page.goto(re.search(r"http\S+", mailoutbox[0].body)[0])
    page.get_by_label("New password", exact=True).fill("high tide 7")
    page.get_by_label("New password again").fill("high tide 7")
    page.get_by_role("button", name="Save password").click()
    expect(page.get_by_role("link", name="Settings")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_are_accessible(new_page, live_server, sign_in, player, assert_accessible, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 360, "height": 740})

    def check(*paths):
        for path in paths:
            page.goto(f"{live_server.url}/accounts/{path}/")
            assert_accessible(page)
            assert page.evaluate("document.documentElement.scrollWidth") == 360

    check("signup", "login", "inactive", "password/reset", "password/reset/done")
    sign_in(page, player)
    check("logout", "email", "password/change", "settings")
    page.get_by_label("What is the token for?").fill("My bot")
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator("#new-token")).to_contain_text("fiweb_")
    assert_accessible(page)
