from django import template

from accounts.models import User
from games import bots
from games.engine import Outcome
from leaderboards.models import Attempt, Challenge

register = template.Library()


@register.inclusion_tag("certification/note.html")
def certification(challenge: Challenge) -> dict[str, object]:
    return {"challenge": challenge, "proof": challenge.day and proof_of(challenge)}


def proof_of(daily: Challenge) -> Attempt | None:
    """The escape of the strongest bot that has escaped."""
    escapes = daily.attempts.filter(
        is_bot=True, user__kind=User.Kind.HOUSE_BOT, game__outcome=Outcome.ESCAPED
    )
    found = {each.user.username: each for each in escapes.select_related("user", "game")}
    return next((found[level] for level in reversed(bots.LEVELS) if level in found), None)
