from django import template

from accounts.models import User
from games.races.services import tallies

register = template.Library()


@register.inclusion_tag("races/slots/tally.html")
def race_tally(player: User) -> dict[str, object]:
    return {"tallies": tallies(player)}
