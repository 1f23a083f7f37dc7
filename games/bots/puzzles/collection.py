"""A verified puzzle, and the file of those that a new site starts with."""

import hashlib
import json
import lzma
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from games import bots
from games.bots.puzzles.lines import Line, read_line, solves, write_line
from games.engine import Position, Verb, position_from_json, position_to_json
from games.engine.steps import choose_line

SHIPPED = Path(__file__).with_name("puzzles.jsonl.xz")
DERIVED = ("active", "score", "legal")

# A first guess at a rating, which people's attempts soon outweigh.
EASIEST, FOR_A_MOVE, FOR_A_KIND_OF_MOVE, FOR_A_HELICOPTER = 950, 60, 60, 130
FOR_FOOLING = {"deckhand": 200, "mate": 350}


@dataclass(frozen=True)
class Found:
    position: Position
    solutions: Sequence[Line]  # one line for each accepted result, the best first
    rating: int

    @property
    def digest(self) -> bytes:
        """The same on every site, and it tells nothing but the position."""
        return hashlib.sha256(json.dumps(facts_of(self.position), sort_keys=True).encode()).digest()


def facts_of(position: Position) -> dict[str, Any]:
    return {key: value for key, value in position_to_json(position).items() if key not in DERIVED}


def rated(position: Position, solutions: Sequence[Line]) -> Found:
    """Long and varied lines are harder, and so are those that the plain bots miss."""
    line = min(solutions, key=len)
    verbs = [move.verb for move in line]
    rating = EASIEST + FOR_A_MOVE * len(line) + FOR_A_KIND_OF_MOVE * len(set(verbs))
    rating += FOR_A_HELICOPTER * verbs.count(Verb.LIFT)
    for level, points in FOR_FOOLING.items():
        if not solves(position, solutions, _line_of(level, position)):
            rating += points
    return Found(position, solutions, rating)


def read(path: Path = SHIPPED) -> list[Found]:
    rows = map(json.loads, lzma.decompress(path.read_bytes()).splitlines())
    return [
        Found(
            position_from_json(row["position"]),
            [read_line(text) for text in row["solutions"]],
            row["rating"],
        )
        for row in rows
    ]


def write(puzzles: Iterable[Found], path: Path) -> None:
    rows = (
        {
            "position": facts_of(found.position),
            "solutions": [write_line(line) for line in found.solutions],
            "rating": found.rating,
        }
        for found in puzzles
    )
    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    path.write_bytes(lzma.compress(text.encode()))


def _line_of(level: str, position: Position) -> Line:
    return tuple(step.move for step in choose_line(position, partial(bots.choose, level)))
