"""Settings. Everything has a default that works; docs/running.md lists the variables."""

from pathlib import Path
from typing import Any

import environ

from fiweb.data_dir import data_dir, generated_secret_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_dir()

SECRET_KEY = env.str("FIWEB_SECRET_KEY", default="") or generated_secret_key(DATA_DIR)
DEBUG = env.bool("FIWEB_DEBUG", default=False)
ALLOWED_HOSTS = env.list("FIWEB_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

INSTALLED_APPS = [
    "fiweb",
    "accounts",
    "games",
    "leaderboards",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "fiweb.errors.RequestGuardMiddleware",
    "fiweb.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "fiweb.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has the templates inside the package, a checkout beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "fiweb.templatetags.site",
                "games.templatetags.pieces",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Storage

DATABASES: dict[str, Any] = {
    "default": env.db_url_config(url)
    if (url := env.str("DATABASE_URL", default=""))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "fiweb.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # SQLite has no row locks: taking the write lock at BEGIN does their job.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 10}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL:
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# Languages and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("fi", "Suomi")]
LOCALE_PATHS = [DATA_DIR / "locale"]  # compiled at start-up by fiweb.catalogues
TIME_ZONE = "UTC"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "accounts.authentication.SessionAuthentication",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "fiweb.api.parsing.AlwaysJson",
    "DEFAULT_PAGINATION_CLASS": "fiweb.api.limits.Pages",
    "DEFAULT_PARSER_CLASSES": ["fiweb.api.parsing.JsonObjectParser"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["fiweb.api.limits.RequestThrottle"],
    "EXCEPTION_HANDLER": "fiweb.api.errors.handle_exception",
    "NUM_PROXIES": 0,  # the web server decides whose X-Forwarded-For to believe
}
API_LIMITS_A_MINUTE = {"requests": 120_000, "new-games": 12_000}
SPECTACULAR_SETTINGS = {
    "TITLE": "fiweb",
    "DESCRIPTION": "Play Forbidden Island from a script or a bot.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Naming shared enums is guesswork that warns whenever two fields have one name.
    "POSTPROCESSING_HOOKS": [],
}

# Background work

CELERY_TASK_DEFAULT_QUEUE = "quick"  # standings and sweeps; whole bot games go to "slow"
CELERY_BEAT_SCHEDULE = {
    "sweep-challenges": {
        "task": "leaderboards.tasks.sweep",
        "schedule": 3,
        "options": {"expires": 3},
    },
    "expire-overdue-games": {
        "task": "games.tasks.expire_overdue_games",
        "schedule": 30,
        "options": {"expires": 30},
    },
}
