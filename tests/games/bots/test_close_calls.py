from dataclasses import replace

import pytest

from games.bots import captain
from games.bots.close_calls import CAPTAINS, TODAY, close_call, turns_of
from games.bots.search.thinker import Thinker
from games.engine import Move, Setup, start

pytestmark = pytest.mark.slow

SETUP = Setup.parse("rota-1", "novice", roles=["engineer", "messenger", "diver"], layout="classic")
DRAW = Move.parse("engineer draw")


def turn(*moves):
    (only,) = turns_of(SETUP, [*moves, DRAW])
    return only


def plan(place):
    return Thinker(start(SETUP).position).candidates(place)[place - 1].moves


def advise(monkeypatch, moves):
    advice = iter([*moves, DRAW])
    monkeypatch.setattr(captain, "choose", lambda position: next(advice))


def test_the_order_of_a_turns_moves_makes_no_difference(monkeypatch):
    actions = ("move c4", "give messenger fire", "shore c4", "shore d4")
    moves = [Move.parse(f"engineer {action}") for action in actions]
    listed = Thinker.candidates

    def fourth(thinker, most):
        own = thinker.adopt(moves, turn(*moves).after)
        return [*[plan for plan in listed(thinker, most) if not plan.same_as(own)][:3], own]

    monkeypatch.setattr(Thinker, "candidates", fourth)
    advise(monkeypatch, moves)
    call = close_call(turn(*(moves[index] for index in (0, 3, 2, 1))), TODAY)
    assert (call.turn, call.at, call.until, call.place, call.is_captains) == (1, 0, 4, 4, True)


def test_a_good_plan_that_doesnt_look_best_is_held_against_the_captains(monkeypatch):
    advise(monkeypatch, plan(3))
    same = close_call(turn(*plan(3)), TODAY)
    assert (same.place, same.is_captains) == (3, True)
    assert same.apparent_cost > 0
    advise(monkeypatch, plan(2))
    assert close_call(turn(*plan(3)), TODAY) == replace(same, is_captains=False)


@pytest.mark.parametrize("whose", CAPTAINS)
def test_neither_the_obvious_plan_nor_a_turn_thrown_away_is_a_close_call(whose):
    assert close_call(turn(*plan(1)), whose) is None
    assert close_call(turn(), whose) is None


def test_a_turn_that_never_came_to_a_draw_is_not_judged():
    assert list(turns_of(SETUP, plan(1))) == []
