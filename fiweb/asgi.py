"""The site as an ASGI application.

Django runs behind it as WSGI, on a fixed pool of threads. That costs less a request than Django's
ASGI handler, and each thread keeps one database connection, so their number is bounded too.
"""

import json
import os
from functools import partial
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, ReceiveEvent, Scope, Send
from django.core.wsgi import get_wsgi_application

from fiweb.live.serving import answer_or_stream

THREADS = 8
HEALTH_PATH = "/health"
# Above the site's limit of 1 MB, so that a page can explain a near miss in the reader's language.
MAX_BODY_BYTES = 8 * 1024 * 1024

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fiweb.settings")
_django = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=THREADS)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return
    if scope["path"] == HEALTH_PATH:
        return await _answer(send, 200, {"status": "ok"})

    # Reading the body here keeps a slow client from holding a thread.
    body, size, more = bytearray(), 0, True
    while more:
        event = await receive()
        if event["type"] != "http.request":
            return
        size += len(chunk := event.get("body", b""))
        if size <= MAX_BODY_BYTES:
            body += chunk
        more = event.get("more_body", False)
    if size > MAX_BODY_BYTES:
        detail = "The request is larger than the limit of 1 MB."
        return await _answer(send, 413, {"code": "too-large", "detail": detail})

    async def whole_body() -> ReceiveEvent:
        return {"type": "http.request", "body": bytes(body), "more_body": False}

    # WSGI needs the length that a chunked request lacks. It also reads "_" in a header's name
    # as "-", which would let one header pose as another.
    scope["headers"] = [
        *(
            pair
            for pair in scope["headers"]
            if pair[0] != b"content-length" and b"_" not in pair[0]
        ),
        (b"content-length", b"%d" % size),
    ]
    await answer_or_stream(partial(_django, scope, whole_body), scope, receive, send)


async def _answer(send: Send, status: int, content: dict[str, str]) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(content).encode()})
