"""The shapes that an island can have."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.engine.errors import BadSetup, quoted
from games.engine.pieces import Tile
from games.engine.reading import slug

Cell = str
Neighbours = Mapping[Cell, tuple[Cell, ...]]

COLUMNS = "abcdefghijkl"
MAX_SIDE = len(COLUMNS)
CELLS = {f"{letter}{y + 1}": (x, y) for y in range(MAX_SIDE) for x, letter in enumerate(COLUMNS)}

SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))

_DRAWINGS = {
    "classic": "..##.. .####. ###### ###### .####. ..##..",
    "island-of-shadows": "###### ###### ###### ######",
    "island-of-death": "..###.. ####### .#####. ..###.. ..###.. ..###..",
    "bone-island": ".##..##. ######## ######## .##..##.",
    "skull-island": "###### #.##.# ###### .####. .####.",
    "atoll-of-decisions": "..###.. .##.##. ##...## #.....# ##...## .##.##. ..###..",
    "volcano-island": "##### ##### ##.## ##### #####",
    "bay-of-gulls": "...##... ...##... #..##..# ######## .######. ...##...",
    "coral-reef": ".##.... ####... ######. .###### ...#### ....##.",
    "bridge-of-horrors": "###...#### ########## ####...###",
    "arch-of-fate": "...###... ..#####.. .###.###. ###...### ##.....##",
    "treasure-island": "##...## .#####. ..###.. ..###.. .#####. ##...##",
}


@lru_cache(maxsize=256)
def neighbours(cells: tuple[Cell, ...], steps: tuple[tuple[int, int], ...]) -> Neighbours:
    at = {CELLS[cell]: cell for cell in cells}
    return {
        cell: tuple(at[x + dx, y + dy] for dx, dy in steps if (x + dx, y + dy) in at)
        for (x, y), cell in at.items()
    }


def spread(start: Cell, adjacent: Neighbours, through: Iterable[Cell]) -> set[Cell]:
    """`start`, and every cell reached from it by passing only over the cells in `through`."""
    passable = set(through)
    reached, frontier = {start}, [start]
    while frontier:
        for cell in adjacent[frontier.pop()]:
            if cell not in reached:
                reached.add(cell)
                if cell in passable:
                    frontier.append(cell)
    return reached


@dataclass(frozen=True)
class Layout:
    rows: tuple[str, ...]
    name: str | None = None

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that hold a tile, row by row."""
        return tuple(
            f"{COLUMNS[x]}{y + 1}"
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
            if mark == "#"
        )

    @classmethod
    def parse(cls, value: object) -> "Layout":
        """Read a name, a list of rows, or one text with the rows on lines or between slashes."""
        if isinstance(value, Layout):
            return value
        if isinstance(value, str) and "#" in value:
            value = [row for row in re.split(r"[\r\n/,]", value) if row.strip()]
        if isinstance(value, str):
            if slug(value) not in LAYOUTS:
                raise BadSetup("unknown-layout", text=quoted(value), choices=", ".join(LAYOUTS))
            return LAYOUTS[slug(value)]
        if not isinstance(value, list | tuple) or not all(isinstance(row, str) for row in value):
            raise BadSetup("layout-not-rows")
        layout = cls(tuple("".join(row.split()) for row in value))
        layout._check()
        return layout

    def to_json(self) -> str | list[str]:
        return self.name or list(self.rows)

    def _check(self) -> None:
        for number, row in enumerate(self.rows, start=1):
            if stray := re.search(r"[^#.]", row):
                raise BadSetup("layout-character", row=number, text=quoted(stray[0]))
        if len(self.rows) > MAX_SIDE or any(len(row) > MAX_SIDE for row in self.rows):
            raise BadSetup("layout-too-large")
        if len(self.cells) != len(Tile):
            raise BadSetup("layout-tile-count", count=len(self.cells))
        mainland = spread(self.cells[0], neighbours(self.cells, SIDES), through=self.cells)
        for cell in self.cells:
            if cell not in mainland:
                raise BadSetup("layout-disconnected", cell=cell)


LAYOUTS = {name: Layout(tuple(drawing.split()), name) for name, drawing in _DRAWINGS.items()}
CLASSIC = LAYOUTS["classic"]
