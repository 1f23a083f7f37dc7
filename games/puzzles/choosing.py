"""Which puzzle comes next: the day's, and the next of someone's run."""

import hashlib

from django.db.models import F, Max, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.http.refusals import NotFound
from fiweb.i18n.zones import utc_today
from games.bots.puzzles.themes import Theme
from games.puzzles.access import offered_puzzles, public_puzzles
from games.puzzles.models import DailyPuzzle, Puzzle, PuzzleAttempt, Solver

MONDAYS_RATING, HARDER_A_DAY = 1200, 100
NEIGHBOURS = 8  # of a rating, among which the next is picked


def todays_puzzle() -> Puzzle:
    """It gets harder through the week. None comes again before all have had their day."""
    day, puzzles = utc_today(), public_puzzles()
    if puzzle := puzzles.filter(days=day).first():
        return puzzle
    distance = Abs(F("rating") - (MONDAYS_RATING + HARDER_A_DAY * day.weekday()))
    longest_ago = F("last_day").asc(nulls_first=True)
    offered = offered_puzzles().alias(last_day=Max("days__day"))
    ranked = offered.order_by(longest_ago, distance, "pk")
    DailyPuzzle.objects.filter(day=day).exclude(puzzle__in=puzzles).delete()  # it was withdrawn
    chosen = {"puzzle_id": ranked.values_list("pk", flat=True)[0]}
    return DailyPuzzle.objects.get_or_create(day=day, defaults=chosen)[0].puzzle


def solver_of(player: User | None) -> Solver:
    """Not stored until they have tried something."""
    return (player and Solver.objects.filter(user=player).first()) or Solver()


def next_puzzle(player: User | None, theme: Theme | None = None) -> Puzzle:
    """An untried one near their rating. It stays the same until they try it."""
    puzzles = _with_theme(theme)
    if player:
        puzzles = puzzles.exclude(pk__in=PuzzleAttempt.objects.filter(user=player).values("puzzle"))
    rating, rows = solver_of(player).rating, puzzles.values_list("pk", "rating")
    near = [
        *rows.filter(rating__gte=rating).order_by("rating", "pk")[:NEIGHBOURS],
        *rows.filter(rating__lt=rating).order_by("-rating", "pk")[:NEIGHBOURS],
    ]
    if not near:
        if not _with_theme(theme).exists():
            raise NotFound("no-such-puzzle", _("There is no such puzzle."))
        raise NotFound("no-puzzle-left", _("You have tried every such puzzle."))
    near.sort(key=lambda row: abs(row[1] - rating))

    def lot(puzzle_id: str) -> bytes:
        return hashlib.sha256(f"{player and player.pk}/{puzzle_id}".encode()).digest()

    return Puzzle.objects.get(pk=min((pk for pk, _rating in near[:NEIGHBOURS]), key=lot))


def next_in_run(player: User | None, theme: Theme | None) -> Puzzle:
    """Once all are tried, the run goes on with the one that they saw longest ago."""
    try:
        return next_puzzle(player, theme)
    except NotFound:
        tried = PuzzleAttempt.objects.filter(user=player, puzzle__in=_with_theme(theme))
        if oldest := tried.order_by("last_at").first():
            return oldest.puzzle
        raise


def _with_theme(theme: Theme | None) -> QuerySet[Puzzle]:
    puzzles = offered_puzzles()
    return puzzles.filter(theme_names__contains=f" {theme} ") if theme else puzzles
