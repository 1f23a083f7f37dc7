"""Pages that stay up to date by asking again."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from accounts.players import viewer


def render_live(
    request: HttpRequest,
    template: str,
    context: dict[str, Any] | Callable[[], dict[str, Any]],
    *shown: object,
) -> HttpResponse:
    """A page that polls itself. While `shown` stays the same, a poll gets an empty answer."""
    stamp = hashlib.sha256(repr((viewer(request), shown)).encode()).hexdigest()[:16]
    if request.headers.get("X-Seen") == stamp:
        response = HttpResponse(status=204)
    else:
        values = context() if callable(context) else context
        response = render(request, template, {**values, "stamp": stamp})
    patch_vary_headers(response, ["HX-Request", "X-Seen"])
    return response
