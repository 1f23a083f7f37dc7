"""Making, playing and ending a game. Pages, the API and tasks all come through here."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import User
from fiweb.db.rows import insert_rows, row_where, update_row
from fiweb.http.refusals import Conflict, Forbidden, NotFound, Refusal
from fiweb.live import publish
from games import engine
from games.engine.serial import state_to_json
from games.engine.steps import Step, advance
from games.models import Departure, Game, Move, Seat, StoredSetup
from games.pacing import clock, flood_pauses, flow, telling
from games.presentation.words import fill, refusing
from games.signals import game_changed, game_ended

RESIGN = "resign"
HIDES_GAME = "leaderboards.clubs.privacy.hides_game"  # (game, user), of a ranked game
# A change writes all of its locked game but the id and the island, so it can forget no column.
CHANGING_COLUMNS = [
    field.name
    for field in Game._meta.concrete_fields
    if not field.primary_key and not hasattr(StoredSetup, field.name)
]


@dataclass(frozen=True)
class Played:
    """The game after a request, and the moves that it added: none for an undo or a repeat."""

    game: Game
    steps: Sequence[Step] = ()


def secret_seed() -> str:
    return secrets.token_hex(32)


@transaction.atomic
def create_game(
    setup: engine.Setup,
    player: User,
    *,
    origin: Game.Origin = Game.Origin.PRACTICE,
    seed_is_secret: bool = False,
    deadline: datetime | None = None,
    sealed_until: datetime | None = None,
    moves: Iterable[engine.Move] = (),
) -> Game:
    """A game in which `player` plays every role, with `moves` already made."""
    game = Game(
        **Game.columns(setup),
        origin=origin,
        seed_is_secret=seed_is_secret,
        deadline=deadline,
        sealed_until=sealed_until,
    )
    game.state = engine.start(setup)
    with refusing():
        steps = [step for move in moves for step in _advance(game, move)]
    _store(game, steps)
    Seat.objects.bulk_create(Seat(game=game, role=role, user=player) for role in setup.roles)
    return game


def play_move(
    user: User, game_id: str, version: int, text: str, *, then_draw: bool = False
) -> Played:
    """Play one move. With `then_draw`, go on drawing until there is something to decide."""
    with refusing():
        move = engine.Move.parse(text)

    def play(game: Game) -> list[Step]:
        # A role that is not in the party at all is the engine's to refuse.
        if game.player_ids.get(move.role, user.pk) != user.pk:
            detail = fill(_("The {role} is not yours to play."), role=move.role)
            raise Forbidden("not-your-role", detail)
        flood_pauses.check_draw(game, user, move, waits_for_bots=then_draw)
        may_draw = partial(flood_pauses.may_draw_on, game, user)
        return _advance(game, move, then_draw=then_draw, may_draw=may_draw)

    return _change(user, game_id, version, str(move), play)


def undo(user: User, game_id: str, version: int) -> Played:
    def take_back(game: Game) -> list[Step]:
        if not game.move_count:
            raise Refusal("nothing-to-undo", _("There is no move to undo."))
        if not game.can_undo:
            raise Refusal("undo-draw", _("A card that has been drawn can't be put back."))
        *earlier, last = game.log()
        if last.role not in game.roles_of(user):
            raise Forbidden("undo-teammate", _("Only its own player can take that move back."))
        game.state = engine.replay(game.setup, earlier)
        game.moves.filter(number=game.move_count).delete()
        game.move_count -= 1
        if game.is_shared:  # a late joiner may take back moves from before they sat down
            game.seats.filter(moves_before__gt=game.move_count).update(moves_before=game.move_count)
        game.version += 1
        return []

    return _change(user, game_id, version, "undo", take_back)


@transaction.atomic
def resign(user: User, game_id: str) -> Game:
    game = lock_own(user, game_id)
    if game.status != Game.Status.RESIGNED:
        _require_playing(game)
        game.last_requests[str(user.pk)] = RESIGN
        if game.is_shared:
            game.resigned_by = game.roles_of(user)[0]
        set_status(game, Game.Status.RESIGNED, timezone.now())
    return game


@transaction.atomic
def expire(game_id: str) -> Game:
    """End the game as it stands, if its deadline has passed."""
    game = Game.objects.select_for_update().get(pk=game_id)
    if game.deadline and game.is_overdue:
        set_status(game, Game.Status.EXPIRED, game.deadline)
    return game


@transaction.atomic
def import_record(record: engine.Record, player: User) -> Game:
    moves = map(engine.Move.parse, record.moves)
    try:
        game = create_game(record.setup, player, origin=Game.Origin.UPLOAD, moves=moves)
    except Refusal:
        with refusing():
            list(record.states())  # which names the number of the faulty move
        raise
    if record.ended and not game.has_ended:
        set_status(game, Game.Status(record.ended), timezone.now())
    return game


def reschedule(games: Iterable[str], *, deadline: datetime | None, sealed_until: datetime) -> None:
    """Move the deadline and the seal of the games with these ids."""
    Game.objects.filter(pk__in=games).update(deadline=deadline, sealed_until=sealed_until)


def set_paused(games: Iterable[str], paused_at: datetime | None) -> None:
    """Stop play in the games with these ids, or with None let it go on."""
    Game.objects.filter(pk__in=games).update(paused_at=paused_at)


def hand_over_seats(guest: User, user: User) -> None:
    tables = Game.objects.played_by(guest).shared_and_running()
    for game in tables.select_for_update().order_by("pk"):
        if reason := game.told.pop(str(guest.pk), None):
            game.told[str(user.pk)] = reason
            game.save(update_fields=["told"])
    Seat.objects.filter(user=guest).update(user=user)
    Game.objects.filter(host=guest).update(host=user)
    for game in Game.objects.filter(departures__user=guest):
        if guest.pk in game.barred:
            Game.objects.filter(pk=game.pk).update(barred=[*game.barred, user.pk])
    known = Departure.objects.filter(user=user).values("game")
    guest.departures.exclude(game__in=known).update(user=user)


def lock(game_id: str) -> Game:
    """The game, which nobody else can change until this transaction ends."""
    if game := row_where(Game, "id", game_id, locked=True):
        return game
    raise NotFound("no-such-game", _("There is no such game."))


def lock_own(user: User, game_id: str) -> Game:
    game = lock(game_id)
    if not game.is_played_by(user):
        require_known(game, user)
        raise Forbidden("not-your-game", _("You are not playing in this game."))
    return game


def require_known(game: Game, user: User | None) -> None:
    """To an outsider, a private club's game doesn't exist. Its own players are asked nothing."""
    is_onlooker = game.origin == Game.Origin.RANKED and not game.was_played_by(user)
    if is_onlooker and import_string(HIDES_GAME)(game, user):
        raise NotFound("no-such-game", _("There is no such game."))


def set_status(game: Game, status: Game.Status, ended_at: datetime | None = None) -> None:
    """Make a new version of a locked game without a move: it stops, starts or changes seats."""
    game.status, game.ended_at = status, ended_at
    game.version += 1
    _store(game, [])


def announce(game: Game, steps: Sequence[Step] = (), before: engine.Position | None = None) -> None:
    """What follows once a locked game's new version is stored."""
    publish(f"game:{game.pk}", "game", {"version": game.version, "status": game.status})
    flow.keep_going(game, steps, before)
    game_changed.send(sender=Game, game=game, steps=list(steps), before=before)
    if game.has_ended:
        game_ended.send(sender=Game, game=game)


