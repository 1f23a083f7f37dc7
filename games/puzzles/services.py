"""Judging and rating an attempt. It takes only the engine and what is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.http import rate_limits
from fiweb.http.refusals import Refusal
from games.bots.puzzles.lines import Line, end_of, solves, write_line
from games.coach.explaining import explain
from games.engine import Move, Position, Role, Verb
from games.engine.checks import check
from games.engine.steps import Step, follow
from games.presentation.words import refusing
from games.puzzles.models import Mistake, Puzzle, PuzzleAttempt, Solver
from games.rating_method import drifted, rate

PLAYER, PUZZLE = range(2)
RESENT_WITHIN = timedelta(seconds=10)  # after that, the same moves are a new try


@dataclass(frozen=True)
class Judged:
    solved: bool
    why: str  # the line is no solution
    solver: Solver
    rating_change: int | None  # only of the first attempt, or of the same sent again at once


def checked_steps(position: Position, moves: Sequence[Move]) -> list[Step]:
    if any(move.verb is Verb.DRAW for move in moves):
        raise Refusal("move-after-draw", _("A puzzle ends at the first draw."))
    with refusing():
        return follow(position, moves)


def whole_line(position: Position, texts: Sequence[str]) -> Line:
    """The moves before the closing draw, which may be left out but has to be legal."""
    with refusing():
        moves = [Move.parse(text) for text in texts]
        draw = moves.pop() if moves and moves[-1].verb is Verb.DRAW else None
        checked_steps(position, moves)
        end = end_of(position, moves)
        if draw or not end.outcome:
            check(end, draw or Move(end.active, Verb.DRAW))
    return tuple(moves)


@transaction.atomic
def attempt(player: User, puzzle: Puzzle, line: Line | None) -> Judged:
    """Without a line, they ask for the solution. The caller checks that they may see the puzzle."""
    rate_limits.spend("puzzles", f"user-{player.pk}")
    solved = line is not None and solves(puzzle.position, puzzle.solutions, line)
    text = None if line is None else write_line(line)
    solver = _lock_solver(player)
    if first := PuzzleAttempt.objects.filter(user=player, puzzle=puzzle).first():
        first.ever_solved, first.last_at = first.ever_solved or solved, timezone.now()
        first.save(update_fields=["ever_solved", "last_at"])
    else:
        first = PuzzleAttempt.objects.create(
            user=player,
            puzzle=puzzle,
            line=text,
            solved=solved,
            ever_solved=solved,
            rating_change=None if puzzle.mistake_id else _rate(player, solver, puzzle.pk, solved),
        )
    why = "" if solved or line is None else _why_not(puzzle, line)
    is_first = first.line == text and first.last_at - first.made_at <= RESENT_WITHIN
    return Judged(solved, why, solver, first.rating_change if is_first else None)


@transaction.atomic
def finish_lesson(player: User, role: Role) -> None:
    solver = _lock_solver(player)
    solver.lessons = sorted({*solver.lessons, role})
    solver.save(update_fields=["lessons"])


@transaction.atomic
def hand_over(guest: User, user: User) -> None:
    """An account that has a rating keeps it, or a lucky run as a guest could replace it."""
    if theirs := Solver.objects.filter(user=guest).first():
        own = _lock_solver(user)
        lessons, best_run = {*own.lessons, *theirs.lessons}, max(own.best_run, theirs.best_run)
        kept = own if own.rated_at else theirs
        kept.user, kept.lessons, kept.best_run = user, sorted(lessons), best_run
        kept.save()
    tried = PuzzleAttempt.objects.filter(user=user).values("puzzle")
    PuzzleAttempt.objects.filter(user=guest).exclude(puzzle__in=tried).update(user=user)
    known = Mistake.objects.filter(user=user).values("game")
    Mistake.objects.filter(user=guest).exclude(game__in=known).update(user=user)


def _lock_solver(player: User) -> Solver:
    """One player's attempts take turns, so a double tap finds the first one stored."""
    return Solver.objects.select_for_update().get_or_create(user=player)[0]


def _rate(player: User, solver: Solver, puzzle_id: str, solved: bool) -> int:
    """A contest of two, between the player and the puzzle. Returns what the player gained."""
    puzzles, now = Puzzle.objects.filter(pk=puzzle_id), timezone.now()
    puzzle = puzzles.select_for_update(no_key=True).only("rating", "deviation").get()
    days = max((now - (solver.rated_at or now)).days, 0)
    before = {PLAYER: drifted(solver.skill, days), PUZZLE: drifted(puzzle.skill, 0)}
    after = rate({PLAYER: solved, PUZZLE: not solved}, before)
    # Guests cost nothing to make, and a bot says nothing of how hard people find it.
    if player.kind == User.Kind.PERSON:
        puzzles.update(rating=after[PUZZLE].mean, deviation=after[PUZZLE].deviation)
    # The method rounds, which against a far weaker opponent could make a win cost a fraction.
    solver.rating = (max if solved else min)(after[PLAYER].mean, solver.rating)
    solver.deviation, solver.rated_at = after[PLAYER].deviation, now
    solver.run = solver.run + 1 if solved else 0
    solver.best_run = max(solver.best_run, solver.run)
    solver.save()
    return solver.skill.value - before[PLAYER].value


def _why_not(puzzle: Puzzle, line: Line) -> str:
    """Against the solution that is most like it, so that what they got right isn't faulted."""
    nearest = min(puzzle.solutions, key=lambda solution: len({*solution} ^ {*line}))
    return explain(puzzle.position, line, nearest)
