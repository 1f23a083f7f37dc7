"""The kernel's data. Cells are numbered row by row, and adventurers by their seats."""

from typing import Annotated, Any

import numpy as np

from games.bots.kernel.compiling import record_type

CELL_COUNT = 24
ALL_CELLS = (1 << CELL_COUNT) - 1
SEATS = 4
NOBODY = -1

# These follow the order of the engine's Role, Card, Verb and Outcome.
DIVER, ENGINEER, EXPLORER, MESSENGER, NAVIGATOR, PILOT = range(6)
TREASURE_KINDS, ALL_TREASURES = 4, 0b1111
HELICOPTER, SANDBAGS, WATERS_RISE = 4, 5, 6
MOVE, FLY, SHORE, GIVE, CAPTURE, GUIDE, SANDBAG, LIFT, ESCAPE, DRAW, DISCARD, SWIM = range(12)
RUNNING, ESCAPED, SKULL, LANDING_SANK, TREASURE_LOST, DROWNED = range(6)

# What never changes during a game.
ISLAND = np.dtype(
    [
        ("adjacent", "i4", CELL_COUNT),
        ("around", "i4", CELL_COUNT),
        ("sites", "i4", TREASURE_KINDS),
        ("roles", "i1", SEATS),
        ("players", "i1"),
        ("landing", "i1"),
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("flooded", "i4"),
        ("sunk", "i4"),
        ("hands", "i4", SEATS),
        ("deck", "i4"),
        ("discard", "i4"),
        ("flood_discard", "i4"),
        ("layers", "i4", CELL_COUNT),  # of the flood deck, bottom first
        ("pawns", "i1", SEATS),
        ("layer_count", "i1"),
        ("captured", "i1"),
        ("water", "i1"),
        ("turns", "i1"),  # ended since the game was encoded
        ("active", "i1"),
        ("actions", "i1"),
        ("cards_due", "i1"),  # 2 as long as actions may be taken
        ("floods_due", "i1"),  # 0 until the second treasure card
        ("flown", "?"),
        ("free_shore", "?"),
        ("discarder", "i1"),
        ("swimmers", "i1"),  # a mask of seats
        ("outcome", "i1"),
    ],
    align=True,
)

# Legal moves come in families that differ only in their cell or card: a stem, and a mask of those.
MOST_FAMILIES = 96
MOVES = np.dtype(
    [("stems", "i4", MOST_FAMILIES), ("options", "i4", MOST_FAMILIES), ("families", "i4")],
    align=True,
)

Island = Annotated[Any, record_type(ISLAND)]
Game = Annotated[Any, record_type(GAME)]
Moves = Annotated[Any, record_type(MOVES)]


def blank(dtype: np.dtype) -> Any:
    """One record, all zeros."""
    return np.zeros(1, dtype)[0]
