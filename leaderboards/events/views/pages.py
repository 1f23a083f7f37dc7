"""What players see: the calendar, and an event's overview, crosstable, rounds and projector."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from fiweb.refusals import Refusal
from leaderboards import services as challenges
from leaderboards.events import access, brackets, calendars, entries, seasons, spreadsheets
from leaderboards.events.advice import advise
from leaderboards.events.models import Event
from leaderboards.events.sheets import Sheet
from leaderboards.views.common import ROWS_A_PAGE, member, render_live, viewer

LEADERS = 10
PROJECTED = 24
PROJECTED_STAGES = 4
PAST_A_PAGE = 15
CALENDAR_TYPE = "text/calendar; charset=utf-8"


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    user, now = viewer(request), timezone.now()
    events = calendars.listed(user)
    published = events.filter(status=Event.Status.PUBLISHED).order_by("opens_at", "pk")
    past = events.filter(status=Event.Status.FINISHED).order_by("-ended_at", "pk")
    mine = user.event_entries.exclude(entrant__status=entries.WITHDRAWN) if user else None
    context = {
        "running": published.filter(opens_at__lte=now),
        "coming": published.filter(opens_at__gt=now),
        "page": Paginator(past, PAST_A_PAGE).get_page(request.GET.get("page")),
        "mine": set(mine.values_list("event", flat=True)) if mine is not None else set(),
        "is_director": access.is_director(user),
    }
    return render(request, "events/calendar.html", context)


@require_safe
def feed(request: HttpRequest, event_id: str | None = None) -> HttpResponse:
    events = [access.event_for(viewer(request), event_id)] if event_id else calendars.in_feed()
    return HttpResponse(calendars.feed(events, request.build_absolute_uri), CALENDAR_TYPE)


def event_context(request: HttpRequest, event: Event, *, public: bool = False) -> dict[str, Any]:
    """With `public`, only what every entrant may see, whoever asks."""
    user = viewer(request)
    open_boards = access.sees_open_boards(None if public else user, event)
    return {
        "event": event,
        "round": event.current_round(),
        "sheet": Sheet(event, open_boards=open_boards),
        "me": None if public else access.entrant_of(user, event),
        "directs": access.may_direct(user, event),
        "open_boards": open_boards,
        "announcements": list(event.announcements.all()[:5]),
    }


def render_event(
    request: HttpRequest, template: str, context: dict[str, Any], *shown: object
) -> HttpResponse:
    """A page that polls itself, and is sent again only once something on it has changed."""
    event, round, sheet = context["event"], context["round"], context["sheet"]
    state = (
        [[getattr(row, field.attname) for field in row._meta.fields] for row in (event, round)],
        [
            moment <= timezone.now()
            for moment in (event.check_in_opens_at, round.opens_at, round.closes_at)
        ],
        [(e.pk, e.status, e.checked_in, e.disqualified, e.place) for e in sheet.entrants.values()],
        (sheet.columns, sheet.rows, sheet.meetings, context["announcements"]),
    )
    return render_live(request, template, context, state, *shown)


@require_safe
def overview(request: HttpRequest, event_id: str) -> HttpResponse:
    user = viewer(request)
    event = access.event_for(user, event_id)
    context = event_context(request, event)
    sheet, round, me = context["sheet"], context["round"], context["me"]
    invited = context["directs"] or constant_time_compare(
        request.GET.get("invite", ""), event.invite
    )
    my_row, leaders = sheet.row_of(me), sheet.rows[:LEADERS]
    cells = my_row.cells if my_row and not event.is_season else [None] * len(sheet.boards)
    context |= {
        "advice": advise(sheet, round, user, me, invited=invited),
        "rows": leaders if my_row in (None, *leaders) else [*leaders, my_row],
        "boards": [
            pair for pair in zip(sheet.boards, cells, strict=True) if pair[0].round == round
        ],
        "legs": list(seasons.events_of(event) & calendars.listed(user)) if event.is_season else [],
        "entered": entries.playing(event).filter(is_bot=False).count(),
        "sequel": Event.objects.filter(follows=event, status=Event.Status.PUBLISHED).first(),
    }
    return render_event(request, "events/overview.html", context, context["legs"])


@require_safe
def crosstable(request: HttpRequest, event_id: str) -> HttpResponse:
    context = event_context(request, access.event_for(viewer(request), event_id))
    sheet = context["sheet"]
    my_row = sheet.row_of(context["me"])
    my_page = sheet.rows.index(my_row) // ROWS_A_PAGE + 1 if my_row else 1
    context["page"] = Paginator(sheet.rows, ROWS_A_PAGE).get_page(request.GET.get("page", my_page))
    return render_event(request, "events/crosstable.html", context)


@require_safe
def matches(request: HttpRequest, event_id: str) -> HttpResponse:
    event = access.event_for(viewer(request), event_id)
    if not event.is_paired:
        return redirect("event_crosstable", event.pk)
    context = event_context(request, event)
    return render_event(request, "events/matches.html", context | _matches(context["sheet"]))


@require_safe
def projector(request: HttpRequest, event_id: str) -> HttpResponse:
    """The whole room reads this, so a director gets no more than an entrant."""
    context = event_context(request, access.event_for(viewer(request), event_id), public=True)
    sheet = context["sheet"]
    context |= {**_matches(sheet), "rows": sheet.rows[:PROJECTED]}
    # Until the bracket is small enough for a wall, the round's matches are listed instead.
    fits = context["event"].round_count - context["round"].number < PROJECTED_STAGES
    context["stages"] = context["stages"][-PROJECTED_STAGES:] if fits else []
    return render_event(request, "events/projector.html", context)


@require_safe
def results(request: HttpRequest, event_id: str) -> HttpResponse:
    context = event_context(request, access.event_for(viewer(request), event_id))
    name = f"{slugify(context['event'].title) or 'results'}.csv"
    response = HttpResponse(spreadsheets.results_csv(context["sheet"]), "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_POST
@login_required
def act(request: HttpRequest, event_id: str) -> HttpResponse:
    user, asked = member(request), request.POST
    event = access.event_for(user, event_id)
    try:
        if "join" in asked:
            entries.join(user, event.pk, asked.get("invite", ""))
        elif "check-in" in asked:
            entries.check_in(user, event.pk)
        elif "withdraw" in asked:
            entries.withdraw(user, event.pk)
        elif "play" in asked:
            board = challenges.find_challenge(asked["play"].replace("\0", ""))
            return redirect(challenges.start_attempt(user, board.pk)[0].game)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect(event)


@require_safe
def clock(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    """The strip above a game, which follows pauses, added time and announcements."""
    event = access.event_for(viewer(request), event_id)
    round = get_object_or_404(event.rounds, number=number)
    return render(request, "events/slots/clock.html", {"event": event, "round": round})


def _matches(sheet: Sheet) -> dict[str, Any]:
    played: dict[object, list[list[brackets.Seat]]] = {}
    for meeting in sheet.meetings:
        played.setdefault(meeting.round, []).append(brackets.seats_of(meeting))
    is_knockout = sheet.event.format == Event.Format.KNOCKOUT
    return {
        "rounds": list(played.items())[::-1],
        "stages": brackets.stages(sheet) if is_knockout else [],
    }
