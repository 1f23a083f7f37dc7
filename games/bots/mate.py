"""Plans its whole turn. Plain Python, so it is ready at once."""

from games.bots.plain.search import best_move
from games.engine import Move, Position

LONGEST_TURN = 10  # three actions, their free shores, and room for helicopters


def choose(position: Position) -> Move:
    return best_move(position, depth=LONGEST_TURN)
