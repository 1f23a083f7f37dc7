"""The rules of Forbidden Island: plain Python, with no clock, no I/O and no global randomness."""

from games.engine.errors import (
    BadNotation,
    BadRecord,
    BadSetup,
    EngineError,
    IllegalMove,
    MoveError,
)
from games.engine.layouts import LAYOUTS, Cell, Layout
from games.engine.legal import legal_moves
from games.engine.moves import Move, Verb
from games.engine.pieces import Card, Difficulty, Outcome, Phase, Role, Tile, TileState
from games.engine.position import Position
from games.engine.record import Record
from games.engine.serial import position_from_json, position_to_json
from games.engine.setup import Setup
from games.engine.state import State, apply, history, replay, start

__all__ = [
    "LAYOUTS", "BadNotation", "BadRecord", "BadSetup", "Card", "Cell", "Difficulty", "EngineError",
    "IllegalMove", "Layout", "Move", "MoveError", "Outcome", "Phase", "Position", "Record", "Role",
    "Setup", "State", "Tile", "TileState", "Verb", "apply", "history", "legal_moves",
    "position_from_json", "position_to_json", "replay", "start",
]  # fmt: skip
