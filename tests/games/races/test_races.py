import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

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
    assert panel.context["position"] == game.position
    assert game.seed not in panel.text + me.get(game.get_absolute_url()).text
    assert me.get(f"/games/{game.pk}/rival/compare/").status_code == 422
    assert me.get(f"/games/{game.pk}/record/").status_code == 403
    assert me.post(f"/games/{game.pk}/hint/").status_code == 403
    assert services.tallies(player) == []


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
    assert "Thinking" in me.get(f"/games/{game.pk}/rival/").text
    captain_plays(crash)
    outbox.work()
    games.resign(player, game.pk)
    assert "mate made some of its moves" in me.get(f"/games/{game.pk}/rival/").text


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
