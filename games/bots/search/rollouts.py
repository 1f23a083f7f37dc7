"""Simulations: draw sampled cards, play the next turns quickly, and ask the network."""

from typing import Annotated, Any

from numba import types

from games.bots.kernel.bits import count, mix, nth
from games.bots.kernel.chance import below, draw, sample_card
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import draw_flood_card, draw_treasure_card
from games.bots.kernel.records import ESCAPED, RUNNING, Game, Island
from games.bots.search.planner import plan
from games.bots.search.points import loss_score
from games.bots.search.records import Network, Tree, View

Results = Annotated[Any, types.float64[:, ::1]]
VALUE, CHANCE = range(2)

# The fractional parts of square roots of primes, in 32 bits: one for each draw of a turn.
_STRIDES = tuple(int(prime**0.5 % 1 * 2**32) for prime in (2, 3, 5, 7, 11, 13, 19))


@compiled
def _draw_evenly(game: Game, island: Island, luck: int, sample: int) -> None:
    """Like `draw`, but a run of samples covers the cards more evenly than chance would."""
    place = game.cards_due - 1 if game.cards_due else game.floods_due + 1
    random = mix(luck, -place - 1) + sample * _STRIDES[place]
    if game.cards_due:
        draw_treasure_card(game, sample_card(game.deck, random))
    else:
        layer = game.layers[game.layer_count - 1]
        draw_flood_card(game, island, nth(layer, below(random, count(layer))))


@compiled
def simulate(
    tree: Tree,
    view: View,
    network: Network,
    start: Game,
    turns: int,
    width: int,
    luck: int,
    first_sample: int,
    results: Results,
) -> None:
    """Fill `results` with one row a sample, each looking `turns` ahead of a finished plan."""
    game, island = tree.game, view.island
    for row in range(len(results)):
        sample = first_sample + row
        tree.game = start
        while True:
            if game.turns == start.turns:
                _draw_evenly(game, island, luck, sample)
            else:
                draw(game, island, mix(luck, sample))
            if game.outcome != RUNNING:
                value, chance = 0.0 if view.cautious else loss_score(game), 0.0
                break
            best = tree.nodes[plan(tree, view, network, game, width, game.cards_due > 1)]
            tree.game = best.game
            if game.outcome == ESCAPED or game.turns >= start.turns + turns:
                value, chance = best.value, best.chance
                break
        results[row, VALUE], results[row, CHANCE] = value, chance
