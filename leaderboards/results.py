"""Recording results and settling challenges. Everything here is safe to run twice."""

from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games import services as games
from games.models import Game
from leaderboards import standings
from leaderboards.models import Attempt, Challenge, ScoreCount
from leaderboards.services import lock
from leaderboards.signals import challenge_settled, result_recorded


@transaction.atomic
def record(game_id: str) -> None:
    attempt = _lock_attempt(game=game_id)
    if attempt and attempt.game.has_ended and not attempt.recorded_at:
        _list(attempt, attempt.score_due)
        _teammates(attempt).update(recorded_at=attempt.recorded_at)


@transaction.atomic
def amend(
    attempt_id: int, *, adjustment: int | None = None, disqualified: bool | None = None
) -> Attempt:
    """Set an attempt's adjustment, or disqualify or reinstate it. Every table follows."""
    attempt = _lock_attempt(pk=attempt_id)
    if attempt is None:
        raise Attempt.DoesNotExist
    if adjustment is not None:
        attempt.adjustment = adjustment
    if disqualified is not None:
        attempt.disqualified = disqualified
    attempt.save(update_fields=["adjustment", "disqualified"])
    _teammates(attempt).update(adjustment=attempt.adjustment, disqualified=attempt.disqualified)
    if attempt.game.has_ended:
        _list(attempt, attempt.score_due)
    return attempt


@transaction.atomic
def void(challenge_id: str, voided: bool = True) -> None:
    """Make every score on a challenge count nowhere, or count again."""
    Challenge.objects.filter(pk=challenge_id).update(voided=voided)
    recount(challenge_id)


def settle(challenge_id: str) -> None:
    """After the close: score unfinished games as they stand, then announce the result once."""
    challenge = Challenge.objects.closed().filter(pk=challenge_id, settled_at=None).first()
    if challenge is None:
        return
    # One short transaction a game, so that today's players never wait for yesterday's close.
    _record_stragglers(challenge)
    with transaction.atomic():
        challenge = lock(challenge_id)
        if challenge.settled_at or not challenge.has_closed:
            return
        _record_stragglers(challenge)
        challenge.settled_at = timezone.now()
        challenge.save(update_fields=["settled_at"])
        standings.mark_stale(challenge)
        challenge_settled.send(Challenge, challenge=challenge)


@transaction.atomic
def recount(challenge_id: str) -> None:
    """Derive a challenge's scores and counts afresh from its games."""
    challenge = lock(challenge_id)
    ended = challenge.attempts.filter(game__ended_at__isnull=False).select_related("game")
    wrong = [
        attempt
        for attempt in ended.defer("game__snapshot").iterator()
        if not attempt.recorded_at or attempt.score != attempt.score_due
    ]
    for attempt in wrong:
        _store(attempt, attempt.score_due)
    counts = (
        challenge.attempts.listed()
        .values("score")
        .annotate(
            people=Count("pk", filter=Q(is_bot=False)), bots=Count("pk", filter=Q(is_bot=True))
        )
    )
    challenge.score_counts.all().delete()
    ScoreCount.objects.bulk_create(ScoreCount(challenge=challenge, **count) for count in counts)
    for attempt in wrong:
        result_recorded.send(Attempt, attempt=attempt)
    standings.mark_stale(challenge)


def strike_off(instance: Attempt, **kwargs: Any) -> None:
    """Take an attempt out of every table before it is deleted, with its user or its game."""
    if instance.team:
        return  # it is in none, and whoever leaves a table locks its game before any challenge
    attempt = _lock_attempt(pk=instance.pk)
    if attempt and attempt.score is not None:
        _list(attempt, None)


def _record_stragglers(challenge: Challenge) -> None:
    close = challenge.closes_at
    unrecorded = challenge.attempts.filter(recorded_at=None).values_list("game", flat=True)
    playing = Game.objects.filter(pk__in=unrecorded, ended_at=None)
    # Not even a paused clock outlasts the close.
    unbounded = playing.exclude(deadline__lte=close).values_list("pk", flat=True)
    games.reschedule(unbounded, deadline=close, sealed_until=close)
    for game_id in list(unrecorded):
        games.expire(game_id)
        record(game_id)


def _teammates(attempt: Attempt) -> QuerySet[Attempt]:
    others = Attempt.objects.filter(game=attempt.game_id).exclude(pk=attempt.pk)
    return others if attempt.team else others.none()


def _lock_attempt(**which: object) -> Attempt | None:
    attempts = Attempt.objects.filter(**which)
    challenge_id = attempts.values_list("challenge", flat=True).first()
    if challenge_id is None:
        return None
    lock(challenge_id)
    return attempts.select_related("challenge", "game").first()


def _list(attempt: Attempt, score: int | None) -> None:
    _count(attempt, -1)
    _store(attempt, score)
    _count(attempt, +1)
    standings.mark_stale(attempt.challenge)
    result_recorded.send(Attempt, attempt=attempt)


def _store(attempt: Attempt, score: int | None) -> None:
    attempt.score, attempt.recorded_at = score, attempt.recorded_at or timezone.now()
    attempt.save(update_fields=["score", "recorded_at"])


def _count(attempt: Attempt, change: int) -> None:
    if attempt.score is None:
        return
    counts = attempt.challenge.score_counts
    count = counts.filter(score=attempt.score).first() or ScoreCount(
        challenge=attempt.challenge, score=attempt.score
    )
    if attempt.is_bot:
        count.bots = max(0, count.bots + change)
    else:
        count.people = max(0, count.people + change)
    if count.people or count.bots:
        count.save()
    elif count.pk:
        count.delete()
