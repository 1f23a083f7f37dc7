"""One step of the bots at a shared table. Safe to run twice: a move names its version."""

from contextlib import nullcontext
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from fiweb.http.refusals import Refusal
from fiweb.live import publish
from fiweb.monitoring.tallies import Tally
from games import services
from games.bots import Effort
from games.engine import Move, Verb, legal_moves
from games.house_bots.autoplay import bot_move, note_stand_in
from games.house_bots.thinking import COMPILED_LEVEL
from games.models import Game
from games.multiplayer.bot_teammate import teammate_move
from games.pacing import clock, flood_pauses, flow

TIME_TO_ESCAPE = timedelta(seconds=20)

PACES = Game.BotPace.values
MOVES = Tally("fiweb_bot_moves", "Moves of bots at shared tables.", "pace", PACES)
LAG = Tally("fiweb_bot_lag_seconds", "How long after their time they came.", "pace", PACES)
EFFORTS = Tally("fiweb_captain_moves", "Moves of captain at shared tables.", "effort", Effort)


def step(game: Game, effort: Effort = Effort.FULL) -> datetime | None:
    """Make one move if a bot has one. Returns when to look again, if it only has to wait."""
    if game.origin == Game.Origin.RANKED:  # its score must not depend on the site's load
        effort = Effort.FULL
    if game.paused_at:
        return timezone.now() + clock.HEARTBEAT
    for bot in dict.fromkeys(seat.user for seat in game.seating.values() if seat.is_bot):
        assert bot
        noted = partial(note_stand_in, game)
        choose = partial(bot_move, bot.username, on_stand_in=noted, hurried=True, effort=effort)
        move = teammate_move(game.position, game.roles_of(bot), choose)
        if move is None:
            continue
        if wait := _must_wait_until(game, move):
            return wait
        try:
            finishing = move.verb in (Verb.DRAW, Verb.DISCARD, Verb.SWIM)
            with nullcontext() if effort is Effort.FULL else flow.on_a_busy_site():
                services.play_move(bot, game.pk, game.version, str(move), then_draw=finishing)
        except Refusal as refusal:
            # Someone was quicker, and their change has woken the bots again.
            if refusal.code not in ("stale-version", "pause", "game-paused", "game-expired"):
                raise
        else:
            _count(game, bot.username, effort)
        return None
    _pass(game)
    return None


def _count(game: Game, level: str, effort: Effort) -> None:
    now = timezone.now()
    MOVES.add(game.bot_pace)
    LAG.add(game.bot_pace, max((now - (game.bots_due_at or now)).total_seconds(), 0))
    if level == COMPILED_LEVEL:
        EFFORTS.add(effort)


def _must_wait_until(game: Game, move: Move) -> datetime | None:
    if move.verb is Verb.DRAW:
        return flood_pauses.pause_ends_at(game) or _escape_window(game)
    return None if move.verb is Verb.ESCAPE else _escape_window(game)


def _escape_window(game: Game) -> datetime | None:
    """A person's helicopter would win now: don't walk off the helipad before they have seen it."""
    if not any(move.verb is Verb.ESCAPE for move in legal_moves(game.position)):
        return None
    last = game.moves.last()
    ends = last.played_at + TIME_TO_ESCAPE if last else None
    return ends if ends and ends > timezone.now() else None


@transaction.atomic
def _pass(seen: Game) -> None:
    game = services.lock(seen.pk)
    if game.version == seen.version:
        flood_pauses.end_pauses([seat for seat in flood_pauses.pausing(game) if seat.is_bot])
        game.bots_due_at = None
        game.save(update_fields=["bots_due_at"])
        publish(f"game:{game.pk}", "table")
