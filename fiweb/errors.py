"""Errors that arise outside any view: a page for people, and JSON under /api/."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

FORM_WRAPPING_BYTES = 16 * 1024


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    if isinstance(exception, DisallowedHost):
        detail = _(
            "This site doesn't answer to that host name. "
            "Whoever runs it can add the name to FIWEB_ALLOWED_HOSTS."
        )
        return _error(request, 400, "unknown-host", detail)
    return _error(request, 400, "bad-request", _("The site could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "permission-denied", _("Your account has no access to this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("There is nothing at this address.")
    return _error(request, 404, "not-found", detail)


def too_large(request: HttpRequest) -> HttpResponse:
    return _error(request, 413, "too-large", _("What you sent is larger than the limit of 1 MB."))


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("The fault is ours, not yours. Please try again in a moment.")
    if _is_api(request):
        return _error(request, 500, "server-error", detail)
    # Without the request, the page needs no database, which may be what failed.
    return HttpResponse(render_to_string("500.html", {"detail": detail}), status=500)


class RequestGuardMiddleware(MiddlewareMixin):
    """Turns away what no view should have to think about."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_upload = request.content_type == "multipart/form-data"
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + (FORM_WRAPPING_BYTES if is_upload else 0)
        if _measure_body(request) > limit:
            return too_large(request)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            detail = _("The request contains a character that is not text.")
            return _error(request, 400, "bad-character", detail)
        if _is_api(request) and not is_valid_path(request.path_info):
            # Add a forgotten slash in place: after a redirect, a client would not POST again.
            request.path_info += "/"
            if not is_valid_path(request.path_info):
                return not_found(request, LookupError())
        return None


def _measure_body(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _error(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if _is_api(request):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    return render(request, f"{status}.html", {"detail": detail}, status=status)
