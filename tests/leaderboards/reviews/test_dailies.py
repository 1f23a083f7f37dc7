from datetime import timedelta

import pytest
from django.core.cache import cache

from accounts.players import house_bot
from games import services as games
from games.coach import services as coach
from games.coach.decisions import Verdict
from games.coach.models import Review
from games.models import Game
from leaderboards import services
from leaderboards.challenges import results
from leaderboards.reviews import dailies, tasks
from tests.leaderboards.fields import draw, extra, finish, person, play_day, start

pytestmark = pytest.mark.django_db


def waiting():
    unasked = Review.objects.filter(status="unasked").order_by("-asked_at")
    return list(unasked.values_list("game__attempt__user__username", flat=True))


def reviewed(game, *turns, accuracy=0.8, final=None):
    verdicts = [
        vars(Verdict(0, number, best, played, 10, [], [0.9, 0.9]))
        for number, (best, played) in enumerate(turns, start=1)
    ]
    done = {"status": "done", "decisions": len(turns), "verdicts": verdicts}
    defaults = {**done, "accuracy": accuracy, "final_points": final}
    Review.objects.update_or_create(game_id=game, defaults=defaults)


def set_par(daily, score):
    game = finish(house_bot("captain"), daily, score).game_id
    Game.objects.filter(pk=game).update(outcome="escaped")
    return game


def close(clock, daily):
    clock.move_to(daily.closes_at, tick=False)
    results.settle(daily.pk)


def test_regular_and_recent_players_come_first_up_to_the_limit(clock, settings):
    settings.REVIEWS_A_DAILY = 3
    play_day(clock, 0, lapsed=1, regular=1)
    play_day(clock, 1, recent=1, regular=1)
    play_day(clock, 5, new=9, lapsed=1, recent=1, regular=1)
    tasks.choose_games()
    cache.clear()
    tasks.choose_games()
    assert waiting() == ["regular", "recent", "lapsed"]
    clock.shift(dailies.KEPT + timedelta(seconds=1))
    tasks.choose_games()
    assert waiting() == []


def test_pars_game_leads_and_nothing_is_chosen_before_the_close(daily, clock):
    finish("ann", daily, 100)
    start(person("never-drew"), daily)
    finish("elsewhere", extra(), 100)
    set_par(daily, 2300)
    tasks.choose_games()
    assert waiting() == []
    close(clock, daily)
    tasks.choose_games()
    assert waiting() == ["captain", "ann"]


def test_only_so_many_of_a_large_field_are_looked_at(clock, settings):
    settings.REVIEWS_A_DAILY = 1
    daily = play_day(clock, 0, **{f"p{number}": 1 for number in range(7)})
    assert len(dailies._candidates(daily)) == dailies.CANDIDATES_A_REVIEW


def test_the_page_shows_where_most_went_to_par_once_the_daily_has_closed(
    daily, clock, player, client_of
):
    game = games.resign(player, draw(start(player, daily)).pk)
    par, url, client = set_par(daily, 2300), f"/games/{game.pk}/review/", client_of(player)
    reviewed(game.pk, (2000, 1990), (2050, 1850), (1800, 1800), final=1750)
    assert par not in client.get(url).text
    close(clock, daily)
    tasks.choose_games()
    assert "yet to go through par" in client.get(url).text
    reviewed(par, (2000, 2000), (2050, 2045), final=2300)
    against = client.get(url).context["report"].par
    assert [(gap.turn, gap.choices, gap.cards) for gap in against.worst] == [
        (2, -195, -305),
        (3, 0, -50),
    ]
    assert (against.whole.choices, against.whole.cards) == (-205, -345)
    assert against.whole.total == game.score - 2300


@pytest.mark.parametrize("status", [None, "failed", "unasked"])
def test_asking_about_an_old_daily_has_pars_game_reviewed_too(daily, clock, player, status):
    game = games.resign(player, draw(start(player, daily)).pk)
    par = set_par(daily, 2300)
    if status:
        Review.objects.create(game_id=par, status=status, decisions=0)
    close(clock, daily)
    clock.shift(timedelta(30))
    coach.ask_review(player, game)
    tasks.choose_games()
    assert waiting() == ["captain"]


def test_a_profile_charts_only_whole_games_on_dailies_that_have_closed(clock, client):
    for day in (0, 1):
        play_day(clock, day, ann=100)
    finish("ann", extra(), 100)
    close(clock, extra(title="Later"))
    today = finish("ann", services.todays_daily(), 100).game_id
    first, short = (attempt.game_id for attempt in person("ann").attempts.order_by("pk")[:2])
    for game in Game.objects.all():
        reviewed(game.pk, (1, 1), accuracy=0.734 if game.pk == first else 0.1)
    Game.objects.exclude(pk=short).update(turn=12)
    page = client.get("/players/ann/")
    assert [row[1:] for row in page.context["games"]] == [(first, "73%")]
    assert "Review: 73% accurate" in client.get(f"/results/{first}/").text
    assert "accurate" not in client.get(f"/results/{today}/").text
    client.force_login(person("ann"))
    daily = person("ann").attempts.get(game=first).challenge
    assert client.get(daily.get_absolute_url()).text.count("Review: 73% accurate") == 1
