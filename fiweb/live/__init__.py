"""Live updates. An event only says "now": the database has the truth, and pages fetch it."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction

from fiweb.live.messages import CROWD, HANG_UP, Message
from fiweb.live.pubsub import PubSub
from fiweb.live.spool import Spool

A_FEW = 8  # such as the people at a table, who never wait behind a crowd
# Called with each message of this process, which so reaches its own streams without a detour.
local_listeners: list[Callable[[Message], None]] = []


def publish(topic: str, kind: str, data: dict[str, Any] | None = None) -> None:
    """Tell the topic's streams, in every process, once the transaction commits."""
    message = Message(topic, kind, data or {})

    def send() -> None:
        for listener in local_listeners:
            listener(message)
        carrier().send(message.pack())

    transaction.on_commit(send, robust=True)


def publish_to_each(topics: Collection[str], kind: str) -> None:
    """A crowd of any size takes one message, and its streams hear it a few at a time."""
    if len(topics) > A_FEW:
        publish(CROWD, kind, {"topics": list(topics)})
    else:
        for topic in topics:
            publish(topic, kind)


def hang_up_on(clients: Collection[str]) -> None:
    """End their streams, so that each has to be granted again."""
    publish(HANG_UP, "hang-up", {"clients": list(clients)})


@cache
def carrier() -> PubSub | Spool:
    return PubSub(settings.REDIS_URL) if settings.REDIS_URL else Spool(settings.DATA_DIR / "live")
