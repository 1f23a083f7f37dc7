"""What a director does to the clock and the field. Corrections have a module of their own."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import house_bot
from fiweb.http.refusals import BadInput, Conflict, NotFound
from games import bots
from games.house_bots.levels import require_playable
from leaderboards.events import boards, rounds
from leaderboards.events.access import lock_directed, require_staff
from leaderboards.events.desk import audit, planning
from leaderboards.events.entrants import entries, groups, rosters
from leaderboards.events.formats import format_of, seeding
from leaderboards.events.models import Action, Director, Entrant, Event, Round
from leaderboards.events.telling import entry_news, round_news

MAX_EXTENSION = 60 * 24 * 30  # minutes
MAX_ANNOUNCEMENT = 1000
LAST_CALL = timedelta(minutes=2)


@transaction.atomic
def start(user: User, event_id: str) -> None:
    """Open the event, or its next round, now."""
    event = _lock_published(user, event_id)
    round, now = event.current_round(), timezone.now()
    if round.opens_at <= now and not event.paused_at:
        raise Conflict("round-open", _("The round has already started."))
    _require_unpaused(event)
    if round.number == 1:
        # From the planned time and field, so that the series keeps its hour and its absentees.
        planning.repeat(event)
        groups.enter_newcomers(event)
        if not event.check_in_has_opened:
            event.entrants.update(checked_in=True)  # nobody has had the chance
        entries.close_check_in(event)
        if event.is_paired and entries.playing(event).count() < 2:
            raise Conflict("too-few", _("It takes two entrants who are present to start."))
        event.opens_at = now
        event.save(update_fields=["opens_at"])
    round.opens_at, round.closes_at = now, now + event.round_length
    round.save()
    boards.schedule(round)
    audit.note(user, event, Action.START)
    rounds.advance(event.pk)


@transaction.atomic
def pair_and_pause(user: User, event_id: str) -> None:
    """So that the pairings can be changed before anyone has started."""
    start(user, event_id)
    pause(user, event_id)


def dropped_by_starting(event: Event) -> QuerySet[Entrant]:
    """Whom `start` would withdraw."""
    absent = entries.absentees(event).filter(disqualified=False)
    return absent if event.check_in_has_opened and not event.has_started else absent.none()


@transaction.atomic
def pause(user: User, event_id: str) -> None:
    event = _lock_published(user, event_id)
    _require_unpaused(event)
    if not format_of(event).has_boards or not event.has_started:
        raise Conflict("no-clock", _("There is no clock running to pause."))
    round = event.current_round()
    event.paused_at = timezone.now()
    event.save(update_fields=["paused_at"])
    if _is_in_play(event, round):
        boards.pause(round, event.paused_at)
    round_news.stopped(event, round)
    audit.note(user, event, Action.PAUSE)


@transaction.atomic
def resume(user: User, event_id: str) -> None:
    """The clock, of a round or of the break before it, has the time that it had."""
    event = _lock_published(user, event_id)
    if not event.paused_at:
        raise Conflict("not-paused", _("The event is not paused."))
    round, lost = event.current_round(), event.time_paused
    round.closes_at += lost
    if _is_in_play(event, round):
        round.closes_at = max(round.closes_at, timezone.now() + boards.NOTICE)
        boards.resume(round)
        round.bots_due_at = timezone.now()
    else:
        round.opens_at += lost
    round.save()
    event.paused_at = None
    event.save(update_fields=["paused_at"])
    round_news.resumed(event, round)
    audit.note(user, event, Action.RESUME)


@transaction.atomic
def extend(user: User, event_id: str, minutes: int) -> None:
    event = lock_directed(user, event_id)
    round = event.current_round()
    if not 0 < minutes <= MAX_EXTENSION:
        raise BadInput("bad-extension", _("You can add from 1 minute to 30 days at a time."))
    if event.is_over or not _is_in_play(event, round):
        if boards.seed_was_shown(event):
            raise Conflict("seed-shown", _("The seed has been shown, so the close can't be moved."))
        raise Conflict("no-clock", _("No round is being played."))
    round.closes_at += timedelta(minutes=minutes)
    round.save(update_fields=["closes_at"])
    if not event.paused_at:
        boards.move_close(round, round.closes_at)
    round_news.close_moved(event, round)
    audit.note(user, event, Action.EXTEND, amount=minutes)


@transaction.atomic
def end_round_soon(user: User, event_id: str) -> None:
    """Those who are playing get a last call. Adding time takes it back."""
    event = _lock_published(user, event_id)
    _require_unpaused(event)
    round = event.current_round()
    if event.is_season or not _is_in_play(event, round):
        raise Conflict("no-clock", _("No round is being played."))
    if not can_end_soon(event, round):
        raise Conflict("ends-soon", _("The round already ends within 2 minutes."))
    boards.close_soon(round, LAST_CALL)
    round_news.close_moved(event, round)
    audit.note(user, event, Action.SHORTEN, round_number=round.number)


def can_end_soon(event: Event, round: Round) -> bool:
    is_ticking = event.is_running and not event.paused_at and not event.is_season
    return is_ticking and _is_in_play(event, round) and round.closes_at > timezone.now() + LAST_CALL


@transaction.atomic
def cancel(user: User, event_id: str, reason: str) -> None:
    """Nothing is rated or awarded. An island that nobody has seen stays sealed."""
    event = _lock_published(user, event_id)
    reason, round = audit.require_reason(reason), event.current_round()
    if _is_in_play(event, round):
        boards.close_soon(round)
    else:
        boards.unschedule(round)
    event.status, event.paused_at = Event.Status.CANCELLED, None
    event.save(update_fields=["status", "paused_at"])
    event.announcements.create(text=reason)
    entry_news.cancelled(event, reason, by=user.pk)
    audit.note(user, event, Action.CANCEL, reason=reason)


@transaction.atomic
def discard(user: User, event_id: str) -> None:
    event = lock_directed(user, event_id)
    if not event.is_draft:
        raise Conflict("published", _("A published event can be cancelled, but not deleted."))
    delete_draft(event)


def delete_draft(event: Event) -> None:
    for board in boards.of_event(event):
        board.challenge.delete()
    event.delete()


@transaction.atomic
def announce(user: User, event_id: str, text: str) -> None:
    event, text = lock_directed(user, event_id), text.replace("\0", "").strip()
    if not 0 < len(text) <= MAX_ANNOUNCEMENT:
        detail = _("An announcement needs 1 to %(limit)d characters.")
        raise BadInput("bad-announcement", detail % {"limit": MAX_ANNOUNCEMENT})
    event.announcements.create(text=text)
    entry_news.announced(event, text, by=user.pk)
    audit.note(user, event, Action.ANNOUNCE)


@transaction.atomic
def enter_all(
    user: User,
    event_id: str,
    players: Sequence[tuple[User, int | None]],
    teams: Mapping[User, str] | None = None,
) -> None:
    """Enter players, each with a seed or None, before the start. All of them, or none.

    One who is already in takes the seed, and needs one.
    """
    event = lock_directed(user, event_id)
    if event.has_started:
        raise Conflict("started", _("The event has started. Add late entrants one by one."))
    already_in = set(
        event.members.filter(entrant__status=entries.ENTERED).values_list("user", flat=True)
    )
    for player, seed in players:
        entries.admit(event, player, seed, (teams or {}).get(player, ""))
    newcomers = [player for player, _seed in players if player.pk not in already_in]
    entry_news.entered(event, [player.pk for player in newcomers])
    if len(newcomers) == 1:
        audit.note(user, event, Action.ENTER, subject=newcomers[0])
    elif newcomers:
        audit.note(user, event, Action.IMPORT, amount=len(newcomers))
    if len(newcomers) < len(players):
        audit.note(user, event, Action.SEED)


@transaction.atomic
def set_seed(user: User, event_id: str, name: str, seed: int | None) -> Entrant:
    """Give a team or a player the director's number, or with None take it away."""
    event = lock_directed(user, event_id)
    if event.has_started or event.is_over:
        raise Conflict("started", _("The seeding is fixed once the event has started."))
    member = rosters.member_named(user, event, name)
    seeding.choose(member.entrant, seed)
    audit.note(user, event, Action.SEED, subject=member.user)
    return member.entrant


