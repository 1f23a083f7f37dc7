"""The tabs at the bottom of a phone's screen."""

from dataclasses import dataclass

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

register = template.Library()


@dataclass(frozen=True)
class Tab:
    url: str
    icon: str
    label: str
    current: str  # for aria-current: "page" on its own page, "true" on another of its section


@register.simple_tag(takes_context=True)
def site_tabs(context: template.Context) -> list[Tab]:
    path = getattr(context.get("request"), "path", "")  # a server error's page has no request

    def tab(route: str, icon: str, label: str, *section: str) -> Tab:
        url = reverse(route)
        current = "page" if path == url else "true" if path.startswith(section) else ""
        return Tab(url, icon, label, current)

    return [
        tab("home", "calendar", _("Today"), "/archive/"),
        tab("practice", "play", _("Practice"), "/island/", "/race/", "/puzzles/"),
        tab("lobby", "users", pgettext("menu: play together", "Together"), "/tables/", "/duels/"),
        tab("events", "trophy", _("Events"), "/events/", "/desk/"),
        tab("leaderboard", "chart", _("Leaderboards"), "/challenges/", "/ratings/", "/bots/"),
    ]
