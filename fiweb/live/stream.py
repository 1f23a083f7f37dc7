"""One client's stream: what it follows, and what it has yet to be sent."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection, Iterable

from fiweb.live.messages import Message

MAX_BACKLOG = 64
KEEP_ALIVE = b": still here\n\n"

# Asks the database for the newest version, or the stamp, of each topic that has one.
Latest = Callable[[Collection[str]], Iterable[Message]]


class Stream:
    """A page's stream: every event of its topics, as {"topic", "kind", "data"}."""

    def __init__(
        self, client: str, topics: Iterable[str], latest: Latest, known: Iterable[Message]
    ) -> None:
        self.client = client
        self.topics = list(topics)
        self.latest = latest
        self.has_ended = False
        self._versions: dict[tuple[str, str], int] = {}
        self.stamps: dict[str, str] = {}  # by topic: the last sent, unless an event has come since
        self._backlog: list[Message] = []
        self._stirred = asyncio.Event()
        self._begin(known)

    def _begin(self, known: Iterable[Message]) -> None:
        for message in known:
            self._is_news(message)
        self.may_have_missed()

    def may_have_missed(self) -> None:
        stamps = {"stamps": dict(self.stamps)} if self.stamps else {}  # spare the page a request
        self.put(Message("", "open", {"topics": self.topics, **stamps}))

    def put(self, message: Message) -> None:
        if not self._is_news(message):
            return
        self._backlog.append(message)
        if len(self._backlog) > MAX_BACKLOG:
            # Events only say "now", so a slow reader needs just the last of each kind.
            self._backlog = list({each[:2]: each for each in self._backlog}.values())
        self.stir()

    def stir(self) -> None:
        self._stirred.set()

    def end(self) -> None:
        self.has_ended = True
        self.stir()

    async def next_bytes(self, has_access: Callable[[], Awaitable[bool]] | None = None) -> bytes:
        await self._stirred.wait()
        self._stirred.clear()
        backlog, self._backlog = self._backlog, []
        has_news = any(message.topic for message in backlog)
        if has_news and has_access and not await has_access():
            self.end()
            return KEEP_ALIVE
        return "".join(map(self.frame, backlog)).encode() or KEEP_ALIVE

    def frame(self, message: Message) -> str:
        return f"data: {json.dumps(message._asdict())}\n\n"

    def _is_news(self, message: Message) -> bool:
        """Versions come twice, or out of order, when several processes publish them."""
        if message.stamp is not None:
            before, self.stamps[message.topic] = self.stamps.get(message.topic), message.stamp
            return message.stamp != before
        if message.version is None:
            self.stamps.pop(message.topic, None)
            return True
        if message.version <= self._versions.get(message[:2], -1):
            return False
        self._versions[message[:2]] = message.version
        return True


class VersionStream(Stream):
    """A program's stream: the present version, then each higher one, as the event's id."""

    def _begin(self, known: Iterable[Message]) -> None:
        (self.first,) = known
        self.put(self.first)

    def put(self, message: Message) -> None:
        if message.kind == self.first.kind and message.version is not None:
            super().put(message)

    def frame(self, message: Message) -> str:
        return f"id: {message.version}\ndata: {json.dumps(message.data)}\n\n"
