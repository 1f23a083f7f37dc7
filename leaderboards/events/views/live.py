"""Event pages that poll themselves. A poll that finds no change works out no standings."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Max, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.players import viewer
from leaderboards.events import access
from leaderboards.events.models import Event, Round
from leaderboards.events.sheets import Sheet
from leaderboards.models import Attempt
from leaderboards.views.polling import render_live

Context = dict[str, Any]

ANNOUNCEMENTS = 3
SEASON_SECONDS = 30  # a season follows its legs, which change seldom


def show_event(
    request: HttpRequest,
    template: str,
    event: Event,
    details: Callable[[Context], Context],
    *,
    public: bool = False,
    shows_progress: bool = True,
) -> HttpResponse:
    """`details` adds to what every page has. With `public`, a director gets no more than others."""
    user, round = viewer(request), event.current_round()
    open_boards = access.sees_open_boards(None if public else user, event)

    def context() -> Context:
        shared = {
            "event": event,
            "round": round,
            "sheet": Sheet(event, open_boards=open_boards),
            "me": None if public else access.entrant_of(user, event),
            "directs": access.may_direct(user, event),
            "open_boards": open_boards,
            "announcements": event.announcements.all()[:ANNOUNCEMENTS],
        }
        return shared | details(shared)

    attempts = Attempt.objects.filter(challenge__board__round=round)
    if not (shows_progress or open_boards or event.has_teams):
        attempts = attempts.filter(game__seats__user=user) if user else attempts.none()
    progress = attempts.aggregate(Count("pk"), Count("game__ended_at"), Sum("adjustment"))
    return render_live(request, template, context, _state(event, round), progress)


def _state(event: Event, round: Round) -> tuple[object, ...]:
    now = timezone.now()
    return (
        [[getattr(row, field.attname) for field in row._meta.fields] for row in (event, round)],
        [moment <= now for moment in (event.check_in_opens_at, round.opens_at, round.closes_at)],
        list(event.entrants.values_list("pk", "status", "checked_in", "place")),
        event.has_teams and event.members.count(),
        event.log.aggregate(Max("pk")),  # every correction is in it
        event.announcements.aggregate(Max("pk")),
        event.is_season and now.timestamp() // SEASON_SECONDS,
    )
