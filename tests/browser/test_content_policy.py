"""Chromium enforces the policy, and the pages that are not our own work under it."""

from tests.records import stored

INJECTED = """() => {
  document.body.append(Object.assign(document.createElement("script"), { text: "ran = true" }));
  document.body.setAttribute("style", "display: none");
}"""


def test_injected_code_does_not_run_and_would_fail_a_test(page, page_problems, live_server):
    page.goto(f"{live_server.url}/rules/")
    with page.expect_console_message(lambda message: "CSP violation: style" in message.text):
        page.evaluate(INJECTED)
    assert page.evaluate("window.ran") is None
    assert page.is_visible("h1")
    page.close()
    found = "\n".join(page_problems)
    page_problems.clear()
    assert "CSP violation: script-src-elem blocked inline" in found


def test_the_admin_and_error_pages(page, page_problems, live_server, sign_in, staff):
    game = stored("end-escaped", staff)
    sign_in(page, staff)
    for path in ("", f"accounts/user/{staff.pk}/change/", f"games/game/{game.pk}/delete/"):
        assert page.goto(f"{live_server.url}/admin/{path}").ok
    page.goto(f"{live_server.url}/admin/games/game/")
    page.check("#action-toggle")
    assert "1 of 1 selected" in page.inner_text(".action-counter")
    page.goto(f"{live_server.url}/admin/leaderboards/challenge/add/")
    page.click("#calendarlink0")
    assert page.is_visible("#calendarbox0")

    assert page.goto(f"{live_server.url}/nowhere/").status == 404
    assert page.goto(f"{live_server.url}/?{'a' * 8000}").status == 414
    page_problems[:] = [each for each in page_problems if "a status of 4" not in each]
