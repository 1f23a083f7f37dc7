"""The site as an ASGI application.

Django runs behind it as WSGI, on a fixed pool of threads. That costs less a request than Django's
ASGI handler, and each thread keeps one database connection, so their number is bounded too.
"""

import logging
import os
import re
import time
from contextlib import suppress
from functools import partial
from typing import Any

import django
from a2wsgi.asgi_typing import Receive, Scope, Send, SendEvent
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpRequest, HttpResponseBase

from fiweb.live.serving import answer_or_stream
from fiweb.monitoring import metrics
from fiweb.monitoring.current_request import Visit, current_visit
from fiweb.monitoring.logs import log_access
from fiweb.monitoring.routes import ROUTES, Reply
from fiweb.serving.supervisor import shares_port
from fiweb.serving.threads import Threads

logger = logging.getLogger(__name__)

THREADS = 8
# Above the site's limit of 1 MB, so that a page can explain a near miss in the reader's language.
MAX_BODY_BYTES = 8 * 1024 * 1024
MAX_PROXY_WARNINGS = 10

_untrusted: set[str | None] = set()


class _Request(WSGIRequest):
    def __init__(self, environ: dict[str, Any]) -> None:
        # Django acts on a Content-Type's parameters before it can answer with an error, and an odd
        # one crashes it. Forms are UTF-8, and the API finds a body's encoding for itself.
        if kind := environ.get("CONTENT_TYPE"):
            environ["CONTENT_TYPE"] = re.sub(r"(?i);(?!\s*boundary=)[^;]*", "", kind)
        super().__init__(environ)


class _Handler(WSGIHandler):
    request_class = _Request

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        if visit := current_visit.get():
            visit.request = request
        return super().get_response(request)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fiweb.settings")
django.setup(set_prefix=False)
_django = Threads(_Handler(), THREADS, shares_port=shares_port())


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return
    visit = Visit(scope)
    if route := ROUTES.get(scope["path"].rstrip("/")):
        return await (await route(visit)).send_with(send)
    current_visit.set(visit)
    if scope.get("scheme") == "http" and settings.SECURE_SSL_REDIRECT:
        _notice_untrusted_proxy(visit)

    # Reading the body here keeps a slow client from holding a thread.
    body, more = bytearray(), True
    # Not int(), which raises on thousands of digits, even leading zeros.
    is_too_large = float(visit.header(b"content-length") or 0) > MAX_BODY_BYTES
    while more and not is_too_large:
        event = await receive()
        if event["type"] != "http.request":
            return
        body += event.get("body", b"")
        more, is_too_large = event.get("more_body", False), len(body) > MAX_BODY_BYTES
    visit.body, visit.began = bytes(body), time.perf_counter()
    send = partial(_send_and_record, visit, send)
    if is_too_large:
        detail = "The request is larger than the limit of 1 MB."
        return await Reply.json(413, {"code": "too-large", "detail": detail}).send_with(send)

    # WSGI needs the length that a chunked request lacks. It also reads "_" in a header's name
    # as "-", which would let one header pose as another.
    scope["headers"] = [
        *(
            pair
            for pair in scope["headers"]
            if pair[0] != b"content-length" and b"_" not in pair[0]
        ),
        (b"content-length", b"%d" % len(body)),
    ]
    await answer_or_stream(partial(_django.answer, scope, visit.body), scope, receive, send)


async def _send_and_record(visit: Visit, send: Send, event: SendEvent) -> None:
    if event["type"] == "http.response.start":
        seconds = time.perf_counter() - visit.began
        with suppress(OSError):  # a move that has been stored must get its answer
            metrics.count(visit, event["status"], seconds)
        log_access(visit, event["status"], seconds)
        event = {**event, "headers": [*event["headers"], (b"x-request-id", visit.id.encode())]}
    await send(event)


def _notice_untrusted_proxy(visit: Visit) -> None:
    """Its visitors are redirected for ever, and nothing else would say why."""
    is_news = visit.client not in _untrusted and len(_untrusted) < MAX_PROXY_WARNINGS
    if is_news and visit.header(b"x-forwarded-proto") == "https":
        _untrusted.add(visit.client)
        logger.warning("If %s is your proxy, add it to FORWARDED_ALLOW_IPS.", visit.client)
