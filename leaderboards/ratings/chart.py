"""The geometry of a player's rating history, in the frame of the other charts."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rating_method import Skill
from leaderboards.ranking.charts import FLOOR, LEFT, WIDTH

HEIGHT = 150
ROUND_TO = 100


@dataclass(frozen=True)
class History:
    dots: list[tuple[int, int]]
    line: str  # the points of a polyline
    band: str  # and of a polygon: the margin around it
    ticks: list[tuple[int, int]]  # y and rating


def history(skills: Sequence[Skill]) -> History:
    """Two or more skills, oldest first, evenly spaced. The band is cut off at the frame."""
    reach = min(skill.margin for skill in skills)
    low = (min(skill.value for skill in skills) - reach) // ROUND_TO * ROUND_TO
    high = -(-(max(skill.value for skill in skills) + reach) // ROUND_TO) * ROUND_TO

    def trace(margins: int) -> list[tuple[int, int]]:
        return [
            (
                2 * LEFT + 10 + (WIDTH - LEFT) * at // (len(skills) - 1),
                height(skill.value + margins * skill.margin),
            )
            for at, skill in enumerate(skills)
        ]

    def height(value: int) -> int:
        return FLOOR - HEIGHT * (min(max(value, low), high) - low) // (high - low)

    ticks = [(height(value), value) for value in (low, (low + high) // 2, high)]
    return History(trace(0), _points(trace(0)), _points(trace(1) + trace(-1)[::-1]), ticks)


def _points(dots: list[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in dots)
