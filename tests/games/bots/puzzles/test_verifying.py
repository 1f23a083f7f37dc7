from dataclasses import replace
from importlib import import_module

import pytest

from games.bots.puzzles import collection
from games.bots.puzzles.lines import end_of, read_line, result_of, solves
from games.bots.puzzles.themes import themes_of
from games.engine import Card, Role, Tile, Verb, legal_moves
from games.engine.effects import perform
from games.engine.piles import removed
from games.engine.steps import follow
from games.puzzles.lessons import LESSONS
from tests.games.engine.pictures import island

pytestmark = pytest.mark.slow

SAVE = LESSONS[Role.EXPLORER][1]
ESCAPE = LESSONS[Role.NAVIGATOR][1]


@pytest.fixture(scope="module")
def verifying():
    return import_module("games.bots.puzzles.verifying")


def results_by_the_engine(position):
    reached, results = {}, set()
    waiting = [position]
    for here in waiting:
        if not here.discarder:
            results.add(result_of(here))
        for move in legal_moves(here):
            if move.verb is not Verb.DRAW:
                after = perform(here, move)
                key = result_of(after), after.actions_left, after.flown, after.free_shore
                if reached.setdefault(key, after) is after:
                    waiting.append(after)
    return results


@pytest.mark.parametrize(
    ("picture", "hands", "actions"),
    [
        ("~E ~ #P ~", {"engineer": "sandbags", "pilot": "sandbags"}, 2),
        ("#MD ~ #", {"messenger": "fire", "diver": "earth earth wind ocean sandbags"}, 3),
        ("#N ~ #P", {"navigator": "helicopter", "pilot": "helicopter"}, 0),
        ("#P ~ #N", {"navigator": "helicopter"}, 1),
    ],
)
def test_no_result_of_the_engines_is_left_out(verifying, picture, hands, actions):
    position = island(picture, hands=hands, actions_left=actions).position
    results = verifying.Results(position, 100_000)
    found = [result_of(end_of(position, results.line(rank))) for rank in range(len(results))]
    assert len(found) == len(set(found))
    assert set(found) == results_by_the_engine(position)


def about_to_sink():
    """Fools' Landing's card is the next, and only one line reaches it."""
    position = SAVE.position
    others = tuple(tile for tile in position.flood_discard if tile is not Tile.FOOLS_LANDING)
    return replace(
        position, flood_deck=((Tile.FOOLS_LANDING,), *position.flood_deck), flood_discard=others
    )


def test_the_one_line_that_saves_the_game_is_a_puzzle(verifying):
    found = verifying.find(about_to_sink())
    assert found.solutions == [SAVE.solution]
    assert themes_of(found.position, found.solutions) == ["landing", "power"]


def test_a_line_in_the_grey_zone_spoils_a_puzzle(verifying, monkeypatch):
    monkeypatch.setattr(verifying.Bands, "at", lambda chance: verifying.Bands(20, 5000))
    assert verifying.find(about_to_sink()) is None


def test_only_a_real_mistake_is_mended(verifying):
    assert verifying.mend(about_to_sink(), SAVE.solution[:2]) == [SAVE.solution]
    assert verifying.mend(about_to_sink(), SAVE.solution) == []


def test_any_escape_solves_an_escape(verifying):
    found = verifying.find(ESCAPE.position)
    other_way = read_line(
        "navigator move d1, navigator guide messenger e2, navigator guide messenger d1,"
        "navigator escape"
    )
    assert solves(ESCAPE.position, found.solutions, other_way)
    assert not solves(ESCAPE.position, found.solutions, other_way[:-1])


def test_the_shipped_puzzles_are_many_and_their_solutions_legal():
    puzzles = collection.read()
    assert len({found.digest for found in puzzles}) == len(puzzles) >= 300
    for found in puzzles:
        assert not solves(found.position, found.solutions, ())
        assert themes_of(found.position, found.solutions)
        for line in found.solutions:
            assert not follow(found.position, line)[-1].after.discarder


def test_an_escape_is_shown_and_rated_without_the_moves_that_only_dry_a_tile(verifying):
    hands = {**ESCAPE.position.hands, Role.MESSENGER: (Card.SANDBAGS, Card.WIND)}
    deck = removed(ESCAPE.position.treasure_deck, Card.SANDBAGS)
    found = verifying.find(replace(ESCAPE.position, hands=hands, treasure_deck=deck))
    assert len(found.solutions[0]) == len(ESCAPE.solution)
