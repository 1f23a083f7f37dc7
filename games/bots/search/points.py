"""Scores, and what the network's outputs say of them. `turns` are those since the game began."""

from games.bots.kernel.bits import count
from games.bots.kernel.compiling import compiled
from games.bots.kernel.records import CELL_COUNT, Game
from games.engine.position import (
    ESCAPE_POINTS,
    LAST_TURN,
    POINTS_A_DRY_TILE,
    POINTS_A_TREASURE,
    POINTS_A_TURN_SPARED,
    POINTS_A_TURN_SURVIVED,
)

# The network isn't told the turn. It gives both scores as if this were the first, in steps of
# `UNIT` from a usual one. In that unit, their errors weigh about as much as those of the chance.
USUAL_ESCAPE, USUAL_LOSS, UNIT = 2500.0, 500.0, 250.0
BEST_LOSS = 4 * POINTS_A_TREASURE + LAST_TURN


@compiled
def escape_score(game: Game) -> float:
    """What escaping at once would pay."""
    dry = CELL_COUNT - count(game.sunk | game.flooded)
    spared = LAST_TURN - 1 - game.turns
    tiles = POINTS_A_DRY_TILE * dry + count(game.flooded)
    return ESCAPE_POINTS + POINTS_A_TURN_SPARED * spared + tiles


@compiled
def loss_score(game: Game) -> float:
    return POINTS_A_TREASURE * count(game.captured) + POINTS_A_TURN_SURVIVED * game.turns


@compiled
def if_escaped(output: float, turns: float) -> float:
    return USUAL_ESCAPE + UNIT * output - POINTS_A_TURN_SPARED * turns


@compiled
def if_lost(output: float, turns: float) -> float:
    return min(max(USUAL_LOSS + UNIT * output, 0), BEST_LOSS) + POINTS_A_TURN_SURVIVED * turns
