"""The answer to a request that meets an outage: 503, and when to try again."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from fiweb import errors
from fiweb.outages import outage_behind

RETRY_SECONDS = 2
RELOAD_SECONDS = 10


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500. Unlike a middleware, it also sees what other middleware raises."""
    if not outage_behind(sys.exception()):
        return errors.server_error(request)
    detail = _("The site can't reach or save its data just now. Please try again in a moment.")
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"code": "unavailable", "detail": detail}, status=503)
    else:
        reloads = request.method == "GET"
        # Without the request, the page needs no database.
        page = render_to_string("503.html", {"detail": detail, "reloads": reloads})
        response = HttpResponse(page, status=503)
        if reloads:
            response["Refresh"] = RELOAD_SECONDS
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response
