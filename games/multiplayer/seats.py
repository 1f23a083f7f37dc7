"""Making a table, and who sits where. A seat belongs to a role, so the game never depends on it."""

from collections.abc import Mapping
from secrets import compare_digest
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications.services import clear
from accounts.players import house_bot
from fiweb.db.ids import new_id
from fiweb.hooks import call_in_order
from fiweb.http.refusals import BadInput, Conflict, Forbidden, Refusal
from fiweb.live import publish
from games import access, bots, notices, services
from games.engine import BadSetup, Role, Setup
from games.engine.errors import quoted
from games.engine.reading import read_choice
from games.house_bots.levels import require_playable
from games.models import Departure, Game, Seat
from games.multiplayer import departures, guest_names, invitations
from games.pacing import clock, flow, telling
from games.presentation.words import fill, refusing
from games.signals import seat_left, seat_taking, seat_wanted, table_starting

ME, OPEN, LOBBY, BOT = "me", "open", "lobby", "bot:"

# Every check from outside this module. Each may raise a Refusal.
SEAT_CHECKS = [  # (game, user), also when a seat is only offered, so they change nothing
    "games.access.require_welcome",
    "games.chat.blocking.keep_apart",
    "leaderboards.challenges.teams.check_seat",
]
SEAT_CLAIMS = ["leaderboards.challenges.teams.enrol"]  # (game, user), as the seat is taken
START_CHECKS = ["leaderboards.challenges.teams.check_start"]  # (game), once every seat is taken
AFTER_START = ["leaderboards.events.receivers.after_table_start"]  # (game); these refuse nothing


def occupants() -> list[str]:
    return [ME, OPEN, LOBBY, *(BOT + level for level in bots.playable_levels())]


def read_occupant(text: object) -> str:
    occupant = "".join(str(text).lower().split())
    if occupant.startswith(BOT):
        require_playable(occupant.removeprefix(BOT))
    if occupant not in occupants():
        sentence = _('"{text}" can\'t take a seat. Choose from: {choices}.')
        detail = sentence.format(text=quoted(text), choices=", ".join(occupants()))
        raise BadInput("unknown-occupant", detail)
    return occupant


@transaction.atomic
def create_table(
    host: User,
    setup: Setup,
    plan: Mapping[Role, str],
    *,
    pace: Game.Pace = Game.Pace.LIVE,
    turn_seconds: int | None = None,
    bot_pace: Game.BotPace = Game.BotPace.NORMAL,
    **options: Any,
) -> Game:
    """`plan` gives each role one of `occupants()`. The `options` are those of `create_game`."""
    game = services.create_game(setup, host, **options)
    game.bot_pace = bot_pace
    return share(game, host, plan, pace, turn_seconds)


def share(
    game: Game,
    host: User,
    plan: Mapping[Role, str],
    pace: Game.Pace = Game.Pace.LIVE,
    turn_seconds: int | None = None,
) -> Game:
    """Turn a game into a table, in the transaction that has just made it."""
    if ME not in plan.values():
        raise BadInput("no-seat-for-host", _("Take at least one of the seats yourself."))
    game.invite, game.host, game.status = new_id(), host, Game.Status.WAITING
    game.pace, game.turn_seconds, game.waiting_since = pace, turn_seconds, timezone.now()
    game.save()
    for role, occupant in plan.items():
        _seat(game, game.seating[role], host, occupant)
    return _reseated(game, host)


@transaction.atomic
def join(user: User, game_id: str, role: object, invite: str = "") -> Game:
    game = services.lock(game_id)
    services.require_known(game, user)
    invited = is_invited(game, user, invite)
    if not invited and not any(seat.in_lobby for seat in game.seating.values()):
        raise _not_invited()
    seat = _find_seat(game, role)
    if seat.user_id == user.pk:
        return game
    if seat.user_id:
        raise Conflict("seat-taken", fill(_("The {role} is already taken."), role=Role(seat.role)))
    if not invited and not seat.in_lobby:
        raise _not_invited()
    _admit(game, user, invited)
    guest_names.check_newcomer(game, user)
    _seat(game, seat, user, ME, from_lobby=seat.in_lobby)
    return _reseated(game, user, seat)


def is_invited(game: Game, user: User | None, invite: str) -> bool:
    return invite_fits(game, invite) or game.was_played_by(user)


class Offer(NamedTuple):
    """What a table's invitation page holds for one visitor."""

    is_invited: bool
    free: list[str]  # the roles that are open to them
    is_shown: bool


