"""An event's entrants. Sums need only their ids, so an `Entrant` is built when it is asked for."""

from collections.abc import Iterator, Mapping

from fiweb.db.rows import plain_values
from leaderboards.events.models import Entrant, Event

# In the model's order. Reading a time costs as much as all the rest, so that is left until needed.
COLUMNS = [f.attname for f in Entrant._meta.concrete_fields if f.name != "joined_at"]


class Field(Mapping[int, Entrant]):
    """By id, in the order in which they joined, and as they were when this was made."""

    def __init__(self, event: Event) -> None:
        self._event = event
        rows = plain_values(event.entrants.values_list(*COLUMNS))
        self._rows = {row[0]: row for row in rows}
        self._built: dict[int, Entrant] = {}
        name, is_bot, status, disqualified = map(
            COLUMNS.index, ("name", "is_bot", "status", "disqualified")
        )
        entered = Entrant.Status.ENTERED.value
        self.names: dict[int, str] = {row[0]: row[name] for row in rows}
        self.bots: set[int] = {row[0] for row in rows if row[is_bot]}
        self.eligible: set[int] = {row[0] for row in rows if not row[disqualified]}
        self.active: set[int] = self.eligible & {row[0] for row in rows if row[status] == entered}

    def __getitem__(self, pk: int) -> Entrant:
        if pk not in self._built:
            entrant = Entrant.from_db(self._event._state.db, COLUMNS, self._rows[pk])
            entrant.event = self._event
            self._built.setdefault(pk, entrant)  # another thread may have come first
        return self._built[pk]

    def __contains__(self, pk: object) -> bool:
        return pk in self._rows

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, pk: int | None) -> Entrant | None:
        return None if pk is None else self[pk]
