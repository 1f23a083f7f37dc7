"""A web process's open streams, and the three tasks that feed them all."""

import asyncio
import logging
import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import Context
from itertools import islice
from types import FrameType

from django.db import close_old_connections

from fiweb import live
from fiweb.live.messages import CROWD, HANG_UP, Message, from_another_process
from fiweb.live.stream import Latest, Stream

logger = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 15
RECHECK_SECONDS = 2  # so a lost notification delays a version by this much at most
RECHECK_PAUSE_SECONDS = 0.1  # lets streams that open together share a query
# Pages fetch when they hear, so a crowd hears in turns, or moves would wait behind it.
CROWD_A_TURN = 2
CROWD_TURN_SECONDS = 0.04


class Hub:
    def __init__(self) -> None:
        self.streams: set[Stream] = set()
        self.open_for: Counter[str] = Counter()  # by client
        self._followers: dict[str, set[Stream]] = {}  # by topic
        self._crowd: dict[tuple[str, str], Message] = {}  # yet to be heard, by topic and kind
        self._unchecked: set[Stream] = set()  # those that can't wait for the next round of all
        self._tasks: list[asyncio.Task[None]] = []
        self._recheck_soon = asyncio.Event()
        self._stopping = False

    @contextmanager
    def feeding(self, stream: Stream) -> Iterator[None]:
        if not self._tasks:
            self._start()
        self.streams.add(stream)
        self.open_for[stream.client] += 1
        for topic in stream.topics:
            self._followers.setdefault(topic, set()).add(stream)
        self._unchecked.add(stream)  # for a change since the view read the database
        self._recheck_soon.set()
        if self._stopping:
            stream.end()
        try:
            yield
        finally:
            self.streams.remove(stream)
            self.open_for[stream.client] -= 1
            if not self.open_for[stream.client]:
                del self.open_for[stream.client]
            for topic in stream.topics:
                self._followers[topic].remove(stream)
                if not self._followers[topic]:
                    del self._followers[topic]

    def deliver(self, message: Message) -> None:
        if message.topic == HANG_UP:
            for stream in self.streams:
                if stream.client in message.data["clients"]:
                    stream.end()
        if message.topic == CROWD:
            followed = filter(self._followers.__contains__, message.data["topics"])
            self._line_up(Message(topic, message.kind, {}) for topic in followed)
        for stream in self._followers.get(message.topic, ()):
            stream.put(message)

    def deliver_found(self, messages: list[Message]) -> None:
        """What a recheck found. A whole crowd's stamps can change at once, so they line up."""
        for message in messages:
            if message.stamp is None:
                self.deliver(message)
        self._line_up([message for message in messages if self._is_new_stamp(message)])

    def _is_new_stamp(self, message: Message) -> bool:
        if message.stamp is None or message[:2] in self._crowd:
            return False
        followers = self._followers.get(message.topic, ())
        return any(stream.stamps.get(message.topic) != message.stamp for stream in followers)

    def _line_up(self, messages: Iterable[Message]) -> None:
        was_empty = not self._crowd
        self._crowd.update({(message.topic, message.kind): message for message in messages})
        if was_empty:
            self._tell_a_few()

    def _tell_a_few(self) -> None:
        for key in list(islice(self._crowd, CROWD_A_TURN)):
            self.deliver(self._crowd.pop(key))
        if self._crowd:
            asyncio.get_running_loop().call_later(CROWD_TURN_SECONDS, self._tell_a_few)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()

        def hand_over(message: Message) -> None:
            is_followed = message.topic in (CROWD, HANG_UP) or message.topic in self._followers
            if is_followed and not loop.is_closed():
                loop.call_soon_threadsafe(self.deliver, message)

        live.local_listeners.append(hand_over)
        jobs = self._relay(), self._recheck(), self._keep_alive()
        # In a context of their own, or they would log as the first stream's request.
        self._tasks = [loop.create_task(job, context=Context()) for job in jobs]
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._stop_on(number, loop)

    def _stop_on(self, number: int, loop: asyncio.AbstractEventLoop) -> None:
        """A stopping server waits for its responses, and ASGI has no way to tell them so."""
        servers_handler = signal.getsignal(number)
        if not callable(servers_handler):
            return

        def handler(number: int, frame: FrameType | None) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._stop)
            servers_handler(number, frame)

        signal.signal(number, handler)

    def _stop(self) -> None:
        self._stopping = True
        for stream in self.streams:
            stream.end()

    async def _relay(self) -> None:
        async for packed in live.carrier().receive():
            if packed is None:
                self._unchecked |= self.streams
                self._recheck_soon.set()
                for stream in self.streams:
                    stream.may_have_missed()
            elif message := from_another_process(packed):
                self.deliver(message)

    async def _recheck(self) -> None:
        loop = asyncio.get_running_loop()
        thread = ThreadPoolExecutor(1, "live-recheck")
        all_due_at = loop.time() + RECHECK_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(all_due_at):
                    await self._recheck_soon.wait()
            self._recheck_soon.clear()
            # Every page opens a stream, so a new one must not cost a look at all the others.
            streams, self._unchecked = self._unchecked, set()
            if loop.time() >= all_due_at:
                streams, all_due_at = self.streams, loop.time() + RECHECK_SECONDS
            topics: defaultdict[Latest, set[str]] = defaultdict(set)
            for stream in streams:
                topics[stream.latest].update(stream.topics)
            for latest, followed in topics.items():
                self.deliver_found(await loop.run_in_executor(thread, _ask, latest, followed))
            await asyncio.sleep(RECHECK_PAUSE_SECONDS)

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEP_ALIVE_SECONDS)
            for stream in self.streams:
                stream.stir()


def _ask(latest: Latest, topics: set[str]) -> list[Message]:
    try:
        close_old_connections()
        return list(latest(topics))
    except Exception as error:  # whatever it is, the next round must still happen
        logger.warning("Could not check for missed updates: %s", error)
        return []


hub = Hub()
