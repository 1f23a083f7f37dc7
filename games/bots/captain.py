"""The strongest level: a value network, checked by simulations. Importing it compiles both."""

from games.bots import mate
from games.bots.kernel.codec import is_sound
from games.bots.search.thinker import Effort, Thinker
from games.engine import Move, Position, Verb, legal_moves

EFFORT = Effort()


def choose(position: Position) -> Move:
    if not is_sound(position):
        return mate.choose(position)
    legal = legal_moves(position)
    if len(legal) == 1:
        return legal[0]
    moves = Thinker(position, EFFORT).race(lambda plan: plan.moves[:1]).moves
    return moves[0] if moves else Move(position.active, Verb.DRAW)
