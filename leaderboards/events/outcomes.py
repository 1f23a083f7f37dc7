"""What finished events mean to the ratings."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.dispatch import Signal

from leaderboards.events.models import Event, Member

# Sent with `event`, inside the transaction that ends it or corrects it after its end.
results_changed = Signal()


@dataclass(frozen=True)
class EventResult:
    event_id: str
    title: str
    url: str
    ended_at: datetime
    # User id → place from 1, shared in a tie. No bot, nobody disqualified, nobody who never played.
    places: dict[int, int]


def rated_results() -> list[EventResult]:
    """Every finished, rated event, in the order of their ends and then of their ids."""
    events = Event.objects.filter(status=Event.Status.FINISHED, rated=True)
    places: dict[str, dict[int, int]] = defaultdict(dict)
    members = Member.objects.filter(event__in=events).order_by("user")
    for event_id, user_id, place in members.values_list("event", "user", "entrant__place"):
        if place is not None:
            places[event_id][user_id] = place
    results = [
        EventResult(event.pk, event.title, event.get_absolute_url(), ended_at, places[event.pk])
        for event in events
        if (ended_at := event.ended_at)
    ]
    # Sorted here, because databases collate ids differently.
    return sorted(results, key=lambda result: (result.ended_at, result.event_id))
