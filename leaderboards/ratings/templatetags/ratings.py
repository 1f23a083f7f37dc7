from typing import Any

from django import template

from accounts.models import User
from leaderboards.ratings import chart, method
from leaderboards.ratings.ladder import LadderTable

register = template.Library()

CONTESTS_DRAWN = 60


@register.inclusion_tag("ratings/profile_panel.html")
def rating_panel(player: User) -> dict[str, Any]:
    changes = player.rating_changes.select_related("contest__daily", "contest__event")
    latest = list(changes.order_by("-contest_id")[:CONTESTS_DRAWN])
    if not latest:
        return {}
    skills = [change.skill for change in reversed(latest)]
    count, skill = changes.count(), skills[-1]
    return {
        "skill": skill,
        "rank": None if skill.is_provisional else LadderTable().field.rank(skill.value),
        "count": count,
        "changes": latest,
        "oldest": latest[-1],
        "chart": chart.history([method.NEWCOMER, *skills] if count == len(skills) else skills),
    }
