"""What a shared table tells its players. `pacing.telling` and `multiplayer` decide when."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext, gettext_noop, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.notifications.models import PLAYERS
from accounts.notifications.notice import Kind, Notice
from games.engine import Role
from games.models import Game
from games.presentation.words import fill

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def about(game: Game) -> str:
    return f"game:{game.pk}"


def naming(game: Game) -> dict[str, list[int]]:
    """The values by which a notice names its table: by who sits there, as the lobby does."""
    return {PLAYERS: list(dict.fromkeys(filter(None, game.player_ids.values())))}


def _with_teammates(sentence: str, values: Mapping[str, Any]) -> str:
    if not (names := values["teammates"]):
        return sentence
    company = ngettext("Teammate: {names}.", "Teammates: {names}.", len(names))
    return f"{sentence} {company.format(names=', '.join(names))}"


def _of_role(name: str, sentence: str) -> Notice:
    def worded(values: Mapping[str, Any]) -> str:
        return _with_teammates(fill(gettext(sentence), role=Role(values["role"])), values)

    return Notice(name, Kind.TURN, worded)


def _of_table(name: str, kind: Kind, sentence: "StrOrPromise") -> Notice:
    return Notice(name, kind, lambda values: _with_teammates(str(sentence) % values, values))


# None of these has an actor: a block between teammates must not keep their table waiting.
TURN = _of_role("table-turn", gettext_noop("It is your turn as the {role}."))
DISCARD = _of_role("table-discard", gettext_noop("Your turn: the {role} has to discard a card."))
SWIM = _of_role("table-swim", gettext_noop("Your turn: the {role} has to swim to safety."))
PAUSE = _of_role(
    "table-pause", gettext_noop("The flood waits for you: the {role} may play a card.")
)
VACANCY = _of_role(
    "table-vacancy", gettext_noop("Your table waits: nobody plays the {role}. Choose who plays on.")
)
WAITS = (TURN, DISCARD, SWIM, PAUSE, VACANCY)

INVITED = Notice("table-invited", Kind.INVITATION, _("%(name)s invites you to a table."))
REMATCH = Notice("table-rematch", Kind.INVITATION, _("%(name)s asks you for a rematch."))
INVITATIONS = (INVITED, REMATCH)
STARTED = _of_table(
    "table-started", Kind.INVITATION, _("Your table is full, and the game has started.")
)

REMOVED = Notice("table-removed", Kind.REMOVED, _("The host has removed you from a table."))
TIMED_OUT = Notice(
    "table-timed-out",
    Kind.REMOVED,
    _("Your time ran out at a table, so a teammate has given your seat away."),
)
SEAT_LOST = (REMOVED, TIMED_OUT)

ESCAPED = _of_table("table-escaped", Kind.RESULT, _("Your team has escaped! Score: %(score)s."))
LOST = _of_table("table-lost", Kind.RESULT, _("Your team has lost. Score: %(score)s."))
RESIGNED = _of_table("table-resigned", Kind.RESULT, _("A teammate has resigned your game."))
EXPIRED = _of_table("table-expired", Kind.RESULT, _("Time is up at your table, and it has closed."))
# For a sealed island: a lock screen or a mailbox may be read by someone who has yet to play it.
ENDED = _of_table("table-ended", Kind.RESULT, _("Your team's game has ended."))
RESULTS = (ESCAPED, LOST, RESIGNED, EXPIRED, ENDED)
