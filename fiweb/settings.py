"""Settings. Everything has a default that works; docs/running.md lists the variables."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from fiweb.data_dir import data_dir, generated_secret_key
from fiweb.database import database_settings

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_dir()

SECRET_KEY = env.str("FIWEB_SECRET_KEY", default="") or generated_secret_key(DATA_DIR)
DEBUG = env.bool("FIWEB_DEBUG", default=False)
# `fiweb serve --host` puts this machine's own names here when the variable is not set.
ALLOWED_HOSTS = env.str("FIWEB_ALLOWED_HOSTS", default="").replace(",", " ").split() or [
    "localhost",
    "127.0.0.1",
    "[::1]",
]

INSTALLED_APPS = [
    "fiweb",
    "accounts",
    "games",
    "games.chat",
    "games.coach",
    "games.races",
    "leaderboards",
    "leaderboards.botladder",
    "leaderboards.certification",
    "leaderboards.events",
    "leaderboards.ratings",
    "leaderboards.fairplay",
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
    "accounts.languages.UserLanguageMiddleware",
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

DATABASES = {"default": database_settings(env.str("DATABASE_URL", default=""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", default="").strip()
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379/0, or be unset.")
    CACHES = {
        "default": {
            "BACKEND": "fiweb.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "fiweb.storage.StaticStorage"},
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["accounts.backends.PeopleBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A club or a classroom shares one address; the tight limits are those for each account.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "login": "600/m/ip",
    "login_failed": "120/m/ip,10/5m/key",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "120/m/ip",
}

# Mail

globals().update(environ.Env.email_url_config(env.str("EMAIL_URL", default="") or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("FIWEB_MAIL_FROM", default="fiweb <fiweb@localhost>")
ACCOUNT_EMAIL_SUBJECT_PREFIX = "fiweb: "

# Languages and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("fi", "Suomi")]
LOCALE_PATHS = [DATA_DIR / "locale"]  # compiled at start-up by fiweb.catalogues
FORMAT_MODULE_PATH = "fiweb.formats"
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
LIVE_STREAMS_A_CLIENT = 2_000  # in each web process
SPECTACULAR_SETTINGS = {
    "TITLE": "fiweb",
    "DESCRIPTION": "Play Forbidden Island from a script or a bot.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # Naming shared enums is guesswork that warns whenever two fields have one name.
    "POSTPROCESSING_HOOKS": [],
}

# Logs: warnings and errors go to standard error, whatever DEBUG says.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s", "datefmt": "%F %T"}
    },
    "filters": {"no_traceback": {"()": "fiweb.logs.WithoutTraceback"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a 404 or a refused move is not news
        "django.security.DisallowedHost": {"filters": ["no_traceback"]},
        "django.security.RequestDataTooBig": {"filters": ["no_traceback"]},
        "celery.worker.consumer.consumer": {"filters": ["no_traceback"]},  # Redis went away
    },
}

# Background work

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}
else:
    CELERY_BROKER_URL = "embedded://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": DATA_DIR / "queue"}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis for ever
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False  # but a request doesn't wait at all
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_TASK_DEFAULT_QUEUE = "quick"  # standings, sweeps, and bots' moves at shared tables
# The slow worker takes from its queues in turn, so no backlog in one holds up another.
WORKER_QUEUES = {"quick": ["quick"], "slow": ["hints", "asked", "slow"]}
CELERY_TASK_ROUTES = {
    "games.coach.tasks.find_hint": {"queue": "hints"},
    "games.coach.tasks.review_game": {"queue": "asked"},
    "games.races.tasks.run_bot": {"queue": "asked"},
    "games.tasks.share_search": {"queue": "slow"},
    "games.together.tasks.mail_turn": {"queue": "slow"},
    "leaderboards.botladder.tasks.set_pace": {"queue": "slow"},
    "leaderboards.certification.tasks.prepare_dailies": {"queue": "slow"},
    "leaderboards.events.tasks.play_board": {"queue": "slow"},
    "leaderboards.fairplay.tasks.screen": {"queue": "slow"},
    "leaderboards.ratings.tasks.rate_contests": {"queue": "slow"},
    "leaderboards.tasks.play_bot": {"queue": "slow"},
}
SLICE_SECONDS = 0.4  # of processor time, after which a long job goes to the back of its queue
CELERY_BEAT_SCHEDULE = {
    "prepare-dailies": {
        "task": "leaderboards.certification.tasks.prepare_dailies",
        "schedule": 2,
        "options": {"expires": 2},
    },
    "set-ladder-pace": {
        "task": "leaderboards.botladder.tasks.set_pace",
        "schedule": 3,
        "options": {"expires": 3},
    },
    "sweep-coach": {
        "task": "games.coach.tasks.sweep",
        "schedule": 20,
        "options": {"expires": 20},
    },
    "sweep-races": {
        "task": "games.races.tasks.sweep",
        "schedule": 20,
        "options": {"expires": 20},
    },
    "share-search": {
        "task": "games.tasks.share_search",
        "schedule": 10,
        "options": {"expires": 10},
    },
    "sweep-challenges": {
        "task": "leaderboards.tasks.sweep",
        "schedule": 3,
        "options": {"expires": 3},
    },
    "sweep-events": {
        "task": "leaderboards.events.tasks.sweep",
        "schedule": 2,
        "options": {"expires": 2},
    },
    "sweep-ratings": {
        "task": "leaderboards.ratings.tasks.sweep",
        "schedule": 30,
        "options": {"expires": 30},
    },
    "sweep-fair-play": {
        "task": "leaderboards.fairplay.tasks.sweep",
        "schedule": 60,
        "options": {"expires": 60},
    },
    "sweep-tables": {
        "task": "games.together.tasks.sweep",
        "schedule": 5,
        "options": {"expires": 5},
    },
    "expire-overdue-games": {
        "task": "games.tasks.expire_overdue_games",
        "schedule": 30,
        "options": {"expires": 30},
    },
}
