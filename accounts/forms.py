"""allauth's forms in the site's own words, and the forms of the settings page."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.mail.addresses import validate_email_for
from accounts.models import ApiToken, User
from accounts.names import name_key
from accounts.sign_in import managed
from accounts.sign_in.adapter import WRONG_PASSWORD
from accounts.tokens import tokens_of

PASSWORD_HELP = _("At least 8 characters. A few unrelated words work well.")
NAME_HELP = _("Shown on the leaderboards. 2 to 30 letters, digits, dots, dashes or underscores.")

# Field → its label and its help.
WORDING: dict[str, Any] = {
    "username": (pgettext_lazy("of a player", "Name"), NAME_HELP),
    "login": (_("Name or e-mail address"), ""),
    "email": (_("E-mail address"), ""),
    "password": (_("Password"), ""),
    "oldpassword": (_("Current password"), ""),
    "password1": (_("New password"), PASSWORD_HELP),
    "password2": (_("New password again"), ""),
    "label": (_("What is the token for?"), ""),
    "is_read_only": (
        _("Read-only"),
        _("It sees what you see, except invitations, and can't play or change anything."),
    ),
}


class Worded(forms.BaseForm):
    wording: dict[str, Any] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            if field.widget.is_hidden:
                continue
            field.label, field.help_text = (WORDING | self.wording)[name]
            field.widget.attrs.pop("placeholder", None)
            if name in ("username", "login"):
                field.widget.attrs.update(
                    autocomplete="username",
                    autocapitalize="none",
                    autocorrect="off",
                    spellcheck="false",
                )


class SignupForm(Worded, allauth.SignupForm):
    wording = {
        "email": (
            _("E-mail address"),
            _("For resetting your password. Other players don't see it."),
        ),
        "password1": (_("Password"), PASSWORD_HELP),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].validators = []  # the adapter checks it, in our words


class LoginForm(Worded, allauth.LoginForm):
    def clean_login(self) -> str:
        # Wrong passwords are counted for each login, so all spellings of a name must be one.
        login = super().clean_login()
        named = User.objects.filter(name_key=name_key(login)).first() or managed.meant_by(login)
        return named.username if named else login


class ReauthenticateForm(Worded, allauth.ReauthenticateForm):
    pass


class NewPassword(Worded):
    """A token outlives a password, and whoever knew the old one may have made one."""

    user: User | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A link that is too old has no user.
        self.tokens = tokens_of(self.user) if self.user else ApiToken.objects.none()
        if self.tokens:
            self.fields["revoke_tokens"] = forms.BooleanField(
                required=False,
                label=_("Revoke these tokens"),
                help_text=_("Do so if someone else may have known your password."),
            )

    def clean(self) -> Any:
        cleaned = super().clean()
        user, password = self.user, self.cleaned_data.get("password1")
        if user and password and user.has_slip_password and user.check_password(password):
            self.add_error("password1", _("That is the password on your slip. Choose another."))
        return cleaned

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.cleaned_data.get("revoke_tokens"):
            self.tokens.delete()


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):
    pass


class SetPasswordForm(NewPassword, allauth.SetPasswordForm):
    pass


class ResetPasswordForm(Worded, allauth.ResetPasswordForm):
    pass


class ResetPasswordKeyForm(NewPassword, allauth.ResetPasswordKeyForm):
    pass


class ChangeEmailForm(Worded, forms.Form):
    wording = {"email": (_("New e-mail address"), "")}

    email = forms.EmailField(widget=forms.EmailInput({"autocomplete": "email"}))
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_email(self) -> str:
        validate_email_for(self.user, self.cleaned_data["email"])
        return self.cleaned_data["email"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD, "wrong-password")


class TokenForm(Worded, forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["label", "is_read_only"]
