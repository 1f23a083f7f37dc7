"""Someone is in or out by another's doing, and what a director says to all."""

from collections.abc import Collection

from django.utils.text import Truncator

from accounts.notifications.notice import Notice
from fiweb.db.ids import new_id
from games.chat.models import Ignore
from leaderboards.events import notices
from leaderboards.events.models import Entrant, Event
from leaderboards.events.telling import audience, round_news

QUOTED = 300  # characters of a director's text; the event's page has all of it


def came_in(event: Event, user_ids: Collection[int], notice: Notice | None = None) -> None:
    """Without a `notice`, they did it themselves."""
    if event.is_draft or not user_ids:
        return
    round_news.follow(event, user_ids)
    audience.clear(event.pk, notices.LET_IN + notices.PUT_OUT, user_ids)
    if notice:
        audience.tell(event, user_ids, notice, new_id())


def entered(event: Event, user_ids: Collection[int]) -> None:
    """By a director, a club or a series. Beyond the capacity, that is on the waiting list."""
    if event.is_draft or not user_ids:
        return
    for status, notice in (
        (Entrant.Status.ENTERED, notices.ENTERED),
        (Entrant.Status.WAITING, notices.WAITING),
    ):
        came_in(event, audience.players(event, user__in=user_ids, entrant__status=status), notice)


def published(event: Event) -> None:
    """Those who were entered in the draft hear of it only now."""
    entered(event, audience.taking_part(event))
    round_news.plan(event, event.current_round())


def went_out(
    event: Event, user_ids: Collection[int], notice: Notice | None = None, by: int | None = None
) -> None:
    if event.is_draft or not user_ids:
        return
    audience.clear(event.pk, notices.LET_IN + notices.COMING + notices.OPEN, user_ids)
    if notice:
        audience.tell(event, set(user_ids) - {by or 0}, notice, new_id())


def checked_in(entrant: Entrant) -> None:
    players = audience.players(entrant.event, entrant=entrant)
    audience.clear(entrant.event_id, [notices.CHECK_IN], players)


def announced(event: Event, text: str, by: int) -> None:
    """Not to those who have blocked its writer. The event's page still shows it to them."""
    told = set(audience.taking_part(event)) - {by} - _blockers_of(by)
    audience.tell(event, told, notices.ANNOUNCED, new_id(), text=_quote(text))


def cancelled(event: Event, reason: str = "", by: int | None = None) -> None:
    """Without a `reason`, for want of entrants. Whoever has blocked its writer is spared it."""
    round_news.stopped(event, event.current_round())
    audience.clear(event.pk, notices.LET_IN)
    told = set(audience.taking_part(event)) - {by or 0}
    blockers = told & _blockers_of(by) if by else set()
    notice = notices.CANCELLED if reason else notices.TOO_FEW
    audience.tell(event, told - blockers, notice, text=_quote(reason))
    audience.tell(event, blockers, notices.CANCELLED_UNQUOTED)


def _blockers_of(writer: int) -> set[int]:
    return set(Ignore.objects.filter(other=writer, game=None).values_list("user", flat=True))


def _quote(text: str) -> str:
    return Truncator(" ".join(text.split())).chars(QUOTED)
