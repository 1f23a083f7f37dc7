"""What moves and drawn cards do to a game, in place."""

from games.bots.kernel.bits import lowest, one, size
from games.bots.kernel.compiling import compiled
from games.bots.kernel.moves import (
    OPTION_SHIFT,
    PAWNS_SHIFT,
    SEAT_SHIFT,
    VERB_BITS,
    seats_on,
    swimmable,
)
from games.bots.kernel.records import (
    CAPTURE,
    DISCARD,
    DROWNED,
    ENGINEER,
    ESCAPE,
    ESCAPED,
    FLY,
    GIVE,
    GUIDE,
    HELICOPTER,
    LANDING_SANK,
    LIFT,
    NOBODY,
    RUNNING,
    SANDBAG,
    SANDBAGS,
    SEATS,
    SHORE,
    SKULL,
    SWIM,
    TREASURE_KINDS,
    TREASURE_LOST,
    WATERS_RISE,
    Game,
    Island,
)
from games.engine.pieces import (
    ACTIONS_A_TURN,
    CARDS_TO_CAPTURE,
    FLOOD_CARDS,
    HAND_LIMIT,
    SKULL_LEVEL,
    TREASURE_DRAWS,
)

_FLOOD_CARDS = sum(cards << 4 * level for level, cards in FLOOD_CARDS.items())


@compiled
def flood_cards(water: int) -> int:
    return _FLOOD_CARDS >> 4 * min(water, SKULL_LEVEL - 1) & 15


@compiled
def _spend(game: Game, seat: int, cards: int) -> None:
    game.hands[seat] -= cards
    game.discard += cards
    game.discarder = NOBODY


@compiled
def _receive(game: Game, seat: int, kind: int) -> None:
    game.hands[seat] += one(kind)
    game.discarder = seat if size(game.hands[seat]) > HAND_LIMIT else NOBODY


@compiled
def _end_turn_if_done(game: Game, island: Island) -> None:
    if game.swimmers or game.floods_due:
        return
    game.turns += 1
    game.active = game.active + 1 if game.active + 1 < island.players else 0
    game.actions = ACTIONS_A_TURN
    game.cards_due = TREASURE_DRAWS
    game.flown = False


@compiled
def perform(game: Game, island: Island, move: int) -> None:
    """Play a legal move that is not a draw."""
    verb, seat = move & VERB_BITS, move >> SEAT_SHIFT & 3
    pawns, option = move >> PAWNS_SHIFT & 15, move >> OPTION_SHIFT
    paid = verb <= GUIDE and not (verb == SHORE and game.free_shore)
    game.actions -= paid
    game.free_shore = paid and verb == SHORE and island.roles[seat] == ENGINEER
    if verb == GIVE:
        game.hands[seat] -= one(option)
        _receive(game, lowest(pawns), option)
    elif pawns:
        for other in range(SEATS):
            game.pawns[other] = option if pawns >> other & 1 else game.pawns[other]
        game.flown |= verb == FLY
        if verb == LIFT:
            _spend(game, seat, one(HELICOPTER))
        elif verb == SWIM:
            game.swimmers &= ~pawns
            _end_turn_if_done(game, island)
    elif verb == DISCARD:
        _spend(game, seat, one(option))
    elif verb == CAPTURE:
        _spend(game, seat, CARDS_TO_CAPTURE * one(option))
        game.captured |= 1 << option
    elif verb == ESCAPE:
        _spend(game, seat, one(HELICOPTER))
        game.outcome = ESCAPED
    else:
        game.flooded &= ~(1 << option)
        if verb == SANDBAG:
            _spend(game, seat, one(SANDBAGS))


@compiled
def _stack_flood_discard(game: Game) -> None:
    if game.flood_discard:
        game.layers[game.layer_count] = game.flood_discard
        game.layer_count += 1
        game.flood_discard = 0


@compiled
def draw_treasure_card(game: Game, kind: int) -> None:
    game.deck -= one(kind)
    game.actions = 0
    game.free_shore = False
    game.cards_due -= 1
    if kind == WATERS_RISE:
        game.water += 1
        game.discard += one(WATERS_RISE)
        _stack_flood_discard(game)
    else:
        _receive(game, game.active, kind)
    if not game.deck:
        game.deck, game.discard = game.discard, 0
    if game.water == SKULL_LEVEL:
        game.outcome = SKULL
    elif not game.cards_due:
        game.floods_due = flood_cards(game.water)


@compiled
def _disaster(game: Game, island: Island) -> int:
    if game.sunk >> island.landing & 1:
        return LANDING_SANK
    for kind in range(TREASURE_KINDS):
        if not (game.captured >> kind & 1 or island.sites[kind] & ~game.sunk):
            return TREASURE_LOST
    for seat in range(island.players):
        if game.swimmers >> seat & 1 and not swimmable(game, island, seat):
            return DROWNED
    return RUNNING


@compiled
def draw_flood_card(game: Game, island: Island, cell: int) -> None:
    card, top = 1 << cell, game.layer_count - 1
    game.layers[top] ^= card
    game.layer_count -= game.layers[top] == 0
    game.floods_due -= 1
    game.flooded ^= card
    if game.flooded & card:
        game.flood_discard |= card
    else:
        game.sunk |= card
        game.swimmers = seats_on(game, island, cell)
        game.outcome = _disaster(game, island)
    if not game.layer_count:
        _stack_flood_discard(game)
    if game.outcome == RUNNING:
        _end_turn_if_done(game, island)
