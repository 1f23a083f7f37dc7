"""How a service says no, and how a page shows it. `fiweb.api` does the same for JSON."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin


class Refusal(Exception):
    """Nothing was changed. `code` is for programs, and `detail` is a translated sentence."""

    status = 422
    template = "refusal.html"

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.headers: dict[str, str] = {}


class BadInput(Refusal):
    status = 400


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooOften(Refusal):
    status = 429
    template = "429.html"

    def __init__(self, code: str, detail: str, seconds: int) -> None:
        super().__init__(code, detail)
        self.seconds = seconds
        self.headers = {"Retry-After": str(seconds)}


def show_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    page = render_to_string(refusal.template, {"detail": refusal.detail}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return show_refusal(request, error) if isinstance(error, Refusal) else None
