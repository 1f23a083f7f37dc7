"""Tags that every template has."""

from datetime import datetime
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("fiweb/icons.svg"),
        name,
    )


@register.simple_tag
def local_time(moment: datetime, style: str = "datetime") -> str:
    """A moment in UTC, which site.js rewrites in the reader's own zone. `style` may be "time"."""
    text = formats.date_format(moment, f"{style.upper()}_FORMAT")
    return format_html(
        '<time datetime="{}" data-local="{}">{} UTC</time>', moment.isoformat(), style, text
    )


@register.simple_tag
def countdown(moment: datetime) -> str:
    """The time left until `moment`. It counts from the server's clock, not the device's."""
    seconds = max(0, int((moment - timezone.now()).total_seconds()))
    hours, minutes = divmod(seconds // 60, 60)
    text = (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{seconds % 60:02}"
    return format_html('<span role="timer" data-countdown="{}">{}</span>', seconds, text)
