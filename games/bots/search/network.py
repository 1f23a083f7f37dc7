"""The value network: the expected score of a game in which a card is about to be drawn."""

from games.bots.kernel.compiling import compiled
from games.bots.kernel.records import SEATS, Game, Island
from games.bots.search.card_features import describe_decks, describe_hands
from games.bots.search.caution import SCALE, worth
from games.bots.search.chart import draw_chart, locate_pawns
from games.bots.search.forecast import make_forecast
from games.bots.search.island_features import describe_island
from games.bots.search.points import escape_score, if_escaped, if_lost
from games.bots.search.records import FEATURES, NARROW, WIDE, Network, View
from games.bots.search.vectors import add_changes

STALE = -1
DECK_FEATURES, HAND_FEATURES = 73, 148


@compiled
def look_at(view: View, network: Network, island: Island) -> None:
    """Forget everything worked out so far, rounding errors included."""
    view.island = island
    view.chart.sunk = view.forecast.turns = STALE
    for index in range(FEATURES):
        view.summed[index] = 0
    for index in range(WIDE):
        view.wide[index] = network.first_bias[index]


@compiled
def describe(view: View, game: Game) -> int:
    """Bring `view.features` up to date, and return how many there are.

    After a draw, the caller must first mark the forecast as stale.
    """
    if view.chart.sunk != game.sunk:
        draw_chart(view, game.sunk)
    dealt = view.forecast.turns != game.turns
    if dealt:
        make_forecast(view, game)
        describe_decks(view, game, 0)
    for seat in range(SEATS):
        dealt |= view.sets.hands[seat] != game.hands[seat]
    if dealt:
        describe_hands(view, game, DECK_FEATURES)
    locate_pawns(view, game)
    return describe_island(view, game, DECK_FEATURES + HAND_FEATURES)


@compiled
def _sigmoid(logit: float) -> float:
    # By squaring, because each system's `exp` rounds in its own way.
    small = min(max(-logit, -30.0), 30.0) / 256
    power = 1 + small * (1 + small * (0.5 + small / 6))
    for _ in range(8):
        power *= power
    return 1 / (1 + power)


@compiled
def evaluate(view: View, network: Network, game: Game) -> None:
    """Set the view's `chance`, `points` and `won`. Only features that changed are summed again."""
    describe(view, game)
    add_changes(view.wide, network.first, view.features, view.summed)
    for index in range(FEATURES):
        view.summed[index] = view.features[index]
    for index in range(WIDE):
        view.firing[index] = view.wide[index] if view.wide[index] > 0 else view.silent[index]
    for index in range(NARROW):
        view.narrow[index] = network.second_bias[index]
    add_changes(view.narrow, network.second, view.firing, view.silent)
    logit, escaped, lost = network.last_bias[0], network.last_bias[1], network.last_bias[2]
    for index in range(NARROW):
        firing = max(view.narrow[index], view.silent[index])
        logit += firing * network.last[index, 0]
        escaped += firing * network.last[index, 1]
        lost += firing * network.last[index, 2]
    view.chance = _sigmoid(logit)
    if view.cautious:
        view.won = SCALE * view.chance
        view.points = SCALE * worth(view.chance, _sigmoid(escaped), game.turns)
        return
    view.won = view.chance * min(if_escaped(escaped, game.turns), escape_score(game))
    view.points = view.won + (1 - view.chance) * if_lost(lost, game.turns)
