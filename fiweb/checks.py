"""What `fiweb check --deploy` looks for, beyond Django's own list."""

from django.conf import settings
from django.core.checks import CheckMessage, Warning

EVERYONE = {"*", "0.0.0.0/0", "::/0"}
SHORTEST_TOKEN = 16


def check_hosting(**details: object) -> list[CheckMessage]:
    faults = {
        "fiweb.W001": (
            not settings.PUBLIC_URL.startswith("https:"),
            "FIWEB_PUBLIC_URL is not an https:// address. It turns on every setting for TLS.",
        ),
        "fiweb.W002": (
            EVERYONE & set(settings.TRUSTED_PROXIES),
            "FORWARDED_ALLOW_IPS trusts everyone, so a visitor can pose as any address.",
        ),
        "fiweb.W003": (
            "*" in settings.ALLOWED_HOSTS,
            "FIWEB_ALLOWED_HOSTS has *, so a visitor can point password-reset links elsewhere.",
        ),
        "fiweb.W004": (
            0 < len(settings.METRICS_TOKEN) < SHORTEST_TOKEN,
            f"FIWEB_METRICS_TOKEN has fewer than {SHORTEST_TOKEN} characters.",
        ),
    }
    return [Warning(text, id=name) for name, (is_so, text) in faults.items() if is_so]