def player_or_bot(event: Event, name: str) -> User:
    level = name.strip().casefold()
    if level in bots.LEVELS and format_of(event).has_boards:
        require_playable(level)
        return house_bot(level)
    return entries.find_person(name)


@transaction.atomic
def remove(user: User, event_id: str, entrant_id: int) -> None:
    event = lock_directed(user, event_id)
    entrant = _entrant(event, entrant_id)
    entries.take_out(event, entrant, by=user)
    for member in entrant.members.exclude(user__kind=User.Kind.DELETED):
        event.removals.get_or_create(user=member.user)
    audit.note(user, event, Action.REMOVE, subject=entrant.members.earliest("pk").user)


@transaction.atomic
def drop_member(user: User, event_id: str, member_id: int) -> None:
    """Take one player off a team, which plays on."""
    event = lock_directed(user, event_id)
    if event.is_over:
        raise Conflict("event-over", _("This event is over."))
    member = event.members.filter(pk=member_id).first()
    if member is None:
        raise NotFound("no-such-member", _("That player is not on the team."))
    rosters.drop(member)
    event.removals.get_or_create(user=member.user)
    audit.note(user, event, Action.DROP, subject=member.user)


@transaction.atomic
def check_in(user: User, event_id: str, entrant_id: int) -> None:
    event = lock_directed(user, event_id)
    entrant = _entrant(event, entrant_id)
    if event.entrants.filter(pk=entrant.pk, checked_in=False).update(checked_in=True):
        audit.note(user, event, Action.CHECK_IN, subject=entrant.members.earliest("pk").user)
    entry_news.checked_in(entrant)


def appoint(staff: User, name: str) -> User:
    require_staff(staff)
    person = entries.find_person(name)
    if person.child_club:
        raise Conflict("club-only", _("Someone in child mode can't be a director."))
    return Director.objects.get_or_create(user=person)[0].user


def dismiss(staff: User, name: str) -> None:
    """Their events go on, in the care of staff."""
    require_staff(staff)
    Director.objects.filter(user__username=name.replace("\0", "")).delete()


def _entrant(event: Event, entrant_id: int) -> Entrant:
    entrant = event.entrants.filter(pk=entrant_id, members__isnull=False).first()
    if entrant is None:
        raise NotFound("no-such-entrant", _("There is no such entrant."))
    return entrant


def _is_in_play(event: Event, round: Round) -> bool:
    return bool(round.opened_at) if event.is_paired else event.has_started


def _lock_published(user: User, event_id: str) -> Event:
    event = lock_directed(user, event_id)
    if event.is_draft:
        raise Conflict("draft", _("Publish the event first."))
    if event.is_over:
        raise Conflict("event-over", _("This event is over."))
    return event


def _require_unpaused(event: Event) -> None:
    if event.paused_at:
        raise Conflict("paused", _("The event is paused."))
