"""Keeping finished events true when something that they were built on changes."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from leaderboards.events.models import Entrant, Event, Member
from leaderboards.models import Challenge


def on_challenge_amended(challenge: Challenge, **kwargs: Any) -> None:
    built_on_it = Q(rounds__boards__challenge=challenge)
    if challenge.day:
        day_ends = challenge.last_start_at  # as in `seasons.dailies_of`
        built_on_it = Q(counts_dailies=True, opens_at__lt=day_ends, ended_at__gte=day_ends)
    _mark_stale(Event.objects.filter(built_on_it))


def on_member_deleted(instance: Member, **kwargs: Any) -> None:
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
