"""A worker's access to the compiled search: loaded in the background, and never waited for long.

The web process may import this module, but calls nothing in it.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from datetime import timedelta
from importlib import import_module
from threading import Lock, Thread
from typing import Any, TypeVar

from django.conf import settings

from games import bots

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

COMPILED_LEVEL = "captain"
PATIENCE = 60.0  # seconds for one answer, on a worker that gives way to every other process
LONGEST_LOAD = 30 * 60
WAIT_FOR_LOAD = timedelta(seconds=2)
TRIES = 2

_importing = Lock()  # an import that is given up must not be one that another thread waits for


class NotReady(Exception):
    """The search is being compiled or loaded, or is busy with an answer. Ask again later."""


class Failed(Exception):
    """The search crashed, overran or can't be loaded."""


class Stuck(Failed):
    """The question was not put, since the loading or an earlier answer has overrun."""


class Search:
    def __init__(self) -> None:
        self._loading: Future[None] | None = None
        self._load_began = 0.0
        self._last: Future[Any] | None = None
        self._last_began = 0.0

    def start_loading(self) -> Future[None]:
        if self._loading is None:
            self._load_began, self._loading = time.monotonic(), _in_background(_load)
        return self._loading

    def load_if_compiled(self) -> Future[None]:
        """For a worker that must not spend its time on compiling."""

        def attempt() -> None:
            with _importing:
                is_compiled = bots.warm_up_from_cache()
            if is_compiled:
                self.start_loading()

        return _in_background(attempt)

    @property
    def is_loading(self) -> bool:
        return bool(self._loading and not self._loading.done())

    @property
    def is_ready(self) -> bool:
        return bool(self._loading and self._loading.done() and not self._loading.exception())

    def ask(self, question: Callable[[], Answer], patience: float = PATIENCE) -> Answer:
        """The answer, tried again after a crash. Raises NotReady or Failed."""
        self._require_ready()
        for _ in range(TRIES):
            self._last_began = time.monotonic()
            self._last = answer = _in_background(question)
            try:
                if answer.exception(patience) is None:
                    return answer.result()
            except TimeoutError:
                logger.warning("The search gave no answer in %s seconds.", patience)
                break
        raise Failed

    def _require_ready(self) -> None:
        if self._loading is None:
            raise NotReady
        if not self._loading.done():
            raise NotReady if time.monotonic() - self._load_began < LONGEST_LOAD else Stuck
        if not self.is_ready:
            raise Failed
        # A thread can't be stopped, so nothing more is asked until one that overran has ended.
        # It is stuck only once a patient caller would have given up on it too.
        if self._last and not self._last.done():
            raise NotReady if time.monotonic() - self._last_began < PATIENCE else Stuck


search = Search()


def start_slice() -> Callable[[], bool]:
    """Returns a test of whether a long job has had its share, and must queue itself again."""
    ends = time.process_time() + settings.SLICE_SECONDS
    return lambda: time.process_time() >= ends


def analysis() -> Any:
    """`games.bots.analysis`, for use inside a question."""
    return import_module("games.bots.analysis")


def _load() -> None:
    with _importing:
        bots.warm_up()
        analysis()


def _in_background(work: Callable[[], Answer]) -> Future[Answer]:
    """Not an executor's thread, which would keep a stopping worker alive until it is done."""
    future: Future[Answer] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except bots.Unavailable as error:
            logger.warning("The site runs without captain, and so without reviews. %s", error)
            future.set_exception(error)
        except Exception as error:
            logger.exception("The search crashed.")
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
