import random

import elo_mmr_py
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rating_method import LUCK, NEWCOMER, Skill, drifted, rate
from leaderboards.ratings import chart

quick = settings(max_examples=25, derandomize=True, deadline=None)
skills = st.builds(Skill, st.integers(0, 3500), st.integers(60, 350))
fields = st.lists(st.tuples(st.integers(0, 3), skills), min_size=2, max_size=12)


def rated(field):
    return rate({p: score for p, (score, _) in field}, {p: skill for p, (_, skill) in field})


@quick
@given(fields, st.randoms())
def test_the_order_of_the_list_changes_nothing(field, rng):
    listed = list(enumerate(field))
    assert rated(listed) == rated(rng.sample(listed, len(listed)))


@quick
@given(fields)
def test_a_better_score_never_gives_a_lower_rating(field):
    score, skill = field[0]
    better = [(score + 1, skill), *field[1:]]
    assert rated(list(enumerate(better)))[0].mean >= rated(list(enumerate(field)))[0].mean


def test_equal_scores_in_a_large_field_get_equal_ratings():
    rng = random.Random(1)
    scores = {player: rng.choice([200, 400, 1900]) for player in range(3000)}
    after = rate(scores, dict.fromkeys(scores, NEWCOMER))
    outcomes = sorted({(score, after[player].value) for player, score in scores.items()})
    assert [score for score, _ in outcomes] == [200, 400, 1900]
    assert outcomes[0][1] < outcomes[1][1] < outcomes[2][1]


def test_a_field_that_all_tie_stays_where_it_was():
    after = rate(dict.fromkeys(range(50), 7), dict.fromkeys(range(50), NEWCOMER))
    assert {skill.value for skill in after.values()} == {1500}


def test_playing_alone_is_not_rated():
    assert rate({1: 1900}, {1: NEWCOMER}) == {}


def test_a_first_contest_agrees_with_the_reference_implementation():
    weight = 1 / ((LUCK / 80) ** 2 - 1)  # which gives its performances the same spread
    config = elo_mmr_py.EloMmrConfig(weight_limit=weight, sig_limit=80, split_ties=True)
    standings = [("0", 0, 0), ("1", 1, 2), ("2", 1, 2), ("3", 3, 3), ("4", 4, 4)]
    theirs = elo_mmr_py.rate_latest([elo_mmr_py.Contest(standings)], system=config)
    ours = rate(dict(enumerate([1900, 1450, 1450, 1430, 200])), dict.fromkeys(range(5), NEWCOMER))
    for player, skill in ours.items():
        assert skill == pytest.approx((theirs[str(player)].mu, theirs[str(player)].sig), abs=2)


def test_winning_a_huge_field_moves_a_settled_rating_only_a_little():
    scores = dict.fromkeys(range(5000), 200) | {0: 1900}
    assert 15 < rate(scores, dict.fromkeys(scores, Skill(1500, 75)))[0].mean - 1500 < 30


def test_a_rating_is_provisional_for_five_dailies_and_again_after_years_away():
    skill, marks = NEWCOMER, []
    for _ in range(7):
        skill = rate({0: 1, 1: 1}, dict.fromkeys([0, 1], drifted(skill, 1)))[0]
        marks.append(skill.is_provisional)
    assert marks == [True] * 5 + [False] * 2
    assert drifted(skill, 1000).is_provisional
    assert drifted(skill, 10**6).deviation == NEWCOMER.deviation


@quick
@given(st.lists(skills, min_size=2, max_size=60))
def test_the_chart_stays_in_its_frame(history):
    drawn = chart.history(history)
    points = [tuple(map(int, pair.split(","))) for pair in drawn.band.split()]
    assert all(60 <= x <= 590 and 20 <= y <= 170 for x, y in points + drawn.dots)
