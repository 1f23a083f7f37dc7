from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from fiweb.monitoring import metrics, tallies
from games import bots
from games.bots import Effort
from games.engine import Role, Setup
from games.house_bots.load import Load, Table
from games.models import Game
from games.multiplayer import seats, tasks

SETUP = Setup.parse("low tide", "normal", roles="pilot diver")
MINE = Table("mine", 99)


def busy_for_a_minute(tables, share):
    """A load, and its clock, after the tables have together had that share of the time."""
    clock = SimpleNamespace(now=0.0)
    load = Load(lambda: clock.now)
    for _ in range(60):
        for table in tables:
            with load.serving(table):
                clock.now += share / len(tables)
        clock.now += 1 - share
    return load, clock


@pytest.mark.parametrize(
    ("share", "effort"), [(0.15, Effort.FULL), (0.25, Effort.BRIEF), (0.9, Effort.GLANCE)]
)
def test_effort_falls_with_the_time_that_other_tables_take_and_comes_back(share, effort):
    load, clock = busy_for_a_minute([Table(f"of {host}", host) for host in range(1, 6)], share)
    assert load.effort_for(MINE, []) == effort
    clock.now += 15
    assert load.effort_for(MINE, []) == Effort.FULL


@pytest.mark.parametrize(("count", "effort"), [(1, Effort.FULL), (24, Effort.GLANCE)])
def test_one_hosts_tables_lower_only_each_others_effort(count, effort):
    theirs = [Table(f"number {number}", 1) for number in range(count)]
    load, _clock = busy_for_a_minute(theirs, 1)
    due = [*theirs, MINE]
    assert [load.effort_for(table, due) for table in (theirs[0], MINE)] == [effort, Effort.FULL]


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


@pytest.mark.parametrize(
    ("tables", "pace", "seconds"), [(1, "quick", 0.3), (3, "quick", 0.75), (3, "normal", 0.9)]
)
def test_a_busy_site_spaces_a_quick_bots_moves(
    player, efforts, time_machine, tables, pace, seconds
):
    time_machine.move_to(timezone.now(), tick=False)
    serve_one_of(tables, player, bot_pace=pace)
    due_at = Game.objects.get(move_count=1).bots_due_at
    assert (due_at - timezone.now()).total_seconds() == seconds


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
