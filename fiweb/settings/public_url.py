"""FIWEB_PUBLIC_URL: the address at which visitors reach a site behind a proxy."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\]")


class PublicUrl(NamedTuple):
    scheme: str
    host: str
    port: int

    @property
    def authority(self) -> str:
        """As a browser writes it in Host and Origin."""
        return self.host if self.port == DEFAULT_PORTS[self.scheme] else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}"


def read_public_url(text: str) -> PublicUrl | None:
    """A bare name means HTTPS."""
    text = text.strip()
    if not text:
        return None
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        name = parts.hostname or ""
        host = f"[{name}]" if ":" in name else name.encode("idna").decode()
        has_more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if parts.scheme in DEFAULT_PORTS and HOST.fullmatch(host) and not has_more:
            return PublicUrl(parts.scheme, host, parts.port or DEFAULT_PORTS[parts.scheme])
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "FIWEB_PUBLIC_URL must look like https://island.example, with no path, or be unset."
    )
