"""allauth's passkey views, where a refusal would lose its message or the visitor's destination."""

from typing import Any

from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.webauthn import views as allauth
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


class AddPasskey(allauth.AddWebAuthnView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data() | kwargs


class SignInWithPasskey(allauth.LoginWebAuthnView):
    def form_invalid(self, form: Form) -> HttpResponse:
        super().form_invalid(form)
        return redirect(
            passthrough_next_redirect_url(self.request, reverse("account_login"), "next")
        )


class ConfirmWithPasskey(allauth.ReauthenticateWebAuthnView):
    def form_invalid(self, form: Form) -> HttpResponse:
        super().form_invalid(form)
        return redirect(self.passthrough_next_url(self.request.path))
