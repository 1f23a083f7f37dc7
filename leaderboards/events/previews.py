"""The link preview of an event, and of an invitation to it or to one of its teams."""

from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from fiweb.markdown import to_text
from fiweb.previews import Figure, Name, Picture, Preview
from leaderboards.events import access
from leaderboards.events.entrants import entries, rosters
from leaderboards.events.models import Event, Round
from leaderboards.events.presentation.event import stage
from leaderboards.events.standings.cache import standings_of
from leaderboards.events.standings.ordering import Standings

LONGEST_DESCRIPTION = 200
WINNERS_NAMED = 3


def event(
    query: dict[str, str],
    event_id: str,
    standings: Standings | None = None,
    round: Round | None = None,
    event: Event | None = None,
) -> Preview:
    """Its own pages have the last three in hand. No score is read from their standings."""
    event = access.require_shown(None, event) if event else access.event_for(None, event_id)
    hosts = rosters.inviting(event, query.get("invite", "")) if event.has_teams else None
    state = f"{event.get_format_display()} · {stage(event, round or event.current_round())}"
    start = event.opens_at.astimezone(ZoneInfo(event.time_zone))
    when = f"{date_format(start, 'DATETIME_FORMAT')} {start.tzname()}"
    if hosts and not event.is_over:
        news = _("An invitation from a team: %(name)s") % {"name": hosts}
    else:
        news = _winners(event) or when
    entered = _entered(event, standings)
    figures = [Figure(_("Teams") if event.has_teams else _("Players"), entered)]
    about = " ".join(to_text(event.description).split())
    description = " · ".join(filter(None, [state, news, about]))
    return Preview(
        str(event),
        Truncator(description).chars(LONGEST_DESCRIPTION),
        Picture(
            state,
            Name(str(event), _("Forbidden Island")),
            [Name(news, when)],
            figures if entered else [],
            "podium",
        ),
    )


def _entered(event: Event, standings: Standings | None) -> int:
    if standings is None:
        return entries.playing(event).filter(is_bot=False).count()
    return len(standings.entrants.active - standings.entrants.bots)


def _winners(event: Event) -> str:
    if not event.is_finished:
        return ""
    podium = standings_of(event, open_boards=access.sees_open_boards(None, event)).podium
    names = [str(row.entrant) for row in podium if row.rank == 1]
    if not 0 < len(names) <= WINNERS_NAMED:
        return ""
    sentence = ngettext("Winner: %(names)s", "Winners: %(names)s", len(names))
    return sentence % {"names": ", ".join(names)}
