"""A game as decisions with cards between them, and what each did to the expected score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import prod, sqrt
from statistics import fmean
from typing import TYPE_CHECKING

from games.engine import Move, Phase, Position, Verb
from games.engine.pauses import special_could_matter
from games.engine.steps import Step

if TYPE_CHECKING:
    from games.bots.analysis import Appraisal

# A smaller loss isn't worth a player's time, however sure it is.
LEAST_COST, LEAST_MISTAKE = 20, 0.02  # in points, and as a chance
# The points that halve a turn's accuracy where the outcome is sure, and where it is a toss-up.
# Plans differ by more in a close game, and without this a hard island would mark everyone down.
SURE_HALVING, TOSS_UP_HALVING = 15, 90


@dataclass(frozen=True)
class Decision:
    """What was played from one card to the next."""

    at: int  # how many moves came before it
    turn: int  # in which it ends: a swim can run on into the next turn's actions
    position: Position
    played: tuple[Move, ...]


@dataclass(frozen=True)
class Verdict:
    """The figures are expected scores, in whole points so that every sum of them is exact.

    In a verdict that was stored without `chances`, they are chances of escape.
    """

    at: int
    turn: int
    best: float
    played: float
    noise: float
    plan: list[str]
    chances: list[float] | None = None  # of escape, after the best plan and after the one played

    @classmethod
    def on(cls, decision: Decision, found: "Appraisal") -> "Verdict":
        return cls(
            at=decision.at,
            turn=decision.turn,
            best=round(found.best.points),
            played=round(found.played.points),
            noise=round(found.noise),
            plan=[str(move) for move in found.best.moves],
            chances=[round(float(plan.chance), 4) for plan in (found.best, found.played)],
        )

    @property
    def in_points(self) -> bool:
        return self.chances is not None

    @property
    def cost(self) -> float:
        return max(0, self.best - self.played)

    @property
    def accuracy(self) -> float:
        chance = self.chances[0] if self.chances else 1
        doubt = 2 * sqrt(max(0, chance * (1 - chance)))
        return float(0.5 ** (self.cost / (SURE_HALVING + doubt * (TOSS_UP_HALVING - SURE_HALVING))))

    @property
    def is_mistake(self) -> bool:
        return self.cost > max(self.noise, LEAST_COST if self.in_points else LEAST_MISTAKE)


@dataclass(frozen=True)
class Turn:
    """From `start`, the player's decisions and then the cards lead to `end`."""

    number: int
    at: int
    start: float
    end: float
    mistakes: float  # lost beyond doubt
    unclear: float  # lost within the noise

    @property
    def cost(self) -> float:
        return self.mistakes + self.unclear

    @property
    def cards(self) -> float:
        return self.end - self.start + self.cost


@dataclass(frozen=True)
class Split:
    """Where a score came from. It is the sum of these four."""

    offered: float
    cards: float
    choices: float
    stopping: float  # what a game that was resigned or ran out of time left behind

    @classmethod
    def of(cls, turns: Sequence[Turn], score: int) -> "Split":
        cards, cost = sum(turn.cards for turn in turns), sum(turn.cost for turn in turns)
        return cls(turns[0].start, cards, -cost, score - turns[-1].end)


def decisions_of(steps: Sequence[Step]) -> list[Decision]:
    return list(_decisions(steps))


def turns_of(verdicts: Sequence[Verdict], final: float | None) -> list[Turn]:
    """`final` is what the game stood at after its last card, if that is known."""
    groups = [list(group) for _, group in groupby(verdicts, lambda verdict: verdict.turn)]
    last = verdicts[-1].played if final is None else final
    ends = [*(group[0].best for group in groups[1:]), last]
    return [
        Turn(
            number=group[0].turn,
            at=group[0].at,
            start=group[0].best,
            end=end,
            mistakes=sum(verdict.cost for verdict in group if verdict.is_mistake),
            unclear=sum(verdict.cost for verdict in group if not verdict.is_mistake),
        )
        for group, end in zip(groups, ends, strict=True)
    ]


def accuracy_of(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 1. It is a mean over the turns, so that one blunder can't outweigh a whole game."""
    turns = groupby(verdicts, lambda verdict: verdict.turn)
    return fmean(prod(verdict.accuracy for verdict in turn) for _, turn in turns)


def _decisions(steps: Sequence[Step]) -> Iterator[Decision]:
    at = 0
    for number, step in enumerate(steps):
        if step.move.verb is Verb.DRAW or step.after.outcome:
            moves = (each.move for each in steps[at : number + 1])
            played = tuple(move for move in moves if move.verb is not Verb.DRAW)
            position = steps[at].before
            # To draw straight on is a decision only where there was something better to do.
            if played or position.phase is Phase.ACTIONS or special_could_matter(position):
                yield Decision(at, step.before.turn, position, played)
            at = number + 1
