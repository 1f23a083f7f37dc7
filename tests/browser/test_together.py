import re
from datetime import timedelta

from playwright.sync_api import expect

from games.engine import Role, Setup
from games.multiplayer import seats
from games.pacing import flood_pauses
from leaderboards.services import todays_daily
from tests.browser.clicks import click_move, register, without_interruptions
from tests.leaderboards.crews import finish, sit, table_for
from tests.servers import IDLE_BOTS, Site, free_port, wait_until

# So that a change can only have come over the stream, until the test sets `sessionStorage.beats`.
HOLD_THE_HEARTBEAT = """
const every = setInterval;
window.setInterval = (beat, ms) => every(() => sessionStorage.beats && beat(), ms);
"""


def make_table(host, site):
    host.goto(f"{site.url}/tables/new/")
    host.get_by_text("Choose everything yourself").click()
    host.get_by_label("Legendary").check()
    plan = [("pilot", "me"), ("diver", "open"), ("engineer", "bot:deckhand")]
    for number, (role, player) in enumerate(plan, start=1):
        host.locator(f"[name=seat{number}]").select_option(role)
        host.locator(f"[name=player{number}]").select_option(player)
    host.get_by_label("Seed").fill("tide 280")  # lost in three turns, after a swim
    host.get_by_role("button", name="Make the table").click()
    return host.locator("#invitation").input_value()


def test_two_browsers_and_a_bot_finish_a_game_across_a_restart(new_page, tmp_path, page_problems):
    site = Site(tmp_path, "--port", str(free_port()), **IDLE_BOTS).migrated()
    host, guest = new_page(), new_page(viewport={"width": 360, "height": 640})
    pages = {"pilot": host, "diver": guest}
    for page in pages.values():
        without_interruptions(page)
    host.add_init_script(HOLD_THE_HEARTBEAT)

    with site:
        register(host, site.url, "heron")
        guest.goto(make_table(host, site))
        guest.get_by_role("button", name="Take this seat").click()
        expect(host.locator(".prompt")).to_contain_text("Turn 1: the Pilot")
        click_move(guest, "diver sandbag c1")
        expect(host.locator("#c1")).to_have_attribute("data-state", "dry")
        host.evaluate("sessionStorage.beats = true")
    host.locator("#draw").click()
    expect(host.get_by_text("Your move is kept")).to_be_visible()

    path = f"games/{re.search('/games/([^/]+)', host.url)[1]}/"
    with site:
        expect(guest.locator("#log")).to_contain_text("The Pilot draws a card")

        def waiting_for_a_person():
            game = site.api(path)[1]
            plain = [
                move
                for move in game["position"]["legal"]
                if move.split()[1] in ("draw", "swim", "discard")
            ]
            mine = [move for move in plain if move.split()[0] in pages]
            alone = len(mine) == len(plain) and not game["table"]["pause_until"]
            return alone and (game, mine)

        while (turn := wait_until(waiting_for_a_person, "the bot"))[1]:
            game, (move, *_) = turn
            page = pages[move.split()[0]]
            expect(page.locator("#table")).to_have_attribute("data-version", str(game["version"]))
            click_move(page, move)
        for page in pages.values():
            expect(page.locator("#verdict")).to_be_visible()
            page.close()
        moves = site.api(f"{path}record/")[1]["moves"]
    assert moves[:2] == ["diver sandbag c1", "pilot draw"]
    assert any(move.startswith(("diver swim", "pilot swim")) for move in moves)
    assert any(move.startswith(("engineer move", "engineer shore")) for move in moves)
    assert "Traceback" not in site.log
    # The browser itself reports each request that failed while the site was down.
    page_problems[:] = [line for line in page_problems if not line.startswith("console error")]


def test_the_table_pages_are_accessible(
    new_page, live_server, sign_in, player, stranger, assert_accessible_in_both_themes
):
    setup = Setup.parse("low tide", "normal", roles="pilot diver")
    mine, left, theirs = (
        seats.create_table(host, setup, {Role.PILOT: "lobby", Role.DIVER: "me"}, turn_seconds=60)
        for host in (player, player, stranger)
    )
    seats.join(stranger, left.pk, "pilot")
    seats.leave(stranger, left.pk)
    page = new_page(viewport={"width": 360, "height": 800})
    sign_in(page, player)
    for path in [
        "tables",
        "tables/new",
        f"games/{mine.pk}",
        f"games/{left.pk}",
        f"games/{theirs.pk}/join",
    ]:
        page.goto(f"{live_server.url}/{path}/")
        assert_accessible_in_both_themes(page, other_width=1440)


