"""API tokens. The secret is shown once; only its hash is kept."""

import hashlib
import secrets
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import ApiToken, User
from fiweb.db.rows import row_where
from fiweb.http.refusals import Forbidden

PREFIX = "fiweb_"
# "Last used" may lag by this much, so that a busy bot doesn't write on every request.
LAST_USE_PRECISION = timedelta(minutes=5)
UNSHOWN_KEY = "unshown-token"
UNSHOWN_SECONDS = 120


def issue_token(user: User, label: str, *, read_only: bool = False) -> str:
    if not user.can_use_tokens:
        raise Forbidden("no-tokens", _("This account can't have API tokens."))
    secret = PREFIX + secrets.token_hex(24)
    ApiToken.objects.create(
        user=user, label=label, digest=_digest(secret), ending=secret[-4:], is_read_only=read_only
    )
    return secret


def tokens_of(user: User) -> QuerySet[ApiToken]:
    """Their own, and those of their bots."""
    holders = User.objects.filter(Q(pk=user.pk) | Q(owner=user))
    return ApiToken.objects.filter(user__in=holders).select_related("user")


def show_on_next_page(request: HttpRequest, secret: str, bot: User | None = None) -> None:
    """It waits in the cache, where it soon lapses. A session is kept for a year, and backed up."""
    request.session[UNSHOWN_KEY] = place = f"{UNSHOWN_KEY}:{secrets.token_hex(16)}"
    cache.set(place, {"secret": secret, "bot_name": bot and bot.username}, UNSHOWN_SECONDS)


def take_unshown(request: HttpRequest) -> dict[str, str]:
    """The `secret` and `bot_name` of a token that was made a moment ago, once."""
    if not (place := request.session.pop(UNSHOWN_KEY, None)):
        return {}
    unshown: dict[str, str] = cache.get(place, {})
    cache.delete(place)
    return unshown


def token_owner(secret: str) -> User | None:
    token = usable_token(secret)
    return token.user if token else None


def usable_token(secret: str) -> ApiToken | None:
    token = row_where(ApiToken, "digest", _digest(secret))
    user = row_where(User, "id", token.user_id) if token else None
    if token is None or user is None or not user.can_use_tokens:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        with transaction.atomic(savepoint=False):  # or SQLite would hold its lock through the flush
            ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    token.user = user
    return token


def _digest(secret: str) -> str:
    # 192 random bits can't be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
