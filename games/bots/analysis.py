"""Scores, chances, hints and judgements, from what a player could know.

Every function is pure, and every figure is what `captain` would make of the game from there.
Importing this compiles the search.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from statistics import fmean

from games.bots.search.calibration import calibrated, calibrated_points
from games.bots.search.thinker import Candidate, Heat, Thinker, margin, spread, stake
from games.engine import Move, Outcome, Position, Verb
from games.engine.effects import perform
from games.engine.pieces import TREASURES
from games.engine.steps import follow

GLANCE_WIDTH = 8
HEATS = (Heat(24, 8, 1), Heat(8, 16, 2), Heat(3, 24, 3))
SAMPLES, TURNS = 64, 2  # for each plan whose chance is reported
STANDARD_ERRORS = 2

# See games.bots.training.check_noise.
NETWORK_ERROR, NETWORK_ERROR_SHARE = 0.003, 0.09  # the second is a share of the stake
POINTS_ERROR_SHARE = 0.05  # of the spread


@dataclass(frozen=True)
class Plan:
    """The moves up to the next draw, none if drawing is best, and what can be expected then."""

    moves: tuple[Move, ...]
    chance: float  # of escape
    points: float = field(default=0.0, compare=False)  # the final score


@dataclass(frozen=True)
class Appraisal:
    """A decision in expected points. A `cost` within `noise` means nothing."""

    best: Plan
    played: Plan
    noise: float

    @property
    def cost(self) -> float:
        return self.best.points - self.played.points


@dataclass(frozen=True)
class Judgement:
    """The player gave up `best.chance - played_chance`, which means nothing within `noise`."""

    best: Plan
    played_chance: float
    noise: float


def expected_score(position: Position) -> float:
    """A quick estimate, without simulations, in any phase."""
    if position.outcome:
        return float(position.score)
    glance = _glance(position)
    return calibrated_points(glance.value, glance.first_chance)


def escape_chance(position: Position) -> float:
    """A quick estimate, without simulations, in any phase."""
    if position.outcome:
        return float(position.outcome is Outcome.ESCAPED)
    return calibrated(network_chance(position))


def best_plan(position: Position) -> Plan:
    """The plan with the highest expected score, which need not be the safest."""
    if position.outcome:
        return Plan((), escape_chance(position), expected_score(position))
    thinker = Thinker(position)
    return _measure(thinker, _best(thinker, position))


def appraise(position: Position, played: Sequence[Move]) -> Appraisal:
    """Compare `played`, up to its first draw, with the best plan. Raises IllegalMove.

    If the player's plan scores at least as well, it is returned as the best.
    """
    moves, after = _follow(position, played)
    if position.outcome:
        return Appraisal(best_plan(position), best_plan(position), 0.0)
    thinker = Thinker(position)
    best, own = _best(thinker, position), thinker.adopt(moves, after)
    if own.same_as(best):
        plan = _measure(thinker, own)
        return Appraisal(plan, plan, _points_error(own))
    found, theirs = _measure(thinker, best), _measure(thinker, own)
    noise = max(map(_points_error, (best, own))) + STANDARD_ERRORS * margin(best.values, own.values)
    return Appraisal(found if found.points > theirs.points else theirs, theirs, noise)


def judge(position: Position, played: Sequence[Move]) -> Judgement:
    """Like `appraise`, but by the chance of escape alone. Raises IllegalMove.

    If the player's plan is at least as safe, it is returned as the best.
    """
    moves, after = _follow(position, played)
    if position.outcome:
        return Judgement(best_plan(position), escape_chance(position), 0.0)
    thinker = Thinker(position)
    best, own = _best(thinker, position), thinker.adopt(moves, after)
    found = _measure(thinker, best)
    theirs, error = replace(found, moves=own.moves), _network_error(best)
    if own.same_as(best):
        own = best
    else:
        theirs = _measure(thinker, own)
        error = max(error, _network_error(own))
        error += STANDARD_ERRORS * margin(best.chances, own.chances)
    # Calibration stretches gaps, so it has to stretch the margin alike.
    noise = calibrated(min(fmean(own.chances) + error, 1)) - theirs.chance
    return Judgement(found if found.chance > theirs.chance else theirs, theirs.chance, noise)


def network_chance(position: Position) -> float:
    """The network's own opinion of a running game, before calibration."""
    return _glance(position).first_chance


def _glance(position: Position) -> Candidate:
    return Thinker(position).candidates(1, GLANCE_WIDTH)[0]


def _follow(position: Position, played: Sequence[Move]) -> tuple[tuple[Move, ...], Position]:
    steps = follow(position, played)
    return tuple(step.move for step in steps), steps[-1].after if steps else position


def _best(thinker: Thinker, position: Position) -> Candidate:
    """`captain` plans afresh after each move, and so may see the flights out only once it has the
    last treasure. A plan that is shown whole has to look again at its own end."""
    best = thinker.race(HEATS, lambda plan: plan)
    after = reduce(perform, best.moves, position)
    if best.moves and not after.outcome and len(after.captured) == len(TREASURES):
        rest = Thinker(after).race(HEATS, lambda plan: plan).moves
        if rest and rest[-1].verb is Verb.ESCAPE:
            return thinker.adopt(best.moves + rest, reduce(perform, rest, after))
    return best


def _measure(thinker: Thinker, plan: Candidate) -> Plan:
    """On fresh samples: the race's winner was partly just lucky."""
    thinker.simulate(plan, SAMPLES, TURNS, first=sum(heat.simulations for heat in HEATS))
    chance = fmean(plan.chances)
    return Plan(plan.moves, calibrated(chance), calibrated_points(fmean(plan.values), chance))


def _network_error(plan: Candidate) -> float:
    return NETWORK_ERROR + NETWORK_ERROR_SHARE * stake(fmean(plan.chances))


def _points_error(plan: Candidate) -> float:
    return POINTS_ERROR_SHARE * spread(fmean(plan.chances))
