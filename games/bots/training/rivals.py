"""Games in which a few rival plans meet the same cards, for the network to learn how they differ.

Whole games teach it mostly what sets one game apart from another. To choose a plan, it needs the
far smaller gaps within one position, also to plans that it underrates and so never plays.
"""

from math import sqrt
from typing import Annotated, Any

from games.bots.kernel.bits import mix
from games.bots.kernel.chance import below, sample_card, sample_cell
from games.bots.kernel.compiling import compiled, record_type
from games.bots.kernel.effects import draw_flood_card, draw_treasure_card
from games.bots.kernel.records import GAME, RUNNING, Game, Island
from games.bots.search.calibration import SWING
from games.bots.search.network import look_at
from games.bots.search.planner import plan
from games.bots.search.points import loss_score
from games.bots.search.records import Network, Tree, View
from games.bots.search.thinker import PACE_SPREAD
from games.bots.training.learner import RIVALS
from games.bots.training.luck import weigh_luck
from games.bots.training.selfplay import LOST_CHANCE, LOST_POINTS, LOST_WON, SCORE, Table, note

Games = Annotated[Any, record_type(GAME)[::1]]

REACH = 0.1  # of the spread: how far a rival may trail the best plan
SAME = 0.02  # points within which two plans are taken to be one


@compiled
def _pick(tree: Tree, best: int, luck: int, rivals: Games) -> bool:
    """Fill `rivals` with good plans, the best one last. False if there are too few."""
    leader = tree.nodes[best]
    reach = REACH * (PACE_SPREAD + SWING * sqrt(leader.chance * (1 - leader.chance)))
    picked = best
    for place in range(RIVALS - 1, -1, -1):
        if picked < 0 or tree.nodes[picked].game.outcome != RUNNING:
            return False
        rivals[place], taken = tree.nodes[picked].game, tree.nodes[picked].value
        picked, most = -1, 0.0
        for index in range(tree.size):
            node = tree.nodes[index]
            node.complete &= abs(node.value - taken) > SAME
            appeal = node.value + reach * below(mix(luck, index), 1024) / 1024
            if node.complete and appeal > most:
                picked, most = index, appeal
    return True


@compiled
def _play_on(tree: Tree, view: View, network: Network, luck: int, width: int, notes: Table) -> int:
    """Play `tree.game` for a turn, and note in the first row how it then stands, less its luck.

    Returns the node of the last plan.
    """
    game, until, best = tree.game, tree.game.turns + 1, 0
    while game.outcome == RUNNING and game.turns < until:
        random = mix(luck, game.turns << 8 | game.cards_due << 4 | game.floods_due)
        if game.cards_due:
            card = sample_card(game.deck, random)
        else:
            card = sample_cell(game.layers[game.layer_count - 1], random)
        weigh_luck(tree, view, network, game, card)
        notes[0, LOST_CHANCE] -= view.chance
        notes[0, LOST_POINTS] -= view.points
        notes[0, LOST_WON] -= view.won
        if game.cards_due:
            draw_treasure_card(game, card)
        else:
            draw_flood_card(game, view.island, card)
        if game.outcome != RUNNING:
            notes[0, LOST_POINTS] += loss_score(game)
            return 0
        best = plan(tree, view, network, game, width, game.cards_due > 1)
        tree.game = tree.nodes[best].game
    notes[0, LOST_CHANCE] += tree.nodes[best].chance
    notes[0, LOST_POINTS] += tree.nodes[best].value
    notes[0, LOST_WON] += tree.nodes[best].won
    return best


@compiled
def play(
    tree: Tree,
    view: View,
    network: Network,
    island: Island,
    luck: int,
    width: int,
    rivals: Games,
    features: Table,
    notes: Table,
) -> int:
    """Play `tree.game` to its end, and return how many examples it wrote in the blank tables.

    Each is a game of its own, which ends with no score and has all its worth in the corrections.
    """
    game: Game = tree.game
    look_at(view, network, island)
    best, rows = plan(tree, view, network, game, width, True), 0
    tree.game = tree.nodes[best].game
    while game.outcome == RUNNING:
        if not _pick(tree, best, mix(luck, -rows - 1), rivals):
            best = _play_on(tree, view, network, luck, width, notes[-1:])
            continue
        for place in range(RIVALS):
            tree.game = rivals[place]
            note(view, game, features, notes, rows)
            notes[rows, SCORE] = 0
            best = _play_on(tree, view, network, luck, width, notes[rows:])
            rows += 1
    return rows
