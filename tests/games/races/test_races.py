from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fiweb.http.refusals import Refusal
from games import bots
from games import services as games
from games.models import Game
from games.races import services, tasks
from games.races.models import Race
from tests.records import recorded, stored
from tests.searches import crash

FORM = {"difficulty": "legendary", "seat1": "pilot", "seat2": "diver", "layout": "classic"}


@pytest.fixture
def me(client_of, player):
    return client_of(player)


def start(client, level="deckhand", **more):
    assert client.post("/race/", {**FORM, "level": level, **more}).status_code == 302
    return Game.objects.filter(origin="race").latest("created_at")


def test_nothing_of_the_bots_game_shows_before_the_player_has_drawn(outbox, me, player):
    game = start(me, seed="a guess at a sealed seed")
    assert game.seed != "a guess at a sealed seed"
    outbox.work()
    assert Race.objects.get().bot_score is not None
    assert list(Game.objects.all()) == [game]
    panel = me.get(f"/games/{game.pk}/rival/")
    assert panel.context["rival"].position == game.position
    assert game.seed not in panel.text + me.get(game.get_absolute_url()).text
    assert me.get(f"/games/{game.pk}/rival/compare/").status_code == 422
    assert me.get(f"/games/{game.pk}/record/").status_code == 403
    assert me.post(f"/games/{game.pk}/hint/").status_code == 403
    assert services.tallies(player) == []


@pytest.mark.slow
def test_the_end_opens_the_bots_game_and_counts_in_the_tally(outbox, me, player, settings):
    settings.SLICE_SECONDS = 0
    game = start(me)
    assert outbox.work() > 10
    games.play_move(player, game.pk, 0, "pilot draw")
    games.resign(player, game.pk)
    Race.objects.update(bot_score=2)  # it may have drowned in its first turn
    assert "The bot wins the race" in me.get(f"/games/{game.pk}/rival/").text
    for _ in range(2):
        assert me.get(f"/games/{game.pk}/rival/compare/", follow=True).status_code == 200
    assert Game.objects.count() == 2
    assert services.tallies(player)[0] == services.Tally("deckhand", lost=1)
    assert "Races against the bots" in me.get("/players/player/").text


def test_a_race_waits_for_captain_and_tells_of_a_stand_in(outbox, me, player, captain_plays):
    game = start(me, "captain")
    tasks.run_bot(game.pk)
    assert Race.objects.get().bot_moves == []
    assert "captain will catch up" in me.get(f"/games/{game.pk}/rival/").text
    captain_plays(crash)
    outbox.work()
    assert not Race.objects.get().is_warming_up
    games.resign(player, game.pk)
    assert "mate made some of its moves" in me.get(f"/games/{game.pk}/rival/").text
    bots_game = services.open_bot_game(Race.objects.get())
    assert "mate made some of its moves" in me.get(bots_game.get_absolute_url()).text


@pytest.mark.parametrize("ending", [Game.Status.RESIGNED, Game.Status.EXPIRED])
@pytest.mark.parametrize(
    ("draws", "bot", "verdict", "counted"),
    [
        (1, {"bot_score": 99}, "You win the race!", {"won": 1}),
        (1, {"bot_score": 100}, "The race is a tie", {"tied": 1}),
        (1, {"bot_score": 101}, "The bot wins the race", {"lost": 1}),
        (1, {"bot_score": None}, None, None),
        (0, {"bot_score": 101}, "This race doesn't count", None),
        (0, {"bot_score": None}, "This race doesn't count", None),
        (1, {"bot_score": 99, "had_stand_in": True}, "This race doesn't count", None),
    ],
)
def test_the_page_and_the_tally_agree(me, player, ending, draws, bot, verdict, counted):
    game = start(me)
    games.play_move(player, game.pk, 0, str(bots.choose("mate", game.position)))
    games.undo(player, game.pk, 1)
    if draws:
        games.play_move(player, game.pk, 2, "pilot draw")
    games.set_status(Game.objects.get(), ending, timezone.now())
    Game.objects.update(score=100)
    Race.objects.update(**bot)
    panel = me.get(f"/games/{game.pk}/rival/")
    shown = panel.context["verdict"]
    assert (shown and shown.title) == verdict
    assert ("Compare the two games" in panel.text) == (bot["bot_score"] is not None)
    assert services.tallies(player)[:1] == (
        [services.Tally("deckhand", **counted)] if counted else []
    )


def test_the_limit_says_when_it_lifts_and_then_does(me, player, monkeypatch, time_machine):
    monkeypatch.setattr(services, "RACES_AN_HOUR", 1)
    games.resign(player, start(me).pk)
    time_machine.move_to(timezone.now() + timedelta(minutes=20, seconds=1))
    with pytest.raises(Refusal, match=r"races an hour\. Try again in 40 minutes\.$"):
        services.start_race(player, "mate", recorded("end-skull").setup)
    time_machine.shift(timedelta(minutes=40))
    start(me)


def test_a_lost_task_is_queued_again(outbox, me, time_machine):
    game = start(me)
    outbox.clear()
    time_machine.move_to(game.created_at + 2 * tasks.LATE)
    tasks.sweep()
    tasks.sweep()
    assert outbox == [(tasks.run_bot.name, (game.pk,))]


def test_bad_requests_are_told_why(outbox, me, player, monkeypatch):
    assert me.post("/race/", {**FORM, "level": "admiral"}).status_code == 400
    assert me.get(f"/games/{stored('end-skull', player).pk}/rival/").status_code == 404
    monkeypatch.setattr(services, "RACES_AN_HOUR", 1)
    start(me)
    assert "races an hour" in me.post("/race/", {**FORM, "level": "mate"}).text


def test_new_guests_cannot_pile_up_races_for_captain(outbox, me, client, monkeypatch):
    monkeypatch.setattr(services, "MOST_RUNNING", 1)
    start(me, "captain")
    assert "Many people are waiting" in client.post("/race/", {**FORM, "level": "captain"}).text
    start(client, "mate")
    Race.objects.update(bot_score=0)
    start(client, "captain")


def test_a_move_in_a_race_takes_no_more_queries_than_in_practice(outbox, me, player):
    record, counts = recorded("end-escaped"), []
    for game in (
        games.create_game(record.setup, player),
        services.start_race(player, "mate", record.setup),
    ):
        with CaptureQueriesContext(connection) as queries:
            move = {"version": 0, "move": record.moves[0]}
            assert (
                me.post(f"/games/{game.pk}/play/", move, HTTP_HX_REQUEST="true").status_code == 200
            )
        assert not [query for query in queries if "coach_" in query["sql"]]
        counts.append(len(queries))
    assert counts[0] == counts[1]
