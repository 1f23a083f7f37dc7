"""A review's figures as text: in points, or as chances where it was stored so."""

from collections.abc import Collection
from math import ceil, floor

from django.utils.translation import gettext as _

from games.presentation.chances import percent, whole_percent

GRID_STEPS = (50, 100, 250, 500, 1000)
MOST_GRID_LINES = 6


class Points:
    def whole(self, value: float) -> int:
        return round(value)

    def level(self, value: float) -> str:
        return str(self.whole(value))

    def size(self, difference: float) -> str:
        return str(abs(round(difference)))

    def change(self, difference: float) -> str:
        size = self.size(difference)
        return size if size == self.size(0) else ("+" if difference > 0 else "−") + size

    def gap(self, before: float, after: float) -> str:
        """The change between two levels, as they are shown."""
        return self.change(self.whole(after) - self.whole(before))

    def grid(self, values: Collection[float]) -> list[float]:
        """Round levels, lowest first, that enclose `values`."""
        for step in GRID_STEPS:
            low, high = floor(min(values) / step), ceil((max(values) + 1) / step)
            if high - low < MOST_GRID_LINES:
                break
        return [step * line for line in range(low, high + 1)]


class Chances(Points):
    def whole(self, value: float) -> int:
        return whole_percent(_bounded(value))

    def level(self, value: float) -> str:
        return percent(_bounded(value))

    def size(self, difference: float) -> str:
        return _("{number}%").format(number=abs(round(100 * difference)))

    def gap(self, before: float, after: float) -> str:
        return self.change((self.whole(after) - self.whole(before)) / 100)

    def grid(self, values: Collection[float]) -> list[float]:
        return [0, 0.5, 1]


def _bounded(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)
