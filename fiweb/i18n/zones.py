"""Time zones: the one in which the site's days turn, and those that a form offers."""

from datetime import UTC, date
from functools import cache
from zoneinfo import available_timezones

from django.utils import timezone


def utc_today() -> date:
    return timezone.now().astimezone(UTC).date()


@cache
def zone_choices() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime"})
    return [(name, name.replace("_", " ")) for name in names]
