"""Asking for a hint or a review, within each player's limits."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.celery import enqueue
from fiweb.http.refusals import Forbidden, Refusal
from games import services as games
from games.coach import tasks
from games.coach.decisions import decisions_of
from games.coach.models import PENDING, Hint, Job, Review
from games.engine.steps import steps_of
from games.house_bots import allowances
from games.house_bots.levels import why_no_reviews
from games.models import Game

HOUR = allowances.HOUR
# In an hour, for a member and for a guest.
LIMITS: dict[type[Job], tuple[int, int]] = {Hint: (60, 20), Review: (10, 3)}
MOST_WAITING = 40  # of each kind from one address, which may be a class's
PAR_GAME = "leaderboards.reviews.dailies.par_game"
IDLE = (Job.Status.FAILED, Job.Status.UNASKED)
TICK = timedelta(microseconds=1)


@transaction.atomic
def ask_hint(user: User, game_id: str) -> Hint:
    game = games.lock_own(user, game_id)
    if not game.allows_hints:
        raise Forbidden("no-hints", _("Hints are only for practice games that you play alone."))
    if not game.is_playing:
        raise Refusal("game-over", _("The game is over."))
    hint = game.hints.filter(version=game.version).first()
    if hint is None:
        _check_limits(Hint, user)
        played = [str(move) for move in game.log()]
        hint = game.hints.create(user=user, version=game.version, played=played)
        enqueue(tasks.find_hint, hint.pk)
    elif hint.status == Job.Status.DONE and hint.chance is None:  # captain may answer this time
        hint.status, hint.queued_at = Job.Status.QUEUED, timezone.now()
        hint.save(update_fields=["status", "queued_at"])
        enqueue(tasks.find_hint, hint.pk)
    return hint


def current_hint(game: Game) -> tuple[Hint, list[str]] | None:
    """The latest hint and what is left of its plan, for as long as the player is following it."""
    hint = game.hints.order_by("version").last()
    if hint is None or not game.is_playing:
        return None
    played, course = [str(move) for move in game.log()], [*hint.played, *hint.plan]
    if len(played) < len(hint.played) or played != course[: len(played)]:
        return None
    return hint, course[len(played) :]


@transaction.atomic
def ask_review(user: User, game: Game, *, redo: bool = False) -> Review:
    """The caller checks that `user` may see the game. One that was begun goes on where it stopped.

    With `redo`, a review in chances is made again in points.
    """
    games.lock(game.pk)
    check_reviewable(game)
    review = Review.objects.filter(game=game).first()
    is_idle = review is None or review.status in IDLE
    if review and not (is_idle or (redo and review.is_in_chances and not review.is_pending)):
        return review
    if reason := why_no_reviews():
        raise Refusal("no-captain", reason)
    _check_limits(Review, user)
    count, now = len(decisions_of(steps_of(game.setup, game.log()))), timezone.now()
    asked = {"user": user, "status": Job.Status.QUEUED, "asked_at": now, "queued_at": now}
    if review and review.is_in_chances:
        asked["verdicts"] = []
    review = Review.objects.update_or_create(game=game, defaults={**asked, "decisions": count})[0]
    enqueue(tasks.review_game, game.pk)
    if par := par_game(game):
        review_unasked([par.pk], now)
        # One that had failed, or was about to be forgotten, gets its turn too.
        idle = Review.objects.filter(game=par, status__in=IDLE)
        idle.update(user=None, status=Job.Status.UNASKED, asked_at=now)
    return review


def review_unasked(game_ids: Sequence[str], as_of: datetime) -> None:
    """Have ended games reviewed in spare time, in this order. A later `as_of` goes first."""
    reviews = (
        Review(game_id=pk, status=Job.Status.UNASKED, decisions=0, asked_at=as_of - place * TICK)
        for place, pk in enumerate(game_ids)
    )
    Review.objects.bulk_create(reviews, ignore_conflicts=True)


def par_game(game: Game) -> Game | None:
    """The game that set par on the daily that `game` was played on, once that is open to all."""
    return import_string(PAR_GAME)(game)


def check_reviewable(game: Game) -> None:
    if not game.has_ended:
        raise Refusal("game-running", _("A game can be reviewed once it has ended."))
    if not game.has_drawn:
        raise Refusal("nothing-to-review", _("No turn was played, so there is nothing to review."))


def hand_over(guest: User, user: User) -> None:
    for kind in (Hint, Review):
        kind.objects.filter(user=guest).update(user=user)


def _check_limits(kind: type[Hint] | type[Review], user: User) -> None:
    name, code = "hints" if kind is Hint else "reviews", "limit-reached"
    recent = kind.objects.filter(user=user, asked_at__gt=timezone.now() - HOUR)
    asked_at = list(recent.order_by("-asked_at").values_list("asked_at", flat=True))
    allowances.check_own(user, name, asked_at, LIMITS[kind], code)
    # A hint that is warming up has had an answer already.
    waiting = kind.objects.filter(status__in=[Job.Status.QUEUED] if kind is Hint else PENDING)
    allowances.check_room(user, list(waiting.values_list("user", flat=True)), MOST_WAITING)
    allowances.spend_as_guest(user, name, code)
