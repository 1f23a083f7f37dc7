"""A view authorises a stream and gives its thread back; an ASGI wrapper then does the streaming."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast

from a2wsgi.asgi_typing import Receive, Scope, Send, SendEvent
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled

from fiweb.live.hub import hub
from fiweb.live.stream import Stream
from fiweb.monitoring.metrics import OPEN_STREAMS

SLOT = "fiweb.stream"  # in the ASGI scope, where the view leaves its stream for the wrapper
AGAIN = "fiweb.stream.again"  # in the scope too, once the view is only asked about access
ACCESS_SECONDS = 60  # for which the view's consent holds
HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
RETRY_SECONDS = 15
SPARE_FILES = 200  # for ordinary requests, when streams have taken the rest
WANTED_FILES = 10_240  # the most that macOS grants

Django = Callable[[Send], Awaitable[None]]  # answers one request, as often as it is called


def _raise_file_limit() -> int:
    """Each stream is an open socket, and many systems start a process with room for 1,024."""
    if sys.platform == "win32":
        return WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


MAX_STREAMS = _raise_file_limit() - SPARE_FILES
# One event can make a thousand spectators ask again, and moves need the other threads.
_asking_again = asyncio.Semaphore(2)


def can_stream(request: HttpRequest) -> bool:
    """False under a plain WSGI server."""
    return SLOT in request.META.get("asgi.scope", ())


def stream_response(request: HttpRequest, stream: Stream) -> HttpResponse:
    has_too_many = hub.open_for[stream.client] >= settings.LIVE_STREAMS_A_CLIENT
    is_new = AGAIN not in request.META["asgi.scope"]
    if is_new and (has_too_many or len(hub.streams) >= MAX_STREAMS):
        refusal = Throttled(detail=_("Too many streams are open."), code="too-many-streams")
        refusal.wait = RETRY_SECONDS  # type: ignore[attr-defined]
        raise refusal
    if request.method == "GET":
        request.META["asgi.scope"][SLOT] = stream
    return HttpResponse(content_type="text/event-stream", headers=HEADERS)


async def answer_or_stream(django: Django, scope: Scope, receive: Receive, send: Send) -> None:
    """Let Django answer. If its view left a stream, keep the response open and feed it."""
    slots = cast(dict[str, Any], scope)
    slots[SLOT] = None

    async def send_unless_streaming(event: SendEvent) -> None:
        if event["type"] == "http.response.start" and event["status"] != 200:
            slots[SLOT] = None
        if slots[SLOT] is None:
            await send(event)
        elif event["type"] == "http.response.start":
            headers = [pair for pair in event["headers"] if pair[0] != b"content-length"]
            await send({**event, "headers": headers})

    await django(send_unless_streaming)
    if stream := slots[SLOT]:
        await _feed(stream, _Access(django, slots, stream).holds, receive, send)


class _Access:
    """Puts the stream's request to its view again, so a sign-out or a lost seat ends the stream.

    It asks only when there is something to send, so an idle stream costs nothing.
    """

    def __init__(self, django: Django, slots: dict[str, Any], stream: Stream) -> None:
        self._django = django
        self._slots = slots
        self._topics = set(stream.topics)
        self._granted_at = time.monotonic()

    async def holds(self) -> bool:
        if time.monotonic() - self._granted_at < ACCESS_SECONDS:
            return True
        async with _asking_again:
            self._granted_at = time.monotonic()
            self._slots.update({SLOT: None, AGAIN: True})
            await self._django(_discard)
        granted = self._slots[SLOT]
        return granted is not None and self._topics <= set(granted.topics)


async def _discard(event: SendEvent) -> None:
    pass


async def _feed(
    stream: Stream, has_access: Callable[[], Awaitable[bool]], receive: Receive, send: Send
) -> None:
    hang_up = asyncio.ensure_future(receive())  # the request has been read: only this can come
    hang_up.add_done_callback(lambda _: stream.end())
    try:
        with hub.feeding(stream), OPEN_STREAMS.track_inprogress():
            more = True
            while more:
                body = await stream.next_bytes(has_access)
                more = not stream.has_ended
                await send({"type": "http.response.body", "body": body, "more_body": more})
    finally:
        hang_up.cancel()
