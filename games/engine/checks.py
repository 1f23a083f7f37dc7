"""Why a move is not allowed, in a player's words."""

from collections.abc import Callable, Collection

from games.engine import movement
from games.engine.errors import IllegalMove
from games.engine.layouts import Cell
from games.engine.legal import can_escape
from games.engine.moves import ACTIONS, SPECIALS, Move, Verb
from games.engine.pieces import CARDS_TO_CAPTURE, TREASURE_TILES, TREASURES, Card, Phase, Role
from games.engine.position import Position


def check(position: Position, move: Move) -> None:
    """Raise IllegalMove unless `move` can be played now."""
    if position.phase is Phase.OVER:
        raise IllegalMove("game-over")
    for role in (move.role, *move.pawns):
        if role not in position.roles:
            raise IllegalMove("not-in-party", role=role)
    _check_interruptions(position, move)
    if (move.verb in ACTIONS or move.verb is Verb.DRAW) and move.role is not position.active:
        raise IllegalMove("not-your-turn", role=position.active)
    if move.verb in ACTIONS:
        _check_action_left(position, move)
    if move.verb in SPECIALS:
        _check_holds(position, move.role, SPECIALS[move.verb])
    if rule := _RULES.get(move.verb):
        rule(position, move)


def _check_interruptions(position: Position, move: Move) -> None:
    swimmers, discarder = position.swimmers, position.discarder
    if swimmers and move.verb is not Verb.SWIM:
        raise IllegalMove("swim-first", role=swimmers[0])
    if discarder and not (move.role is discarder and move.verb in {Verb.DISCARD, *SPECIALS}):
        raise IllegalMove("discard-first", role=discarder)
    if move.verb is Verb.SWIM and move.role not in swimmers:
        raise IllegalMove("no-need-to-swim", role=move.role)
    if move.verb is Verb.DISCARD and not discarder:
        raise IllegalMove("no-need-to-discard", role=move.role)


def _check_action_left(position: Position, move: Move) -> None:
    if position.phase is not Phase.ACTIONS:
        raise IllegalMove("drawing-begun")
    if not position.actions_left and not (move.verb is Verb.SHORE and position.free_shore):
        raise IllegalMove("no-actions-left", role=move.role)


def _check_holds(position: Position, role: Role, card: Card | None) -> None:
    if card not in position.hands[role]:
        raise IllegalMove("card-not-held", role=role, card=card)


def _check_land(position: Position, cell: Cell) -> None:
    if cell not in position.island.tiles:
        raise IllegalMove("open-sea", cell=cell)
    if cell in position.sunk:
        raise IllegalMove("tile-sunk", tile=position.island.tiles[cell])


def _check_reach(position: Position, role: Role, cell: Cell, reach: Collection[Cell]) -> None:
    if cell not in reach:
        raise IllegalMove("out-of-reach", role=role, tile=position.island.tiles[cell])


def _check_journey(position: Position, role: Role, cell: Cell, reach: Collection[Cell]) -> None:
    _check_land(position, cell)
    if cell == position.pawns[role]:
        raise IllegalMove("already-there", role=role, tile=position.island.tiles[cell])
    _check_reach(position, role, cell, reach)


def _move(position: Position, move: Move) -> None:
    _check_journey(position, move.role, move.cell, movement.walkable(position, move.role))


def _swim(position: Position, move: Move) -> None:
    _check_journey(position, move.role, move.cell, movement.swimmable(position, move.role))


def _fly(position: Position, move: Move) -> None:
    if move.role is not Role.PILOT:
        raise IllegalMove("only-pilot-flies")
    if position.flown:
        raise IllegalMove("already-flown")
    _check_journey(position, move.role, move.cell, position.island.tiles)


def _guide(position: Position, move: Move) -> None:
    (pawn,) = move.pawns
    if move.role is not Role.NAVIGATOR:
        raise IllegalMove("only-navigator-guides")
    if pawn is move.role:
        raise IllegalMove("guide-self")
    _check_journey(position, pawn, move.cell, movement.guidable(position, pawn))


def _lift(position: Position, move: Move) -> None:
    if len({position.pawns[pawn] for pawn in move.pawns}) != 1:
        raise IllegalMove("lift-apart")
    _check_journey(position, move.pawns[0], move.cell, position.island.tiles)


def _sandbag(position: Position, move: Move) -> None:
    _check_land(position, move.cell)
    if move.cell not in position.flooded:
        raise IllegalMove("not-flooded", tile=position.island.tiles[move.cell])


def _shore(position: Position, move: Move) -> None:
    _sandbag(position, move)
    _check_reach(position, move.role, move.cell, movement.shorable(position, move.role))


def _give(position: Position, move: Move) -> None:
    (other,) = move.pawns
    if other is move.role:
        raise IllegalMove("give-self")
    if move.card not in TREASURES:
        raise IllegalMove("give-special")
    _check_holds(position, move.role, move.card)
    if move.role is not Role.MESSENGER and position.pawns[other] != position.pawns[move.role]:
        raise IllegalMove("give-apart", role=move.role, other=other)


def _capture(position: Position, move: Move) -> None:
    if move.card is None or move.card not in TREASURES:
        raise IllegalMove("not-a-treasure", card=move.card)
    if move.card in position.captured:
        raise IllegalMove("already-captured", card=move.card)
    tiles = TREASURE_TILES[move.card]
    if position.island.tiles[position.pawns[move.role]] not in tiles:
        raise IllegalMove("capture-elsewhere", card=move.card, tile=tiles[0], twin=tiles[1])
    if position.hands[move.role].count(move.card) < CARDS_TO_CAPTURE:
        raise IllegalMove("capture-needs-four", role=move.role, card=move.card)


def _escape(position: Position, move: Move) -> None:
    if len(position.captured) < len(TREASURES):
        raise IllegalMove("escape-needs-treasures")
    if not can_escape(position):
        raise IllegalMove("escape-needs-everyone")


def _discard(position: Position, move: Move) -> None:
    _check_holds(position, move.role, move.card)


_RULES: dict[Verb, Callable[[Position, Move], None]] = {
    Verb.MOVE: _move,
    Verb.FLY: _fly,
    Verb.SHORE: _shore,
    Verb.GIVE: _give,
    Verb.CAPTURE: _capture,
    Verb.GUIDE: _guide,
    Verb.SANDBAG: _sandbag,
    Verb.LIFT: _lift,
    Verb.ESCAPE: _escape,
    Verb.DISCARD: _discard,
    Verb.SWIM: _swim,
}
