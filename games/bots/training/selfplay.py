"""Fast games of the planner against the island, turned into examples for the network."""

from typing import Annotated, Any

from numba import types

from games.bots.kernel.bits import count, held, mix, one
from games.bots.kernel.chance import below, sample_card, sample_cell
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import draw_flood_card, draw_treasure_card
from games.bots.kernel.records import (
    ALL_CELLS,
    ESCAPED,
    NOBODY,
    PILOT,
    RUNNING,
    SEATS,
    TREASURE_KINDS,
    WATERS_RISE,
    Game,
    Island,
)
from games.bots.search.network import STALE, describe, look_at
from games.bots.search.planner import plan
from games.bots.search.points import UNIT, escape_score, if_escaped, if_lost, loss_score
from games.bots.search.records import FEATURES, Network, Tree, View
from games.bots.training.learner import LEAST_WEIGHT
from games.bots.training.luck import stay_in_turn, weigh_luck
from games.engine.pieces import (
    ACTIONS_A_TURN,
    CARDS_DEALT,
    FLOODED_AT_START,
    TREASURE_DECK,
    TREASURE_DRAWS,
    Card,
)
from games.engine.position import ESCAPE_POINTS

Table = Annotated[Any, types.float32[:, ::1]]

# The columns of an example's notes. Three say what luck and exploring cost before the next example,
# and the last three are filled in at a game's end.
LOST_CHANCE, LOST_POINTS, LOST_WON, TURN, SCORE, ESCAPE, PROGRESS, NOTES = range(8)
LONGEST_GAME = 400  # examples
EXPLORE_ONE_IN = 40
KEEP_ONE_IN = 4  # of the draws that are not a turn's first

_FULL_DECK = sum(1 << 4 * list(Card).index(card) for card in TREASURE_DECK)


@compiled
def deal(game: Game, island: Island, water: int, luck: int) -> None:
    """Set up a blank game on an island of which only the shape and the party size are given."""
    free, roles, undealt = ALL_CELLS, 0b111111, _FULL_DECK & one(WATERS_RISE) - 1
    island.landing = sample_cell(free, mix(luck, 0))
    free ^= 1 << island.landing
    for kind in range(TREASURE_KINDS):
        first = 1 << sample_cell(free, mix(luck, 10 + kind))
        island.sites[kind] = first | 1 << sample_cell(free ^ first, mix(luck, 20 + kind))
        free ^= island.sites[kind]
    for seat in range(island.players):
        role = island.roles[seat] = sample_cell(roles, mix(luck, 30 + seat))
        roles ^= 1 << role
        gate = sample_cell(free, mix(luck, 40 + seat))
        free ^= 1 << gate
        game.pawns[seat] = island.landing if role == PILOT else gate
        for number in range(CARDS_DEALT):
            card = one(sample_card(undealt, mix(luck, 50 + CARDS_DEALT * seat + number)))
            game.hands[seat] += card
            undealt -= card
    for number in range(FLOODED_AT_START):
        game.flooded |= 1 << sample_cell(ALL_CELLS & ~game.flooded, mix(luck, 60 + number))
    game.deck = undealt | _FULL_DECK & -one(WATERS_RISE)
    game.flood_discard, game.layers[0], game.layer_count = game.flooded, ALL_CELLS ^ game.flooded, 1
    game.water, game.discarder = water, NOBODY
    game.actions, game.cards_due = ACTIONS_A_TURN, TREASURE_DRAWS


@compiled
def _progress(game: Game) -> float:
    """From 0 to 1. A new network never escapes, so at first it is paid for getting closer."""
    progress = count(game.captured) / TREASURE_KINDS
    for kind in range(TREASURE_KINDS):
        for seat in range(SEATS):
            progress += (1 - (game.captured >> kind & 1)) * held(game.hands[seat], kind) ** 2 / 200
    return progress


