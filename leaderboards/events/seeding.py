"""The order of favourites, fixed when the first round is paired."""

from math import inf

from leaderboards.events import entries
from leaderboards.events.models import Entrant, Event


def assign(event: Event) -> None:
    """The director's seeds first, then by rating, then by order of entry, and bots last."""
    rated = event.members.filter(user__rating__isnull=False)
    ratings = dict(rated.values_list("entrant", "user__rating__value"))
    field = sorted(
        entries.playing(event),
        key=lambda entrant: (
            entrant.seeding or inf,
            entrant.is_bot,
            -ratings.get(entrant.pk, -inf),
        ),
    )
    for number, entrant in enumerate(field, start=1):
        entrant.seeding = number
    Entrant.objects.bulk_update(field, ["seeding"], batch_size=200)
