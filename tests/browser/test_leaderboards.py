from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.players import house_bot
from leaderboards import services
from leaderboards.challenges import results
from leaderboards.clubs import leagues
from leaderboards.ranking import standings
from tests.leaderboards.fields import extra, finish, person

LONG_NAME = "a_very_long_name_of_a_player_x"
PLACES = ["/", "/leaderboards/?period=week", "/archive/", "/friends/?q=a", "/players/player/"]


def fill_site(player, time_machine):
    """The addresses of a site with a closed daily, an open one, an extra challenge and a league."""
    now, dailies = timezone.now(), []
    for days_ago in (2, 0):
        time_machine.move_to(now - timedelta(days_ago))
        dailies.append(services.todays_daily())
        for user, score in [
            (house_bot("mate"), 2100),
            (LONG_NAME, 2000),
            ("bo", 400),
            (player, 400),
        ]:
            attempt = finish(user, dailies[-1], score)
    results.settle(dailies[0].pk)
    standings.build_stale()
    league = leagues.create_league(player, "W" * 60)
    leagues.join_league(person(LONG_NAME), league.invite)
    invite = leagues.create_league(person("bo"), "Club").invite
    pages = [dailies[0], extra(title="W" * 100), league, attempt.game]
    paths = [each.get_absolute_url() for each in pages]
    paths.append(f"/results/{attempt.game_id}/")
    paths.append(f"/clubs/{league.pk}/members/")
    return [*PLACES, *paths, "/leaderboards/?period=all", f"/leagues/join/{invite}/"]


@pytest.mark.parametrize("full", [False, True], ids=["empty", "full"])
def test_every_page_is_accessible(
    live_server, new_page, sign_in, assert_accessible_in_both_themes, player, time_machine, full
):
    page, paths = new_page(viewport={"width": 360, "height": 740}), PLACES
    if full:
        paths = fill_site(player, time_machine)
        sign_in(page, player)
    for path in paths:
        assert page.goto(live_server.url + path).ok
        assert_accessible_in_both_themes(page)


def test_a_leaderboard_updates_itself_and_keeps_the_focus(live_server, page):
    daily = services.todays_daily()
    finish("first", daily, 100)
    page.goto(live_server.url + daily.get_absolute_url())
    page.get_by_role("link", name="first").focus()
    finish("newcomer", daily, 900)
    expect(page.get_by_role("row").nth(1)).to_contain_text("newcomer")
    expect(page.get_by_role("link", name="first")).to_be_focused()


def test_the_reset_is_in_local_time(live_server, new_page):
    page = new_page(timezone_id="Asia/Kolkata")
    page.goto(live_server.url)
    expect(page.locator(".hero time")).to_have_text("05:30")
