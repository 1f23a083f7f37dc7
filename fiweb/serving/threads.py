"""Runs a WSGI application for an ASGI server, on a fixed number of threads.

a2wsgi's own middleware streams both bodies, and so wakes another thread five times a request.
Ours are small enough to hand over whole, which also keeps a slow reader from holding a thread.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from io import BytesIO
from typing import Any, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]  # status, headers and body

# A connection stays with the process that accepted it, and one can come by twice another's share.
# With this many other requests in hand, a process hangs up after its answer. The client's next
# connection goes to whichever is quickest to accept, which is seldom the busy one.
BUSY = 4


class Threads:
    def __init__(self, handler: WSGIHandler, count: int, *, shares_port: bool = False) -> None:
        self._handler: Callable[..., Any] = handler
        self._pool = ThreadPoolExecutor(count, "django")
        self._shares_port = shares_port
        self._in_hand = 0

    async def answer(self, scope: HTTPScope, body: bytes, send: Send) -> None:
        self._in_hand += 1
        try:
            status, headers, content = await asyncio.get_running_loop().run_in_executor(
                self._pool, copy_context().run, self._run, scope, body
            )
        finally:
            self._in_hand -= 1
        if self._shares_port and self._in_hand >= BUSY:
            headers.append((b"connection", b"close"))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _run(self, scope: HTTPScope, body: bytes) -> Answer:
        head: list[Any] = []
        environ = build_environ(scope, cast(Any, BytesIO(body)))
        with closing(self._handler(environ, lambda *given: head.extend(given))) as response:
            content = b"".join(response)
        status, headers = head
        encoded = [(_bytes(name.lower()), _bytes(value)) for name, value in headers]
        return int(status[:3]), encoded, content


def _bytes(text: str) -> bytes:
    return text.strip().encode("latin1")
