"""How hard `captain` thinks at a shared table, by how much the other tables need its thread."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games.bots import Effort
from games.house_bots.fair_share import HALF_LIFE, Lately

# An effort is afforded while the other tables have had less than this share of the time, and at
# most so many of them wait. People's moves need the rest of the processor.
AFFORDABLE = [(Effort.FULL, 0.25, 1), (Effort.BRIEF, 0.4, 4)]
# What `Lately` holds of a thread that never rests.
ALL_THE_TIME = HALF_LIFE / math.log(2)


class Load:
    """A table's own thinking doesn't count against it, so one that is alone gets full effort."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._seconds = Lately(clock)  # by table

    def effort_for(self, game_id: str, others_waiting: int) -> Effort:
        others = sum(spent for table, spent in self._seconds.faded().items() if table != game_id)
        for effort, most_time, most_waiting in AFFORDABLE:
            if others / ALL_THE_TIME < most_time and others_waiting <= most_waiting:
                return effort
        return Effort.GLANCE

    @contextmanager
    def serving(self, game_id: str) -> Iterator[None]:
        """Not in processor time: on a busy machine the same thinking is more of a load."""
        began = self._clock()
        try:
            yield
        finally:
            self._seconds.add(game_id, self._clock() - began)


load = Load()
