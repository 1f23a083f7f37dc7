"""Storing verified puzzles, among them those that come with fiweb."""

import hashlib
from functools import cache
from typing import NamedTuple

from fiweb.db.ids import id_from
from games.bots.puzzles import collection
from games.bots.puzzles.collection import Found
from games.bots.puzzles.lines import write_line
from games.bots.puzzles.themes import themes_of
from games.puzzles.models import Puzzle

FIRST_DEVIATION = 250.0  # less than a newcomer's, since the first rating is a guess of some worth


def as_row(found: Found, **more: object) -> Puzzle:
    """Unless `more` has an id, it follows from the position, so none is stored twice."""
    columns = {
        "id": id_from(found.digest),
        "facts": collection.facts_of(found.position),
        "lines": [write_line(line) for line in found.solutions],
        "theme_names": f" {' '.join(themes_of(found.position, found.solutions))} ",
        "rating": found.rating,
        "deviation": FIRST_DEVIATION,
    }
    return Puzzle(**columns | more)


class Edition(NamedTuple):
    """A file of shipped puzzles."""

    digest: str
    size: int


@cache
def edition() -> Edition:
    """The one that this version has."""
    digest = id_from(hashlib.sha256(collection.SHIPPED.read_bytes()).digest())
    return Edition(digest, len(_shipped()))


def take_in_shipped() -> None:
    """On first use, and again with another file. A known position keeps its rating and attempts.

    Not in a migration: a backup is restored only into a database that has no rows.
    """
    digest, size = edition()
    if Puzzle.objects.filter(edition=digest).count() < size:
        Puzzle.objects.bulk_create(
            (as_row(found, edition=digest) for found in _shipped()),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["lines", "theme_names", "edition", "game", "island"],
        )


def _shipped() -> list[Found]:
    """Each position once."""
    return list({found.digest: found for found in collection.read(collection.SHIPPED)}.values())
