"""The turns of a game in which many plans looked good, and how the played one compares with them.

A turn is judged by the position that it leaves, so the order of its moves makes no difference.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from games.bots.search.calibration import SWING
from games.engine import Move, Phase, Position, Setup, Verb, history

RIVALS = 7  # the plans that look best, other than the played one
NEARLY = 0.01  # of the spread
# The start of the second heat in `captain`'s race, so that the rivals meet the cards that it met.
FIRST_SAMPLE, SAMPLES, TURNS = 8, 10, 2


@dataclass(frozen=True)
class Showing:
    """How the played plan did in the simulations, by one yardstick."""

    cost: float  # against the best rival, or 0 if none is better
    beaten_by: int  # how many rivals


@dataclass(frozen=True)
class CloseCall:
    turn: int
    at: int  # how many moves came before its first action
    until: int  # and before its first draw
    # How much is still open, of the score and of the escape. Costs grow and shrink with these.
    spread: float
    stake: float
    apparent_cost: float  # in points, to the network alone, without looking ahead
    # Each is None if it can't tell the plans apart, as when they all escape.
    points: Showing | None
    chance: Showing | None

    @property
    def cost(self) -> float:
        """In points, by the yardstick that is kinder to the plan."""
        by_points = self.points.cost if self.points else 0.0
        return min(by_points, SWING * self.chance.cost) if self.chance else by_points

    @property
    def was_nearly_best(self) -> bool:
        return self.cost <= NEARLY * self.spread

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "CloseCall":
        showings = {key: stored[key] and Showing(**stored[key]) for key in ("points", "chance")}
        fields: dict[str, Any] = stored | showings
        return cls(**fields)


def close_calls(setup: Setup, moves: Sequence[Move]) -> list[CloseCall]:
    """The first call compiles the search."""
    from games.bots.search.thinker import Thinker, spread, stake

    positions, found = [state.position for state in history(setup, moves)], []
    for at, until in _actions(positions, moves):
        thinker = Thinker(positions[at])
        plans = thinker.candidates(RIVALS + 1)
        if len(plans) <= RIVALS:
            continue
        own = thinker.adopt(moves[at:until], positions[until])
        rivals = [plan for plan in plans if not plan.same_as(own)][:RIVALS]
        for plan in (own, *rivals):
            thinker.simulate(plan, SAMPLES, TURNS, FIRST_SAMPLE)
        call = CloseCall(
            positions[at].turn,
            at,
            until,
            spread=spread(plans[0].first_chance),
            stake=stake(plans[0].first_chance),
            apparent_cost=plans[0].value - own.value,
            points=_showing(own.values, [rival.values for rival in rivals]),
            chance=_showing(own.chances, [rival.chances for rival in rivals]),
        )
        if call.points or call.chance:
            found.append(call)
    return found


def _actions(positions: Sequence[Position], moves: Sequence[Move]) -> Iterator[tuple[int, int]]:
    """Where each turn's actions begin and end. A turn that never came to a draw is left out."""
    at = None
    for number, move in enumerate(moves):
        if at is None and positions[number].phase is Phase.ACTIONS:
            at = number
        if at is not None and move.verb is Verb.DRAW:
            yield at, number
            at = None


def _showing(own: Sequence[float], rivals: Sequence[Sequence[float]]) -> Showing | None:
    leads = [fmean(rival) - fmean(own) for rival in rivals]
    if leads.count(0) > 1:
        return None
    return Showing(max(0.0, *leads), sum(lead > 0 for lead in leads))
