"""Errors that arise outside any view: a page for people, and JSON under /api/."""

import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from fiweb.outages import outage_behind

# After an outage: when a program is told to try again, and when a page reloads itself.
RETRY_SECONDS = 2
RELOAD_SECONDS = 10


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        detail = _("A request can have at most {fields} fields and {files} files.").format(
            fields=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
            files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        )
        return error_response(request, 400, "too-many-fields", detail)
    if isinstance(exception, DisallowedHost):
        detail = _(
            "This site doesn't answer to that host name. "
            "Whoever runs it can add the name to FIWEB_ALLOWED_HOSTS."
        )
        return error_response(request, 400, "unknown-host", detail)
    return error_response(request, 400, "bad-request", _("The site could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(
        request, 403, "permission-denied", _("Your account has no access to this.")
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("There is nothing at this address.")
    return error_response(request, 404, "not-found", detail)


def too_large(request: HttpRequest) -> HttpResponse:
    return error_response(
        request, 413, "too-large", _("What you sent is larger than the limit of 1 MB.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500. Unlike a middleware, it also sees what other middleware raises."""
    if outage_behind(sys.exception()):
        return _unavailable(request)
    detail = _("The fault is ours, not yours. Please try again in a moment.")
    if is_api(request):
        return error_response(request, 500, "server-error", detail)
    # Without the request, the page needs no database, which may be what failed.
    return HttpResponse(render_to_string("500.html", {"detail": detail}), status=500)


def _unavailable(request: HttpRequest) -> HttpResponse:
    detail = _("The site can't reach or save its data just now. Please try again in a moment.")
    if is_api(request):
        response = error_response(request, 503, "unavailable", detail)
    else:
        reloads = request.method == "GET"
        page = render_to_string("503.html", {"detail": detail, "reloads": reloads})
        response = HttpResponse(page, status=503)
        if reloads:
            response["Refresh"] = RELOAD_SECONDS
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def error_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    return render(request, [f"{status}.html", "400.html"], {"detail": detail}, status=status)
