"""Computer players. They see a position, never a seed, and answer the same every time."""

from importlib import import_module
from types import ModuleType

from games.engine import Move, Phase, Position

# Weakest first. Each is a module, loaded on first use, so the web process never imports numba.
LEVELS: tuple[str, ...] = ("deckhand", "mate", "captain")


def choose(level: str, position: Position) -> Move:
    """The move that `level` plays, for whichever role has to decide."""
    player = _load(level)
    if position.phase is Phase.OVER:
        raise ValueError("The game is over, so there is no move to choose.")
    move: Move = player.choose(position)
    return move


def warm_up(level: str = LEVELS[-1]) -> None:
    """Make a level ready to answer at once: the strongest is compiled, or read from the cache."""
    _load(level)


def _load(level: str) -> ModuleType:
    if level not in LEVELS:
        raise ValueError(f'"{level}" is not a bot level. Choose from: {", ".join(LEVELS)}.')
    return import_module(f"{__name__}.{level}")
