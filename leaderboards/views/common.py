"""What the pages with a leaderboard share: who asks, which period, which page, and staying live."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, cast

from django.core.paginator import Paginator
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.refusals import BadInput, NotFound
from leaderboards import friends, services
from leaderboards.models import Challenge
from leaderboards.periods import BEST_OF_MONTH, BEST_OF_WEEK, Period, Span
from leaderboards.tables import ChallengeTable, Circle, Rows, StandingsTable, Table

ROWS_A_PAGE = 50
SPANS = ("day", "week", "month", "all")


def viewer(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def asked_day(request: HttpRequest) -> date:
    today, text = services.utc_today(), request.GET.get("date", "").strip()
    try:
        day = date.fromisoformat(text) if text else today
    except ValueError:
        raise BadInput("bad-date", _("A date is written like 2026-12-31.")) from None
    if day > today:
        raise NotFound("day-to-come", _("That day has not begun yet."))
    return day


def neighbours(first: date, last: date) -> dict[str, date | None]:
    """A day in the run before this one and in the run after it, where there can be dailies."""
    today = services.utc_today()
    earliest = Challenge.objects.aggregate(day=Min("day"))["day"] or today
    return {
        "earlier": first - timedelta(1) if first > earliest else None,
        "later": max(last + timedelta(1), min(earliest, today)) if last < today else None,
    }


@dataclass(frozen=True)
class Asked:
    """The day or period that a request asks for, and its table."""

    table: Table
    context: dict[str, Any]


def asked_period(request: HttpRequest, default: str = "day") -> Asked:
    span, day = request.GET.get("period", default).strip().lower(), asked_day(request)
    if span not in SPANS:
        raise BadInput("bad-period", _("The period must be day, week, month or all."))
    context = {
        "span": span,
        "day": day,
        "best_of_week": BEST_OF_WEEK,
        "best_of_month": BEST_OF_MONTH,
    }
    if span != "day":
        period = Period.around(cast(Span, span), day)
        context |= {"period": period, **neighbours(period.first, period.last)}
        context["next_close"] = _next_close() if period.last >= services.utc_today() else None
        return Asked(StandingsTable(period), context)
    is_today = day == services.utc_today()
    daily = services.todays_daily() if is_today else Challenge.objects.filter(day=day).first()
    context |= {"challenge": daily, **neighbours(day, day)}
    return Asked(ChallengeTable(daily) if daily else Circle([]), context)


def table_page(request: HttpRequest, table: Table) -> dict[str, Any]:
    """A page of `table`, or of the rows in it of those whom the viewer follows."""
    user = viewer(request)
    following = request.GET.get("who") == "following"
    if user and following:
        table = table.among(friends.circle_of(user))
    return {**page_of(request, table), "following": following and user is not None}


def page_of(request: HttpRequest, rows: Rows[Any]) -> dict[str, Any]:
    """The page that is asked for. "?page=me" is the one with the viewer's row."""
    user = viewer(request)
    position = rows.position_of(user) if user else None
    number: int | str | None = request.GET.get("page")
    if number == "me":
        number = (position or 0) // ROWS_A_PAGE + 1
    page = Paginator(rows, ROWS_A_PAGE).get_page(number)
    return {"page": page, "is_listed": position is not None}


def render_live(
    request: HttpRequest,
    template: str,
    context: dict[str, Any] | Callable[[], dict[str, Any]],
    *shown: object,
) -> HttpResponse:
    """A page that polls itself. While `shown` stays the same, a poll gets an empty answer."""
    stamp = hashlib.sha256(repr((viewer(request), shown)).encode()).hexdigest()[:16]
    if request.headers.get("X-Seen") == stamp:
        response = HttpResponse(status=204)
    else:
        values = context() if callable(context) else context
        response = render(request, template, {**values, "stamp": stamp})
    patch_vary_headers(response, ["HX-Request", "X-Seen"])
    return response


def _next_close() -> datetime:
    dailies = Challenge.objects.open().filter(kind=Challenge.Kind.DAILY)
    return dailies.aggregate(at=Min("closes_at"))["at"] or services.todays_daily().closes_at
