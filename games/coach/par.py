"""A reviewed game beside the one that set par on its daily."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.coach.decisions import Split, Turn, turns_of
from games.coach.models import Job, Review
from games.models import Game

TURNS_SHOWN = 3
LEAST_SHOWN = 25  # points


@dataclass(frozen=True)
class Gap:
    """The points gained on par, and how."""

    choices: float
    cards: float
    stopping: float = 0
    turn: int | None = None

    @property
    def total(self) -> float:
        return self.choices + self.cards + self.stopping


class AgainstPar:
    """Until par's own game has been reviewed in points, it has only the scores to go by."""

    def __init__(self, score: int, turns: Sequence[Turn], par: Game) -> None:
        self.game, self.lead = par, score - par.score
        review = Review.objects.filter(game=par).first()
        self.is_coming = bool(review and (review.is_pending or review.status == Job.Status.UNASKED))
        self.turns: list[Turn] = []
        self.whole: Gap | None = None
        if review and review.accuracy is not None:
            self.turns = turns_of(review.judged, review.final_points)
            own, theirs = Split.of(turns, score), Split.of(self.turns, par.score)
            choices = own.choices - theirs.choices
            # The island offered both the same, so whatever else parts them is the cards' doing.
            self.whole = Gap(choices, self.lead - choices - own.stopping, own.stopping)
        losses = [gap for gap in self._gaps(turns) if gap.total <= -LEAST_SHOWN]
        self.worst = sorted(losses, key=lambda gap: gap.total)[:TURNS_SHOWN]

    def _gaps(self, turns: Sequence[Turn]) -> list[Gap]:
        if not self.turns:
            return []
        cost = {turn.number: turn.cost for turn in self.turns}
        cards = {turn.number: turn.cards for turn in self.turns}
        # Once par has flown out, its score stands still.
        return [
            Gap(cost.get(n := turn.number, 0) - turn.cost, turn.cards - cards.get(n, 0), turn=n)
            for turn in turns
        ]
