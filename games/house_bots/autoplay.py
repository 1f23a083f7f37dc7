"""House bots at work: one move, or a slice of a whole game, with a stand-in if the search fails."""

import logging
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from django.core.cache import cache

from accounts.players import house_bot
from fiweb.http.refusals import Refusal
from fiweb.monitoring.tallies import Tally
from games import bots, engine, services
from games.access import find_game
from games.engine import Move, Position
from games.house_bots import thinking
from games.models import Game

logger = logging.getLogger(__name__)

STAND_IN = "mate"
TABLE_PATIENCE = 5.0  # seconds: people are waiting, and so is the quick queue
CAUSES = {
    "not-ready": "is not loaded yet, or is still on an answer that took too long",
    "failed": "has crashed, took too long or can't be loaded",
}
QUIET_SECONDS = 60  # after a stand-in has been logged
STAND_INS = Tally("fiweb_stand_ins", "Decisions that mate made for captain.", "cause", CAUSES)


def bot_move(
    level: str,
    position: Position,
    on_stand_in: Callable[[], object] | None = None,
    *,
    hurried: bool = False,
    effort: bots.Effort = bots.Effort.FULL,
) -> Move:
    """The move of `level`. If that can't answer, `mate` does, and `on_stand_in` is told.

    Only a hurried caller gets the stand-in during a first compile; others get NotReady. Without
    `on_stand_in` nobody stands in, and a failure is raised.
    """
    if level != thinking.COMPILED_LEVEL:
        return bots.choose(level, position)
    patience = TABLE_PATIENCE if hurried else thinking.PATIENCE
    try:
        return thinking.search.ask(partial(bots.choose, level, position, effort), patience)
    except (thinking.NotReady, thinking.Failed) as trouble:
        if on_stand_in is None or (isinstance(trouble, thinking.NotReady) and not hurried):
            raise
        _report_stand_in("not-ready" if isinstance(trouble, thinking.NotReady) else "failed")
    on_stand_in()
    return bots.choose(STAND_IN, position)


def _report_stand_in(cause: str) -> None:
    STAND_INS.add(cause)
    if cache.add(f"stand-in-logged:{cause}", True, QUIET_SECONDS):
        logger.warning("mate stands in for captain, which %s.", CAUSES[cause])


def note_stand_in(game: Game) -> None:
    Game.objects.filter(pk=game.pk).update(stand_in_turn=game.turn)


def play_slice(game_id: str, level: str) -> timedelta | None:
    """Play some of a bot's stored game. Returns how soon to go on, or None once it has ended."""
    bot, game, is_spent = house_bot(level), find_game(game_id), thinking.start_slice()
    while game.is_playing:
        try:
            move = bot_move(level, game.position, partial(note_stand_in, game))
            game = services.play_move(bot, game.pk, game.version, str(move)).game
        except thinking.NotReady:
            return thinking.WAIT_FOR_LOAD
        except Refusal:
            # Another run moved first, or time ran out. Anything else is the bot's own fault.
            version, game = game.version, find_game(game_id)
            if game.version == version:
                raise
        if game.is_playing and is_spent():
            return timedelta()
    return None


def play_privately(
    setup: engine.Setup,
    played: Sequence[str],
    level: str,
    on_stand_in: Callable[[], object] | None = None,
) -> tuple[list[str], Position]:
    """A slice of a game that is no `Game` yet, so that no page can show it: its moves so far."""
    moves, is_spent = list(played), thinking.start_slice()
    state = engine.replay(setup, map(Move.parse, moves))
    while not state.position.outcome:
        move = bot_move(level, state.position, on_stand_in)
        state = engine.apply(state, move)
        moves.append(str(move))
        if is_spent():
            break
    return moves, state.position
