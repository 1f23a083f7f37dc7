"""The strongest level: a value network, checked by simulations. Importing it compiles both."""

from games.bots import Effort, mate
from games.bots.kernel.codec import is_sound
from games.bots.search.thinker import Heat, Thinker
from games.engine import Move, Position, Verb, legal_moves

# By the actions left. The network alone ranks close plans poorly, so many get a short look, and
# the best of those a longer one.
HEATS = {
    3: (Heat(28, 8, 1), Heat(10, 20, 2), Heat(4, 40, 3)),
    2: (Heat(18, 8, 1), Heat(7, 18, 2), Heat(3, 32, 3)),
    1: (Heat(10, 8, 1), Heat(5, 14, 2), Heat(2, 24, 3)),
    0: (Heat(8, 8, 1), Heat(4, 14, 2), Heat(2, 24, 3)),
}
# A race of one plan has its winner before any simulation.
LESSER_HEATS = {Effort.BRIEF: (Heat(8, 8, 1),), Effort.GLANCE: (Heat(1, 0, 0),)}


def choose(position: Position, effort: Effort = Effort.FULL) -> Move:
    if not is_sound(position):
        return mate.choose(position)
    legal = legal_moves(position)
    if len(legal) == 1:
        return legal[0]
    heats = LESSER_HEATS.get(effort) or HEATS[position.actions_left]
    moves = Thinker(position).race(heats, lambda plan: plan.moves[:1]).moves
    return moves[0] if moves else Move(position.active, Verb.DRAW)
