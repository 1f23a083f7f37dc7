"""How hard `captain` thinks at a shared table, by how much the other tables need its thread."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.bots import Effort
from games.house_bots.fair_share import HALF_LIFE, Lately

# An effort is afforded while the other tables have had less than this share of the time, and at
# most so many of them wait. People's moves need the rest of the processor.
AFFORDABLE = [(Effort.FULL, 0.2, 1), (Effort.BRIEF, 0.3, 4)]
MOST_OF_A_HOST = 0.12  # of the time, that one host's tables count for against another's
# What `Lately` holds of a thread that never rests.
ALL_THE_TIME = HALF_LIFE / math.log(2)


class Table(NamedTuple):
    game_id: str
    host_id: int | None


class Load:
    """A table's own thinking doesn't count against it, so one that is alone gets full effort.

    Someone's many tables count in full against each other, and as one against anybody else's.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._seconds = Lately[Table](clock)

    def effort_for(self, table: Table, due: Iterable[Table]) -> Effort:
        shares = defaultdict[int | None, float](float)
        for other, seconds in self._seconds.faded().items():
            if other.game_id != table.game_id:
                shares[other.host_id] += seconds / ALL_THE_TIME
        own = shares.pop(table.host_id, 0)
        taken = own + sum(min(share, MOST_OF_A_HOST) for share in shares.values())
        hosts = [other.host_id for other in due if other != table]
        waiting = hosts.count(table.host_id) + len({*hosts} - {table.host_id})
        for effort, most_time, most_waiting in AFFORDABLE:
            if taken < most_time and waiting <= most_waiting:
                return effort
        return Effort.GLANCE

    @contextmanager
    def serving(self, table: Table) -> Iterator[None]:
        """Not in processor time: on a busy machine the same thinking is more of a load."""
        began = self._clock()
        try:
            yield
        finally:
            self._seconds.add(table, self._clock() - began)


load = Load()
