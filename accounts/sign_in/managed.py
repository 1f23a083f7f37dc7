"""How signing in differs for an account that a club manages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core.internal import ratelimit
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh
from rest_framework.views import APIView

from accounts import suspension
from accounts.models import User
from accounts.names import search_key
from accounts.names.suggestions import as_user_name
from fiweb.http.refusals import Forbidden

View = Callable[..., HttpResponse]

# For someone who has yet to replace their slip, which they may have lost.
OPEN_ROUTES = {
    *suspension.OPEN_ROUTES,
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
}


def meant_by(login: str) -> User | None:
    """The one managed account that "vaino k" can mean: Väinö.K."""
    if "@" in login or not (key := search_key(as_user_name(login))):
        return None
    found = User.objects.filter(search_key=key).exclude(managing_club="")[:2]
    return found[0] if len(found) == 1 else None


def count_try(request: HttpRequest, user: User) -> ratelimit.RateLimitUsage | None:
    """Count a try at a slip's password, or None if there have been too many wrong ones.

    A class shares its address and knows each other's names. So one browser can use up only a part
    of what the account and the address are allowed, and a new slip starts afresh.
    """
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    tries = ratelimit.RateLimitUsage([])
    for action, key in [
        ("slip_failed_in_browser", f"{user.password}:{browser!a}"),
        ("slip_failed", user.password),
        ("slip_failed_at_address", None),
    ]:
        usage = ratelimit.consume(request, app="allauth.account", action=action, key=key)
        if usage is None:
            tries.rollback()
            return None
        tries.usage += usage.usage
    return tries


def not_for_managed_accounts(view: View) -> View:
    """With an address or a second factor, the account would be out of its organisers' reach."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if isinstance(request.user, User) and request.user.is_managed:
            detail = _(
                "Your club manages this account, so it has no e-mail address or second factor. "
                "An organiser can release it to you."
            )
            raise Forbidden("managed-account", detail)
        return view(request, *args, **kwargs)

    return guarded


class OwnPasswordMiddleware(MiddlewareMixin):
    """A released account's pages wait until it has a password that no organiser has seen."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        if issubclass(getattr(view, "cls", object), APIView):  # a program can't choose one
            return None
        if not (request.user.is_authenticated and request.user.must_replace_slip):
            return None
        if request.resolver_match and request.resolver_match.view_name in OPEN_ROUTES:
            return None
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        back = request.get_full_path() if request.method == "GET" else "/"
        return redirect_to_login(back, "account_change_password")
