from dataclasses import replace
from statistics import fmean

import pytest

from games.bots.close_calls import CAUTIOUS, TODAY, CloseCall
from games.engine import Move, Phase, Verb, apply, history
from leaderboards.fairplay import signs
from leaderboards.fairplay.signs import Foresight, Match
from tests.records import recorded


@pytest.fixture
def game():
    record = recorded("end-escaped")
    return record.setup, [Move.parse(text) for text in record.moves]


def test_the_bets_on_each_flood_card_are_fair(game, monkeypatch):
    setup, moves = game
    stakes = set()
    for at, (state, move) in enumerate(zip(history(setup, moves), moves, strict=False)):
        if move.verb is not Verb.DRAW or state.position.phase is not Phase.FLOOD or at > 70:
            continue
        states, so_far = list(history(setup, moves[:at])), signs.foresight(setup, moves[:at])
        gains = []
        for tile in state.position.flood_deck[0]:
            dealt = replace(state, flood_order=(tile, *state.flood_order))
            with monkeypatch.context() as patch:
                course = [*states[:-1], dealt, apply(dealt, move)]
                patch.setattr(signs, "history", lambda *_, course=course: course)
                evidence = signs.foresight(setup, moves[: at + 1]).evidence
            gains.append(10 ** (evidence - so_far.evidence))
        assert fmean(gains) == pytest.approx(1)
        stakes.update(gains)
    assert min(stakes) < 0.9 < 1.1 < max(stakes)


def test_foresight_counts_dried_tiles_against_their_odds(game):
    seen = signs.foresight(*game)
    assert seen.dried == sum(move.verb in (Verb.SHORE, Verb.SANDBAG) for move in game[1])
    assert 0 < seen.expected < seen.dried / 2
    assert not seen.is_suspect


@pytest.mark.parametrize(
    ("evidence", "games"),
    [([3.1], 1), ([1, -1, 2, 1.5, 9], 4), ([-0.1, 9], None), ([0.29] * 30, None), ([], None)],
)
def test_evidence_adds_up_over_the_latest_games(evidence, games):
    found = signs.suspect_run(Foresight(evidence=each) for each in evidence)
    assert (found and found[0]) == games


def log(*cells):
    return [text for cell in cells for text in (f"pilot move {cell}", "pilot draw")]


def test_a_copy_is_matched_with_the_closest_earlier_game():
    games = {
        "other": log(*range(100, 140)),
        "first": log(*range(40)),
        "copy": log(*range(36), *"abcd"),
        "same opening": log(*range(20), *range(200, 220)),
    }
    assert list(signs.lookalikes(games)) == [("copy", "first", Match(36, 40))]


def test_short_games_are_not_compared():
    assert not list(signs.lookalikes({1: log(*range(10)), 2: log(*range(10)), 3: []}))


def test_reordering_a_turn_does_not_hide_a_copy():
    one, other = ["pilot shore a1", "pilot shore b1"], ["pilot shore b1", "pilot shore a1"]
    assert signs.choices_made(one) == signs.choices_made(other)


def test_agreement_needs_nearly_every_move_and_stops_asking_early(game):
    setup, moves = game
    played = {repr(s.position): move for s, move in zip(history(*game), moves, strict=False)}
    match = signs.agreement(setup, moves, lambda position: played[repr(position)])
    assert match.same == match.choices >= signs.FEWEST_CHOICES
    asked = []
    assert signs.agreement(setup, moves, asked.append) is None
    assert len(asked) == match.choices // 50 + 1
    assert signs.agreement(setup, moves[:20], lambda position: played[repr(position)]) is None


def turns(same, others=0, place=2, captain=TODAY):
    return [CloseCall(1, 0, 3, captain, place, 10, n < same) for n in range(same + others)]


def test_a_plan_that_looked_worse_is_more_telling():
    assert signs.near_run([turns(1, place=2)] * 3) is None
    assert signs.near_run([turns(1, place=9)] * 3) == (3, TODAY)


def test_a_few_slips_hide_no_follower_but_half_of_the_turns_are_too_few():
    assert signs.near_run([turns(4, 1)] * 3) == (3, TODAY)
    assert signs.near_run([turns(10, 10)] * 3) is None


def test_each_captain_has_its_own_sum():
    game = turns(0, 9) + turns(6, captain=CAUTIOUS)
    assert signs.near_run([game]) == (1, CAUTIOUS)
    assert (signs.is_cleared(game, TODAY), signs.is_cleared(game, CAUTIOUS)) == (True, False)
    assert signs.near_run([turns(3) + turns(3, captain=CAUTIOUS)]) is None


def test_nearness_needs_the_latest_game_and_looks_no_further_back_than_it_must():
    def games(*first):
        yield from first
        pytest.fail("It asked for another game.")

    assert signs.near_run(games(turns(1, 3))) is None
    assert signs.near_run(games([])) is None
    assert signs.near_run(games(turns(1), turns(30))) == (2, TODAY)
    assert signs.near_run(games(*[turns(1)] * signs.NEARNESS_GAMES)) is None
