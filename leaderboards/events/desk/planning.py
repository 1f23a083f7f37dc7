"""Making an event, changing it, publishing it and repeating it."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.http import rate_limits
from fiweb.http.refusals import BadInput, Conflict, Forbidden
from leaderboards.clubs import access as clubs
from leaderboards.events import boards, notices
from leaderboards.events.access import (
    is_director,
    lock_directed,
    may_be_rated,
    may_direct,
    require_maker,
)
from leaderboards.events.boards import BoardPlan
from leaderboards.events.desk import audit
from leaderboards.events.entrants import entries, groups
from leaderboards.events.formats import format_of
from leaderboards.events.models import Action, Board, Event, Round, unused_code
from leaderboards.events.telling import audience, entry_news, round_news
from leaderboards.models import Attempt
from leaderboards.services import tidy_name

MAX_TITLE = 80
MAX_BOARDS = 32
MAX_ROUNDS = 20
MAX_PLANNED = 50  # a club's events that are not over, since anyone can start a club
MAX_UNPLAYED = 10  # events of a series in a row; a weekly one outlasts a summer holiday
NUMBERED = re.compile(r"(.*) \((\d{1,4})\)")
MAX_LENGTH = timedelta(days=732)
HARMLESS = {"title", "description", "capacity", "invitation_only"}  # to change during play
INHERITED = [
    *HARMLESS, "format", "director", "time_zone", "round_length", "round_count", "break_minutes",
    "moves_on_early", "invite", "check_in_minutes", "live_scores", "rated", "repeat_days",
    "season", "counts_dailies", "best_of", "team_size", "club", "enters_members",
]  # fmt: skip

# A plan for a new island, or the number of a board that keeps the one it has.
Wanted = BoardPlan | int


@transaction.atomic
def create(director: User, plans: Sequence[BoardPlan], **settings: Any) -> Event:
    """A draft. `settings` are fields of Event, and `plans` are the boards of its first round."""
    event = Event(director=director, **settings)
    if event.club_id:
        event.club = clubs.lock(event.club_id)
    require_maker(director, event.club)
    _check_club(event)
    _check(director, event, len(plans))
    if not is_director(director):
        rate_limits.spend("club-events", f"user-{director.pk}")
    event.save(force_insert=True)
    boards.deal(_first_round(event), plans, director)
    if event.enters_members:
        groups.enter_members(event)
    return event


@transaction.atomic
def enter_members(user: User, event_id: str) -> int:
    """Enter those of the club who have no entry yet, and say how many they were."""
    event = lock_directed(user, event_id)
    if event.club_id is None:
        raise _needs_club()
    entries.require_unshown(event)
    if event.is_paired and event.has_started:
        raise Conflict("started", _("The event has started. Add late entrants one by one."))
    event.enters_members = True
    event.save(update_fields=["enters_members"])
    if entered := groups.enter_members(event):
        audit.note(user, event, Action.IMPORT, amount=entered)
    return entered


@transaction.atomic
def edit(
    user: User, event_id: str, settings: Mapping[str, Any], wanted: Sequence[Wanted] | None = None
) -> Event:
    event = lock_directed(user, event_id)
    changed = {name for name, value in settings.items() if getattr(event, name) != value}
    dealt = boards.of_round(event.rounds.get(number=1))
    if wanted is not None and list(wanted) != [board.number for board in dealt]:
        changed.add("boards")
    is_fixed = event.has_started or event.is_over
    if is_fixed and changed - HARMLESS:
        detail = _(
            "Play has begun, so changing the dates, boards or rules would change results. "
            "You can still add time or void a board."
        )
        raise Conflict("event-played", detail)
    old_start = event.opens_at
    for name, value in settings.items():
        setattr(event, name, value)
    if "invitation_only" in changed and event.invitation_only:
        event.join_code = unused_code()  # anyone could read the old one
    if changed & {"opens_at", "time_zone"}:
        event.clock_skip = timedelta()
    event.title = tidy_name(event.title, MAX_TITLE)
    if not is_fixed:
        _check(user, event, len(dealt if wanted is None else wanted))
        if not event.is_draft:
            _check_field(event)
        round = _first_round(event)
        if wanted is not None:
            _redeal(user, round, dealt, wanted)
        if not event.is_draft and format_of(event).opens_by_clock:
            boards.schedule(round)
    event.save()
    for board in boards.of_event(event):
        board.challenge.title = boards.title(event, board.number)
        board.challenge.hides_scores = not event.live_scores
        board.challenge.save(update_fields=["title", "hides_scores"])
    if changed & {"opens_at", "check_in_minutes", "format"}:
        round_news.rescheduled(event, old_start, by=user.pk)
    entries.fill_places(event)
    if "enters_members" in changed and event.enters_members:
        groups.enter_members(event)
    if changed and not event.is_draft:
        audit.note(user, event, Action.EDIT)
    return event


@transaction.atomic
def publish(user: User, event_id: str) -> Event:
    event = lock_directed(user, event_id)
    if not event.is_draft:
        return event
    _check_times(event)
    if event.enters_members:
        groups.enter_members(event)  # those who have joined the club since the draft
    _check_field(event)
    _announce(event)
    audit.note(user, event, Action.PUBLISH)
    return event


def repeat(event: Event) -> None:
    """Publish the next in the series: at the same time on its clock, and never in the past."""
    if not event.repeat_days or hasattr(event, "sequel"):
        return
    if (director := _next_director(event)) is None:
        return
    opens_at, clock_skip = _next_start(event)
    if event.season and opens_at >= event.season.current_round().closes_at:
        return
    if _is_last_chance(event) and not _was_played(event):
        audience.tell(event, [director.pk], notices.SERIES_ENDS)
        return
    inherited = {name: getattr(event, name) for name in INHERITED}
    inherited |= {
        "title": next_title(event.title),
        "director": director,
        "rated": event.rated and may_be_rated(director, event.club),
    }
    sequel = Event.objects.create(
        **inherited, opens_at=opens_at, clock_skip=clock_skip, follows=event
    )
    first_boards = boards.of_round(event.rounds.get(number=1))
    boards.deal(_first_round(sequel), [BoardPlan.like(board) for board in first_boards])
    groups.carry_over(event, sequel)
    if sequel.enters_members:
        groups.enter_members(sequel)
    _announce(sequel)


def revive(event: Event) -> None:
    """`event` has finished. If it was to be its series' last and someone played, that goes on."""
    if event.repeat_days and _is_last_chance(event) and _was_played(event):
        audience.clear(event.pk, [notices.SERIES_ENDS])
        repeat(event)


