"""Someone's puzzle rating, attempts and private puzzles, for `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from accounts.personal_data import erased
from games.models import Game
from games.puzzles.models import Attempt, Mistake, Puzzle, Solver

RELATIONS = {
    "puzzles.Solver.user": erased("puzzle_progress"),
    "puzzles.Attempt.user": erased("puzzle_attempts"),
    "puzzles.Mistake.user": erased("mistakes_practised"),
}


def export(user: User) -> dict[str, Any]:
    progress = Solver.objects.filter(user=user)
    attempts = Attempt.objects.filter(user=user).order_by("made_at")
    mistakes = Mistake.objects.filter(user=user).order_by("pk")
    return {
        "puzzle_progress": list(progress.values("rating", "run", "best_run", "lessons")),
        "puzzle_attempts": list(
            attempts.values("puzzle", "line", "solved", "ever_solved", "rating_change", "made_at")
        ),
        "mistakes_practised": list(mistakes.values("game", "turn", "cost", "puzzle")),
    }


def erase(user: User, stand_in: str) -> None:
    Puzzle.objects.filter(game__in=Game.objects.played_by(user)).delete()
    for model in (Attempt, Mistake, Solver):
        model.objects.filter(user=user).delete()
