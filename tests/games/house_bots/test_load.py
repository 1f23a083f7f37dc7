from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from fiweb.monitoring import metrics, tallies
from games import bots
from games.bots import Effort
from games.engine import Role, Setup
from games.house_bots.load import Load
from games.models import Game
from games.multiplayer import seats, tasks

SETUP = Setup.parse("low tide", "normal", roles="pilot diver")


@pytest.mark.parametrize(
    ("share", "effort"), [(0.15, Effort.FULL), (0.35, Effort.BRIEF), (0.9, Effort.GLANCE)]
)
def test_effort_falls_with_the_time_that_other_tables_take_and_comes_back(share, effort):
    clock = SimpleNamespace(now=0.0)
    load = Load(lambda: clock.now)
    for _ in range(60):
        with load.serving("busy"):
            clock.now += share
        clock.now += 1 - share
    assert load.effort_for("other", others_waiting=0) == effort
    assert load.effort_for("busy", others_waiting=0) == Effort.FULL
    clock.now += 10
    assert load.effort_for("other", others_waiting=0) == Effort.FULL


@pytest.fixture
def efforts(search, monkeypatch):
    """Those with which captain is asked. It takes no time, so only waiting tables are a load."""
    asked, choose = [], bots.choose

    def noting(level, position, effort):
        asked.append(effort)
        return choose("deckhand", position)

    monkeypatch.setattr(bots, "choose", noting)
    monkeypatch.setattr(tasks, "load", Load(lambda: 0))
    search.loading.set_result(None)
    return asked


def serve_one_of(count, host, **changes):
    for _ in range(count):
        seats.create_table(host, SETUP, {Role.PILOT: "bot:captain", Role.DIVER: "me"})
    Game.objects.update(bots_due_at=timezone.now() - timedelta(seconds=1.5), **changes)
    assert tasks._serve_next_table()


@pytest.mark.parametrize(
    ("tables", "origin", "effort"),
    [
        (2, "practice", Effort.FULL),
        (3, "practice", Effort.BRIEF),
        (6, "practice", Effort.GLANCE),
        (6, "ranked", Effort.FULL),
    ],
)
def test_captain_hurries_for_tables_that_wait_but_not_in_a_ranked_game(
    player, efforts, tables, origin, effort
):
    serve_one_of(tables, player, origin=origin)
    assert efforts == [effort]


def test_the_metrics_show_pace_lag_and_effort(player, efforts, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    serve_one_of(3, player, bot_pace="quick")
    lines = metrics.exposition({}, {}, tallies.read_all()).decode().splitlines()
    assert [line for line in lines if "_bot_" in line and line.endswith((" 1.0", " 1.5"))] == [
        'fiweb_bot_moves_total{pace="quick"} 1.0',
        'fiweb_bot_lag_seconds_total{pace="quick"} 1.5',
    ]
    assert 'fiweb_captain_moves_total{effort="brief"} 1.0' in lines
    assert 'fiweb_captain_moves_total{effort="full"} 0.0' in lines
