"""What a puzzle is about: what all of its solutions have in common."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from games.bots.puzzles.lines import Line
from games.engine import Position, Role, Tile, Verb
from games.engine.pieces import TREASURE_ON
from games.engine.steps import Step, follow


class Theme(StrEnum):
    ESCAPE = "escape"
    CAPTURE = "capture"
    LANDING = "landing"
    GIFT = "gift"
    TREASURE_TILE = "treasure-tile"
    SHORING = "shoring"  # of other tiles
    HELICOPTER = "helicopter"
    POWER = "power"
    PLACING = "placing"  # where the pawns end up


def themes_of(position: Position, solutions: Sequence[Line]) -> list[Theme]:
    shared = set(Theme)
    for line in solutions:
        shared &= {theme for step in follow(position, line) for theme in _themes(step)}
    if Theme.ESCAPE in shared:  # any escape will do, so only what it can't do without
        shared &= {Theme.ESCAPE, Theme.CAPTURE}
    if shared <= {Theme.POWER, Theme.HELICOPTER}:
        shared.add(Theme.PLACING)
    return [theme for theme in Theme if theme in shared]


def uses_power(step: Step) -> bool:
    """Whether no other role could have made this move."""
    before, move = step.before, step.move
    here = before.pawns[move.role]
    if move.verb is Verb.GIVE:
        return before.pawns[move.pawns[0]] != here
    if move.verb is Verb.SHORE and move.role is Role.ENGINEER:
        return before.free_shore
    if move.verb in (Verb.MOVE, Verb.SHORE, Verb.FLY):
        return move.cell not in (here, *before.island.adjacent[here])
    return move.verb is Verb.GUIDE


def _themes(step: Step) -> Iterator[Theme]:
    by_verb = {
        Verb.ESCAPE: Theme.ESCAPE,
        Verb.CAPTURE: Theme.CAPTURE,
        Verb.GIVE: Theme.GIFT,
        Verb.LIFT: Theme.HELICOPTER,
    }
    if step.move.verb in by_verb:
        yield by_verb[step.move.verb]
    if uses_power(step):
        yield Theme.POWER
    for cell in step.before.flooded - step.after.flooded:
        tile = step.before.island.tiles[cell]
        if tile is Tile.FOOLS_LANDING:
            yield Theme.LANDING
        elif tile in TREASURE_ON and TREASURE_ON[tile] not in step.before.captured:
            yield Theme.TREASURE_TILE
        else:
            yield Theme.SHORING
