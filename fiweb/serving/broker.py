"""The embedded Celery broker: a folder for each queue, a file for each message.

kombu's own file transport can hand a worker a half-written file. Here a message appears, and is
claimed, by an atomic rename, so there are no locks either.
"""

import logging
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

logger = logging.getLogger(__name__)


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        transport: Any = self.connection
        return Path(transport.client.transport_options["folder"], queue)

    def _waiting(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.message"))

    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        folder = self._folder(queue)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{time.time_ns():020}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message), encoding="utf-8")
        draft.rename(draft.with_suffix(".message"))

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        for path in self._waiting(queue):
            claimed = path.with_suffix(".claimed")
            try:
                path.rename(claimed)
            except FileNotFoundError:
                continue  # another worker was quicker
            try:
                message: dict[str, Any] = loads(claimed.read_bytes())
                return message
            except ValueError:
                logger.warning("Dropped %s, which is damaged, as by a power cut.", path)
            finally:
                claimed.unlink()
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        waiting = self._waiting(queue)
        for path in waiting:
            path.unlink(missing_ok=True)
        return len(waiting)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "embedded"
    polling_interval = 0.02
