"""A quick beginner: makes the move that looks best, with no thought for the one after."""

from games.bots.plain.search import best_move
from games.engine import Move, Position


def choose(position: Position) -> Move:
    return best_move(position, depth=1)
