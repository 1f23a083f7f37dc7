"""Learning from one's own mistakes: those in one's reviews become private puzzles, on request."""

from collections.abc import Iterator
from itertools import islice

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.celery import enqueue
from fiweb.http.refusals import Refusal
from games.bots.search.calibration import SWING
from games.coach.decisions import Verdict
from games.coach.models import Job, Review
from games.house_bots import allowances
from games.house_bots.levels import why_no_reviews
from games.models import Game
from games.puzzles import tasks
from games.puzzles.access import own_puzzles
from games.puzzles.models import Mistake, Puzzle, PuzzleAttempt

RECENT_REVIEWS = 20
MOST_A_GAME = 3  # the costliest
AT_A_TIME = 6
MOST_WAITING = 60  # from one address, which may be a class's


def unprepared(player: User) -> list[Mistake]:
    """The next few, from the newest game on. They are not stored."""
    return list(islice(_unprepared(player), AT_A_TIME))


def waiting(player: User) -> QuerySet[Mistake]:
    return Mistake.objects.filter(user=player, status=Mistake.Status.QUEUED)


def dropped(player: User) -> QuerySet[Mistake]:
    return Mistake.objects.filter(user=player, status=Mistake.Status.DROPPED)


def prepared(player: User) -> QuerySet[Puzzle]:
    """With `played_at` and `is_solved`. Those that are not solved come first."""
    solved = PuzzleAttempt.objects.filter(user=player, puzzle=OuterRef("pk"), ever_solved=True)
    puzzles = own_puzzles(player).annotate(
        is_solved=Exists(solved), played_at=F("mistake__game__ended_at")
    )
    return puzzles.order_by("is_solved", "-played_at", "mistake__at")


def next_after(player: User, puzzle: Puzzle) -> Puzzle | None:
    """Another that they haven't tried. Those that they failed wait in their list."""
    return prepared(player).filter(attempts=None).exclude(pk=puzzle.pk).first()


@transaction.atomic
def prepare(player: User) -> None:
    """While some are waiting, asking again does nothing."""
    if reason := why_no_reviews():
        raise Refusal("no-captain", reason)
    if waiting(player).exists():
        return
    if not (found := unprepared(player)):
        raise Refusal("no-mistakes", _("Your reviews have no new mistakes to practise."))
    queued = Mistake.objects.filter(status=Mistake.Status.QUEUED)
    allowances.check_room(player, list(queued.values_list("user", flat=True)), MOST_WAITING)
    Mistake.objects.bulk_create(found, ignore_conflicts=True)
    for pk in waiting(player).values_list("pk", flat=True):
        enqueue(tasks.prepare_mistake, pk)


def _unprepared(player: User) -> Iterator[Mistake]:
    # A branch begins with another game's moves, which may be anybody's.
    games = Game.objects.played_by(player).unsealed().exclude(origin=Game.Origin.BRANCH)
    reviews = Review.objects.filter(game__in=games, status=Job.Status.DONE)
    recent = reviews.select_related("game").defer("game__snapshot").order_by("-game__ended_at")
    known = set(Mistake.objects.filter(user=player).values_list("game", "at"))
    for review in recent[:RECENT_REVIEWS]:
        game = review.game
        mistakes = [
            each for each in review.judged if each.is_mistake and _is_own(player, game, each)
        ]
        for worst in sorted(mistakes, key=lambda verdict: -verdict.cost)[:MOST_A_GAME]:
            if (game.pk, worst.at) not in known:
                cost = round(worst.cost if worst.in_points else SWING * worst.cost)
                yield Mistake(user=player, game=game, at=worst.at, turn=worst.turn, cost=cost)


def _is_own(player: User, game: Game, verdict: Verdict) -> bool:
    if not game.is_shared:
        return True
    seat = game.seating[game.roles[(verdict.turn - 1) % len(game.roles)]]
    return seat.user_id == player.pk and verdict.at >= seat.moves_before
