"""A finished review, laid out for its page."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.coach.chart import Chart
from games.coach.decisions import Decision, Split, Verdict, decisions_of, turns_of
from games.coach.drawing import PlanDrawing
from games.coach.explaining import explain
from games.coach.models import Review
from games.coach.par import AgainstPar, Gap
from games.coach.units import Chances, Points
from games.engine import Move
from games.engine.steps import steps_of
from games.models import Game
from games.presentation.chances import percent
from games.presentation.presenter import Board

MISTAKES_SHOWN = 3


@dataclass(frozen=True)
class Choice:
    """A decision with its verdict."""

    decision: Decision
    verdict: Verdict
    unit: Points

    @property
    def cost(self) -> str:
        return self.unit.gap(self.verdict.best, self.verdict.played)

    @property
    def noise(self) -> str:
        return self.unit.size(self.verdict.noise)

    @property
    def why(self) -> str:
        return explain(self.decision.position, self.decision.played, self._plan)

    @property
    def board(self) -> Board:
        return Board(self.decision.position)

    @cached_property
    def better(self) -> PlanDrawing:
        return PlanDrawing(self.decision.position, self._plan)

    @cached_property
    def played(self) -> PlanDrawing:
        return PlanDrawing(self.decision.position, self.decision.played)

    @property
    def best_outlook(self) -> str:
        return self._outlook(self.verdict.best, 0)

    @property
    def played_outlook(self) -> str:
        return self._outlook(self.verdict.played, 1)

    @property
    def _plan(self) -> list[Move]:
        return [Move.parse(text) for text in self.verdict.plan]

    def _outlook(self, value: float, which: int) -> str:
        level, chances = self.unit.level(value), self.verdict.chances
        if chances is None:
            return _("Chance of escape: %(chance)s.") % {"chance": level}
        figures = {"points": level, "chance": percent(chances[which])}
        return " ".join(
            [
                _("Expected score: %(points)s.") % figures,
                _("Chance of escape: %(chance)s.") % figures,
            ]
        )


@dataclass(frozen=True)
class Part:
    """A term of a sum."""

    label: str
    value: str
    style: str = ""


class Report:
    def __init__(self, review: Review, par: Game | None = None) -> None:
        self._game = game = review.game
        self.in_points = not review.is_in_chances
        self._unit = unit = Points() if self.in_points else Chances()
        decisions = {each.at: each for each in decisions_of(steps_of(game.setup, game.log()))}
        self.choices = [Choice(decisions[each.at], each, unit) for each in review.judged]
        certainty = float(game.escaped) if game.outcome else None
        self.turns = turns_of(review.judged, review.final_points if self.in_points else certainty)
        self.accuracy = "" if review.accuracy is None else percent(review.accuracy)
        self._worst_first = sorted(
            (choice for choice in self.choices if choice.verdict.is_mistake),
            key=lambda choice: -choice.verdict.cost,
        )
        self.mistakes = self._worst_first[:MISTAKES_SHOWN]
        self.other_mistakes = self._worst_first[MISTAKES_SHOWN:]
        self.mistake_count = len(self._worst_first)
        self.par = AgainstPar(game.score, self.turns, par) if par and self.in_points else None

    @property
    def parts(self) -> list[Part]:
        """They add up to the score."""
        split = Split.of(self.turns, self._game.score)
        offered = Part(_("The island offered"), self._unit.level(split.offered))
        return [offered, *self._changes(split)]

    @property
    def lost_by_mistakes(self) -> str:
        return self._unit.size(sum(turn.mistakes for turn in self.turns))

    @property
    def par_parts(self) -> list[Part]:
        """They add up to `par_lead`."""
        return self._changes(self.par.whole) if self.par and self.par.whole else []

    @property
    def par_lead(self) -> str:
        return self._unit.change(self.par.lead) if self.par else ""

    @property
    def lost_to_par(self) -> list[dict[str, object]]:
        change, whys = self._unit.change, {c.verdict.turn: c for c in reversed(self._worst_first)}
        return [
            {
                "turn": gap.turn,
                "total": change(gap.total),
                "choices": change(gap.choices),
                "cards": change(gap.cards),
                "mistake": whys.get(gap.turn or 0),
            }
            for gap in (self.par.worst if self.par else [])
        ]

    @property
    def chart(self) -> Chart:
        worst = [mistake.verdict.turn for mistake in self.mistakes]
        return Chart(self._unit, self.turns, self.par.turns if self.par else [], worst)

    @property
    def rows(self) -> list[dict[str, object]]:
        unit = self._unit
        return [
            {
                "turn": turn,
                "start": unit.level(turn.start),
                "choices": unit.change(-turn.cost),
                "cards": unit.change(turn.cards),
            }
            for turn in self.turns
        ]

    def _changes(self, split: Split | Gap) -> list[Part]:
        change = self._unit.change
        parts = [
            Part(_("The cards"), change(split.cards), "by-cards"),
            Part(_("The choices"), change(split.choices), "by-mistakes" * (split.choices < 0)),
        ]
        if split.stopping:
            has_resigned = self._game.status == Game.Status.RESIGNED
            label = _("Resigning") if has_resigned else _("Running out of time")
            parts.append(Part(label, change(split.stopping)))
        return parts
