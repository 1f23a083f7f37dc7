"""What a card does once it is turned over. Which card comes is `state`'s secret."""

from dataclasses import replace

from games.engine.movement import swimmable
from games.engine.pieces import (
    ACTIONS_A_TURN,
    FLOOD_CARDS,
    SKULL_LEVEL,
    TREASURE_DRAWS,
    TREASURE_TILES,
    Card,
    Outcome,
    Phase,
    Tile,
)
from games.engine.piles import added, removed
from games.engine.position import Position


def draw_treasure_card(position: Position, card: Card) -> Position:
    after = replace(
        position,
        treasure_deck=removed(position.treasure_deck, card),
        phase=Phase.TREASURE,
        actions_left=0,
        draws_left=position.draws_left - 1,
        free_shore=False,
    )
    if card is Card.WATERS_RISE:
        after = _waters_rise(after)
    else:
        role = position.active
        after = replace(after, hands={**after.hands, role: added(after.hands[role], card)})
    if not after.treasure_deck:
        after = replace(after, treasure_deck=after.treasure_discard, treasure_discard=())
    if after.water == SKULL_LEVEL:
        return replace(after, phase=Phase.OVER, outcome=Outcome.SKULL)
    if not after.draws_left:
        after = replace(after, phase=Phase.FLOOD, draws_left=FLOOD_CARDS[after.water])
    return replace(after, phase=Phase.DISCARD) if after.discarder else after


def _waters_rise(position: Position) -> Position:
    new_layer = (position.flood_discard,) if position.flood_discard else ()
    return replace(
        position,
        water=position.water + 1,
        treasure_discard=added(position.treasure_discard, Card.WATERS_RISE),
        flood_deck=new_layer + position.flood_deck,
        flood_discard=(),
    )


def draw_flood_card(position: Position, tile: Tile) -> Position:
    after = flood(position, tile)
    if outcome := _disaster(after):
        return replace(after, phase=Phase.OVER, outcome=outcome)
    return finish_flood_card(after)


def flood(position: Position, tile: Tile) -> Position:
    """Flood or sink `tile` and deal with its card, whatever that means for the adventurers."""
    cell = position.island.cells[tile]
    top, *lower = position.flood_deck
    deck = tuple(layer for layer in (removed(top, tile), *lower) if layer)
    sinks = cell in position.flooded
    discard = position.flood_discard if sinks else added(position.flood_discard, tile)
    if not deck and discard:
        deck, discard = (discard,), ()
    return replace(
        position,
        flooded=position.flooded ^ {cell},
        sunk=position.sunk | {cell} if sinks else position.sunk,
        flood_deck=deck,
        flood_discard=discard,
        draws_left=position.draws_left - 1,
    )


def lost_treasures(position: Position) -> list[Card]:
    return [
        treasure
        for treasure, tiles in TREASURE_TILES.items()
        if treasure not in position.captured
        and all(position.island.cells[tile] in position.sunk for tile in tiles)
    ]


def _disaster(position: Position) -> Outcome | None:
    if position.island.cells[Tile.FOOLS_LANDING] in position.sunk:
        return Outcome.LANDING_SANK
    if lost_treasures(position):
        return Outcome.TREASURE_LOST
    if any(not swimmable(position, role) for role in position.swimmers):
        return Outcome.DROWNED
    return None


def finish_flood_card(position: Position) -> Position:
    """Wait for the swimmers, then go on to the next flood card or the next turn."""
    if position.swimmers:
        return replace(position, phase=Phase.SWIM)
    if position.draws_left:
        return replace(position, phase=Phase.FLOOD)
    return replace(
        position,
        turn=position.turn + 1,
        phase=Phase.ACTIONS,
        actions_left=ACTIONS_A_TURN,
        draws_left=TREASURE_DRAWS,
        flown=False,
    )
