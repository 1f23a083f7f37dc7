"""A language that someone has chosen follows their account; otherwise the browser decides."""

from typing import Any

from django.conf import settings
from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.views import i18n

from accounts.models import User


class UserLanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        language = getattr(request.user, "language", "")
        if language in dict(settings.LANGUAGES):
            translation.activate(language)
            request.LANGUAGE_CODE = language


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view, which sets the cookie, and the same choice stored on the account."""
    if request.user.is_authenticated:
        _remember(request.user, request.POST.get("language"))
    return i18n.set_language(request)


@receiver(user_logged_in)
def _keep_earlier_choice(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if not user.language:
        _remember(user, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))


def _remember(user: User, language: str | None) -> None:
    if language and language in dict(settings.LANGUAGES):
        user.language = language
        user.save(update_fields=["language"])
