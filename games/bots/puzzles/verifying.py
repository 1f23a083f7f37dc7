"""Whether a position is a puzzle, and which of its results are as good as the best.

The network values every result. Those that come near the best then race through simulations, on
the same cards. Importing this compiles the search.
"""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

import numpy as np

from games.bots.puzzles.collection import Found, rated
from games.bots.puzzles.lines import Line, bare_escape, end_of, solves
from games.bots.puzzles.results import Results, TooMany
from games.bots.search.thinker import Candidate, Thinker, margin, spread
from games.engine import Card, Move, Position, Verb
from games.engine.pieces import TREASURES


class Round(NamedTuple):
    simulations: int
    turns: int


ROUNDS = (Round(16, 1), Round(24, 2), Round(48, 3), Round(144, 3))
STANDARD_ERRORS = 2.5
MOST_NODES = 40_000  # enough for one helicopter, in most positions
MOST_SOLUTIONS = 8
RIVALS = 24  # the network's next best. All beyond them must be far behind.
CLOSEST_RIVALS = 2  # which stay in the race until it has looked its furthest
GLANCE_WIDTH = 16
FAR_BEHIND = 1.5  # times the least that is clearly worse
RESULTS_A_SOLUTION = 8  # at least, or guessing would do
MOST_DOUBT = 400  # rivals left, times the round's simulations: more isn't worth the time
SHORTEST, SHORTEST_ESCAPE = 2, 3
LEAST_CHANCE = 0.35

# For a mistake, where there is no choosing another position.
MENDING_ROUNDS = (Round(16, 1), Round(32, 2), Round(48, 3))
MENDING_NODES = 600_000  # enough for two helicopters, in most positions
MENDS_RACED = 32
MOST_MENDS = 400
MENDED_SHARE = 1 / 3  # of the mistake's cost, which a line may still lose


class Bands(NamedTuple):
    """Points lost to the best line. Between the two lies the grey zone."""

    equal: float
    worse: float

    @classmethod
    def at(cls, chance: float) -> "Bands":
        """The search is less exact the more is at stake. A turn is worth 50."""
        equal = 10 + 0.025 * spread(chance)
        return cls(equal, 2 * equal + 5)


def find(position: Position) -> Found | None:
    """The puzzle in a position at the start of a turn, if it has one."""
    if position.outcome:
        return None
    if helicopters := sum(hand.count(Card.HELICOPTER) for hand in position.hands.values()):
        if escape := _planned_escape(position):
            return _escape_puzzle(position, escape)
        # Listing flights is costly, and one that isn't needed nearly always makes a grey line.
        plan = Thinker(position).candidates(1, GLANCE_WIDTH)[0].moves
        if helicopters > 1 or not any(move.verb is Verb.LIFT for move in plan):
            return None
    try:
        results = Results(position, MOST_NODES)
    except TooMany:
        return None
    if results.has_escape:
        return _escape_puzzle(position, results.line(0))
    solutions = _clear_solutions(position, results)
    return rated(position, solutions) if solutions else None


def mend(position: Position, played: Sequence[Move]) -> list[Line]:
    """The lines that put a mistake right, best first. Empty if it isn't clearly one."""
    if escape := _planned_escape(position):
        return [] if solves(position, [escape], tuple(played)) else [escape]
    try:
        results = Results(position, MENDING_NODES)
    except TooMany:
        return []
    if results.has_escape:
        lines = [results.line(0)]
    else:
        lines = _mending_lines(position, results, tuple(played))
    return [] if solves(position, lines, tuple(played)) else lines


def _planned_escape(position: Position) -> Line:
    """It needs no more proof: whatever the cards, an escape in a later turn scores less."""
    if len(position.captured) < len(TREASURES) - 1:
        return ()
    line = Thinker(position).candidates(1)[0].moves
    end = end_of(position, line)
    return line if end.outcome else ()


