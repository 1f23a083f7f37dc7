"""The search's working memory."""

from typing import Annotated, Any

import numpy as np

from games.bots.kernel.compiling import record_type
from games.bots.kernel.records import CELL_COUNT, GAME, ISLAND, MOVES, SEATS, TREASURE_KINDS

FEATURES, WIDE, NARROW = 480, 128, 48
OUTPUTS = 3  # the chance of escape, the score if so, and the score if not

NETWORK = np.dtype(
    [
        ("first", "f4", (FEATURES, WIDE)),
        ("first_bias", "f4", WIDE),
        ("second", "f4", (WIDE, NARROW)),
        ("second_bias", "f4", NARROW),
        ("last", "f4", (NARROW, OUTPUTS)),
        ("last_bias", "f4", OUTPUTS),
    ]
)

FAR = 8  # distances are counted up to this
WAYS_TO_WALK = 4
HORIZONS = 3

# Routes, which change only when a tile sinks.
CHART = np.dtype(
    [
        ("within", "i4", (WAYS_TO_WALK, CELL_COUNT, FAR)),  # the land at most so many moves away
        ("shores", "i4", (WAYS_TO_WALK, CELL_COUNT, 4)),  # and what can be shored up from it
        ("cuts_off", "i4", CELL_COUNT),  # the land that this cell alone joins to the landing
        ("routes", "i4", TREASURE_KINDS),  # the shortest ways from the landing to a treasure
        ("ways", "i4", SEATS),
        ("bridges", "i4"),
        ("crossroads", "i4"),
        ("mainland", "i4"),
        ("sunk", "i4"),
    ]
)

# Flood risks, which change only when a card is drawn.
FORECAST = np.dtype(
    [
        ("piles", "i4", 4),  # the top layer, the next, the rest of the deck, the discards
        ("pile_risks", "f4", (4, HORIZONS)),
        ("risks", "f4", (CELL_COUNT + 1, HORIZONS)),  # the last row stands for no cell
        ("turns", "i4"),
    ]
)

# Who is gathering what, which changes only with the hands.
SETS = np.dtype(
    [
        ("hands", "i4", SEATS),
        ("order", "i4", TREASURE_KINDS),  # the treasures, nearest to capture first
        ("collectors", "i4", TREASURE_KINDS),
        ("wanted", "i4", (TREASURE_KINDS, SEATS)),  # cards that a seat should pass on
    ]
)

VIEW = np.dtype(
    [
        ("features", "f4", FEATURES),
        ("summed", "f4", FEATURES),  # the features that `wide` stands for
        ("wide", "f4", WIDE),
        ("firing", "f4", WIDE),
        ("silent", "f4", WIDE),
        ("narrow", "f4", NARROW),
        ("reach", "i4", (SEATS, FAR)),
        ("chart", CHART),
        ("forecast", FORECAST),
        ("sets", SETS),
        ("island", ISLAND),
        ("chance", "f8"),
        ("points", "f8"),  # the expected score
        ("won", "f8"),  # the part of it that comes from escapes
        ("cautious", "?"),  # value games as caution.py does, and not in points
    ],
    align=True,
)

JOB = np.dtype([("gain", "f4"), ("verb", "i4"), ("option", "i4"), ("seat", "i4")])
MOST_JOBS = CELL_COUNT + TREASURE_KINDS * SEATS
JOBS = np.dtype([("list", JOB, MOST_JOBS), ("trial", GAME), ("count", "i4")], align=True)

NODE = np.dtype(
    [
        ("value", "f8"),  # the expected score, less a little for each move
        ("priority", "f8"),  # for a place in the beam
        ("chance", "f8"),
        ("won", "f8"),
        ("game", GAME),
        ("parent", "i4"),
        ("move", "i4"),
        ("lifted", "?"),
        ("complete", "?"),  # a plan may end here
    ],
    align=True,
)

MOST_NODES = 16384
SEEN_SLOTS = 8192
WIDEST_BEAM = 64

TREE = np.dtype(
    [
        ("nodes", NODE, MOST_NODES),
        ("seen", "i8", SEEN_SLOTS),
        ("game", GAME),  # the one being played out
        ("moves", MOVES),
        ("jobs", JOBS),
        ("beam", "i4", WIDEST_BEAM),
        ("size", "i8"),
        ("plans", "i8"),  # how many have been made
    ],
    align=True,
)

Network = Annotated[Any, record_type(NETWORK)]
View = Annotated[Any, record_type(VIEW)]
Jobs = Annotated[Any, record_type(JOBS)]
Tree = Annotated[Any, record_type(TREE)]


def aligned(dtype: np.dtype) -> Any:
    """A blank record that starts on a cache line, which vector loads need to be quick."""
    memory = np.zeros(dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + dtype.itemsize].view(dtype)[0]
