"""Who may see a flag, and what they may do with it."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.http.refusals import Forbidden, NotFound
from leaderboards.clubs.privacy import hidden_boards
from leaderboards.events.access import directed_events, require_director
from leaderboards.events.models import Event
from leaderboards.fairplay.models import Flag

OPEN = Q(dismissed_at=None, attempt__disqualified=False)
LATEST_FIRST = ("-attempt__challenge__closes_at", "attempt", "kind")


def flags_in(event: Event) -> QuerySet[Flag]:
    return Flag.objects.filter(attempt__challenge__board__round__event=event)


def flags_for(user: User) -> QuerySet[Flag]:
    """Refuses someone who has nothing to direct."""
    if not (user.is_staff or directed_events(user).exists()):
        require_director(user)
    return _seen_by(user)


def to_judge(user: User) -> QuerySet[Flag]:
    return _seen_by(user).filter(OPEN).exclude(attempt__user=user)


def _seen_by(user: User) -> QuerySet[Flag]:
    """Staff see all but a private club's, and anyone else those of the events they direct."""
    if user.is_staff:
        return Flag.objects.exclude(attempt__challenge__in=hidden_boards(user))
    return Flag.objects.filter(attempt__challenge__board__round__event__in=directed_events(user))


def set_dismissed(user: User, flag_id: int, dismissed: bool) -> None:
    flags = flags_for(user).filter(pk=flag_id)
    if not flags.exists():
        raise NotFound("no-such-flag", _("There is no such flag."))
    if flags.filter(attempt__user=user).exists():
        raise Forbidden("own-flag", _("Someone else has to judge a flag on your own game."))
    if dismissed:
        flags.filter(dismissed_at=None).update(dismissed_at=timezone.now(), dismissed_by=user)
    else:
        flags.update(dismissed_at=None, dismissed_by=None)
