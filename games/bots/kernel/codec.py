"""Between the engine's positions and moves, and the kernel's."""

from collections.abc import Iterable

from games.bots.kernel.moves import OPTION_SHIFT, PAWNS_SHIFT, SEAT_SHIFT, VERB_BITS
from games.bots.kernel.records import GAME, ISLAND, NOBODY, Game, Island, blank
from games.bots.plain.chart import mask_of, members, steps
from games.engine import Card, Move, Outcome, Position, Role, Tile, Verb
from games.engine.draws import lost_treasures
from games.engine.movement import swimmable
from games.engine.odds import treasure_cards_due
from games.engine.pieces import HAND_LIMIT, TREASURE_DRAWS, TREASURE_TILES

ROLES, CARDS, VERBS = tuple(Role), tuple(Card), tuple(Verb)
OUTCOMES = (None, *Outcome)

_NAMES_PAWNS = {Verb.GIVE, Verb.GUIDE, Verb.LIFT}
_NAMES_A_CARD = {Verb.GIVE, Verb.CAPTURE, Verb.DISCARD}


def _numbers(position: Position) -> dict[str, int]:
    """The number of each cell, and of the tile on it."""
    tiles = position.island.tiles
    return {name: number for number, names in enumerate(tiles.items()) for name in names}


def is_sound(position: Position) -> bool:
    """False for a running game that play can't lead to. Compiled code checks no bounds."""
    return (
        position.island.cells[Tile.FOOLS_LANDING] not in position.sunk
        and not lost_treasures(position)
        and all(swimmable(position, role) for role in position.swimmers)
        and sum(len(hand) > HAND_LIMIT for hand in position.hands.values()) <= 1
        and treasure_cards_due(position) <= TREASURE_DRAWS
    )


def pile(cards: Iterable[Card]) -> int:
    return sum(1 << 4 * CARDS.index(card) for card in cards)


def encode_island(position: Position) -> Island:
    number, cells = _numbers(position), tuple(position.island.tiles)
    island = blank(ISLAND)
    island["adjacent"] = steps(cells, False)
    island["around"] = steps(cells, True)
    island["sites"] = [mask_of(number[tile] for tile in pair) for pair in TREASURE_TILES.values()]
    island["players"] = len(position.roles)
    island["roles"][: len(position.roles)] = [ROLES.index(role) for role in position.roles]
    island["landing"] = number[Tile.FOOLS_LANDING]
    return island


def encode_game(position: Position) -> Game:
    number, roles = _numbers(position), position.roles

    def mask(names: Iterable[str]) -> int:
        return mask_of(number[name] for name in names)

    game = blank(GAME)
    game["flooded"], game["sunk"] = mask(position.flooded), mask(position.sunk)
    game["hands"][: len(roles)] = [pile(position.hands[role]) for role in roles]
    game["pawns"][: len(roles)] = [number[position.pawns[role]] for role in roles]
    game["deck"], game["discard"] = pile(position.treasure_deck), pile(position.treasure_discard)
    game["flood_discard"] = mask(position.flood_discard)
    game["layer_count"] = len(position.flood_deck)
    game["layers"][: len(position.flood_deck)] = [
        mask(tiles) for tiles in position.flood_deck[::-1]
    ]
    game["captured"] = mask_of(map(CARDS.index, position.captured))
    game["water"] = position.water
    game["active"] = roles.index(position.active)
    game["actions"] = position.actions_left
    game["cards_due"] = treasure_cards_due(position)
    game["floods_due"] = 0 if game["cards_due"] else position.draws_left
    game["flown"], game["free_shore"] = position.flown, position.free_shore
    game["discarder"] = roles.index(position.discarder) if position.discarder else NOBODY
    game["swimmers"] = mask_of(map(roles.index, position.swimmers))
    game["outcome"] = OUTCOMES.index(position.outcome)
    return game


def decode_move(position: Position, code: int) -> Move:
    verb, option = VERBS[code & VERB_BITS], code >> OPTION_SHIFT
    move = Move(position.roles[code >> SEAT_SHIFT & 3], verb)
    if verb in _NAMES_PAWNS:
        seats = members(code >> PAWNS_SHIFT & 15)
        move = move._replace(pawns=tuple(sorted(position.roles[seat] for seat in seats)))
    if verb in _NAMES_A_CARD:
        return move._replace(card=CARDS[option])
    if verb in (Verb.DRAW, Verb.ESCAPE):
        return move
    return move._replace(cell=tuple(position.island.tiles)[option])
