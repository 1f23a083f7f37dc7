"""Pairing and scoring, with no database."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leaderboards.events.formats.pairing import (
    Contender,
    first_bracket_round,
    knockout_rounds,
    next_bracket_round,
    pair_swiss,
)
from leaderboards.events.standings import scoring

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
boards = st.lists(st.dictionaries(st.integers(0, 9), st.integers(0, 4)), min_size=1, max_size=4)


def test_matchpoints_are_two_a_score_beaten_and_one_a_tie():
    [points] = scoring.matchpoints([dict(enumerate([1900, 1450, 1450, 1430, 200]))])
    assert list(points.values()) == [8, 5, 5, 2, 0]


def test_neuberg_scales_a_board_with_fewer_scores():
    _full, short = scoring.matchpoints([{n: n for n in range(7)}, {n: n for n in range(6)}])
    assert short[2] == Fraction(29, 6)  # 4 matchpoints become 4.833


@seeded
@given(boards)
def test_every_board_has_the_same_mean_and_keeps_the_order_of_its_scores(boards):
    most = max(map(len, boards))
    for board, points in zip(boards, scoring.matchpoints(boards), strict=True):
        assert sum(points.values()) == len(board) * (most - 1)
        for one, other in permutations(board, 2):
            assert (points[one] < points[other]) == (board[one] < board[other])


@seeded
@given(boards, st.integers(0, 5))
def test_a_bot_changes_nobodys_matchpoints(boards, bot_score):
    with_bot = scoring.matchpoints([{**board, 99: bot_score} for board in boards], bots={99})
    people = [{who: got for who, got in points.items() if who != 99} for points in with_bot]
    assert people == scoring.matchpoints(boards)
    assert all(points[99] >= 0 for points in with_bot)


@seeded
@given(st.lists(st.integers(0, 3), max_size=200), st.randoms(use_true_random=False))
def test_a_large_tied_field_gets_equal_places_in_any_order(merits, chance):
    entries = list(enumerate(merits))
    chance.shuffle(entries)
    places = scoring.places(dict(entries))
    assert places == {who: 1 + sum(m > merit for m in merits) for who, merit in entries}


@seeded
@given(boards)
def test_a_swiss_match_gives_one_point_unless_nobody_played(boards):
    mine, theirs = scoring.side(boards, 0, 1), scoring.side(boards, 1, 0)
    halves = scoring.swiss_halves(boards, 0, 1)
    assert sum(halves) == 2 * (mine.played or theirs.played)
    assert (halves[0] > halves[1]) == (mine.boards_won > theirs.boards_won)
    assert halves[::-1] == scoring.swiss_halves(boards, 1, 0)


def test_buchholz_adds_opponents_and_takes_a_bye_as_ones_own_points():
    points = scoring.Points({1: 4, 2: 1, 3: 2}, unit=2)
    sums = scoring.buchholz([(1, 2), (3, None), (1, 3)], points)
    assert sums == {1: Fraction(3, 2), 2: 2, 3: 3}


def test_only_the_best_legs_count():
    legs = [scoring.shares(leg) for leg in ({1: 5, 2: 3}, {1: 1, 2: 3}, {1: 4, 2: 4}, {1: 9})]
    assert scoring.totals(legs, best=2) == {1: 125, 2: 125}


def test_the_top_half_meets_the_bottom_half_and_the_last_gets_the_bye():
    assert pair_swiss([Contender(n) for n in range(7)]) == [(0, 3), (1, 4), (2, 5), (6, None)]


def test_equal_points_meet():
    field = [Contender(n, half_points) for n, half_points in enumerate([2, 0, 0, 2])]
    assert pair_swiss(field) == [(0, 3), (1, 2)]


@seeded
@given(st.integers(2, 15), st.integers(0, 10**6))
def test_a_swiss_never_repeats_a_pairing_or_gives_an_unfair_bye(size, seed):
    chance, field = random.Random(seed), {n: Contender(n) for n in range(size)}
    played = 0
    while pairs := pair_swiss(list(field.values())):
        played += 1
        assert sorted(who for pair in pairs for who in pair if who is not None) == list(field)
        for first, second in pairs:
            one = field[first]
            if second is None:
                field[first] = replace(one, half_points=one.half_points + 2, byes=one.byes + 1)
                continue
            assert second not in one.met
            other, won = field[second], chance.choice([0, 1, 2])
            field[first] = replace(one, half_points=one.half_points + won, met=one.met | {second})
            field[second] = replace(
                other, half_points=other.half_points + 2 - won, met=other.met | {first}
            )
        byes = [contender.byes for contender in field.values()]
        assert max(byes) - min(byes) <= 1
    assert size // 2 <= played <= size


@pytest.mark.parametrize("size", range(2, 70))
def test_a_bracket_of_any_size_gives_byes_to_the_best_and_keeps_them_apart(size):
    pairs = dict(enumerate(first_bracket_round(range(size))))
    byes = sorted(first for first, second in pairs.values() if second is None)
    assert byes == list(range(2 ** knockout_rounds(size) - size))
    assert sorted(w for pair in pairs.values() for w in pair if w is not None) == list(range(size))
    for _ in range(knockout_rounds(size) - 1):
        favourites = {slot: first for slot, (first, _second) in pairs.items()}
        assert sorted(favourites.values()) == list(range(len(pairs)))
        pairs = next_bracket_round(favourites, {n: n for n in range(size)})
    assert pairs == {0: (0, 1)}
