"""The browser fixtures notice what they are meant to."""

import pytest

from tests.servers import free_port


def test_a_page_and_the_orm_work_in_one_test(page, live_server, sign_in, staff):
    sign_in(page, staff)
    page.goto(f"{live_server.url}/admin/")
    staff.refresh_from_db()
    assert staff.username in page.text_content("#user-tools")


def test_errors_and_other_origins_are_noticed(page, page_problems, live_server):
    page.goto(f"{live_server.url}/static/fiweb/logo.svg")
    elsewhere = f"http://127.0.0.1:{free_port()}/"
    with page.expect_event("pageerror"):
        page.evaluate("console.error('logged'); setTimeout(() => { throw Error('thrown') })")
    with page.expect_request(elsewhere):
        page.evaluate("url => { location = url }", elsewhere)
    page.close()
    found = "\n".join(page_problems)
    page_problems.clear()
    assert "console error: logged" in found
    assert "uncaught: thrown" in found
    assert f"another origin: {elsewhere}" in found


def test_small_targets_are_inaccessible(page, assert_accessible):
    def show_buttons(size):
        button = (
            f'<button aria-label="Go" style="width:{size}px;height:{size}px;padding:0"></button>'
        )
        page.set_content(f'<html lang="en"><title>Buttons</title>{button * 2}</html>')

    show_buttons(24)
    assert_accessible(page)
    show_buttons(10)
    with pytest.raises(AssertionError, match="target-size"):
        assert_accessible(page)


@pytest.mark.parametrize(
    ("when", "other_width"),
    [
        ("(prefers-color-scheme: dark)", None),
        ("(prefers-color-scheme: dark) and (width: 360px)", 360),
    ],
    ids=["theme", "width"],
)
def test_pale_text_in_the_other_theme_is_inaccessible(
    page, assert_accessible, assert_accessible_in_both_themes, when, other_width
):
    style = f"<style>@media {when} {{ p {{ color: #ddd }} }}</style>"
    page.set_content(f'<html lang="en"><title>Text</title>{style}<p>Low tide</p></html>')
    assert_accessible(page)
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible_in_both_themes(page, other_width)
