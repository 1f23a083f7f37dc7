"""Chances, hints and judgements, from what a player could know. Importing this compiles the search.

Every function is pure, and every chance is that of `captain` escaping from there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from math import fsum

from games.bots.search.thinker import Candidate, Heat, Thinker, margin, stake
from games.engine import Move, Outcome, Position, Verb
from games.engine.checks import check
from games.engine.effects import perform
from games.engine.pieces import TREASURES

GLANCE_WIDTH = 8
HEATS = (Heat(24, 8, 1), Heat(8, 16, 2), Heat(3, 24, 3))
SAMPLES, TURNS = 64, 2  # for each plan whose chance is reported
STANDARD_ERRORS = 2

# The network learnt from a weaker player than captain. See games.bots.training.calibrate.
ODDS_FACTOR, ODDS_POWER = 2.32, 1.37
# See games.bots.training.check_noise.
NETWORK_ERROR, NETWORK_ERROR_SHARE = 0.003, 0.09  # the second is a share of the stake


@dataclass(frozen=True)
class Plan:
    """The moves up to the next draw, none if drawing is best, and the chance of escape then."""

    moves: tuple[Move, ...]
    chance: float


@dataclass(frozen=True)
class Judgement:
    """The player gave up `best.chance - played_chance`, which means nothing within `noise`."""

    best: Plan
    played_chance: float
    noise: float


def escape_chance(position: Position) -> float:
    """A quick estimate, without simulations, in any phase."""
    if position.outcome:
        return float(position.outcome is Outcome.ESCAPED)
    return calibrated(network_chance(position))


def best_plan(position: Position) -> Plan:
    if position.outcome:
        return Plan((), escape_chance(position))
    thinker = Thinker(position)
    best = _best(thinker, position)
    return Plan(best.moves, calibrated(_measure(thinker, best)))


def judge(position: Position, played: Sequence[Move]) -> Judgement:
    """Compare `played`, up to its first draw, with the best plan. Raises IllegalMove.

    If the player's plan does at least as well, it is returned as the best.
    """
    moves, after = tuple(takewhile(lambda move: move.verb is not Verb.DRAW, played)), position
    for move in moves:
        check(after, move)
        after = perform(after, move)
    if position.outcome:
        return Judgement(best_plan(position), escape_chance(position), 0.0)
    thinker = Thinker(position)
    best, own = _best(thinker, position), thinker.adopt(moves, after)
    chance = own_chance = _measure(thinker, best)
    error = _network_error(chance)
    if not own.same_as(best):
        own_chance = _measure(thinker, own)
        error = max(error, _network_error(own_chance))
        error += STANDARD_ERRORS * margin(best.chances, own.chances)
    # Calibration stretches gaps, so it has to stretch the margin alike.
    played_chance = calibrated(own_chance)
    noise = calibrated(min(own_chance + error, 1)) - played_chance
    if chance > own_chance:
        return Judgement(Plan(best.moves, calibrated(chance)), played_chance, noise)
    return Judgement(Plan(own.moves, played_chance), played_chance, noise)


def network_chance(position: Position) -> float:
    """The network's own opinion of a running game, before calibration."""
    return Thinker(position).candidates(1, GLANCE_WIDTH)[0].first_chance


def calibrated(chance: float) -> float:
    escapes = ODDS_FACTOR * chance**ODDS_POWER
    return float(escapes / (escapes + (1 - chance) ** ODDS_POWER))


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


def _measure(thinker: Thinker, plan: Candidate) -> float:
    """The uncalibrated chance, on fresh samples: the race's winner was partly just lucky."""
    thinker.simulate(plan, SAMPLES, TURNS, first=sum(heat.simulations for heat in HEATS))
    return fsum(plan.chances) / SAMPLES


def _network_error(chance: float) -> float:
    return NETWORK_ERROR + NETWORK_ERROR_SHARE * stake(chance)
