"""What people see when a seat, a pause or the game itself ends under an open page."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import services
from games.chat import services as chat
from games.chat.models import Report
from games.engine import Role, Setup
from games.models import Game
from games.multiplayer import player_requests, seats
from leaderboards.services import todays_daily
from tests.browser.clicks import without_interruptions
from tests.leaderboards.crews import table_for
from tests.leaderboards.fields import person

PHONE, DESK = {"width": 390, "height": 760}, {"width": 1280, "height": 800}
SETUP = Setup.parse("low tide", "normal", roles="pilot diver")


@pytest.fixture
def sit_down(new_page, sign_in, live_server):
    def open_game(user, game, viewport=DESK):
        page = new_page(viewport=viewport)
        without_interruptions(page)
        sign_in(page, user)
        page.goto(live_server.url + game.get_absolute_url())
        return page

    return open_game


@pytest.fixture
def table(player, stranger, transactional_db):
    """`stranger` is the Pilot, whose turn it is, and `player` the Diver, who has Sandbags."""
    plan = {Role.PILOT: "open", Role.DIVER: "me"}
    game = seats.create_table(player, SETUP, plan, pace=Game.Pace.DAYS, seed_is_secret=True)
    return seats.join(stranger, game.pk, "pilot", game.invite)


def catch_up(*pages):
    """`live_server` has no streams."""
    for page in pages:
        page.evaluate("document.dispatchEvent(new Event('table-changed'))")


def test_a_player_who_timed_out_is_told_and_can_return(
    sit_down, table, player, stranger, assert_accessible
):
    late = sit_down(stranger, table, PHONE)
    Game.objects.update(waiting_since=timezone.now() - timedelta(days=4))
    host = sit_down(player, table)
    host.locator("#vacancy-pilot").click()
    host.locator("#calls").get_by_role("button", name="A friend, by link").click()
    expect(host.locator("#vacancy-pilot")).to_contain_text("Nobody plays the Pilot")
    catch_up(late)
    expect(late.locator(".departure")).to_contain_text("Your time ran out")
    expect(late.locator(".departure")).to_be_in_viewport(ratio=1)
    expect(late.locator("#finish, .resign, table-chat")).to_have_count(0)
    assert_accessible(late)
    late.get_by_role("button", name="Play the Pilot").click()
    expect(late.locator(".prompt")).to_contain_text("Your turn.")


def test_both_pages_follow_a_pause(sit_down, table, player, stranger):
    player_requests.want_pause(player, table.pk, True)
    drawer, holder = sit_down(stranger, table), sit_down(player, table, PHONE)
    drawer.locator("#finish").click()
    expect(drawer.locator(".prompt")).to_contain_text(f"The table waits for {player}.")
    catch_up(holder)
    expect(holder.locator(".prompt")).to_contain_text("The table waits for you.")
    assert ("●" in holder.title(), "●" in drawer.title()) == (True, False)
    holder.locator("#go-on").click()
    expect(holder.locator(".prompt")).to_contain_text(f"Now playing: {stranger}")
    catch_up(drawer)
    expect(drawer.locator(".prompt")).to_contain_text("Your turn.")
    expect(drawer.locator("#finish")).to_be_enabled()


def test_open_options_follow_the_end(sit_down, table, player, stranger):
    page = sit_down(player, table)
    page.locator("#open-options").click()
    options = page.locator("#options")
    expect(options).to_contain_text("Leave the table")
    expect(options).not_to_contain_text("Seed:")
    services.resign(stranger, table.pk)
    catch_up(page)
    expect(options).to_contain_text("Seed: low tide")
    expect(options).not_to_contain_text("Leave the table")


def test_blocking_leaves_a_way_to_report(sit_down, table, player, stranger, assert_accessible):
    line = chat.say(stranger, table, "Something rude")
    page = sit_down(player, table)
    page.get_by_text("Something rude").click()
    page.get_by_role("button", name="Block").click()
    expect(page.get_by_text("Something rude")).to_be_hidden()
    page.get_by_role("link", name="Report a line").click()
    assert_accessible(page)
    page.get_by_role("button", name="Report").click()
    expect(page.get_by_text("Reported to the staff.")).to_be_visible()
    assert Report.objects.get().line == line


def test_a_founder_is_asked_before_becoming_a_team_of_one(sit_down, transactional_db):
    daily = todays_daily()
    game = table_for(daily, "ann")
    *others, last = daily.roles[1:]
    for role in others:
        seats.give_seat(person("ann"), game.pk, role, "me")
    page = sit_down(person("ann"), game, PHONE)
    expect(page.get_by_text("A team needs at least two people")).to_be_visible()
    page.locator(f"#change-{last}").click()
    page.locator("details[open]").get_by_role("button", name="Play every role").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("you are a team of one")
    assert Game.objects.get(pk=game.pk).is_waiting
    page.get_by_role("alertdialog").get_by_role("button", name="Play every role").click()
    expect(page.locator("#table")).to_be_attached()
