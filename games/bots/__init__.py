"""Computer players. They see a position, never a seed, and answer the same every time."""

from enum import StrEnum
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from games.engine import Move, Phase, Position

# Weakest first. Each is a module, loaded on first use, so the web process never imports numba.
LEVELS: tuple[str, ...] = ("deckhand", "mate", "captain")


class Effort(StrEnum):
    """How hard the strongest level thinks. Each is an amount of search, never a time."""

    FULL = "full"
    BRIEF = "brief"  # one short heat of simulations
    GLANCE = "glance"  # the network alone


class Unavailable(ImportError):
    """The strongest level can't run on this machine."""


@cache
def playable_levels() -> tuple[str, ...]:
    """All but the strongest where numba, which compiles it, is not installed."""
    return LEVELS if find_spec("numba") else LEVELS[:-1]


def choose(level: str, position: Position, effort: Effort = Effort.FULL) -> Move:
    """The move that `level` plays, for whichever role has to decide.

    Only the strongest level heeds `effort`: the others are quick as they are.
    """
    player, effort = _load(level), Effort(effort)
    if position.phase is Phase.OVER:
        raise ValueError("The game is over, so there is no move to choose.")
    move: Move = player.choose(position, effort) if level == LEVELS[-1] else player.choose(position)
    return move


def warm_up(level: str = LEVELS[-1]) -> None:
    """Make a level ready to answer at once: the strongest is compiled, or read from the cache."""
    _load(level)


def warm_up_from_cache() -> bool:
    """Make the strongest level ready if that takes no compiling, and say whether it is."""
    try:
        _import_compiler()
    except Unavailable:
        return False
    from games.bots.cached import without_compiling

    return without_compiling(warm_up)


def _load(level: str) -> ModuleType:
    if level not in LEVELS:
        raise ValueError(f'"{level}" is not a bot level. Choose from: {", ".join(LEVELS)}.')
    if level == LEVELS[-1]:
        _import_compiler()
    return import_module(f"{__name__}.{level}")


def _import_compiler() -> None:
    try:
        import_module("numba")
    except (ImportError, OSError) as error:
        raise Unavailable(
            f"captain needs numba, which can't be imported: {error}. numba has no build for some "
            "systems, such as Intel Macs, or for a Python that is newer than it."
        ) from error
