"""Forms under a real thumb: sent twice, refused, and asking first."""

import time

from playwright.sync_api import expect

from accounts.models import User
from leaderboards import services
from leaderboards.clubs import leagues
from leaderboards.models import League
from tests.accounts.visitors import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 720}}
IS_IN_FRONT = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  element.style.pointerEvents = "auto";
  return document.elementFromPoint(x + width / 2, y + height / 2) === element;
}"""
# A browser drops the first request only if the second tap comes while it waits for the answer.
TAP_TWICE = "button => { button.click(); setTimeout(() => button.click(), 100); }"


def slowed(function):
    def slowly(*arguments, **options):
        time.sleep(0.4)
        return function(*arguments, **options)

    return slowly


def test_a_double_tap_registers_once_and_signs_in(page, live_server, monkeypatch):
    monkeypatch.setattr(User, "set_password", slowed(User.set_password))
    page.goto(f"{live_server.url}/accounts/signup/?next=/friends/")
    for name, text in {"username": "ann", "email": "a@example.org", "password1": PASSWORD}.items():
        page.fill(f"[name={name}]", text)
    page.locator("main form button.primary").evaluate(TAP_TWICE)
    expect(page.get_by_role("heading", name="Friends")).to_be_visible()
    expect(page.get_by_role("link", name="Profile")).to_be_visible()

    monkeypatch.setattr(leagues, "create_league", slowed(leagues.create_league))
    page.fill("form[action='/clubs/'] [name=name]", "Club")
    page.locator("form[action='/clubs/'] button").evaluate(TAP_TWICE)
    expect(page.get_by_role("heading", name="Club", exact=True)).to_be_visible()
    assert (User.objects.filter(username="ann").count(), League.objects.count()) == (1, 1)


def test_a_refused_form_keeps_what_was_typed(
    new_page, live_server, sign_in, player, assert_accessible
):
    page = new_page(**PHONE)
    sign_in(page, player)
    page.goto(f"{live_server.url}/challenges/{services.todays_daily().pk}/teams/")
    roles = page.locator("[name=role]")
    for role in roles.all():
        role.check()
    page.get_by_role("button", name="Make the table").click()
    expect(page.locator("main > [role=alert]")).to_contain_text("at least one role")
    expect(roles.last).to_be_checked()
    assert_accessible(page)

    page.get_by_role("button", name="Nederlands").click()
    expect(page.get_by_role("heading", name="Teams", exact=True)).to_be_visible()
    expect(roles.last).not_to_be_checked()  # a draft comes back once


def test_what_was_typed_outlasts_signing_in_again(page, live_server, sign_in, player):
    sign_in(page, player)
    page.goto(f"{live_server.url}/friends/")
    page.context.clear_cookies(name="sessionid")
    name = page.locator("form[action='/clubs/'] [name=name]")
    name.fill("Tuesday club")
    name.press("Enter")
    expect(page.locator("main > [role=alert]")).to_contain_text("not signed in")
    page.fill("[name=login]", "player")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(name).to_have_value("Tuesday club")
    assert PASSWORD not in page.evaluate("JSON.stringify(sessionStorage)")
    assert not League.objects.exists()


def test_a_question_stops_a_form_until_it_is_answered(
    new_page, live_server, sign_in, player, assert_accessible
):
    page = new_page(**PHONE)
    sign_in(page, player)
    page.goto(f"{live_server.url}/friends/")
    form, question = page.locator("form[action='/clubs/']"), page.get_by_role("alertdialog")
    form.evaluate("form => { form.dataset.confirm = 'Start <b>this</b>?'; }")
    form.locator("[name=name]").fill("Club")
    form.locator("button").click()
    expect(question).to_contain_text("Start <b>this</b>?")
    assert_accessible(page)
    question.get_by_role("button", name="Go back").click()
    assert not League.objects.exists()

    form.locator("button").click()
    form.evaluate("form => form.remove()")  # as a live page does
    question.get_by_role("button").first.click()
    expect(page.get_by_role("heading", name="Club", exact=True)).to_be_visible()


def test_a_refused_request_in_the_background_says_why(page, live_server, page_problems):
    page.goto(f"{live_server.url}/rules/")
    page.evaluate("htmx.ajax('GET', '/leagues/join/gone/')")
    expect(page.locator("#toast")).to_contain_text("club")
    page_problems.clear()  # the console has the 404


def test_a_message_shows_in_front_of_a_dialog_and_outlasts_it(new_page, live_server):
    page = new_page(**PHONE, permissions=["clipboard-write"])
    page.goto(f"{live_server.url}/tables/new/")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="With a bot").click()
    page.wait_for_url("**/games/*/")  # and for its scripts
    page.locator("#open-options").click()
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    page.get_by_role("button", name="Copy the invitation").click()
    toast = page.locator("#toast")
    expect(toast).to_have_text("Copied.")
    assert toast.evaluate(IS_IN_FRONT)
    expect(page.locator("#options #trouble")).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.locator("body > #toast")).to_be_attached()
    page.locator("#open-notes").click()
    expect(page.locator("#notes #toast")).to_be_attached()


def test_a_focused_field_comes_out_from_behind_the_tabs(new_page, live_server):
    page = new_page(viewport={"width": 390, "height": 720})
    page.goto(f"{live_server.url}/accounts/signup/")
    field, tabs = page.locator("[name=password1]"), page.locator(".tab-bar")
    box = field.bounding_box()
    half_hidden = box["y"] + box["height"] / 2 + tabs.bounding_box()["height"]
    page.set_viewport_size({"width": 390, "height": round(half_hidden)})
    field.evaluate("(field) => field.focus({ preventScroll: true })")
    assert field.bounding_box()["y"] + box["height"] <= tabs.bounding_box()["y"]