def offer(game: Game, user: User | None, invite: str) -> Offer:
    invited = is_invited(game, user, invite)
    free = [
        role
        for role, seat in game.seating.items()
        if not game.has_ended and seat.user is None and (invited or seat.in_lobby)
    ]
    return Offer(invited, free, bool(free or invited) and not game.is_played_by(user))


def obstacle(game: Game, user: User | None, invited: bool) -> Refusal | None:
    """Why `join` would refuse this visitor a free seat. Without a user, they would be a guest."""
    try:
        require_running(game)
        access.require_welcome(game, user)
        _admit(game, user, invited)
        if user:
            _check_seat(game, user)
        elif game.origin == Game.Origin.RANKED:
            raise Forbidden("account-needed", _("Ranked play needs an account."))
    except Refusal as refusal:
        return refusal
    return None


def _admit(game: Game, user: User | None, invited: bool) -> None:
    if not invited and (user is None or user.is_guest):
        raise Forbidden("guest-in-lobby", _("Sign in to join a table from the lobby."))
    if user and user.pk in game.barred:
        raise Forbidden("removed", _("The host has removed you from this table."))


def _check_seat(game: Game, user: User) -> None:
    """For whoever gets a seat, in whatever way: the host, someone who joins, or a bot."""
    if user.is_own_bot:
        raise Forbidden("people-only", _("A bot account plays on the bot ladder, not here."))
    call_in_order(SEAT_CHECKS, game, user)
    seat_wanted.send(sender=Game, game=game, user=user)


@transaction.atomic
def leave(user: User, game_id: str) -> Game:
    """Give up one's seats. The last person to go ends the game, and stays on its record."""
    game = services.lock_own(user, game_id)
    require_running(game)
    staying = [seat.user for seat in game.seating.values() if seat.is_person and seat.user != user]
    if staying or game.is_waiting:
        _vacate(game, user)
        departures.record(game, user, Departure.Reason.LEFT)
    if staying:
        return _reseated(game, user)
    services.set_status(game, Game.Status.RESIGNED, timezone.now())
    return game


@transaction.atomic
def remove(host: User, game_id: str, role: object) -> Game:
    """Before the start, send whoever has this role away from the table, with all their seats."""
    game = services.lock_own(host, game_id)
    seat = _find_seat(game, role)
    if not may_remove(game, host, seat):
        detail = _("Only the host can remove another player, and only before the start.")
        raise Forbidden("not-removable", detail)
    assert seat.user
    _vacate(game, seat.user)
    _displaced(game, seat.user)
    return _reseated(game, host)


def may_remove(game: Game, user: User, seat: Seat) -> bool:
    return game.is_waiting and user.pk == game.host_id and seat.is_person and seat.user != user


@transaction.atomic
def give_seat(user: User, game_id: str, role: object, occupant: object) -> Game:
    game = services.lock_own(user, game_id)
    seat, chosen = _find_seat(game, role), read_occupant(occupant)
    if not may_give(game, user, seat):
        raise Forbidden("seat-in-use", _("That seat can't be given to someone else now."))
    if seat.user == user and chosen != ME and game.roles_of(user) == [seat.role]:
        raise Refusal("last-seat", _("That is your only seat. Leave the table to give it up."))
    _seat(game, seat, user, chosen)
    if seat.user and seat.is_person and seat.user != user:
        _displaced(game, seat.user)
    return _reseated(game, user, seat)


def _vacate(game: Game, user: User) -> None:
    for role in game.roles_of(user):
        seat = game.seating[role]
        _seat(game, seat, user, LOBBY if seat.from_lobby else OPEN)


def _displaced(game: Game, user: User) -> None:
    """Someone else has taken a seat from this person."""
    if not game.is_waiting:
        departures.record(game, user, Departure.Reason.TIMED_OUT)
    elif not game.is_played_by(user):
        game.barred.append(user.pk)
        departures.record(game, user, Departure.Reason.REMOVED)


def may_give(game: Game, user: User, seat: Seat) -> bool:
    if game.has_ended:
        return False
    if game.is_waiting:
        return user.pk == game.host_id
    return seat.is_bot or clock.can_be_given_away(game, seat)


@transaction.atomic
def rematch(user: User, game_id: str) -> Game:
    """The same party on a new island. The first to ask makes the table, and the others join it."""
    old = services.lock_own(user, game_id)
    if not (old.is_shared and old.has_ended):
        raise Refusal("no-rematch", _("A rematch follows a shared game that has ended."))
    if old.rematch and not old.rematch.has_ended:
        new = old.rematch
        for role in old.roles_of(user):
            new = join(user, new.pk, role, new.invite)
        return new
    plan = {Role(role): _occupant_again(seat, user) for role, seat in old.seating.items()}
    setup = Setup.parse(services.secret_seed(), old.difficulty, roles=old.roles, layout=old.layout)
    old.rematch = create_table(
        user,
        setup,
        plan,
        pace=Game.Pace(old.pace),
        turn_seconds=old.turn_seconds,
        bot_pace=Game.BotPace(old.bot_pace),
        seed_is_secret=True,
    )
    old.save(update_fields=["rematch"])
    old.rematch.seats.filter(user=user).update(**_switches(old, user))
    invitations.ask_for_rematch(old, old.rematch, user)
    publish(f"game:{old.pk}", "table")
    return services.lock(old.rematch.pk)


