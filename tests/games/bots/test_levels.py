import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from games import bots
from games.bots.arena import play
from games.bots.search.thinker import Heat, Thinker
from games.engine import (
    LAYOUTS,
    Outcome,
    Phase,
    Setup,
    Tile,
    Verb,
    legal_moves,
    position_from_json,
    position_to_json,
)
from games.engine.effects import perform
from tests.games.bots.games import landing_about_to_sink, one_step_from_escape, opening, positions

pytestmark = pytest.mark.slow

HASTY = dict.fromkeys(range(4), (Heat(2, 2, 1),))


def until_draw(level, position):
    while not position.outcome and (move := bots.choose(level, position)).verb is not Verb.DRAW:
        position = perform(position, move)
    return position


def python(code, stdin="", **environment):
    command, environment = [sys.executable, "-c", code], {**os.environ, **environment}
    return subprocess.run(
        command, input=stdin, env=environment, capture_output=True, text=True, check=True
    ).stdout


def test_the_plain_levels_load_neither_numba_nor_numpy():
    code = (
        "import sys, games.bots.commands; games.bots.warm_up('mate');"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert python(code) == "set()\n"


@pytest.mark.parametrize("level", bots.LEVELS)
def test_plays_legal_moves_to_the_end_on_every_layout(level, monkeypatch):
    monkeypatch.setattr("games.bots.captain.HEATS", HASTY)
    for number, layout in enumerate(LAYOUTS):
        assert positions(level, layout, "elite", 2 + number % 3, layout)[-1].outcome


@pytest.mark.parametrize("level", bots.LEVELS)
def test_takes_an_escape(level):
    assert until_draw(level, one_step_from_escape()).outcome is Outcome.ESCAPED


@pytest.mark.parametrize("level", bots.LEVELS)
def test_saves_fools_landing(level):
    assert not until_draw(level, landing_about_to_sink()).flooded


def test_less_effort_is_less_simulation_down_to_none(monkeypatch):
    simulate, turns = Thinker.simulate, dict.fromkeys(bots.Effort, 0)
    game = positions("mate", "effort")[:-1:25]
    for effort in bots.Effort:

        def counting(self, candidate, count, length, first, effort=effort):
            turns[effort] += count * length
            simulate(self, candidate, count, length, first)

        monkeypatch.setattr(Thinker, "simulate", counting)
        for position in game:
            assert bots.choose("captain", position, effort) in legal_moves(position)
    assert turns["full"] > turns["brief"] > turns["glance"] == 0


@pytest.mark.parametrize("level", bots.LEVELS)
def test_answers_the_same_in_another_process_and_order(level):
    game = positions("mate", "repeat")[:-1:9]
    lines = "\n".join(json.dumps(position_to_json(p), sort_keys=True) for p in reversed(game))
    code = f"from games.bots.commands import bot; bot(['--level', '{level}'])"
    answers = python(code, lines, PYTHONHASHSEED="12345").splitlines()
    assert answers[::-1] == [str(bots.choose(level, position)) for position in game]


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("tiles", [[Tile.FOOLS_LANDING], [Tile.CORAL_PALACE, Tile.TIDAL_PALACE]])
def test_answers_in_a_game_that_should_have_ended(level, tiles):
    position = opening()
    sunk = frozenset(position.island.cells[tile] for tile in tiles)
    doomed = replace(
        position,
        sunk=sunk,
        flooded=frozenset(),
        flood_deck=(tuple(tile for tile in Tile if tile not in tiles),),
        flood_discard=(),
    )
    assert bots.choose(level, position_from_json(position_to_json(doomed))) in legal_moves(doomed)


def test_each_level_outscores_the_one_before(monkeypatch):
    monkeypatch.setattr("games.bots.captain.HEATS", HASTY)
    setups = [Setup.parse(f"ladder-{n}", "elite", players=2 + n % 3) for n in range(9)]
    scores = [sum(play(level, setup).score for setup in setups) for level in bots.LEVELS]
    assert scores == sorted(set(scores))


def test_refuses_an_unknown_level_and_a_finished_game():
    with pytest.raises(ValueError, match="Choose from: deckhand, mate"):
        bots.choose("admiral", opening())
    with pytest.raises(ValueError, match="The game is over"):
        bots.choose("mate", replace(opening(), phase=Phase.OVER, outcome=Outcome.SKULL))
