"""The settings page, and the account pages that allauth doesn't provide as we need them."""

from contextlib import suppress
from typing import cast

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import emails
from accounts.adapter import MailNotSent
from accounts.forms import ChangeEmailForm, TokenForm
from accounts.models import User
from accounts.names import NAME_TAKEN
from accounts.tokens import issue_token


class SignupView(allauth.SignupView):
    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:  # the name went between checking it and saving it
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


@login_required
@never_cache
def account_settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form, secret = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        # No redirect: the secret would have to be stored somewhere to survive it.
        form, secret = TokenForm(), issue_token(user, form.cleaned_data["label"])
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.all()}
    return render(request, "accounts/settings.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if cast(User, request.user).api_tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, _("The token has been revoked."))
    return redirect("account_settings")


@login_required
@rate_limit(action="manage_email")
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ChangeEmailForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    old_email = user.email
    emails.change_email(user, form.cleaned_data["email"])
    if old_email not in ("", user.email):
        with suppress(MailNotSent):
            get_adapter().send_mail("account/email/email_changed", old_email, {"user": user})
    messages.success(request, _("Your e-mail address has been changed."))
    return redirect("account_settings")
