"""What is published, and how it is written between processes."""

import json
import os
import secrets
from typing import Any, NamedTuple

_HOST_TOKEN = secrets.token_hex(4)  # containers all have the same process ids
CROWD = "*"  # as a topic: the message stands for one to each of its data's "topics"
HANG_UP = "!"  # as a topic: the streams of its data's "clients" end


class Message(NamedTuple):
    topic: str
    kind: str
    data: dict[str, Any]

    @property
    def version(self) -> int | None:
        return self.data.get("version")

    @property
    def stamp(self) -> str | None:
        """Stands for the topic's state, where that has no number that only rises."""
        return self.data.get("stamp")

    def pack(self) -> bytes:
        return json.dumps([_this_process(), *self], separators=(",", ":")).encode()


def from_another_process(packed: bytes) -> Message | None:
    """None for this process's own messages, which it has had already, and for damaged ones."""
    try:
        sender, topic, kind, data = json.loads(packed)
        return None if sender == _this_process() else Message(str(topic), str(kind), dict(data))
    except (ValueError, TypeError):
        return None


def _this_process() -> str:
    return f"{_HOST_TOKEN}-{os.getpid()}"