@transaction.atomic
def _change(
    user: User, game_id: str, version: int, what: str, change: Callable[[Game], list[Step]]
) -> Played:
    game = lock_own(user, game_id)
    request = f"{version} {what}"
    if game.last_requests.get(str(user.pk)) == request:
        return Played(game)
    if version != game.version:
        raise Conflict("stale-version", _("The game has moved on, so that move was not played."))
    _require_playing(game)
    before = game.position
    with refusing():
        steps = change(game)
    if game.is_shared:
        clock.mark_present(game, user)
        if str(user.pk) not in game.last_requests:
            telling.first_move(game, user)
    game.last_requests[str(user.pk)] = request
    _store(game, steps, before)
    return Played(game, steps)


def _require_playing(game: Game) -> None:
    if game.is_overdue or game.status == Game.Status.EXPIRED:
        raise Refusal("game-expired", _("Time is up: the game is scored as it stands."))
    if game.has_ended:
        raise Refusal("game-over", _("The game is over."))
    if game.is_waiting:
        raise Refusal("game-waiting", _("The game starts when every seat is taken."))
    if game.paused_at:
        raise Refusal("game-paused", _("Play is paused, and the clock has stopped."))


def _advance(game: Game, move: engine.Move, **drawing: Any) -> list[Step]:
    game.state, steps = advance(game.state, move, **drawing)
    for step in steps:
        game.version += 1
        game.move_count += 1
        if step.move.verb is engine.Verb.DRAW:
            game.fixed_moves = game.move_count
    return steps


def _store(game: Game, steps: Sequence[Step], before: engine.Position | None = None) -> None:
    position = game.position
    game.snapshot = state_to_json(game.state)
    game.turn, game.score = position.turn, position.score
    if position.outcome:
        game.status, game.outcome = Game.Status.FINISHED, position.outcome
        game.ended_at = timezone.now()
    if game._state.adding:
        game.save(force_insert=True)
    else:
        update_row(game, CHANGING_COLUMNS)
    numbered = enumerate(steps, start=game.move_count - len(steps) + 1)
    insert_rows([Move(game=game, number=number, text=str(step.move)) for number, step in numbered])
    announce(game, steps, before)
