"""A game as decisions with cards between them, and what each did to the chance of escape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.engine import Move, Phase, Position, Verb
from games.engine.pauses import special_could_matter
from games.engine.steps import Step

LEAST_MISTAKE = 0.02  # a smaller loss isn't worth a player's time, however sure it is


@dataclass(frozen=True)
class Decision:
    """What was played from one card to the next."""

    at: int  # how many moves came before it
    turn: int  # in which it ends: a swim can run on into the next turn's actions
    position: Position
    played: tuple[Move, ...]


@dataclass(frozen=True)
class Verdict:
    at: int
    turn: int
    best: float
    played: float
    noise: float
    plan: list[str]

    @property
    def loss(self) -> float:
        return max(0.0, self.best - self.played)

    @property
    def is_mistake(self) -> bool:
        return self.loss > max(self.noise, LEAST_MISTAKE)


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
    def cards(self) -> float:
        return self.end - self.start + self.mistakes + self.unclear


def decisions_of(steps: Sequence[Step]) -> list[Decision]:
    return list(_decisions(steps))


def turns_of(verdicts: Sequence[Verdict], final_chance: float | None) -> list[Turn]:
    """`final_chance` is None for a game that stopped before an outcome."""
    groups = [list(group) for _, group in groupby(verdicts, lambda verdict: verdict.turn)]
    last = verdicts[-1].played if final_chance is None else final_chance
    ends = [*(group[0].best for group in groups[1:]), last]
    return [
        Turn(
            number=group[0].turn,
            at=group[0].at,
            start=group[0].best,
            end=end,
            mistakes=sum(verdict.loss for verdict in group if verdict.is_mistake),
            unclear=sum(verdict.loss for verdict in group if not verdict.is_mistake),
        )
        for group, end in zip(groups, ends, strict=True)
    ]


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
