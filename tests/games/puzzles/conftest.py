import pytest

from games.puzzles import stock
from tests.games.puzzles.made import store


@pytest.fixture
def nothing_shipped(db, monkeypatch):
    monkeypatch.setattr(stock, "take_in_shipped", lambda: None)


@pytest.fixture
def puzzle(nothing_shipped):
    return store()
