"""Which flood cards are likely to come, and when."""

from games.bots.kernel.bits import count, held, lowest, size
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import flood_cards
from games.bots.kernel.records import ALL_CELLS, WATERS_RISE, Game
from games.bots.search.records import HORIZONS, View
from games.engine.pieces import TREASURE_DRAWS

TURNS_AHEAD = (0, 1, 3)  # the horizons: this turn's flood, and so many more
DISCARDS = 3


@compiled
def calm(game: Game, cards: int) -> float:
    """The chance of no Waters Rise among the next treasure cards."""
    left, rises, chance = size(game.deck), held(game.deck, WATERS_RISE), 1.0
    for _ in range(cards):
        if not left:
            left, rises = size(game.discard) + 2, held(game.discard, WATERS_RISE)
        chance *= 1 - rises / left
        left -= 1
    return chance


@compiled
def _add_case(view: View, horizon: int, chance: float, before: int, after: int) -> None:
    """`before` flood cards are drawn, then the waters rise, then `after` more."""
    forecast = view.forecast
    restacked = count(forecast.piles[DISCARDS]) + before
    drawn = before + max(after - restacked, 0)
    for pile in range(DISCARDS):
        cards = count(forecast.piles[pile])
        forecast.pile_risks[pile, horizon] += chance * min(drawn / max(cards, 1), 1)
        drawn = max(drawn - cards, 0)
    forecast.pile_risks[DISCARDS, horizon] += chance * min((after + drawn) / max(restacked, 1), 1)


@compiled
def make_forecast(view: View, game: Game) -> None:
    forecast, top = view.forecast, game.layer_count - 1
    forecast.turns = game.turns
    first, second = game.layers[top], game.layers[top - 1] if top else 0
    forecast.piles[0], forecast.piles[1] = first, second
    forecast.piles[2] = ALL_CELLS & ~(game.sunk | game.flood_discard | first | second)
    forecast.piles[DISCARDS] = game.flood_discard
    rate, risen_rate = flood_cards(game.water), flood_cards(game.water + 1)
    for horizon in range(HORIZONS):
        for pile in range(DISCARDS + 1):
            forecast.pile_risks[pile, horizon] = 0
        turns, drawn, quiet = TURNS_AHEAD[horizon], 0, 1.0
        for turn in range(turns + 1):
            still_quiet = calm(game, game.cards_due + TREASURE_DRAWS * turn)
            _add_case(view, horizon, quiet - still_quiet, drawn, (turns - turn + 1) * risen_rate)
            drawn += rate if turn or game.cards_due else game.floods_due
            quiet = still_quiet
        _add_case(view, horizon, quiet, drawn, 0)
    for pile in range(DISCARDS + 1):
        cells = forecast.piles[pile]
        while cells:
            for horizon in range(HORIZONS):
                forecast.risks[lowest(cells), horizon] = forecast.pile_risks[pile, horizon]
            cells &= cells - 1


@compiled
def expected(view: View, cells: int, horizon: int) -> float:
    """How many of these cells' cards will be drawn within a horizon, on average."""
    forecast, total = view.forecast, 0.0
    for pile in range(DISCARDS + 1):
        total += count(cells & forecast.piles[pile]) * forecast.pile_risks[pile, horizon]
    return total
