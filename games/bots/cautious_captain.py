"""The `captain` of release 0.2.0, which anyone can still install, so fair play has to know it.

Nothing here may be tuned. Importing it compiles the search.
"""

from math import fsum

from games.bots.search import weights
from games.bots.search.caution import SCALE
from games.bots.search.thinker import Candidate, Heat, Thinker, margin, stake
from games.engine import Move, Position, Verb

HEATS = {
    3: (Heat(28, 8, 1), Heat(10, 20, 2), Heat(4, 40, 3)),
    2: (Heat(18, 8, 1), Heat(7, 18, 2), Heat(3, 32, 3)),
    1: (Heat(10, 8, 1), Heat(5, 14, 2), Heat(2, 24, 3)),
    0: (Heat(8, 8, 1), Heat(4, 14, 2), Heat(2, 24, 3)),
}
# A plan that trails the first by this much, plus this share of the stake, isn't raced.
HOPELESS, HOPELESS_SHARE = 0.003, 0.25


class CautiousThinker(Thinker):
    """Its plans' values are not points."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._network, self._first_turn = weights.cautious(), position.turn
        self._view["cautious"], self._quick_width = True, 6

    def _hopeless(self, chance: float) -> float:
        return SCALE * (HOPELESS + HOPELESS_SHARE * stake(chance))

    def _may_catch_up(self, runner: Candidate, leader: Candidate) -> bool:
        unseen = SCALE * 0.02 * stake(fsum(leader.chances) / len(leader.chances))
        hope = 2 * margin(leader.values, runner.values) + unseen - (leader.value - runner.value)
        return runner is leader or hope > SCALE * 1e-3


def choose(position: Position) -> Move:
    best = CautiousThinker(position).race(HEATS[position.actions_left], lambda plan: plan.moves[:1])
    return best.moves[0] if best.moves else Move(position.active, Verb.DRAW)