def _occupant_again(seat: Seat, asker: User) -> str:
    """A teammate's seat is kept for them, even if they came from the lobby."""
    if seat.user is None:
        return LOBBY if seat.from_lobby else OPEN
    return ME if seat.user == asker else f"{BOT}{seat.user}" if seat.is_bot else OPEN


def _switches(game: Game, user: User) -> dict[str, Any]:
    """What a player has asked for at this table, or else at the one whose rematch it is."""
    chosen = Seat.objects.filter(user=user).values("wants_pause")
    here = chosen.filter(game=game).first()
    return dict(here or chosen.filter(game__rematch=game).first() or {})


def invite_fits(game: Game, invite: str) -> bool:
    typed = invite.strip().lower().encode(errors="replace")
    return game.is_shared and compare_digest(typed, game.invite.encode())


def _not_invited() -> Forbidden:
    return Forbidden("not-invited", _("You need this table's link to take that seat."))


def require_shared(game: Game) -> None:
    if not game.is_shared:
        raise Refusal("not-shared", _("This game is not a shared table."))


def require_running(game: Game) -> None:
    require_shared(game)
    if game.has_ended or game.is_overdue:
        raise Conflict("game-over", _("The game is over."))


def _find_seat(game: Game, name: object) -> Seat:
    require_running(game)
    with refusing():
        role = read_choice(Role, name, BadSetup)
        if role not in game.seating:
            raise BadSetup("not-in-party", role=role)
    return game.seating[role]


def _seat(game: Game, seat: Seat, actor: User, occupant: str, from_lobby: bool = False) -> None:
    """Put `occupant` in the seat, where "me" is the actor. Nothing of its last holder stays."""
    user = house_bot(occupant.removeprefix(BOT)) if occupant.startswith(BOT) else None
    user = actor if occupant == ME else user
    previous, was_listed = seat.user, seat.in_lobby
    if user:
        _check_seat(game, user)
        call_in_order(SEAT_CLAIMS, game, user)
        seat_taking.send(sender=Game, game=game, user=user, role=seat.role)
        game.departures.filter(user=user).delete()
        clear(notices.about(game), [*notices.INVITATIONS, *notices.SEAT_LOST], [user.pk])
    switches = _switches(game, user) if user else {}
    fresh = Seat(pk=seat.pk, game=game, role=seat.role, user=user, **switches)
    fresh.moves_before = seat.moves_before if user == previous else game.move_count
    fresh.in_lobby = occupant == LOBBY
    fresh.from_lobby = fresh.in_lobby or from_lobby
    fresh.save()
    game.seating[seat.role] = fresh
    if previous and previous != user:
        seat_left.send(sender=Game, game=game, user=previous, role=seat.role)
    if was_listed or fresh.in_lobby:
        publish("lobby", "lobby")


def _reseated(game: Game, actor: User, changed: Seat | None = None) -> Game:
    people = [seat.user for seat in game.seating.values() if seat.is_person]
    if game.host not in people:
        game.host = people[0]
    is_full = all(game.player_ids.values())
    if is_full:
        clear(notices.about(game), notices.INVITATIONS)
    starts = game.is_waiting and is_full
    if starts:
        call_in_order(START_CHECKS, game)
        table_starting.send(sender=Game, game=game)
        game.status = Game.Status.PLAYING
    if starts or game.is_waiting or (changed and changed.role in game.position.awaited):
        flow.restart_clock(game)
    if game.is_playing and game.pace == Game.Pace.LIVE:
        clock.mark_present(game, actor)  # or they would be called to a table that is before them
    services.set_status(game, Game.Status(game.status))
    if starts:
        call_in_order(AFTER_START, game)
        telling.started(game, actor)
    return game


def invitation_title(invite: str, game_id: str) -> str:
    """For a stranger to a closed site. A child's link brings nobody in."""
    game = Game.objects.filter(pk=game_id, ended_at=None).exclude(host__is_child=True).first()
    if game:
        services.require_known(game, None)
    return _("A table for Forbidden Island") if game and invite_fits(game, invite) else ""
