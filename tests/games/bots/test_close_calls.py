from dataclasses import asdict

import pytest

from games.bots.close_calls import CloseCall, close_calls
from games.engine import Move, Setup

pytestmark = pytest.mark.slow

SETUP = Setup.parse("rota-1", "novice", roles=["engineer", "messenger", "diver"], layout="classic")


def calls(*actions):
    return close_calls(SETUP, [Move.parse(f"engineer {action}") for action in actions])


def test_the_order_of_a_turns_moves_makes_no_difference():
    one = calls("move c4", "give messenger fire", "shore c4", "shore d4", "draw")
    other = calls("move c4", "shore d4", "shore c4", "give messenger fire", "draw")
    assert one == other
    assert (one[0].turn, one[0].at, one[0].until) == (1, 0, 4)
    assert CloseCall.from_dict(asdict(one[0])) == one[0]


def test_a_turn_that_is_thrown_away_looks_and_is_costly():
    (call,) = calls("draw")
    assert call.apparent_cost > 10
    assert not call.was_nearly_best
    assert call.points.beaten_by >= 5
    assert call.points.cost > 10


def test_a_turn_that_never_came_to_a_draw_is_not_judged():
    assert calls("move c4") == []
