"""Between processes without Redis: lines appended to a file a minute, which one poller follows."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.05


class Spool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tidied_in: int | None = None

    def send(self, packed: bytes) -> None:
        minute = _minute()
        try:
            if minute != self._tidied_in:
                self._tidy(keep=_recent(minute))
                self._tidied_in = minute
            # One write in append mode, so that lines from several processes never mix. The first
            # newline ends any line that a full disk has cut short.
            with (self._folder / str(minute)).open("ab", buffering=0) as file:
                file.write(b"\n%b\n" % packed)
        except OSError:
            self._tidied_in = None  # the folder may be gone
            logger.exception("Could not pass on a live update.")

    async def receive(self) -> AsyncIterator[bytes | None]:
        """Each message from now on. None means that some may have been missed."""
        offsets: dict[str, int] = {}
        self._read_on(offsets)
        yield None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            for line in self._read_on(offsets):
                yield line

    def _read_on(self, offsets: dict[str, int]) -> list[bytes]:
        names = _recent(_minute())[:2]
        lines: list[bytes] = []
        for name in offsets.keys() - names:
            del offsets[name]
        for name in names:
            with suppress(OSError), (self._folder / name).open("rb", buffering=0) as file:
                start = file.seek(offsets.get(name, 0))
                whole, newline, _unfinished = file.read().rpartition(b"\n")
                offsets[name] = start + len(whole) + len(newline)
                lines += filter(None, whole.splitlines())
        return lines

    def _tidy(self, keep: list[str]) -> None:
        self._folder.mkdir(exist_ok=True)
        for path in self._folder.iterdir():
            if path.name not in keep:
                path.unlink(missing_ok=True)


def _minute() -> int:
    return int(time.time() // 60)


def _recent(minute: int) -> list[str]:
    """The files in use: a writer may lag into the last minute, or be just into the next."""
    return [str(minute - 1), str(minute), str(minute + 1)]
