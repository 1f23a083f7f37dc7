"""What a player is told about a hint, and about a review that is under way."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.coach.drawing import PlanDrawing
from games.coach.models import Hint, Job, Review
from games.engine import Move, Position
from games.house_bots.levels import captains_absence
from games.presentation.chances import percent


@dataclass(frozen=True)
class HintPanel:
    text: str
    note: str = ""
    plan: PlanDrawing | None = None
    is_pending: bool = False


def hint_panel(hint: Hint, position: Position, moves: Iterable[str]) -> HintPanel:
    """`moves` is what is left of the hint's plan at `position`."""
    if hint.status == Job.Status.QUEUED:
        text = _("mate is thinking…") if captains_absence() else _("captain is thinking…")
        slow = _("This is taking longer than usual. You can play on without it.")
        return HintPanel(text, slow if hint.is_slow else "", is_pending=True)
    plan = PlanDrawing(position, map(Move.parse, moves))
    return HintPanel(plan.ending, _about_plan(hint), plan, hint.is_pending)


def progress_of(review: Review) -> str:
    if review.status == Job.Status.WARMING_UP:
        return _("The site has only just started, and captain needs a few minutes to get ready.")
    counts = {"done": len(review.verdicts), "total": review.decisions}
    return _("Decisions judged: %(done)s of %(total)s.") % counts


def _about_plan(hint: Hint) -> str:
    if hint.chance is not None:
        chance = _("Chance of escape: %(chance)s.") % {"chance": percent(hint.chance)}
        if hint.points is None:
            return chance
        return _("Expected score: %(points)s.") % {"points": hint.points} + f" {chance}"
    if captains_absence():
        return _("This is mate's plan: captain can't run on this site's server.")
    if hint.is_pending:
        return _("This is mate's plan: captain isn't ready.")
    return _("This is mate's plan: captain could not answer.")
