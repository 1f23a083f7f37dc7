"""API tokens. The secret is shown once; only its hash is kept."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import ApiToken, User
from fiweb.refusals import Forbidden
from fiweb.rows import row_where

PREFIX = "fiweb_"
# "Last used" may lag by this much, so that a busy bot doesn't write on every request.
LAST_USE_PRECISION = timedelta(minutes=5)


def issue_token(user: User, label: str) -> str:
    if not user.can_use_tokens:
        raise Forbidden("no-tokens", _("This account can't have API tokens."))
    secret = PREFIX + secrets.token_hex(24)
    ApiToken.objects.create(user=user, label=label, digest=_digest(secret), ending=secret[-4:])
    return secret


def token_owner(secret: str) -> User | None:
    token = row_where(ApiToken, "digest", _digest(secret))
    user = row_where(User, "id", token.user_id) if token else None
    if token is None or user is None or not user.can_use_tokens:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return user


def _digest(secret: str) -> str:
    # 192 random bits can't be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
