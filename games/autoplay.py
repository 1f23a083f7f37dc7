"""A house bot plays a game through the same write path as everyone else."""

from accounts.players import house_bot
from fiweb.refusals import Refusal
from games import bots, services
from games.access import find_game
from games.engine import Move, Position
from games.models import Game


def bot_move(level: str, position: Position) -> Move:
    return bots.choose(level, position)


def play_out(game_id: str, level: str) -> Game:
    """Play the bot's game to its end. Safe to run twice, and it resumes a half-played game."""
    bot, game = house_bot(level), find_game(game_id)
    while game.is_playing:
        move = bot_move(level, game.position)
        try:
            game = services.play_move(bot, game.pk, game.version, str(move)).game
        except Refusal:
            # Another run moved first, or time ran out. Anything else is the bot's own fault.
            version, game = game.version, find_game(game_id)
            if game.version == version:
                raise
    return game
