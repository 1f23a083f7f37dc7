"""Elo-MMR (Ebtekar and Liu, 2021) with split ties, keeping two numbers for each player.

A contest gives each player a performance: the rating at which their place was to be expected.
Their rating then moves towards it. Nothing here depends on the order of the field.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import fsum, hypot, pi, sqrt, tanh
from typing import NamedTuple

LUCK = 400.0  # the standard deviation of one performance around a player's skill
DRIFT_A_CONTEST = 12.0
DRIFT_A_DAY = 5.0
PROVISIONAL_MARGIN = 300

LOGISTIC = pi / sqrt(3)  # over a standard deviation, this is the logistic curve's slope
# Opponents this alike are counted together, which makes the work linear in the field.
MEAN_STEP, SPREAD_STEP = 10, 5
GRID_STEP, GRID_REACH = 20, 4500
PRECISION = 0.001


class Skill(NamedTuple):
    mean: float
    deviation: float

    @property
    def value(self) -> int:
        return round(self.mean)

    @property
    def margin(self) -> int:
        return round(2 * self.deviation)

    @property
    def is_provisional(self) -> bool:
        return self.margin > PROVISIONAL_MARGIN


NEWCOMER = Skill(1500.0, 350.0)


def drifted(skill: Skill, days: float) -> Skill:
    """What is known at the start of a contest, `days` after the player's last."""
    deviation = hypot(skill.deviation, DRIFT_A_CONTEST, DRIFT_A_DAY * sqrt(days))
    return Skill(skill.mean, min(deviation, NEWCOMER.deviation))


def rate(scores: Mapping[int, float], before: Mapping[int, Skill]) -> dict[int, Skill]:
    """Each player's skill after a contest. Higher scores are better; only their order counts."""
    if len(scores) < 2:
        return {}
    opponents = {player: _as_opponent(before[player]) for player in scores}
    expectation = _Expectation(opponents.values())
    slopes: dict[float, list[float]] = defaultdict(list)
    for player, score in scores.items():
        slopes[score].append(opponents[player].slope)
    weights = {score: fsum(tied) for score, tied in sorted(slopes.items())}
    beaten, total, performances = 0.0, fsum(weights.values()), {}
    for score, tied in weights.items():
        ahead = total - beaten - tied
        performances[score] = expectation.rating_for(beaten - ahead)
        beaten += tied
    return {player: _moved(before[player], performances[score]) for player, score in scores.items()}


class _Opponent(NamedTuple):
    mean: int
    slope: float


def _as_opponent(skill: Skill) -> _Opponent:
    spread = SPREAD_STEP * round(hypot(skill.deviation, LUCK) / SPREAD_STEP)
    return _Opponent(MEAN_STEP * round(skill.mean / MEAN_STEP), LOGISTIC / spread)


class _Expectation:
    """Wins less losses that each rating can expect against a field, tabulated once."""

    def __init__(self, opponents: Iterable[_Opponent]) -> None:
        alike = sorted(Counter(opponents).items())
        lowest, highest = alike[0][0].mean, alike[-1][0].mean
        self._ratings = range(lowest - GRID_REACH, highest + GRID_REACH, GRID_STEP)
        self._margins = [
            fsum(
                count * slope * tanh((rating - mean) * slope / 2) for (mean, slope), count in alike
            )
            for rating in self._ratings
        ]

    def rating_for(self, margin: float) -> float:
        above = min(max(bisect_left(self._margins, margin), 1), len(self._margins) - 1)
        low, high = self._margins[above - 1 : above + 1]
        return self._ratings[above - 1] + GRID_STEP * (margin - low) / (high - low)


def _moved(skill: Skill, performance: float) -> Skill:
    """The likeliest skill now. The tanh bounds what one freak result can do."""
    slope, variance = LOGISTIC / LUCK, skill.deviation**2
    # The step is divided by the steepest that the pull can get, so it never overshoots.
    damping = 1 + variance * slope**2 / 2
    mean = skill.mean
    while True:
        pull = variance * slope * tanh((performance - mean) * slope / 2)
        step = (skill.mean + pull - mean) / damping
        mean += step
        if abs(step) < PRECISION:
            break
    deviation = 1 / sqrt(1 / variance + 1 / LUCK**2)
    return Skill(round(mean, 2), round(deviation, 2))
