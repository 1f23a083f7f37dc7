"""An upgrade that brings another file of shipped puzzles."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.puzzles import collection
from games.bots.puzzles.collection import Found
from games.bots.puzzles.lines import read_line
from games.puzzles import access, choosing, services, stock
from games.puzzles.models import Puzzle, PuzzleAttempt, Solver
from tests.games.puzzles.made import AS_GOOD, BEST, POSITION

KEPT, DROPPED, NEW = 1, 3, 5  # each is a turn, which tells the positions apart


@pytest.fixture
def ship(db, tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "SHIPPED", tmp_path / "puzzles.xz")

    def write(turns, solution):
        lines = [read_line(",".join(solution))]
        puzzles = [Found(replace(POSITION, turn=turn), lines, 1500) for turn in turns]
        collection.write(puzzles, collection.SHIPPED)
        stock.edition.cache_clear()

    yield write
    stock.edition.cache_clear()


def offered():
    return {puzzle.position.turn: puzzle for puzzle in access.offered_puzzles()}


def test_an_upgrade_revises_what_is_offered_and_loses_no_history(ship, player):
    ship([DROPPED, KEPT], BEST)
    for puzzle in offered().values():
        services.attempt(player, puzzle, puzzle.solutions[0])
    before, history = offered(), [[*rows.objects.values()] for rows in (Solver, PuzzleAttempt)]
    ship([NEW, NEW, KEPT], AS_GOOD)
    after = offered()
    assert after.keys() == {NEW, KEPT}
    assert (after[KEPT].lines, "capture" in after[KEPT].themes) == ([",".join(AS_GOOD)], False)
    assert after[KEPT].rating == before[KEPT].rating < 1500
    assert [[*rows.objects.values()] for rows in (Solver, PuzzleAttempt)] == history
    assert access.puzzle_for(None, before[DROPPED].pk)
    ship([DROPPED, KEPT], BEST)  # the upgrade is taken back
    assert (offered().keys(), Puzzle.objects.count()) == ({DROPPED, KEPT}, 3)


def test_a_dropped_puzzle_finishes_its_day_and_is_never_chosen_again(ship, player, time_machine):
    ship([DROPPED], BEST)
    daily = choosing.todays_puzzle()
    services.attempt(player, daily, None)
    ship([NEW], BEST)
    assert choosing.todays_puzzle() == daily
    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(1))
        chosen = {choosing.todays_puzzle(), choosing.next_in_run(player, None)}
        assert chosen == {offered()[NEW]}
        services.attempt(player, chosen.pop(), None)
