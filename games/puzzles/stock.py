"""Storing verified puzzles, among them those that come with fiweb."""

from functools import cache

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


def take_in_shipped() -> None:
    """On first use, and again when an upgrade brings another file.

    Not in a migration: a backup is restored only into a database that has no rows.
    """
    if not Puzzle.objects.filter(pk=_last_shipped_id()).exists():
        Puzzle.objects.bulk_create(map(as_row, collection.read()), ignore_conflicts=True)


@cache
def _last_shipped_id() -> str:
    return id_from(collection.read()[-1].digest)