def next_title(title: str) -> str:
    """“Club night (2)”. The brackets tell its number from that of a class or a year."""
    numbered = NUMBERED.fullmatch(title)
    name, number = (numbered[1], int(numbered[2])) if numbered else (title, 1)
    suffix = f" ({number + 1})"
    return name[: MAX_TITLE - len(suffix)].rstrip() + suffix


def _is_last_chance(event: Event) -> bool:
    earlier = event
    for _step in range(MAX_UNPLAYED - 1):
        if earlier.follows is None or _was_played(earlier.follows):
            return False
        earlier = earlier.follows
    return True


def _was_played(event: Event) -> bool:
    """By a person. Entries say nothing, since a series carries them over by itself."""
    if event.is_season:
        return event.entrants.exclude(place=None).exists()
    return Attempt.objects.filter(challenge__board__round__event=event, is_bot=False).exists()


def _next_director(event: Event) -> User | None:
    """A club's series outlasts the organiser who began it."""
    if may_direct(event.director, event):
        return event.director
    organiser = event.club.memberships.organising().first() if event.club else None
    return organiser.user if organiser else None


def _next_start(event: Event) -> tuple[datetime, timedelta]:
    """The moment, and how far a change of the clocks has pushed it from the usual time."""
    usual = event.opens_at.astimezone(event.zone) - event.clock_skip  # sums go by the wall clock
    while True:
        usual += timedelta(event.repeat_days)
        if (moment := usual.astimezone(UTC)) > timezone.now():
            return moment, moment.astimezone(event.zone) - usual


