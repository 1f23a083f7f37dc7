"""Keeping finished events true when something that they were built on changes."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from leaderboards.events.models import Entrant, Event, Member
from leaderboards.models import Attempt


def result_amended(attempt: Attempt, **kwargs: Any) -> None:
    challenge = attempt.challenge
    if not challenge.settled_at:
        return
    built_on_it = Q(rounds__boards__challenge=challenge)
    if challenge.day:
        built_on_it = Q(counts_dailies=True, members__user=attempt.user_id)
    _mark_stale(Event.objects.filter(built_on_it))


def member_deleted(instance: Member, **kwargs: Any) -> None:
    """A deleted account leaves no name behind. Its matches stay, for its opponents' sake."""
    emptied = Entrant.objects.filter(pk=instance.entrant_id, members=None)
    emptied.update(name="", status=Entrant.Status.WITHDRAWN)
    _mark_stale(Event.objects.filter(pk=instance.event_id))


def _mark_stale(events: QuerySet[Event]) -> None:
    # After the commit, because an event is always locked before its challenges, never after.
    if ids := list(events.filter(status=Event.Status.FINISHED).values_list("pk", flat=True)):
        transaction.on_commit(
            lambda: Event.objects.filter(pk__in=ids).update(places_are_stale=True)
        )
