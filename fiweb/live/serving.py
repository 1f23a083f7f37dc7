"""A view authorises a stream and gives its thread back; an ASGI wrapper then does the streaming."""

import asyncio
import sys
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

SLOT = "fiweb.stream"  # in the ASGI scope, where the view leaves its stream for the wrapper
HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
RETRY_SECONDS = 15
SPARE_FILES = 200  # for ordinary requests, when streams have taken the rest
WANTED_FILES = 10_240  # the most that macOS grants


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


def can_stream(request: HttpRequest) -> bool:
    """False under a plain WSGI server."""
    return SLOT in request.META.get("asgi.scope", ())


def stream_response(request: HttpRequest, stream: Stream) -> HttpResponse:
    has_too_many = hub.open_for[stream.client] >= settings.LIVE_STREAMS_A_CLIENT
    if has_too_many or len(hub.streams) >= MAX_STREAMS:
        refusal = Throttled(detail=_("Too many streams are open."), code="too-many-streams")
        refusal.wait = RETRY_SECONDS  # type: ignore[attr-defined]
        raise refusal
    if request.method == "GET":
        request.META["asgi.scope"][SLOT] = stream
    return HttpResponse(content_type="text/event-stream", headers=HEADERS)


async def answer_or_stream(
    django: Callable[[Send], Awaitable[None]], scope: Scope, receive: Receive, send: Send
) -> None:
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
        await _feed(stream, receive, send)


async def _feed(stream: Stream, receive: Receive, send: Send) -> None:
    hang_up = asyncio.ensure_future(receive())  # the request has been read: only this can come
    hang_up.add_done_callback(lambda _: stream.end())
    try:
        with hub.feeding(stream):
            more = True
            while more:
                body = await stream.next_bytes()
                more = not stream.has_ended
                await send({"type": "http.response.body", "body": body, "more_body": more})
    finally:
        hang_up.cancel()
