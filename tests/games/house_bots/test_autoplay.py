import os
import subprocess
import sys
from threading import Event
from unittest.mock import Mock

import pytest

from accounts.players import house_bot
from fiweb.celery import app
from games import bots, services, tasks
from games.engine import Role, Setup, start
from games.house_bots import autoplay, thinking
from games.models import Game
from games.multiplayer import bot_seats, seats
from tests.searches import crash

SETUP = Setup.parse("low tide", "legendary", roles="pilot diver")
OPENING = start(SETUP).position


@pytest.fixture
def game(db):
    return services.create_game(SETUP, house_bot("captain"))


def test_a_whole_game_waits_for_the_first_compile(game, search):
    assert autoplay.play_slice(game.pk, "captain") == thinking.WAIT_FOR_LOAD
    game.refresh_from_db()
    assert (game.move_count, game.stand_in_turn) == (0, None)


def test_a_shared_table_does_not_wait_and_says_who_moved(search, player, client_of):
    game = seats.create_table(player, SETUP, {Role.PILOT: "bot:captain", Role.DIVER: "me"})
    bot_seats.step(Game.objects.get(pk=game.pk))
    assert Game.objects.get(pk=game.pk).log() == [bots.choose("mate", OPENING)]
    assert "mate is standing in" in client_of(player).get(game.get_absolute_url()).text


def test_every_stand_in_is_counted_and_each_cause_logged_once(search, caplog):
    def ask():
        autoplay.bot_move("captain", OPENING, lambda: None, hurried=True)

    ask()
    ask()
    search.loading.set_exception(ImportError())
    ask()
    assert autoplay.STAND_INS.read() == {"not-ready": 2, "failed": 1}
    loading, failed = caplog.messages
    assert loading.startswith("mate stands in for captain, which is not loaded yet")
    assert "can't be loaded" in failed


@pytest.mark.parametrize("load_fails", [False, True])
def test_mate_finishes_the_game_of_a_broken_captain(
    game, search, captain_plays, client, load_fails
):
    if load_fails:
        search.loading.set_exception(ImportError())
    else:
        captain_plays(crash)
    assert autoplay.play_slice(game.pk, "captain") is None
    page = client.get(game.get_absolute_url())
    assert page.context["game"].outcome
    assert "mate made some of its moves" in page.text


def test_one_crash_is_tried_again(captain_plays):
    tries = [lambda position: "its own move", crash]
    captain_plays(lambda position: tries.pop()(position))
    assert autoplay.bot_move("captain", OPENING) == "its own move"


def test_a_stuck_captain_is_asked_nothing_more(captain_plays, monkeypatch):
    release, asked, stood_in = Event(), Event(), []
    monkeypatch.setattr(autoplay, "TABLE_PATIENCE", 0.01)
    captain_plays(lambda position: (asked.set(), release.wait()))
    for _ in range(2):
        asked.clear()
        move = autoplay.bot_move("captain", OPENING, lambda: stood_in.append(1), hurried=True)
        assert move == bots.choose("mate", OPENING)
        assert asked.wait(5) if len(stood_in) == 1 else not asked.is_set()
    release.set()
    assert len(stood_in) == 2


def test_an_answer_too_slow_for_a_hint_only_delays_patient_work(
    game, search, captain_plays, monkeypatch
):
    release = Event()
    captain_plays()
    with pytest.raises(thinking.Failed):
        search.ask(lambda: release.wait(60), patience=0.01)
    assert autoplay.play_slice(game.pk, "captain") == thinking.WAIT_FOR_LOAD
    assert Game.objects.get(pk=game.pk).stand_in_turn is None
    monkeypatch.setattr(thinking, "PATIENCE", 0)
    with pytest.raises(thinking.Failed):
        search.ask(list)
    release.set()


def test_a_spent_slice_stops_and_the_next_goes_on(game, captain_plays, settings):
    captain_plays()
    settings.SLICE_SECONDS = 0
    for moves in (1, 2):
        assert autoplay.play_slice(game.pk, "captain") is not None
        assert Game.objects.get(pk=game.pk).move_count == moves


def test_slow_tasks_reach_the_slow_worker_and_no_others_do(settings):
    app.loader.import_default_modules()
    ours = [name for name in app.tasks if not name.startswith("celery.")]
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in ours}
    slow = {name for name, queue in queues.items() if queue in settings.WORKER_QUEUES["slow"]}
    assert slow == set(settings.CELERY_TASK_ROUTES)
    assert {queues[name] for name in set(ours) - slow} == {"quick"}
    assert queues["leaderboards.tasks.play_bot"] == "slow"
    assert queues["games.coach.tasks.find_hint"] != queues["games.coach.tasks.review_game"]
    assert not [name for name in ours if getattr(app.tasks[name], "queue", None)]


@pytest.mark.parametrize(("queue", "looks"), [("quick", 1), ("slow", 0)])
def test_the_quick_worker_looks_in_the_cache_as_it_starts(search, monkeypatch, queue, looks):
    monkeypatch.setattr(search, "load_if_compiled", Mock())
    monkeypatch.setattr(app.amqp.queues, "_consume_from", {queue: None})
    tasks.read_the_cache_in_the_quick_worker()
    assert search.load_if_compiled.call_count == looks


LOAD_IF_COMPILED = """
from games.house_bots.thinking import search
search.load_if_compiled().result()
print(search.is_loading or search.is_ready)
"""


def test_it_loads_what_is_compiled_and_compiles_nothing(real_search, tmp_path):
    def loads(**variables):
        command = [sys.executable, "-c", LOAD_IF_COMPILED]
        return subprocess.check_output(command, env=os.environ | variables, text=True).strip()

    assert loads() == "True"
    assert loads(NUMBA_CACHE_DIR=str(tmp_path)) == "False"
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.slow
def test_the_web_process_loads_neither_numba_nor_numpy():
    code = (
        "import sys, django; django.setup()\n"
        "from django.urls import get_resolver; get_resolver().check()\n"
        "from django.template import engines; engines.all()\n"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
