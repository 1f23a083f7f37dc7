"""A few people, a real `fiweb serve`, and what their table tells them."""

import re

from playwright.sync_api import expect

from tests.accounts.notifications.callers import people, sign_in
from tests.browser.clicks import click_move, register, without_interruptions
from tests.browser.test_live import SHOW

PHONE, DESK = {"width": 390, "height": 760}, {"width": 1280, "height": 800}


def test_from_an_invitation_to_a_turn_in_a_hidden_tab(site, new_page, assert_accessible):
    anna, bram = people(site, "anna", "bram")
    host, friend = new_page(viewport={"width": 390, "height": 720}), new_page()
    for page, person in ((host, anna), (friend, bram)):
        sign_in(page, site, person)
        without_interruptions(page)
    asked = {"difficulty": "normal", "seed": "low tide", "seats": {"pilot": "me", "diver": "open"}}
    game = site.api("games/", asked, anna["token"])[1]
    friend.goto(f"{site.url}/notifications/")
    host.goto(f"{site.url}/games/{game['id']}/")

    name = host.get_by_label("Or invite a player by name")
    name.fill("brom")
    name.press("Enter")
    expect(host.get_by_text("Nobody has that name.")).to_be_visible()
    expect(name).to_have_value("brom")
    assert_accessible(host)
    name.fill("bram")
    name.press("Enter")
    expect(host.get_by_text("bram has been invited.")).to_be_visible()

    friend.get_by_role("link", name="anna invites you to a table.").click()
    friend.get_by_role("button", name="Take this seat").click()
    for page in (host, friend):
        expect(page.locator(".prompt")).to_contain_text("Turn 1: the Pilot")
        expect(page).not_to_have_title(re.compile(r"\(\d"))

    # The table counts bram as there for 25 seconds more, which is longer than `expect` waits.
    friend.evaluate(SHOW, False)
    host.locator("#finish").click()
    expect(friend).to_have_title(re.compile(r"\(1\)"))
    friend.evaluate(SHOW, True)
    expect(friend.locator(".prompt")).to_contain_text("Turn 2: the Diver")
    click_move(friend, "diver sandbag c1")
    told = site.api("notifications/", token=bram["token"])[1]
    assert ([row["kind"] for row in told["results"]], told["unread"]) == (["turn", "invitation"], 0)


def test_a_removed_guest_is_told_at_once_and_the_others_see_it(site, new_page, assert_accessible):
    host, guest, friend = new_page(viewport=DESK), new_page(viewport=PHONE), new_page()
    register(host, site.url, "petrel")
    host.goto(f"{site.url}/tables/new/")
    host.get_by_text("Choose everything yourself").click()
    for number, role in enumerate(["pilot", "diver", "engineer", "explorer"], start=1):
        host.locator(f"[name=seat{number}]").select_option(role)
    host.get_by_role("button", name="Make the table").click()
    for page, role in [(guest, "diver"), (friend, "engineer")]:
        page.goto(host.locator("#invitation").input_value())
        page.locator(f"[name=role][value={role}]").click()
        expect(page.locator("#invitation")).to_be_visible()
    expect(host.locator("#remove-engineer")).to_be_visible()
    host.locator("#remove-diver").click()
    host.get_by_role("alertdialog").get_by_role("button", name="Remove").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    expect(guest.locator("#invitation, table-chat")).to_have_count(0)
    expect(friend.locator(".place", has_text="Diver")).to_contain_text("Empty seat")
    assert_accessible(guest)