def _announce(event: Event) -> None:
    event.status = Event.Status.PUBLISHED
    event.save(update_fields=["status"])
    if format_of(event).opens_by_clock:
        boards.schedule(event.current_round())
    entry_news.published(event)


def _first_round(event: Event) -> Round:
    times = {"opens_at": event.opens_at, "closes_at": event.opens_at + event.round_length}
    return event.rounds.update_or_create(number=1, defaults=times)[0]


def _redeal(user: User, round: Round, dealt: list[Board], wanted: Sequence[Wanted]) -> None:
    kept = {board.number: board.challenge for board in dealt if board.number in wanted}
    round.boards.all().delete()
    for board in dealt:
        if board.number not in kept:
            board.challenge.delete()
    for number, plan in enumerate(wanted, start=1):
        challenge = (
            kept[plan] if isinstance(plan, int) else boards.island(round.event, number, plan, user)
        )
        round.boards.create(number=number, challenge=challenge)


def _check_club(event: Event) -> None:
    if event.club is None:
        if event.enters_members:
            raise _needs_club()
        return
    planned = event.club.events.filter(status__in=[Event.Status.DRAFT, Event.Status.PUBLISHED])
    if planned.count() >= MAX_PLANNED:
        detail = _("A club can have at most %(limit)d events that are not over.")
        raise Conflict("too-many-events", detail % {"limit": MAX_PLANNED})


def _needs_club() -> BadInput:
    return BadInput("no-club", _("Only a club's event has members to enter."))


def _check(user: User, event: Event, board_count: int) -> None:
    event.title = tidy_name(event.title, MAX_TITLE)
    if event.is_season:
        # Its legs are rated already.
        event.rated, event.season, event.check_in_minutes = False, None, 0
        if board_count:
            raise BadInput("season-with-boards", _("A season has no boards of its own."))
    elif not 0 < board_count <= MAX_BOARDS:
        detail = _("A round needs 1 to %(limit)d boards.") % {"limit": MAX_BOARDS}
        raise BadInput("board-count", detail)
    if not format_of(event).has_chosen_round_count:
        event.round_count = 1
    if event.has_teams:
        event.rated = False  # a rating is one player's
    if not may_be_rated(event.director, event.club):
        event.rated = False
    if any(entrant.is_team != event.has_teams for entrant in event.entrants.filter(is_bot=False)):
        raise Conflict(
            "entries-made", _("Teams can't be switched on or off once there are entries.")
        )
    if season := event.season:
        if season.has_teams != event.has_teams:
            raise BadInput("season-teams", _("A season and its events are all for teams, or none."))
        if not (season.is_season and may_direct(user, season)):
            raise Forbidden("not-your-season", _("An event can count only for your own season."))
        if season.club_id != event.club_id:
            detail = _("A season and its events belong to the same club, or all to none.")
            raise BadInput("season-club", detail)
    _check_times(event)


def _check_field(event: Event) -> None:
    """A paired event that starts with nobody to pair is cancelled for good."""
    if event.is_paired and event.opens_at <= timezone.now() and entries.playing(event).count() < 2:
        detail = _("The start has passed, and nobody could join. Choose a later one.")
        raise BadInput("starts-in-the-past", detail)


def _check_times(event: Event) -> None:
    now, length = timezone.now(), event.round_length
    closes_at = event.opens_at + length
    if format_of(event).opens_by_clock and not event.repeat_days:
        # Nothing else takes its length, so a start long ago just means "open now".
        length = min(length, closes_at - now)
    if event.round_length <= timedelta(0):
        raise BadInput("closes-before-opening", _("An event must close after it opens."))
    if length > MAX_LENGTH or event.opens_at > now + MAX_LENGTH:
        detail = _("An event must start within two years, and last two years at most.")
        raise BadInput("too-far-off", detail)
    if closes_at <= now:
        raise BadInput("closes-in-the-past", _("The closing time has already passed."))
    season = event.season
    if season and (season.is_over or event.opens_at >= season.current_round().closes_at):
        raise BadInput("season-over", _("That season ends before this event starts."))
