"""The list of legal moves. `checks` says why any other move is not on it."""

from collections.abc import Iterator
from itertools import combinations

from games.engine import movement
from games.engine.moves import Move, Verb
from games.engine.pieces import (
    CARDS_TO_CAPTURE,
    TREASURE_ON,
    TREASURES,
    Card,
    Phase,
    Role,
    Tile,
)
from games.engine.position import Position


def legal_moves(position: Position) -> list[Move]:
    """Every legal move of every role, in the order of their texts."""
    return sorted(_moves(position), key=str)


def can_escape(position: Position) -> bool:
    """Whether only a helicopter is still needed."""
    landing = position.island.cells[Tile.FOOLS_LANDING]
    return len(position.captured) == len(TREASURES) and set(position.pawns.values()) == {landing}


def _moves(position: Position) -> Iterator[Move]:
    if position.phase is Phase.OVER:
        return
    if position.phase is Phase.SWIM:
        for role in position.swimmers:
            yield from (Move(role, Verb.SWIM, to) for to in movement.swimmable(position, role))
    elif holder := position.discarder:
        yield from (Move(holder, Verb.DISCARD, card=card) for card in set(position.hands[holder]))
        yield from _specials(position, holder)
    else:
        yield Move(position.active, Verb.DRAW)
        for role in position.roles:
            yield from _specials(position, role)
        if position.phase is Phase.ACTIONS:
            yield from _actions(position, position.active)


def _actions(position: Position, role: Role) -> Iterator[Move]:
    if position.actions_left or position.free_shore:
        yield from (Move(role, Verb.SHORE, cell) for cell in movement.shorable(position, role))
    if not position.actions_left:
        return
    here, hand = position.pawns[role], position.hands[role]
    yield from (Move(role, Verb.MOVE, cell) for cell in movement.walkable(position, role))
    if role is Role.PILOT and not position.flown:
        yield from (Move(role, Verb.FLY, cell) for cell in position.land if cell != here)
    for other in position.roles:
        if other is role:
            continue
        if role is Role.MESSENGER or position.pawns[other] == here:
            for card in set(hand).intersection(TREASURES):
                yield Move(role, Verb.GIVE, pawns=(other,), card=card)
        if role is Role.NAVIGATOR:
            for cell in movement.guidable(position, other):
                yield Move(role, Verb.GUIDE, cell, (other,))
    treasure = TREASURE_ON.get(position.island.tiles[here])
    if treasure and treasure not in position.captured and hand.count(treasure) >= CARDS_TO_CAPTURE:
        yield Move(role, Verb.CAPTURE, card=treasure)


def _specials(position: Position, role: Role) -> Iterator[Move]:
    if Card.SANDBAGS in position.hands[role]:
        yield from (Move(role, Verb.SANDBAG, cell) for cell in position.flooded)
    if Card.HELICOPTER in position.hands[role]:
        if can_escape(position):
            yield Move(role, Verb.ESCAPE)
        land = position.land
        for here in set(position.pawns.values()):
            together = sorted(pawn for pawn, cell in position.pawns.items() if cell == here)
            for size in range(1, len(together) + 1):
                for pawns in combinations(together, size):
                    yield from (Move(role, Verb.LIFT, to, pawns) for to in land if to != here)
