"""Taking someone out of the events that would not admit them today."""

from django.db.models import F
from django.db.models.lookups import Exact

from accounts.models import User
from accounts.notifications.services import forget
from leaderboards.events.access import lock
from leaderboards.events.entrants import entries, rosters
from leaderboards.events.entrants.children import Door
from leaderboards.events.models import Event
from leaderboards.events.telling import audience
from leaderboards.models import Club

NOT_OVER = (Event.Status.DRAFT, Event.Status.PUBLISHED)


def leave_club_events(user: User, club: Club) -> None:
    # An entry is vetted under its event's lock alone. So wait for those that are being made, and
    # hold up the next until the roster is without `user`. A leg is locked before its season.
    unfinished = club.events.filter(status__in=NOT_OVER).select_for_update(no_key=True)
    list(unfinished.order_by(Exact(F("format"), Event.Format.SEASON), "pk").values_list("pk"))
    withdraw_from_strangers(user)
    if club.is_private:
        forget(audience.rows_of_club(club).filter(user=user))


def withdraw_from_strangers(user: User) -> None:
    """Results stay. A team plays on without `user`, unless its results rest on them."""
    unfinished = user.event_entries.filter(event__status__in=NOT_OVER)
    for member in unfinished.select_related("event", "entrant").order_by("event_id"):
        if Door(member.event).admits(user):
            continue
        event, entrant = lock(member.event_id), member.entrant
        if event.is_over:
            continue
        if entrant.members.count() > 1 and not rosters.counts_for_team(member):
            rosters.drop(member)
        else:
            entries.take_out(event, entrant)
