"""Where each adventurer can go and reach."""

from games.engine.layouts import Cell, Neighbours, spread
from games.engine.pieces import Role
from games.engine.position import Position


def _steps(position: Position, role: Role) -> Neighbours:
    return position.island.around if role is Role.EXPLORER else position.island.adjacent


def walkable(position: Position, role: Role) -> set[Cell]:
    """The land that one `move` reaches."""
    here = position.pawns[role]
    through = position.flooded | position.sunk if role is Role.DIVER else ()
    return spread(here, _steps(position, role), through) - position.sunk - {here}


def shorable(position: Position, role: Role) -> set[Cell]:
    here = position.pawns[role]
    return {here, *_steps(position, role)[here]} & position.flooded


def guidable(position: Position, role: Role) -> set[Cell]:
    """The land to which the Navigator can bring `role`."""
    here = position.pawns[role]
    steps = _steps(position, role)
    first = {cell for cell in steps[here] if role is Role.DIVER or cell not in position.sunk}
    second = {cell for stop in first for cell in steps[stop]}
    return (first | second) - position.sunk - {here}


def swimmable(position: Position, role: Role) -> set[Cell]:
    """The land that `role` can swim to if their tile sinks."""
    here = position.pawns[role]
    if role is Role.PILOT:
        return set(position.land) - {here}
    steps = _steps(position, role)
    seen, ring = {here}, {here}
    while ring:
        ring = {cell for stop in ring for cell in steps[stop]} - seen
        land = ring - position.sunk
        if land or role is not Role.DIVER:
            return land
        seen |= ring
    return set()