def test_pause_undo_and_leaving_are_settled_between_two_people(
    new_page, live_server, sign_in, player, stranger, monkeypatch
):
    monkeypatch.setitem(
        flood_pauses.PAUSES, "live", timedelta(minutes=10)
    )  # however slow the machine
    setup = Setup.parse("low tide", "normal", roles="pilot diver")
    game = seats.create_table(player, setup, {Role.PILOT: "me", Role.DIVER: "open"})
    seats.join(stranger, game.pk, "diver", game.invite)
    host, friend = new_page(viewport={"width": 360, "height": 640}), new_page()
    for page, user in ((host, player), (friend, stranger)):
        without_interruptions(page)
        sign_in(page, user)
        page.goto(live_server.url + game.get_absolute_url())
    expect(friend.locator('.hand[data-role="diver"] .you')).to_be_visible()
    with friend.expect_response("**/table/"):
        friend.get_by_label("Pause before each flood").check()

    host.locator("#finish").click()
    expect(host.locator(".call")).to_contain_text("The flood waits for the Diver")
    expect(host.locator("#finish")).to_be_disabled()
    expect(host.locator("#finish")).to_be_in_viewport(ratio=1)
    friend.reload()
    click_move(friend, "diver sandbag c1")

    host.reload()
    host.locator("#undo").click()
    expect(host.locator(".call").last).to_contain_text("You have asked your teammate")
    friend.reload()
    with friend.expect_response("**/table/"):
        friend.get_by_role("button", name="Keep the move").click()
    host.reload()
    expect(host.locator(".call").last).to_contain_text("The Diver wants to keep that move.")
    host.locator("#undo").click()
    expect(host.locator(".call").last).to_contain_text("You have asked your teammate")
    friend.reload()
    friend.locator("#allow-undo").click()
    expect(friend.locator("#c1")).to_have_attribute("data-state", "flooded")

    friend.locator("#open-options").click()
    friend.locator("summary", has_text="Leave the table").click()
    friend.get_by_role("button", name="Leave the table").click()
    expect(friend.get_by_text("You have left the table.")).to_be_visible()
    host.reload()
    host.locator("summary", has_text="Nobody plays the Diver.").click()
    host.locator("#calls").get_by_role("button", name="Me", exact=True).click()
    expect(host.locator(".hand .you")).to_have_count(2)


def test_the_team_and_error_pages_are_accessible(
    new_page, live_server, sign_in, player, assert_accessible_in_both_themes, page_problems
):
    daily = todays_daily()
    theirs = sit(table_for(daily, "ann"), "bob")
    finish(theirs, 400)
    page = new_page(color_scheme="dark", viewport={"width": 360, "height": 800})
    sign_in(page, player)
    for path in [f"challenges/{daily.pk}/teams", f"games/{theirs.pk}", "games/none", "nowhere"]:
        page.goto(f"{live_server.url}/{path}/")
        assert_accessible_in_both_themes(page, other_width=1440)
    page_problems[:] = [line for line in page_problems if "status of 40" not in line]


def test_the_host_changes_the_bots_pace_in_play(
    new_page, live_server, sign_in, player, assert_accessible
):
    setup = Setup.parse("low tide", "normal", roles="pilot diver")
    game = seats.create_table(player, setup, {Role.PILOT: "me", Role.DIVER: "bot:mate"})
    page = new_page()
    without_interruptions(page)
    sign_in(page, player)
    page.goto(live_server.url + game.get_absolute_url())
    page.get_by_label("Bots' pace").focus()
    page.get_by_label("Bots' pace").select_option("Quick")
    expect(page.locator("#bot-pace [selected]")).to_have_text("Quick")  # as the server draws it
    expect(page.get_by_label("Bots' pace")).to_be_focused()
    assert_accessible(page)
