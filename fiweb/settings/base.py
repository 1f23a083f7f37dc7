"""Apps, middleware, templates, storage and languages."""

from pathlib import Path

import environ

from fiweb.data_dir import data_dir
from fiweb.db.config import database_settings
from fiweb.settings.service_urls import escape_password, read_redis_url

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parents[1]
DATA_DIR = data_dir()

DEBUG = env.bool("FIWEB_DEBUG", default=False)

INSTALLED_APPS = [
    "fiweb",
    "fiweb.site_settings",
    "accounts",
    "accounts.notifications",
    "accounts.notifications.push",
    "games",
    "games.chat",
    "games.coach",
    "games.puzzles",
    "games.races",
    "leaderboards",
    "leaderboards.botladder",
    "leaderboards.broadcasts",
    "leaderboards.certification",
    "leaderboards.duels",
    "leaderboards.events",
    "leaderboards.ratings",
    "leaderboards.fairplay",
    "leaderboards.reviews",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "fiweb.api.cors.CrossOriginReadsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "fiweb.http.resubmission.ResubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.languages.UserLanguageMiddleware",
    "fiweb.http.reader.ReaderMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "fiweb.http.rate_limits.RateLimitMiddleware",
    "fiweb.http.request_limits.RequestGuardMiddleware",
    "fiweb.http.refusals.RefusalMiddleware",
    "accounts.operating.closed_site.ClosedSiteMiddleware",
    "accounts.suspension.SuspensionMiddleware",
    "accounts.sign_in.managed.OwnPasswordMiddleware",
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
                "django.templatetags.cache",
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

_database_url = escape_password(env.str("DATABASE_URL", default=""))
DATABASES = {"default": database_settings(_database_url, DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = read_redis_url(env.str("REDIS_URL", default=""))
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}

CACHES: dict[str, dict[str, object]] = {
    "default": {"BACKEND": "fiweb.cache.SharedCache", "LOCATION": REDIS_URL},
    # For `{% cache %}`. While debugging it keeps nothing, so that an edited template shows.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends."
        + ("dummy.DummyCache" if DEBUG else "locmem.LocMemCache"),
        "LOCATION": "template-fragments",
        "KEY_FUNCTION": "fiweb.cache.fragments.key_in_language",
        "OPTIONS": {"MAX_ENTRIES": 4000},
    },
    # The pictures of link previews, each under a digest of what it shows.
    "previews": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "previews",
        "TIMEOUT": 24 * 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 200},
    },
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "fiweb.http.static_files.StaticStorage"},
}

# Languages and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("fi", "Suomi")]
LOCALE_PATHS = [DATA_DIR / "locale"]  # compiled at start-up by fiweb.i18n.catalogues
FORMAT_MODULE_PATH = "fiweb.i18n.formats"
TIME_ZONE = "UTC"
