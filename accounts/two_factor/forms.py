"""allauth's forms for second factors, in the site's own words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.mfa.base import forms as codes
from allauth.mfa.totp import forms as totp
from allauth.mfa.webauthn import forms as webauthn
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import Worded

PASSKEY_REFUSED = _("That passkey was not accepted. Try again, or use another way.")
MAY_SIGN_IN_ALONE = "passwordless"


class Coded(Worded):
    wording = {"code": (_("Code"), "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class ActivateAppForm(Coded, totp.ActivateTOTPForm):
    pass


class CodeForm(Coded, codes.AuthenticateForm):
    pass


class CodeAgainForm(Coded, codes.ReauthenticateForm):
    pass


@contextmanager
def _reading_a_credential() -> Iterator[None]:
    """allauth calls a bad credential a wrong code, and lets some of the parser's errors through."""
    try:
        yield
    except forms.ValidationError as error:
        if error.code != "incorrect_code":
            raise
        raise forms.ValidationError(PASSKEY_REFUSED, "bad-passkey") from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise forms.ValidationError(PASSKEY_REFUSED, "bad-passkey") from None


class AddPasskeyForm(Worded, webauthn.AddWebAuthnForm):
    wording = {
        "name": (_("Name of the passkey"), _("Such as “Phone”, to tell it from others.")),
        "passwordless": (
            _("Let it sign me in without my password"),
            _("Your device then asks for its PIN, your fingerprint or your face."),
        ),
    }

    name = forms.CharField(required=False, max_length=60)
    passwordless = forms.BooleanField(required=False, initial=True)

    def clean(self) -> dict[str, Any]:
        with _reading_a_credential():
            data = super().clean() or {}
        if "credential" in data:
            # allauth stores the credential but not this choice, which most phones ignore.
            data["credential"][MAY_SIGN_IN_ALONE] = data["passwordless"]
        return data


class Credentialed:
    def clean_credential(self) -> Any:
        with _reading_a_credential():
            return super().clean_credential()  # type: ignore[misc]


class PasskeyForm(Credentialed, webauthn.AuthenticateWebAuthnForm):
    pass


class PasskeyAgainForm(Credentialed, webauthn.ReauthenticateWebAuthnForm):
    pass


class PasskeyLoginForm(Credentialed, webauthn.LoginWebAuthnForm):
    def clean_credential(self) -> Any:
        passkey = super().clean_credential()
        if not passkey.data["credential"].get(MAY_SIGN_IN_ALONE):
            detail = _("That passkey works only after your password. Sign in with that first.")
            raise forms.ValidationError(detail, "passkey-needs-password")
        return passkey
