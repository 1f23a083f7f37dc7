from django import template

from leaderboards.events.models import Event
from leaderboards.fairplay import presentation, review

register = template.Library()

register.filter(presentation.finding)
register.filter(presentation.hard_turns)


@register.simple_tag
def open_flags(event: Event) -> int:
    return review.flags_in(event).filter(review.OPEN).count()
