from functools import reduce

import pytest

from games.bots.analysis import Plan, appraise, best_plan, escape_chance, expected_score, judge
from games.engine import IllegalMove, Move, Outcome, Phase, Verb, legal_moves
from games.engine.effects import perform
from tests.games.bots.games import landing_about_to_sink, one_step_from_escape, opening, positions
from tests.records import recorded

pytestmark = pytest.mark.slow

SEEN = [position for seed in "abcd" for position in positions("deckhand", seed)]
RUNNING_PHASES = [phase for phase in Phase if phase is not Phase.OVER]


def first_in(phase):
    return next(position for position in SEEN if position.phase is phase)


def test_a_finished_game_is_certain():
    lost = positions("deckhand", "lost", "legendary")[-1]
    assert lost.outcome is not Outcome.ESCAPED
    assert escape_chance(lost) == 0
    assert best_plan(lost) == Plan((), 0)
    assert judge(lost, []).played_chance == 0
    assert expected_score(lost) == appraise(lost, []).played.points == lost.score


def test_higher_water_is_worse():
    chances = [escape_chance(opening(difficulty=d)) for d in ("novice", "elite", "legendary")]
    assert 1 > chances[0] > chances[1] > chances[2] > 0.1


@pytest.mark.parametrize("phase", RUNNING_PHASES)
def test_the_best_plan_is_legal_ends_at_a_draw_and_is_no_mistake(phase):
    position = first_in(phase)
    plan = best_plan(position)
    assert plan.chance == pytest.approx(escape_chance(position), abs=0.15)
    verdict = judge(position, plan.moves)
    assert (verdict.best, verdict.played_chance) == (plan, plan.chance)
    assert appraise(position, plan.moves).cost == 0
    for move in plan.moves:
        assert move in legal_moves(position)
        position = perform(position, move)
    assert Move(position.active, Verb.DRAW) in legal_moves(position)


def test_an_escape_is_certain():
    position = one_step_from_escape()
    plan = best_plan(position)
    assert plan.moves[-1].verb is Verb.ESCAPE
    assert plan.chance == escape_chance(position) == judge(position, plan.moves).played_chance == 1


def test_putting_off_a_sure_escape_costs_points_though_it_is_safe():
    position = one_step_from_escape()
    found = appraise(position, [])
    assert found.best.points == pytest.approx(
        reduce(perform, found.best.moves, position).score, abs=0.1
    )
    assert found.played.chance > 0.9
    assert found.cost > max(found.noise, 40)


def test_letting_fools_landing_sink_is_a_mistake():
    position = landing_about_to_sink()
    verdict = judge(position, [Move(position.active, Verb.DRAW)])
    assert 0 < verdict.played_chance < 0.25  # only drawing Sandbags saves it
    assert verdict.best.chance - verdict.played_chance > 2 * verdict.noise > 0


@pytest.mark.parametrize("phase", [Phase.DISCARD, Phase.SWIM])
def test_a_forced_move_left_unmade_is_not_held_against_the_player(phase):
    verdict = judge(first_in(phase), [])
    assert 0 <= verdict.best.chance - verdict.played_chance <= verdict.noise


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        judge(opening(), [Move.parse("diver escape")])


def test_a_plan_that_takes_the_last_treasure_goes_on_to_the_escape():
    position = list(recorded("escape-from-flooded-landing").states())[-7].position
    assert len(position.captured) == 3
    assert best_plan(position).moves[-1].verb == "escape"
