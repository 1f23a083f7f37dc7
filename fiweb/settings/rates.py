"""A rate such as 600/m, and the variable with which an operator changes one."""

import re
from typing import NamedTuple

from django.core.exceptions import ImproperlyConfigured

SECONDS = {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}


class Rate(NamedTuple):
    most: int
    seconds: int


def read_rates(defaults: str, changes: str) -> dict[str, Rate]:
    """Both are like "guests=5000/h, uploads=10/m". The changes may only name known limits."""
    rates = _read(defaults)
    for name, rate in _read(changes).items():
        if name not in rates:
            known = ", ".join(rates)
            raise ImproperlyConfigured(f"FIWEB_RATE_LIMITS names {name}. The limits are: {known}.")
        rates[name] = rate
    return rates


def _read(text: str) -> dict[str, Rate]:
    rates = {}
    for item in re.findall(r"[^\s,;]+", re.sub(r"\s*([=/])\s*", r"\1", text.lower())):
        if not (found := re.fullmatch(r"([a-z-]+)=([0-9]{1,12})/([smhd])", item)):
            raise ImproperlyConfigured(
                f"FIWEB_RATE_LIMITS has {item}. Write a limit like guests=5000/h, per s, m, h or d."
            )
        rates[found[1]] = Rate(int(found[2]), SECONDS[found[3]])
    return rates
