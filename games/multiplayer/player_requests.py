"""What players ask of their table. None of it changes the game, so the version stays."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import choices
from accounts.notifications.models import Channel
from accounts.notifications.notice import Kind
from fiweb.http.refusals import BadInput, Forbidden, Refusal
from fiweb.live import publish
from games import services
from games.engine.errors import quoted
from games.models import Game, Seat
from games.multiplayer import departures, seats
from games.pacing import flood_pauses, flow, telling


@transaction.atomic
def want_pause(user: User, game_id: str, wanted: bool) -> Game:
    """Ask for a pause before each teammate's flood while holding a special card, from now on."""
    game = _lock_shared(user, game_id)
    for role in game.roles_of(user):
        game.seating[role].wants_pause = wanted
        game.seating[role].save(update_fields=["wants_pause"])
    if game.is_playing:
        flood_pauses.start_pauses(game)
        telling.review(game)
    return _changed(game) if wanted else go_on(user, game_id)


@transaction.atomic
def go_on(user: User, game_id: str) -> Game:
    """End one's own pause early."""
    game = _lock_shared(user, game_id)
    flood_pauses.end_pauses([seat for seat in flood_pauses.pausing(game) if seat.user == user])
    flow.wake_bots(game)
    telling.review(game)
    return _changed(game)


@transaction.atomic
def set_bot_pace(host: User, game_id: str, pace: str) -> Game:
    """A move that a bot is about to make keeps its time."""
    game = _lock_shared(host, game_id)
    seats.require_running(game)
    if host.pk != game.host_id:
        raise Forbidden("host-only", _("Only the host can change the bots' pace."))
    if pace not in Game.BotPace.values:
        sentence = _('"{text}" is not a pace for bots. Choose from: {choices}.')
        detail = sentence.format(text=quoted(pace), choices=", ".join(Game.BotPace.values))
        raise BadInput("unknown-pace", detail)
    game.bot_pace = pace
    game.save(update_fields=["bot_pace"])
    return _changed(game)


@transaction.atomic
def ask_undo(user: User, game_id: str) -> Game:
    """Ask the teammate who made the last move to take it back. They consent by undoing it."""
    game = _lock_shared(user, game_id)
    seat = last_mover(game)
    if seat is None or not seat.is_person:
        raise Refusal("nobody-to-ask", _("That move can't be taken back."))
    game.undo_asked_by, game.undo_refused = game.roles_of(user)[0], False
    game.save(update_fields=["undo_asked_by", "undo_refused"])
    return _changed(game)


@transaction.atomic
def drop_undo(user: User, game_id: str) -> Game:
    """The asker withdraws the request or has read its refusal, or the last mover refuses it."""
    game = _lock_shared(user, game_id)
    asker, mover = game.undo_asked_by, last_mover(game)
    if asker in game.roles_of(user):
        game.undo_asked_by, game.undo_refused = "", False
    elif asker and mover and mover.user == user:
        game.undo_refused = True
    game.save(update_fields=["undo_asked_by", "undo_refused"])
    return _changed(game)


@transaction.atomic
def look_away(user: User, game_id: str) -> None:
    """Their tab is hidden and has had news, though the table may still count them as there."""
    telling.review(_lock_shared(user, game_id), away_id=user.pk)


@transaction.atomic
def want_mail(user: User, game_id: str, site: str) -> Game:
    """What was a switch at each table now chooses for all: any `site` for mail, or "" for none."""
    game = _lock_shared(user, game_id)
    if site and not user.email:
        raise Refusal("no-address", _("Your account has no e-mail address."))
    choices.choose(user, Channel.MAIL, {Kind.TURN: bool(site)})
    return game


@transaction.atomic
def acknowledge(user: User, game_id: str) -> None:
    """Someone who still plays has read that one of their seats was given away."""
    departures.mark_read(_lock_shared(user, game_id), user)


def last_mover(game: Game) -> Seat | None:
    """The seat whose move an undo would take back."""
    if not game.can_undo:
        return None
    last = game.moves.filter(number=game.move_count).values_list("text", flat=True).first()
    return game.seating[last.split()[0]] if last else None


def _lock_shared(user: User, game_id: str) -> Game:
    game = services.lock_own(user, game_id)
    seats.require_shared(game)
    return game


def _changed(game: Game) -> Game:
    publish(f"game:{game.pk}", "table")
    return game
