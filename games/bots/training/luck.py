"""How lucky a card was: the network's opinion after it, less the mean over all that could come.

Luck averages zero however wrong the network is. So taking it out of a game's result leaves an
unbiased target with a fraction of the noise.
"""

from games.bots.kernel.bits import count, held, lowest, size
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import draw_flood_card, draw_treasure_card
from games.bots.kernel.records import RUNNING, WATERS_RISE, Game
from games.bots.search.network import STALE, evaluate
from games.bots.search.points import loss_score
from games.bots.search.records import Network, Tree, View


@compiled
def stay_in_turn(game: Game, turns: int, active: int) -> None:
    """Show the start of a turn as the end of the one before, where the network can value it."""
    if game.turns != turns:
        game.turns, game.active, game.actions, game.cards_due = turns, active, 0, 0


@compiled
def _appraise_card(tree: Tree, view: View, network: Network, game: Game, card: int) -> None:
    tree.jobs.trial = game
    trial = tree.jobs.trial
    if game.cards_due:
        draw_treasure_card(trial, card)
    else:
        draw_flood_card(trial, view.island, card)
    view.chance, view.points, view.won = 0, loss_score(trial), 0
    if trial.outcome == RUNNING:
        stay_in_turn(trial, game.turns, game.active)
        view.forecast.turns = STALE
        evaluate(view, network, trial)


@compiled
def weigh_luck(tree: Tree, view: View, network: Network, game: Game, drawn: int) -> None:
    """Set the view's three results to the luck of drawing this kind of card, or this cell."""
    chance = points = won = 0.0
    layer = game.layers[game.layer_count - 1]
    # Dry tiles first: only a sinking makes the chart be drawn again.
    cards = (1 << WATERS_RISE + 1) - 1 if game.cards_due else layer & ~game.flooded
    cards |= 0 if game.cards_due else (layer & game.flooded) << 32
    while cards:
        card = lowest(cards) & 31
        cards &= cards - 1
        odds = held(game.deck, card) / size(game.deck) if game.cards_due else 1 / count(layer)
        if 0 < odds < 1:
            _appraise_card(tree, view, network, game, card)
            surprise = (card == drawn) - odds
            chance += surprise * view.chance
            points += surprise * view.points
            won += surprise * view.won
    view.chance, view.points, view.won = chance, points, won
