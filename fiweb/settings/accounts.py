"""Signing in, mail and push."""

from django.conf import global_settings

from fiweb.settings.base import env
from fiweb.settings.push_services import read_push_services
from fiweb.settings.service_urls import read_mail_url

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["accounts.backends.PeopleBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.sign_in.passwords.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "accounts.sign_in.passwords.SimilarityValidator"},
]
PASSWORD_HASHERS = [*global_settings.PASSWORD_HASHERS, "accounts.sign_in.slip_passwords.SlipHasher"]
SESSION_ENGINE = "accounts.sign_in.session_store"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"

ACCOUNT_ADAPTER = "accounts.sign_in.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # not a code by mail
# Signing in never waits for a verified address. Ranked play may: see accounts.mail.verification.
ACCOUNT_EMAIL_VERIFICATION = "none"
REQUIRE_VERIFIED_EMAIL = env.bool("FIWEB_REQUIRE_VERIFIED_EMAIL", default=False)
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A club or a classroom shares one address; the tight limits are those for each account.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "login": "600/m/ip",
    "login_failed": "120/m/ip,10/5m/key",
    # In place of that, for the password on a slip: see accounts.sign_in.managed.
    "slip_failed_in_browser": "10/5m/key",
    "slip_failed": "20/5m/key",
    "slip_failed_at_address": "400/m/ip",
    "reset_password": "60/m/ip,5/m/key,20/d/key",
    "confirm_email": "3/5m/key,10/d/key,20/d/user",
    "reset_password_from_key": "120/m/ip",
}

# Second factors

MFA_ADAPTER = "accounts.two_factor.adapter.TwoFactorAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.two_factor.forms.ActivateAppForm",
    "authenticate": "accounts.two_factor.forms.CodeForm",
    "reauthenticate": "accounts.two_factor.forms.CodeAgainForm",
    "add_webauthn": "accounts.two_factor.forms.AddPasskeyForm",
    "authenticate_webauthn": "accounts.two_factor.forms.PasskeyForm",
    "reauthenticate_webauthn": "accounts.two_factor.forms.PasskeyAgainForm",
    "login_webauthn": "accounts.two_factor.forms.PasskeyLoginForm",
}
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True  # or a site without mail could have no second factor
MFA_TOTP_TOLERANCE = 1  # for slow fingers, and a phone whose clock is a little off
MFA_RATE_LIMITS = {"webauthn_login": ACCOUNT_RATE_LIMITS["login"]}

# Mail

globals().update(read_mail_url(env.str("EMAIL_URL", default="")))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("FIWEB_MAIL_FROM", default="fiweb <fiweb@localhost>")

# Push

PUSH_SERVICES = read_push_services(env.str("FIWEB_PUSH_SERVICES", default=""))

# Erased in this order, which is that of the locks: clubs, events, challenges, then games.
PERSONAL_DATA_MODULES = [
    "leaderboards.clubs.personal_data",
    "leaderboards.fairplay.personal_data",
    "leaderboards.ratings.personal_data",
    "leaderboards.events.personal_data",
    "leaderboards.duels.personal_data",
    "leaderboards.botladder.personal_data",
    "leaderboards.personal_data",
    "games.puzzles.personal_data",
    "games.coach.personal_data",
    "games.chat.personal_data",
    "games.personal_data",
    "accounts.notifications.personal_data",
    "accounts.notifications.push.personal_data",
    "accounts.personal_data.account",
]
