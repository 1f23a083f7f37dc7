"""Positions and states as JSON."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from games.engine.errors import BadRecord
from games.engine.layouts import CELLS
from games.engine.legal import legal_moves
from games.engine.pieces import (
    ACTIONS_A_TURN,
    FLOOD_CARDS,
    HAND_LIMIT,
    SKULL_LEVEL,
    TREASURE_DECK,
    TREASURE_DRAWS,
    TREASURES,
    Card,
    Outcome,
    Phase,
    Tile,
    TileState,
)
from games.engine.position import Island, Position
from games.engine.setup import read_roles
from games.engine.state import State

Json = dict[str, Any]
Value = TypeVar("Value")


def position_to_json(position: Position) -> Json:
    """The position as the API, the command line and outside bots get it."""
    return {
        **_facts(position),
        "active": position.active,
        "score": position.score,
        "legal": [str(move) for move in legal_moves(position)],
    }


def position_from_json(data: object) -> Position:
    """Read a position from outside. Raises BadRecord, naming the key at fault."""
    position = _read_facts(data)
    for key, holds in _consistency(position).items():
        if not holds:
            raise BadRecord("position-unreadable", key=key)
    return position


def state_to_json(state: State) -> Json:
    """A snapshot. It leaves out the seed, but the order of the decks is as secret."""
    return {
        "position": _facts(state.position),
        "treasure_order": list(state.treasure_order),
        "flood_order": list(state.flood_order),
        "treasure_refills": state.treasure_refills,
        "flood_refills": state.flood_refills,
    }


def state_from_json(data: Mapping[str, Any], seed: str) -> State:
    return State(
        _read_facts(data["position"]),
        seed,
        tuple(map(Card, data["treasure_order"])),
        tuple(map(Tile, data["flood_order"])),
        data["treasure_refills"],
        data["flood_refills"],
    )


def _facts(position: Position) -> Json:
    return {
        "turn": position.turn,
        "phase": position.phase,
        "actions_left": position.actions_left,
        "draws_left": position.draws_left,
        "flown": position.flown,
        "free_shore": position.free_shore,
        "water": position.water,
        "roles": list(position.roles),
        "tiles": {
            cell: {"name": tile, "state": position.state_of(cell)}
            for cell, tile in position.island.tiles.items()
        },
        "pawns": dict(position.pawns),
        "hands": {role: list(hand) for role, hand in position.hands.items()},
        "captured": list(position.captured),
        "treasure_deck": list(position.treasure_deck),
        "treasure_discard": list(position.treasure_discard),
        "flood_deck": [list(layer) for layer in position.flood_deck],
        "flood_discard": list(position.flood_discard),
        "outcome": position.outcome,
    }


def _read_facts(data: Any) -> Position:
    def read(key: str, convert: Callable[[Any], Value]) -> Value:
        try:
            return convert(data[key])
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            raise BadRecord("position-unreadable", key=key) from None

    def cards(names: Any) -> tuple[Card, ...]:
        return tuple(sorted(map(Card, names)))

    def tiles(names: Any) -> tuple[Tile, ...]:
        return tuple(sorted(map(Tile, names)))

    roles = read("roles", read_roles)
    board = read("tiles", _read_board)
    return Position(
        island=Island({cell: tile for cell, tile, _ in board}),
        flooded=frozenset(cell for cell, _, state in board if state is TileState.FLOODED),
        sunk=frozenset(cell for cell, _, state in board if state is TileState.SUNK),
        roles=roles,
        pawns=read("pawns", lambda pawns: {role: str(pawns[role]) for role in roles}),
        hands=read("hands", lambda hands: {role: cards(hands[role]) for role in roles}),
        captured=read("captured", cards),
        water=read("water", int),
        treasure_deck=read("treasure_deck", cards),
        treasure_discard=read("treasure_discard", cards),
        flood_deck=read("flood_deck", lambda layers: tuple(map(tiles, layers))),
        flood_discard=read("flood_discard", tiles),
        turn=read("turn", int),
        phase=read("phase", Phase),
        actions_left=read("actions_left", int),
        draws_left=read("draws_left", int),
        flown=read("flown", bool),
        free_shore=read("free_shore", bool),
        outcome=read("outcome", lambda outcome: None if outcome is None else Outcome(outcome)),
    )


def _read_board(tiles: Any) -> list[tuple[str, Tile, TileState]]:
    # JSON objects have no order (PostgreSQL sorts their keys), so put the cells back in rows.
    cells = sorted(tiles, key=lambda cell: CELLS[cell][::-1])
    return [(cell, Tile(tiles[cell]["name"]), TileState(tiles[cell]["state"])) for cell in cells]


def _consistency(position: Position) -> dict[str, bool]:
    """For each key, whether it fits the rest well enough for the rules to be applied."""
    hands = list(position.hands.values())
    held = [card for hand in hands for card in hand]
    cards = Counter([*held, *position.treasure_deck, *position.treasure_discard])
    floods = [tile for layer in (*position.flood_deck, position.flood_discard) for tile in layer]
    afloat = [position.island.tiles[cell] for cell in position.land]
    over = position.phase is Phase.OVER
    draws_allowed = {
        Phase.ACTIONS: range(TREASURE_DRAWS, TREASURE_DRAWS + 1),
        Phase.TREASURE: range(1, TREASURE_DRAWS),
        Phase.SWIM: range(max(FLOOD_CARDS.values())),
    }.get(position.phase, range(1, max(FLOOD_CARDS.values()) + 1))
    return {
        "tiles": sorted(position.island.tiles.values()) == sorted(Tile),
        "pawns": all(cell in position.island.tiles for cell in position.pawns.values()),
        "turn": position.turn >= 1,
        "water": position.water in FLOOD_CARDS or (over and position.water == SKULL_LEVEL),
        "actions_left": 0 <= position.actions_left <= ACTIONS_A_TURN,
        "draws_left": over or position.draws_left in draws_allowed,
        "captured": list(position.captured) == sorted(set(position.captured) & set(TREASURES)),
        "hands": Card.WATERS_RISE not in held and max(map(len, hands)) <= HAND_LIMIT + 1,
        "treasure_deck": over or (cards == Counter(TREASURE_DECK) and bool(position.treasure_deck)),
        "flood_deck": over
        or (sorted(floods) == sorted(afloat) and all(position.flood_deck or [()])),
        "phase": over
        or (
            bool(position.swimmers) == (position.phase is Phase.SWIM)
            and bool(position.discarder) == (position.phase is Phase.DISCARD)
        ),
    }
