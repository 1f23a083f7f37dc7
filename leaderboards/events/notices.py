"""What an event can tell its entrants. `telling/` says who is told, and when."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.utils import formats
from django.utils.translation import gettext_lazy as _

from accounts.notifications.notice import Kind, Notice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _timed(
    sentence: "StrOrPromise", style: str = "TIME_FORMAT"
) -> Callable[[Mapping[str, Any]], str]:
    """In the event's own zone, since mail and push can't ask the reader's."""

    def word(values: Mapping[str, Any]) -> str:
        there = datetime.fromisoformat(values["at"]).astimezone(ZoneInfo(values["zone"]))
        time = f"{formats.date_format(there, style)} {there.tzname()}"
        return str(sentence) % {**values, "time": time}

    return word


MOVED = Notice(
    "event-moved",
    Kind.ROUND,
    _timed(_("“%(event)s” has a new start: %(time)s."), "DATETIME_FORMAT"),
)
CHECK_IN = Notice(
    "event-check-in",
    Kind.ROUND,
    _timed(
        _("Check in for “%(event)s” to keep your place. Deadline: %(time)s."), "DATETIME_FORMAT"
    ),
)
STARTS_SOON = Notice("event-soon", Kind.ROUND, _timed(_("“%(event)s” starts at %(time)s.")))
ROUND_SOON = Notice(
    "round-soon", Kind.ROUND, _timed(_("Round %(round)s of “%(event)s” opens at %(time)s."))
)
BOARDS_OPEN = Notice("event-open", Kind.ROUND, _("“%(event)s” has started. Play your boards."))
ROUND_OPEN = Notice(
    "round-open", Kind.ROUND, _("Round %(round)s of “%(event)s” has opened. Play your match.")
)
COMING = (MOVED, CHECK_IN, STARTS_SOON, ROUND_SOON)
OPEN = (BOARDS_OPEN, ROUND_OPEN)

WON = Notice("round-won", Kind.RESULT, _("You won round %(round)s of “%(event)s”."))
DRAWN = Notice("round-drawn", Kind.RESULT, _("You drew round %(round)s of “%(event)s”."))
LOST = Notice("round-lost", Kind.RESULT, _("You lost round %(round)s of “%(event)s”."))
KNOCKED_OUT = Notice(
    "round-out", Kind.RESULT, _("You were knocked out of “%(event)s” in round %(round)s.")
)
OUTCOMES = (WON, DRAWN, LOST, KNOCKED_OUT)
PLACED = Notice(
    "event-placed", Kind.RESULT, _("“%(event)s” is over. You finished in place %(place)s.")
)
PLACED_ANEW = Notice(
    "event-placed-anew",
    Kind.RESULT,
    _("The results of “%(event)s” were corrected. You are now in place %(place)s."),
)

ENTERED = Notice("event-entered", Kind.INVITATION, _("You have been entered in “%(event)s”."))
WAITING = Notice(
    "event-waiting", Kind.INVITATION, _("You have been put on the waiting list of “%(event)s”.")
)
MOVED_UP = Notice(
    "event-moved-up", Kind.INVITATION, _("A place came free in “%(event)s”, and it is yours.")
)
REINSTATED = Notice(
    "event-reinstated", Kind.INVITATION, _("Your disqualification from “%(event)s” was lifted.")
)
WITHDRAWN = Notice("event-withdrawn", Kind.REMOVED, _("You have been withdrawn from “%(event)s”."))
ABSENT = Notice(
    "event-absent", Kind.REMOVED, _("You didn't check in, so “%(event)s” started without you.")
)
DROPPED = Notice("event-dropped", Kind.REMOVED, _("You were taken off your team in “%(event)s”."))
DISQUALIFIED = Notice(
    "event-disqualified", Kind.REMOVED, _("You have been disqualified from “%(event)s”.")
)
LET_IN = (ENTERED, WAITING, MOVED_UP, REINSTATED)
PUT_OUT = (WITHDRAWN, ABSENT, DROPPED, DISQUALIFIED)

CANCELLED = Notice("event-cancelled", Kind.REMOVED, _("“%(event)s” is cancelled: %(text)s"))
CANCELLED_UNQUOTED = Notice("event-called-off", Kind.REMOVED, _("“%(event)s” is cancelled."))
TOO_FEW = Notice(
    "event-too-few", Kind.REMOVED, _("“%(event)s” is cancelled, since too few took part.")
)
SERIES_ENDS = Notice(
    "event-series-ends",
    Kind.REMOVED,
    _("Nobody plays in your series any more. Unless someone does now, “%(event)s” is its last."),
)
ANNOUNCED = Notice(
    "event-announcement", Kind.ANNOUNCEMENT, _("From the director of “%(event)s”: %(text)s")
)
