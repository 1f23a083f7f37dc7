"""The recorded games in tests/playthroughs/, for tests that need a game with a known course."""

from pathlib import Path

from games import services
from games.engine import Move, Record

FOLDER = Path(__file__).parent / "playthroughs"


def recorded(name):
    return Record.read((FOLDER / f"{name}.json").read_bytes())


def stored(name, player, upto=None, **options):
    """A stored game that has followed the record `name` for `upto` moves, or to its end."""
    record = recorded(name)
    moves = map(Move.parse, record.moves[:upto])
    return services.create_game(record.setup, player, moves=moves, **options)
