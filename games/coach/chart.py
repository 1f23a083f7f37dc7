"""The geometry of a review's chart, in percentages of its box: its text is as large on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from games.coach.decisions import Turn
from games.coach.units import Points

MOST_LABELS = 10
TOP, BOTTOM = 6, 89


@dataclass(frozen=True)
class Column:
    """A turn: down from `y` by its decisions, and then on to the next by its cards."""

    turn: Turn
    x: str
    y: str
    played_y: str
    next_x: str
    next_y: str
    has_label: bool
    rank: int | None  # of its worst mistake, among those that are drawn on the board


class Chart:
    def __init__(
        self, unit: Points, turns: Sequence[Turn], par: Sequence[Turn], worst: Sequence[int]
    ) -> None:
        """`worst` has the turns of the costliest mistakes."""
        levels = [level for turn in [*turns, *par] for level in (turn.start, turn.end)]
        self._levels = unit.grid(levels + [max(0, turn.start - turn.cost) for turn in turns])
        self._width, self._worst = max(len(turns), len(par)), worst
        self.grid = [(self._y(level), unit.level(level)) for level in self._levels]
        self.columns = [self._column(index, turn) for index, turn in enumerate(turns)]
        self.par = [self._column(index, turn) for index, turn in enumerate(par)]
        self.labels = [each for each in max(self.columns, self.par, key=len) if each.has_label]

    def _column(self, index: int, turn: Turn) -> Column:
        return Column(
            turn=turn,
            x=f"{100 * index / self._width:.2f}%",
            y=self._y(turn.start),
            # Several mistakes in a turn, with lucky cards between them, can cost more than all.
            played_y=self._y(max(0, turn.start - turn.cost)),
            next_x=f"{100 * (index + 1) / self._width:.2f}%",
            next_y=self._y(turn.end),
            has_label=index % ceil(self._width / MOST_LABELS) == 0,
            rank=self._worst.index(turn.number) + 1 if turn.number in self._worst else None,
        )

    def _y(self, level: float) -> str:
        low, high = self._levels[0], self._levels[-1]
        return f"{BOTTOM - (BOTTOM - TOP) * (level - low) / (high - low):.2f}%"
