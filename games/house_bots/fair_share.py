"""Whose turn it is to be thought for: whoever has lately had least, by account and by address.

Each worker keeps its own reckoning, and chooses among all that the database says is waiting.
"""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock
from typing import Any, Generic, TypeVar

from django.core.cache import cache

from fiweb.celery import carrying_on, enqueue
from fiweb.http import rate_limits

Who = TypeVar("Who", bound=Hashable)

CLASS_SIZE = 30  # an address gains nothing from more players than this
HALF_LIFE = 5.0  # seconds, of what someone has had: a newcomer goes first only briefly
NEGLIGIBLE = 0.001  # seconds
CLAIM_SECONDS = 10  # a claim only spares another worker the same thinking, so it may lapse early
WAIT_FOR_CLAIM = timedelta(seconds=1)


@dataclass(frozen=True)
class Waiting:
    """A job that someone waits for."""

    task: Any  # whose message names it
    pk: str | int
    player_id: int | None
    since: datetime
    # Does one slice, and returns how soon the job can go on, or None if it needs no more.
    work: Callable[[Any], timedelta | None]

    @property
    def name(self) -> str:
        return f"{self.task.name}:{self.pk}"


class Lately(Generic[Who]):
    """The seconds that each has had, which count half after every `HALF_LIFE`."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._had: dict[Who, float] = {}
        self._as_of = clock()
        self._lock = Lock()  # Celery runs a delayed task on its timer's thread

    def add(self, who: Who, seconds: float) -> None:
        had = self.faded()
        had[who] = had.get(who, 0) + seconds

    def faded(self) -> dict[Who, float]:
        with self._lock:
            now = self._clock()
            left, self._as_of = 0.5 ** ((now - self._as_of) / HALF_LIFE), now
            faded = ((who, seconds * left) for who, seconds in list(self._had.items()))
            self._had = {who: seconds for who, seconds in faded if seconds > NEGLIGIBLE}
            return self._had


class Shares:
    """The seconds of thinking that each player and each address has lately had."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._had = Lately[int | str | None](clock)

    def in_order(self, jobs: Sequence[Waiting]) -> list[Waiting]:
        """The most deserving first.

        An address with several players waiting gets the square root of their number in shares.
        So a class gets more than one player does, and a pile of new cookies gains only so much.
        """
        players = {job.player_id for job in jobs}
        addresses = rate_limits.networks_of(filter(None, players))
        crowds, had = Counter(addresses.values()), self._had.faded()

        def standing(player: int | None) -> tuple[float, float]:
            own = had.get(player, 0)
            if not (address := addresses.get(player or 0)):
                return own, own
            shares = math.sqrt(min(crowds[address], CLASS_SIZE))
            return max(own, had.get(address, 0) / shares), own

        standings = {player: standing(player) for player in players}
        return sorted(jobs, key=lambda job: (standings[job.player_id], job.since))

    @contextmanager
    def charging(self, player_id: int | None) -> Iterator[None]:
        began = self._clock()
        try:
            yield
        finally:
            seconds, address = self._clock() - began, rate_limits.network_of(player_id)
            for who in [player_id, address] if address else [player_id]:
                self._had.add(who, seconds)


shares = Shares()


class Line:
    """The jobs that compete for one queue's turns."""

    def __init__(self) -> None:
        self._sources: list[Callable[[], Iterable[Waiting]]] = []

    def source(self, find: Callable[[], Iterable[Waiting]]) -> Callable[[], Iterable[Waiting]]:
        """Decorates a function that lists one kind of job."""
        self._sources.append(find)
        return find

    def waiting(self) -> list[Waiting]:
        return [job for find in self._sources for job in find()]

    def serve_next(self, jobs: Sequence[Waiting]) -> tuple[Waiting | None, timedelta | None]:
        """A slice of the most deserving job that no other worker has: that job, and its answer."""
        for job in shares.in_order(jobs):
            claim = f"thinking:{job.name}"
            if cache.add(claim, True, CLAIM_SECONDS):
                delay = None
                with carrying_on(), shares.charging(job.player_id):
                    delay = job.work(job.pk)
                    cache.delete(claim)  # one that crashes keeps it, and so lets the others by
                return job, delay
        return None, WAIT_FOR_CLAIM

    def take_turn(self, task: Any, pk: str | int) -> None:
        """A job's message buys one slice, of whichever job is next.

        It goes to the back of its queue until its own job is done, so each job keeps one message.
        """
        jobs = self.waiting()
        own = next((job for job in jobs if (job.task.name, job.pk) == (task.name, pk)), None)
        if own is None:
            return
        served, delay = self.serve_next(jobs)
        if served not in (own, None):
            # One that only waits for the search costs nothing, and so would always come first.
            delay = self.serve_next([own])[1] if delay else timedelta()
        if delay is not None:
            enqueue(task, pk, delay=delay)


hints = Line()
asked = Line()  # reviews and races
tables = Line()


def someone_waits() -> bool:
    """Thinking that nobody has asked for gives way to all of these."""
    return any(line.waiting() for line in (hints, asked, tables))
