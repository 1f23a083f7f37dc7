"""The operator's routes. They bypass Django, so they need no free thread and no known Host."""

import asyncio
import hmac
import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from a2wsgi.asgi_typing import Send
from django.conf import settings
from prometheus_client import CONTENT_TYPE_LATEST

from fiweb.monitoring import metrics, probes
from fiweb.monitoring.current_request import Visit


class Reply(NamedTuple):
    status: int
    body: bytes
    content_type: str

    @classmethod
    def json(cls, status: int, content: dict[str, str]) -> "Reply":
        return cls(status, json.dumps(content).encode(), "application/json")

    async def send_with(self, send: Send) -> None:
        headers = [
            (b"content-type", self.content_type.encode()),
            (b"content-length", b"%d" % len(self.body)),
            (b"cache-control", b"no-store"),
            (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
            (b"x-content-type-options", b"nosniff"),
        ]
        if self.status == 401:
            headers.append((b"www-authenticate", b"Bearer"))
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


async def health(visit: Visit) -> Reply:
    return Reply.json(200, {"status": "ok"})


async def ready(visit: Visit) -> Reply:
    """The database must answer, and a page be made. Play goes on without the rest."""
    parts, pages_work = await asyncio.gather(probes.parts(), probes.pages_work())
    if parts["database"] != probes.UP:
        return Reply.json(503, {"status": "unavailable", **parts})
    if not pages_work:
        return Reply.json(503, {"status": "unavailable", "pages": probes.DOWN, **parts})
    is_whole = set(parts.values()) == {probes.UP}
    return Reply.json(200, {"status": "ok" if is_whole else "degraded", **parts})


async def scrape(visit: Visit) -> Reply:
    if not settings.METRICS_TOKEN:
        detail = "Metrics are off. FIWEB_METRICS_TOKEN turns them on."
        return Reply.json(404, {"code": "not-found", "detail": detail})
    scheme, _, token = visit.header(b"authorization").partition(" ")
    is_right = hmac.compare_digest(token.strip().encode("latin1"), settings.METRICS_TOKEN.encode())
    if scheme.lower() != "bearer" or not is_right:
        detail = "Send FIWEB_METRICS_TOKEN as “Authorization: Bearer <token>”."
        return Reply.json(401, {"code": "bad-token", "detail": detail})
    parts, pages_work, backlogs, counts = await asyncio.gather(
        probes.parts(), probes.pages_work(), probes.backlogs.answer(), probes.counts.answer()
    )
    if parts.get("redis") == probes.DOWN:  # the cache then answers from a file, with other counts
        counts = None
    up = {part: state == probes.UP for part, state in parts.items()} | {"pages": pages_work}
    text = await asyncio.to_thread(metrics.exposition, up, backlogs or {}, counts or [])
    return Reply(200, text, CONTENT_TYPE_LATEST)


ROUTES: dict[str, Callable[[Visit], Awaitable[Reply]]] = {
    "/health": health,
    "/ready": ready,
    "/metrics": scrape,
}