def _escape_puzzle(position: Position, line: Line) -> Found | None:
    ways = [move for move in line if move.verb not in (Verb.SHORE, Verb.SANDBAG, Verb.ESCAPE)]
    return rated(position, [bare_escape(position, line)]) if len(ways) >= SHORTEST_ESCAPE else None


def _clear_solutions(position: Position, results: Results) -> list[Line]:
    """The network and every round must draw the same line, with nobody in the grey zone."""
    bands, losses = Bands.at(results.chance), results.points[0] - results.points
    count = int(np.count_nonzero(losses <= bands.equal))
    raced = min(count + RIVALS, len(results))
    if (
        results.chance < LEAST_CHANCE
        or count > min(MOST_SOLUTIONS, len(results) // RESULTS_A_SOLUTION)
        or losses[count] < bands.worse
        or (losses[raced:] < FAR_BEHIND * bands.worse).any()
        or any(len(results.line(rank)) < SHORTEST for rank in range(count))
    ):
        return []
    runners = [results.candidate(rank) for rank in range(raced)]
    solutions, thinker, first = runners[:count], Thinker(position), 0
    for heat in ROUNDS:
        gaps = _race(thinker, runners, heat, first)
        first += heat.simulations
        equal, rivals = gaps[:count], gaps[count:]
        if not all(gap.runner in solutions and gap.mean <= bands.equal for gap in equal):
            return []
        if any(gap.mean < bands.worse for gap in rivals):
            return []
        if heat.turns < ROUNDS[-1].turns:
            doubtful = [gap for gap in rivals[CLOSEST_RIVALS:] if gap.least < bands.worse]
            rivals = rivals[:CLOSEST_RIVALS] + doubtful
        else:
            rivals = [gap for gap in rivals if gap.least <= bands.equal]
            if not rivals and all(gap.most < bands.worse for gap in equal):
                return [gap.runner.moves for gap in equal]
        if len(rivals) * heat.simulations > MOST_DOUBT:
            return []
        runners = [gap.runner for gap in equal + rivals]
    return []


def _mending_lines(position: Position, results: Results, played: Line) -> list[Line]:
    thinker, first = Thinker(position), 0
    own = thinker.adopt(played, end_of(position, played))
    raced = [results.candidate(rank) for rank in range(min(MENDS_RACED, len(results)))]
    runners, lost = raced, dict[Candidate, float]()
    for heat, kept in zip(MENDING_ROUNDS, (12, 5, 0), strict=True):
        gaps = _race(thinker, [*runners, own], heat, first)
        first += heat.simulations
        lost |= {gap.runner: gap.mean for gap in gaps}
        runners = [gap.runner for gap in gaps if gap.runner is not own][:kept]
    best, bands = gaps[0].runner, Bands.at(results.chance)
    allowed = max(bands.equal, MENDED_SHARE * lost[own])
    if lost[own] <= allowed:
        return []
    raced.sort(key=lambda runner: (runner is not best, lost[runner]))
    lines = [runner.moves for runner in raced if lost[runner] <= allowed]
    # The rest are judged by the network alone.
    good = int(np.count_nonzero(results.points >= results.points[0] - allowed))
    if good > MOST_MENDS:
        return []
    lines += [results.line(rank) for rank in range(len(raced), good)]
    return [line for line in lines if not solves(position, [played], line)]


class Gap(NamedTuple):
    """By how much a runner trails the leader."""

    runner: Candidate
    mean: float
    error: float

    @property
    def least(self) -> float:
        return self.mean - STANDARD_ERRORS * self.error

    @property
    def most(self) -> float:
        return self.mean + STANDARD_ERRORS * self.error


def _race(thinker: Thinker, runners: Sequence[Candidate], heat: Round, first: int) -> list[Gap]:
    """The leader first."""
    for runner in runners:
        thinker.simulate(runner, heat.simulations, heat.turns, first)
    means = {runner: fsum(runner.values) / heat.simulations for runner in runners}
    leader, *_others = ranked = sorted(runners, key=lambda runner: -means[runner])
    return [
        Gap(runner, means[leader] - means[runner], margin(leader.values, runner.values))
        for runner in ranked
    ]
