"""What each day's island is like. That says nothing of the seed."""

from datetime import date
from typing import NamedTuple

from games.engine.chance import shuffle
from games.engine.layouts import LAYOUTS
from games.engine.pieces import Role
from games.engine.setup import Setup

CLASSIC = ("classic",)
ROOMY = ("island-of-shadows", "volcano-island", "coral-reef", "bone-island", "island-of-death")
NARROW = tuple(name for name in LAYOUTS if name not in CLASSIC + ROOMY)

# From Monday: the difficulty, the size of the party, and the layouts that take turns by week.
WEEK = (
    ("novice", 3, CLASSIC),
    ("novice", 2, ROOMY),
    ("normal", 4, CLASSIC),
    ("normal", 3, NARROW),
    ("normal", 2, ROOMY),
    ("elite", 4, ROOMY),
    ("legendary", 3, CLASSIC),
)


class Plan(NamedTuple):
    difficulty: str
    roles: tuple[Role, ...]
    layout: str


def plan_for(day: date) -> Plan:
    week, weekday = divmod(day.toordinal() - 1, 7)
    difficulty, size, layouts = WEEK[weekday]
    roles = shuffle(day.isoformat(), "rota", Role)[:size]
    return Plan(difficulty, roles, layouts[(week + 2 * weekday) % len(layouts)])


def setup_for(day: date, seed: str) -> Setup:
    plan = plan_for(day)
    return Setup.parse(seed, plan.difficulty, roles=plan.roles, layout=plan.layout)
