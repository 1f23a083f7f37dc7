"""Questions about each part of the site, which get an answer in time even when that part hangs."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Generic, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from fiweb.monitoring import heartbeats, queues, tallies
from fiweb.monitoring.trial_page import TrialPage

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
FRESH_SECONDS = 0.5
PAGE_FRESH_SECONDS = 5
UP, DOWN, UNMIGRATED, UNKNOWN = "up", "down", "unmigrated", "unknown"

Answer = TypeVar("Answer")


class Probe(Generic[Answer]):
    """Asks on a thread of its own, one question at a time, however many callers there are."""

    def __init__(
        self, subject: str, question: Callable[[], Answer], fresh_seconds: float = FRESH_SECONDS
    ) -> None:
        self._fresh_seconds = fresh_seconds
        self._subject = subject
        self._question = question
        self._thread = ThreadPoolExecutor(1, "probe")
        self._latest: asyncio.Future[Answer | None] | None = None
        self._asked_at = 0.0
        self._was_failing = False

    async def answer(self) -> Answer | None:
        """None if the question failed, or is taking too long."""
        is_stale = time.monotonic() - self._asked_at > self._fresh_seconds
        if self._latest is None or (self._latest.done() and is_stale):
            self._asked_at = time.monotonic()
            self._latest = asyncio.wrap_future(self._thread.submit(self._ask))
        latest = self._latest
        left = self._asked_at + PATIENCE_SECONDS - time.monotonic()
        if not latest.done() and left > 0:
            await asyncio.wait([latest], timeout=left)
        return latest.result() if latest.done() else None

    def _ask(self) -> Answer | None:
        try:
            answer = self._question()
        except Exception as error:  # whatever it is, the answer is "down"
            if not self._was_failing:
                logger.warning("Could not check %s: %s", self._subject, error)
            self._was_failing = True
            return None
        self._was_failing = False
        return answer


@cache
def needed_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())


def _is_migrated() -> bool:
    """A newer release's migrations do no harm here, so the old one serves during an upgrade."""
    close_old_connections()
    return needed_migrations() <= MigrationRecorder(connection).applied_migrations().keys()


_database = Probe("the database", _is_migrated)
_heartbeats = Probe(
    "the workers", lambda: {r: heartbeats.is_alive_anywhere(r) for r in heartbeats.ROLES}
)
backlogs = Probe("the queues", queues.backlogs)
counts = Probe("the counts", tallies.read_all)
_trial_page = TrialPage()
_pages = Probe("the pages", _trial_page.make, PAGE_FRESH_SECONDS)


async def pages_work() -> bool:
    """By the latest trial that ended: a site that is only busy must not be taken out of use."""
    await _pages.answer()
    return _trial_page.has_worked


async def parts() -> dict[str, str]:
    """The state of each part of the site."""
    migrated, alive = await asyncio.gather(_database.answer(), _heartbeats.answer())
    states = {"database": {True: UP, False: UNMIGRATED, None: DOWN}[migrated]}
    if settings.REDIS_URL:
        states["redis"] = DOWN if alive is None else UP
    for role in heartbeats.ROLES:
        states[role] = UNKNOWN if alive is None else UP if alive[role] else DOWN
    return states
