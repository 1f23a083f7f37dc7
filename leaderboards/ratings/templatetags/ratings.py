"""A player's rating on their profile."""

from typing import Any

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User
from games import rating_method
from leaderboards.ratings import chart, history
from leaderboards.ratings.models import Contest

register = template.Library()

CONTESTS_DRAWN = 60


@register.inclusion_tag("ratings/profile_panel.html")
def rating_panel(player: User) -> dict[str, Any]:
    changes = history.changes_of(player)
    latest = list(changes[:CONTESTS_DRAWN])
    if not latest:
        return {}
    skills = [change.skill for change in reversed(latest)]
    count, skill = changes.count(), skills[-1]
    return {
        "skill": skill,
        "rank": history.rank_of(skill),
        "count": count,
        "changes": latest,
        "first_day": history.open_day(latest[-1].contest) if count > 1 else None,
        "last_day": history.open_day(latest[0].contest),
        "chart": chart.history(
            [rating_method.NEWCOMER, *skills] if count == len(skills) else skills
        ),
    }


@register.simple_tag
def contest_link(contest: Contest) -> str:
    link = '<a href="{}">{}</a>'
    if (daily := contest.daily) and daily.day:
        name = " · ".join(filter(None, [date_format(daily.day), daily.title]))
        return format_html(link, daily.get_absolute_url(), name)
    if event := history.open_event(contest):
        return format_html(link, event.get_absolute_url(), event)
    return _("A private event")


@register.filter
def gain_or_loss(gain: int) -> str:
    if gain == 0:
        return ""
    return "gain" if gain > 0 else "loss"
