import re

import pytest
from playwright.sync_api import expect

from fiweb.site_settings import store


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


def test_pages_are_accessible(
    new_page, live_server, sign_in, player, assert_accessible_in_both_themes
):
    page = new_page(viewport={"width": 360, "height": 740})

    def check(*paths):
        for path in paths:
            page.goto(f"{live_server.url}/accounts/{path}/")
            assert_accessible_in_both_themes(page)

    check("signup", "login", "inactive", "password/reset", "password/reset/done")
    sign_in(page, player)
    check("logout", "email", "password/change", "settings")
    page.get_by_label("What is the token for?").fill("My bot")
    page.get_by_role("button", name="Make a token").click()
    page.get_by_label("Password").fill("low tide 42")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#new-token")).to_contain_text("fiweb_")
    assert_accessible_in_both_themes(page)
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    expect(page.locator("#new-token")).to_have_count(0)
    check("password/change")


def test_a_short_name_stays_whole_on_one_line_beside_staffs_links(
    new_page, live_server, sign_in, player
):
    with store.changing() as site:
        site.name = "Wad Club"
    player.is_staff = True
    player.save()
    page = new_page(locale="nl", viewport={"width": 1280, "height": 640})
    sign_in(page, player)
    page.goto(f"{live_server.url}/rules/")
    name = page.locator(".brand span")
    expect(name).to_have_text("Wad Club")
    assert name.bounding_box()["height"] < 40
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


@pytest.mark.parametrize("locale", ["nl", "fi"])
def test_the_header_fits_at_every_width(new_page, live_server, sign_in, player, locale):
    page = new_page(locale=locale)
    page.goto(f"{live_server.url}/practice/")
    page.locator(".preset").first.click()
    page.wait_for_url("**/games/**")
    for user in (None, player):
        if user:
            sign_in(page, user)
        page.goto(f"{live_server.url}/rules/")
        for width in (360, 768, 1151, 1152, 1200, 1280):
            page.set_viewport_size({"width": width, "height": 640})
            if is_folded := page.locator(".menu-button").is_visible():
                page.locator(".menu-button").click()
            expect(page.locator('#site-nav a[href="/games/"]')).to_be_in_viewport(ratio=0.99)
            last = page.locator("#site-nav > *").last
            last.scroll_into_view_if_needed()
            expect(last).to_be_in_viewport(ratio=0.99)
            assert page.evaluate("document.documentElement.scrollWidth") == width
            if is_folded:
                page.keyboard.press("Escape")
