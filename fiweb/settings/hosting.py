"""The names, secrets and proxy of a site on a network."""

import ipaddress
import os

from django.core.exceptions import ImproperlyConfigured

from fiweb.data_dir import generated_secret_key
from fiweb.settings.base import DATA_DIR, env
from fiweb.settings.logs import LOG_FORMAT
from fiweb.settings.public_url import read_public_url


def _words(variable: str) -> list[str]:
    return list(env.str(variable, default="").replace(",", " ").split())


def _network(text: str) -> str:
    try:
        return text if text == "*" else str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise ImproperlyConfigured(
            f'FORWARDED_ALLOW_IPS takes addresses and networks, like 10.0.0.0/24, not "{text}".'
        ) from None


# Not through `env`, which takes a value that starts with $ for the name of another variable.
SECRET_KEY = os.getenv("FIWEB_SECRET_KEY") or generated_secret_key(DATA_DIR)
METRICS_TOKEN = os.getenv("FIWEB_METRICS_TOKEN", "").strip()

_public = read_public_url(env.str("FIWEB_PUBLIC_URL", default=""))
PUBLIC_URL = str(_public) if _public else ""
# `fiweb web` puts this machine's own names in the variable when the site is given no name.
ALLOWED_HOSTS = _words("FIWEB_ALLOWED_HOSTS")
if _public:
    ALLOWED_HOSTS.append(_public.host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ALLOWED_HOSTS = ALLOWED_HOSTS or ["localhost", "127.0.0.1", "[::1]"]

# The web server takes the client's address and scheme from these proxies' headers, and from no
# one else's. So Django needs no SECURE_PROXY_SSL_HEADER, which would believe anybody.
TRUSTED_PROXIES = [_network(text) for text in _words("FORWARDED_ALLOW_IPS") or ["127.0.0.1", "::1"]]

if _public and _public.scheme == "https":
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.authority
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # "preload" lets anyone have the domain built into browsers, which takes months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

if not env.str("EMAIL_URL", default="") and (PUBLIC_URL or LOG_FORMAT == "json"):
    # The console is a log here, and mail holds password-reset keys.
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = DATA_DIR / "mail"
