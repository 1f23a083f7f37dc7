"""A session holds no name or address, since a deleted account's sessions can't be looked up."""

from typing import Any

from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from django.http import HttpRequest


def forget_login(request: HttpRequest, **kwargs: Any) -> None:
    for step in request.session[AUTHENTICATION_METHODS_SESSION_KEY]:
        step.pop("username", None)
        step.pop("email", None)