@compiled
def to_targets(values: Table, notes: Table, trace: float, consolation: float) -> None:
    """Turn the network's outputs for whole games into their TD(λ) returns, in place."""
    chance = points = won = 0.0
    for row in range(len(values) - 1, -1, -1):
        if notes[row, SCORE] >= 0:
            chance = max(notes[row, ESCAPE], consolation * notes[row, PROGRESS])
            won = chance * max(notes[row, SCORE], ESCAPE_POINTS)
            points = won + (1 - chance) * notes[row, SCORE]
        chance += notes[row, LOST_CHANCE]
        points += notes[row, LOST_POINTS]
        won += notes[row, LOST_WON]
        turn, own_chance = notes[row, TURN], values[row, 0]
        escaped, lost = if_escaped(values[row, 1], turn), if_lost(values[row, 2], turn)
        own_won = own_chance * escaped
        own_points = own_won + (1 - own_chance) * lost
        # Less its luck, a return's chance may be 0 or under, so the network's own is the divisor.
        new_escaped = escaped + (won - chance * escaped) / max(own_chance, LEAST_WEIGHT)
        new_lost = lost + (points - won - (1 - chance) * lost) / max(1 - own_chance, LEAST_WEIGHT)
        values[row, 0] = chance
        values[row, 1] = (new_escaped - if_escaped(0.0, turn)) / UNIT
        values[row, 2] = (new_lost - if_lost(0.0, turn)) / UNIT
        chance = own_chance + trace * (chance - own_chance)
        points = own_points + trace * (points - own_points)
        won = own_won + trace * (won - own_won)


@compiled
def note(view: View, game: Game, features: Table, notes: Table, row: int) -> int:
    view.forecast.turns = STALE
    describe(view, game)
    for index in range(FEATURES):
        features[row, index] = view.features[index]
    notes[row, TURN], notes[row, SCORE] = game.turns, -1
    return row + 1


@compiled
def play(
    tree: Tree,
    view: View,
    network: Network,
    island: Island,
    luck: int,
    width: int,
    features: Table,
    notes: Table,
) -> int:
    """Play `tree.game` to its end, and return how many examples it wrote in the blank tables."""
    game = tree.game
    look_at(view, network, island)
    rows = step = 0
    while game.outcome == RUNNING:
        step += 1
        random = mix(luck, -step)
        played = best = tree.nodes[plan(tree, view, network, game, width, False)]
        other = tree.nodes[below(random, tree.size)]
        explores = (random >> 32) % EXPLORE_ONE_IN == 0 and rows > 0 and tree.size > 1
        if explores and other.complete and best.game.outcome == RUNNING:
            played = other
            notes[rows - 1, LOST_CHANCE] += best.chance - other.chance
            notes[rows - 1, LOST_POINTS] += best.value - other.value
            notes[rows - 1, LOST_WON] += best.won - other.won
        tree.game = played.game
        if game.outcome != RUNNING:
            break
        kept = (random >> 40) % KEEP_ONE_IN
        if kept < 1 + (tree.size > 1) or explores or game.cards_due == TREASURE_DRAWS:
            rows = note(view, game, features, notes, rows)
        if game.cards_due:
            card = sample_card(game.deck, mix(luck, step))
        else:
            card = sample_cell(game.layers[game.layer_count - 1], mix(luck, step))
        weigh_luck(tree, view, network, game, card)
        notes[rows - 1, LOST_CHANCE] -= view.chance
        notes[rows - 1, LOST_POINTS] -= view.points
        notes[rows - 1, LOST_WON] -= view.won
        turns, active = game.turns, game.active
        if game.cards_due:
            draw_treasure_card(game, card)
        else:
            draw_flood_card(game, island, card)
        # Weighing luck needs an opinion of these too, although no plan ever ends in them.
        if game.turns != turns or (game.discarder != NOBODY and kept == KEEP_ONE_IN - 1):
            tree.jobs.trial = game
            stay_in_turn(tree.jobs.trial, turns, active)
            rows = note(view, tree.jobs.trial, features, notes, rows)
    notes[rows - 1, SCORE] = escape_score(game) if game.outcome == ESCAPED else loss_score(game)
    notes[rows - 1, ESCAPE] = game.outcome == ESCAPED
    notes[rows - 1, PROGRESS] = _progress(game)
    return rows
