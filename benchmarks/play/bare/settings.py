"""The yardstick: fiweb's database and server, with the middleware and sign-in of a new project."""

from fiweb.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.play.bare.urls"
SESSION_ENGINE = "django.contrib.sessions.backends.db"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# allauth refuses to start without its middleware, so `urls` takes this one out again.
MIDDLEWARE.append("allauth.account.middleware.AccountMiddleware")
