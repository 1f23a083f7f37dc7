"""Someone's puzzle rating, attempts and private puzzles, for `accounts.personal_data`."""

from typing import Any

from accounts.models import User
from accounts.personal_data import erased
from games.models import Game
from games.puzzles import mining
from games.puzzles.models import Mistake, Puzzle, PuzzleAttempt, Solver

RELATIONS = {
    "puzzles.Solver.user": erased("puzzle_progress"),
    "puzzles.PuzzleAttempt.user": erased("puzzle_attempts"),
    "puzzles.Mistake.user": erased("mistakes_practised"),
}


def export(user: User) -> dict[str, Any]:
    progress = Solver.objects.filter(user=user)
    attempts = PuzzleAttempt.objects.filter(user=user).order_by("made_at")
    mistakes = Mistake.objects.filter(user=user).order_by("pk")
    return {
        "puzzle_progress": list(progress.values("rating", "run", "best_run", "lessons")),
        "puzzle_attempts": list(
            attempts.values("puzzle", "line", "solved", "ever_solved", "rating_change", "made_at")
        ),
        "mistakes_practised": list(mistakes.values("game", "turn", "cost", "puzzle")),
    }


def erase(user: User, stand_in: str) -> None:
    own, left = Game.objects.played_by(user), Game.objects.filter(departures__user=user)
    for games in (own, left):
        Puzzle.objects.filter(game__in=games).delete()
    # These will keep no trace of the account, which may have been a child's.
    for games in (own.shared_and_running(), left):
        mining.pass_over(games)
    for model in (PuzzleAttempt, Mistake, Solver):
        model.objects.filter(user=user).delete()
