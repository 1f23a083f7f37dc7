"""A plan in words, and as arrows and marks over the island, 100 units to a tile."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot

from django.utils.translation import gettext as _

from games.engine import Cell, Move, Phase, Position, Verb
from games.engine.effects import perform
from games.engine.layouts import CELLS
from games.engine.steps import Step
from games.presentation.narration import narrate
from games.presentation.words import fill

TILE = 100
MARK_CLEARANCE, PAWN_CLEARANCE = 20, 18
HEAD_LENGTH, HEAD_WIDTH = 26, 15
BEND = 0.14  # so that a way out and a way back don't lie on each other
# Where the marks on one tile go, from its centre.
PLACES = ((0, 0), (27, 27), (-27, 27), (27, -27), (-27, -27))
TRAVEL = (Verb.MOVE, Verb.FLY, Verb.SWIM, Verb.GUIDE, Verb.LIFT)

Point = tuple[float, float]


@dataclass(frozen=True)
class Arrow:
    shaft: str
    head: str
    is_flight: bool


@dataclass(frozen=True)
class Mark:
    number: int
    x: int
    y: int
    dries: tuple[int, int] | None  # the corner of a tile that is shored up


class PlanDrawing:
    def __init__(self, position: Position, moves: Iterable[Move]) -> None:
        self.position, self.steps = position, []
        for move in moves:
            self.steps.append(Step(position, move, position := perform(position, move)))
        self._last = position
        columns, rows = zip(*(CELLS[cell] for cell in position.island.tiles), strict=True)
        left, top = min(columns), min(rows)
        box = (left, top, max(columns) - left + 1, max(rows) - top + 1)
        self.view_box = " ".join(str(TILE * side) for side in box)
        self.arrows: list[Arrow] = []
        self.marks: list[Mark] = []
        self._marked: Counter[Cell] = Counter()
        for number, step in enumerate(self.steps, start=1):
            self._draw(number, step)

    @property
    def sentences(self) -> list[str]:
        """One for each move, in the order of the marks."""
        return [_in_words(step) for step in self.steps]

    @property
    def ending(self) -> str:
        if self._last.outcome:
            return ""
        if self._last.phase is Phase.ACTIONS:
            return _("Then end the turn.") if self.steps else _("End the turn.")
        return _("Then draw.") if self.steps else _("Draw on, without playing a card.")

    def _draw(self, number: int, step: Step) -> None:
        move, pawns = step.move, step.before.pawns
        actor = move.pawns[0] if move.pawns else move.role
        cell = move.cell or pawns[actor]
        x, y = _centre(cell)
        # A tile with a pawn on it keeps its centre free.
        place = self._marked[cell] + (cell in self.position.pawns.values())
        self._marked[cell] += 1
        dx, dy = PLACES[place % len(PLACES)]
        dries = (x - TILE // 2, y - TILE // 2) if move.verb in (Verb.SHORE, Verb.SANDBAG) else None
        self.marks.append(Mark(number, x + dx, y + dy, dries))
        if move.verb in TRAVEL and pawns[actor] != cell:
            is_flight = move.verb in (Verb.FLY, Verb.LIFT)
            self.arrows.append(_arrow(_centre(pawns[actor]), (x + dx, y + dy), is_flight))


def _in_words(step: Step) -> str:
    """As in the log, but with one sentence for all of a helicopter's passengers."""
    said = [entry.text for entry in narrate([step]) if entry.kind != "turn"]
    if len(party := step.move.pawns) > 1:
        tile = step.before.island.tiles[step.move.cell]
        others = [role for role in step.before.roles if role not in party]
        if not others:
            flight = fill(_("The helicopter takes everyone to {tile}."), tile=tile)
        elif len(party) == 2:
            sentence = _("The helicopter takes the {role} and the {other} to {tile}.")
            flight = fill(sentence, role=party[0], other=party[1], tile=tile)
        else:
            sentence = _("The helicopter takes everyone but the {role} to {tile}.")
            flight = fill(sentence, role=others[0], tile=tile)
        said[1 : 1 + len(party)] = [flight]
    return " ".join(said)


def _centre(cell: Cell) -> tuple[int, int]:
    column, row = CELLS[cell]
    return column * TILE + TILE // 2, row * TILE + TILE // 2


def _arrow(start: Point, end: Point, is_flight: bool) -> Arrow:
    dx, dy = end[0] - start[0], end[1] - start[1]
    bend = (start[0] + dx / 2 + dy * BEND, start[1] + dy / 2 - dx * BEND)
    tail, tip = _towards(start, bend, PAWN_CLEARANCE), _towards(end, bend, MARK_CLEARANCE)
    neck = _towards(end, bend, MARK_CLEARANCE + HEAD_LENGTH)
    across = (neck[0] + tip[1] - neck[1], neck[1] - tip[0] + neck[0])
    barbs = [_towards(neck, across, side * HEAD_WIDTH) for side in (1, -1)]
    middle = ((tail[0] + neck[0]) / 2, (tail[1] + neck[1]) / 2) if hypot(dx, dy) < 150 else bend
    return Arrow(f"M{_path(tail)}Q{_path(middle, neck)}", f"M{_path(tip, *barbs)}z", is_flight)


def _towards(start: Point, target: Point, distance: float) -> Point:
    dx, dy = target[0] - start[0], target[1] - start[1]
    share = distance / hypot(dx, dy)
    return start[0] + dx * share, start[1] + dy * share


def _path(*points: Point) -> str:
    return " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
