"""Which page has which preview.

A preview's function is like the page's view, but gets the query in place of the request. It can't
know who asks, so it calls the view's own access functions for nobody, and lets them refuse.
"""

from django.http import QueryDict
from django.urls import ResolverMatch
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from fiweb.http.reader import writing_for
from fiweb.previews import Picture, Preview

# By the name of the page's route. Every other page has the front page's.
PREVIEWS = {
    "home": "fiweb.previews.pages.site",
    "join_table": "games.previews.invitation",
    "puzzle": "games.puzzles.previews.puzzle",
    "duel": "leaderboards.duels.previews.invitation",
    "challenge": "leaderboards.previews.challenge",
    "result": "leaderboards.previews.result",
    "profile": "leaderboards.previews.profile",
    "club": "leaderboards.previews.club",
    "join_club": "leaderboards.previews.club_invitation",
    "join_league": "leaderboards.previews.club_invitation",
    "event": "leaderboards.events.previews.event",
    "event_crosstable": "leaderboards.events.previews.event",
    "event_matches": "leaderboards.events.previews.event",
}
PARAMETERS = ["invite"]  # all that a preview gets of the query


def own_preview(page: ResolverMatch | None, query: QueryDict, **in_hand: object) -> Preview | None:
    """Raises the Refusal that a visitor who is signed out would get from the page.

    `in_hand` is what the page has read already.
    """
    if page is None or page.view_name not in PREVIEWS:
        return None
    with writing_for(None):
        make = import_string(PREVIEWS[page.view_name])
        preview: Preview = make(parameters(query), **page.kwargs, **in_hand)
    return preview


def parameters(query: QueryDict) -> dict[str, str]:
    return {name: value for name in PARAMETERS if (value := query.get(name))}


def site(query: dict[str, str]) -> Preview:
    """Nothing of today's: other sites keep a front page's preview for weeks."""
    title = _("Forbidden Island")
    return Preview(
        title,
        _("Play Forbidden Island in your browser. One island a day, the same for everyone."),
        Picture(_("Play in your browser"), title, [_("One island a day, the same for everyone.")]),
    )
