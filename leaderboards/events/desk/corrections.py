"""Corrections to an event or a challenge. A preview makes the real change and rolls it back."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from fiweb.http.refusals import BadInput, Conflict, NotFound
from leaderboards.challenges import results
from leaderboards.events import access, boards, notices
from leaderboards.events.desk import audit, directing
from leaderboards.events.entrants import entries, rosters
from leaderboards.events.formats import format_of
from leaderboards.events.models import Action, Board, Event
from leaderboards.events.standings import places
from leaderboards.events.standings.ordering import Standings
from leaderboards.events.telling import audience, entry_news, result_news
from leaderboards.models import Attempt, Challenge
from leaderboards.ranking.rows import ChallengeLeaderboard

MAX_ADJUSTMENT = 5000
ABOUT_A_PLAYER = (Action.ADJUST, Action.DISQUALIFY, Action.REINSTATE, Action.ENTER)
ABOUT_A_BOARD = (Action.ADJUST, Action.VOID, Action.RESTORE)

Target = Event | Challenge
Line = tuple[int | None, Fraction | int]  # a rank, and points or a score
About = tuple[User | None, Challenge | None]  # whom and which challenge a correction was about


@dataclass(frozen=True)
class Correction:
    action: Action
    name: str = ""
    board: int | None = None  # its number, in an event
    amount: int = 0  # to add to a score
    team: str = ""  # for a late entrant, or a substitute


@dataclass(frozen=True)
class Change:
    name: str
    before: Line | None
    after: Line | None


@transaction.atomic
def preview(user: User, target: Target, correction: Correction) -> list[Change]:
    """The rows that would change, of the standings that `user` may see."""
    target = _lock(user, target)
    read = _reader(user, target)
    before = read()
    _make(user, target, correction)
    after = read()
    transaction.set_rollback(True)
    rows = {**after, **before}
    changes = (Change(name, before.get((pk, name)), after.get((pk, name))) for pk, name in rows)
    return [change for change in changes if change.before != change.after]


@transaction.atomic
def apply(user: User, target: Target, correction: Correction, reason: str) -> User | None:
    """Make the correction and log it. Returns the player whom it was about."""
    target, reason = _lock(user, target), audit.require_reason(reason)
    subject, challenge = _make(user, target, correction)
    audit.note(
        user,
        target if isinstance(target, Event) else None,
        correction.action,
        subject=subject,
        challenge=challenge,
        amount=correction.amount if correction.action == Action.ADJUST else None,
        reason=reason,
    )
    if isinstance(target, Event):
        if correction.action != Action.ENTER:
            result_news.corrected(target)
        places.award(target.pk)
    return subject


def _lock(user: User, target: Target) -> Target:
    if isinstance(target, Event):
        return access.lock_directed(user, target.pk)
    access.require_staff(user)
    if target.kind == Challenge.Kind.BOARD:
        raise Conflict("board-of-event", _("A board is corrected from its event's desk."))
    return results.lock_to_amend(target.pk)


def _reader(user: User, target: Target) -> Callable[[], dict[tuple[int, str], Line]]:
    """Each row's id goes with its name, which children share."""
    if isinstance(target, Challenge):
        return lambda: {
            (row.user_id, row.name): (row.rank, row.score) for row in ChallengeLeaderboard(target)
        }
    open_boards = access.sees_open_boards(user, target)
    return lambda: {
        (row.entrant.pk, row.entrant.visible_name or f"#{row.entrant.pk}"): (row.rank, row.points)
        for row in Standings(target, open_boards=open_boards).rows
    }


def _make(user: User, target: Target, correction: Correction) -> About:
    if isinstance(target, Event):
        return _correct_event(user, target, correction)
    if correction.action in (Action.VOID, Action.RESTORE):
        results.void(target.pk, correction.action == Action.VOID)
        return None, target
    attempt = target.attempts.filter(user__name_key=name_key(correction.name)).first()
    if correction.action == Action.ADJUST or attempt is None:
        return _adjust(attempt, correction), target
    results.amend(attempt.pk, disqualified=correction.action == Action.DISQUALIFY)
    return attempt.user, target


def _correct_event(user: User, event: Event, correction: Correction) -> About:
    if correction.action == Action.ENTER:
        player = directing.player_or_bot(event, correction.name)
        entries.admit(event, player, team=correction.team)
        entry_news.entered(event, [player.pk])
        event.rounds.filter(closed_at=None).update(bots_due_at=timezone.now())
        return player, None
    if correction.action not in ABOUT_A_BOARD:
        member = rosters.member_named(user, event, correction.name)
        _set_disqualified(event, member.entrant_id, correction.action == Action.DISQUALIFY)
        return member.user, None
    board = Board.objects.filter(round__event=event, number=correction.board or 0).first()
    if board is None:
        raise NotFound("no-such-board", _("There is no such board."))
    subject, winners = None, _played_on(event)
    if correction.action == Action.ADJUST:
        entrant_id = rosters.member_named(user, event, correction.name).entrant_id
        theirs = boards.attempts_by_entrant(event, [board], entrant_id)
        subject = _adjust(theirs.get((entrant_id, board.challenge_id)), correction)
    else:
        results.void(board.challenge_id, correction.action == Action.VOID)
    if _played_on(event) != winners:
        detail = _("That would change the winner of a match, and the next round has been drawn.")
        raise Conflict("bracket-moved-on", detail)
    return subject, board.challenge


def _played_on(event: Event) -> list[object]:
    """The winners by their scores, in those rounds of a knockout that another has followed."""
    if not format_of(event).eliminates:
        return []
    meetings = Standings(event).meetings
    return [m.winner_on_scores_id for m in meetings if m.round != meetings[-1].round]


def _set_disqualified(event: Event, entrant_id: int, disqualified: bool) -> None:
    entrant = event.entrants.filter(pk=entrant_id)
    has_changed = entrant.exclude(disqualified=disqualified).update(disqualified=disqualified)
    # Each board's own leaderboard follows too.
    for attempt in boards.attempts_by_entrant(event, boards.of_event(event), entrant_id).values():
        results.amend(attempt.pk, disqualified=disqualified)
    entries.fill_places(event)
    if has_changed and disqualified:
        entry_news.went_out(
            event, audience.players(event, entrant=entrant_id), notices.DISQUALIFIED
        )
    elif has_changed:
        entry_news.came_in(event, audience.players(event, entrant=entrant_id), notices.REINSTATED)


def _adjust(attempt: Attempt | None, correction: Correction) -> User:
    if attempt is None:
        detail = _("“%(name)s” has no game on this island.") % {"name": correction.name}
        raise NotFound("no-such-attempt", detail)
    adjustment = attempt.adjustment + correction.amount
    if not correction.amount or abs(adjustment) > MAX_ADJUSTMENT:
        detail = _("An adjustment can't be 0, or come to more than %(limit)d either way.")
        raise BadInput("bad-adjustment", detail % {"limit": MAX_ADJUSTMENT})
    results.amend(attempt.pk, adjustment=adjustment)
    return attempt.user
