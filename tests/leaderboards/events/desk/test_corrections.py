"""After a correction, everything that shows a result agrees."""

import csv
import io

import pytest

from fiweb.http.refusals import BadInput, Conflict, Forbidden, NotFound
from leaderboards.events.desk import corrections
from leaderboards.events.desk.corrections import Correction
from leaderboards.events.models import Action, LogEntry
from leaderboards.events.signals import results_changed
from leaderboards.events.standings.ordering import Standings
from leaderboards.events.templatetags.events import trophies_of
from leaderboards.ranking.periods import ALL_TIME
from leaderboards.ranking.rows import PeriodLeaderboard
from leaderboards.ranking.standings import build_stale
from tests.leaderboards.events.club import (
    close_round,
    correct,
    director,
    island,
    pairs,
    rated,
    running,
    score,
    table,
)
from tests.leaderboards.fields import finish, listing, person, play_day
from tests.made_once import made_once

pytestmark = pytest.mark.django_db

CORRECTIONS = [
    ("disqualify", {"name": " ANN "}, ["bob", "cat"]),
    ("void", {"board": 1}, ["cat", "ann", "bob"]),
    ("adjust", {"name": "cat", "board": 1, "amount": 900}, ["cat", "ann", "bob"]),
]


@pytest.fixture
@made_once
def played(clock):
    event = running(clock, board_count=2)
    score(event, 0, ann=900, bob=500, cat=100)
    score(event, 1, ann=500, bob=100, cat=900)
    return event


@pytest.fixture
def finished(clock, played):
    close_round(clock, played)
    return played


@pytest.mark.parametrize(("action", "details", "order"), CORRECTIONS)
def test_standings_podium_ratings_and_exports_agree(finished, client, hear, action, details, order):
    heard = hear(results_changed)
    correct(finished, action, **details)
    ranks = {name: rank for rank, name, _ in table(finished)}
    assert list(ranks) == order
    assert {row.entrant.name: row.rank for row in Standings(finished).podium} == ranks
    assert rated()[finished.pk] == {person(name).pk: rank for name, rank in ranks.items()}
    export = client.get(f"/events/{finished.pk}/results.csv").content.decode("utf-8-sig")
    assert {row["name"]: int(row["rank"]) for row in csv.DictReader(io.StringIO(export))} == ranks
    trophies = [trophy for name in ("ann", "bob", "cat") for trophy in trophies_of(person(name))]
    assert {trophy.name: trophy.place for trophy in trophies} == ranks
    on_the_board = [row.cells[0].score for row in Standings(finished).rows if row.cells[0].score]
    assert [points for _, _, points in listing(island(finished))] == sorted(on_the_board)[::-1]
    assert (len(heard), finished.log.first().reason) == (1, "A reason")


@pytest.mark.parametrize(("action", "details", "order"), CORRECTIONS)
def test_a_preview_changes_nothing_and_is_what_then_happens(finished, action, details, order):
    def lines():
        return {name: (rank, points) for rank, name, points in table(finished)}

    before, logged = lines(), LogEntry.objects.count()
    changes = corrections.preview(director(), finished, Correction(Action(action), **details))
    assert (lines(), LogEntry.objects.count()) == (before, logged)
    correct(finished, action, **details)
    foretold = before | {change.name: change.after for change in changes}
    assert {name: line for name, line in foretold.items() if line} == lines() != before


def test_reinstating_and_restoring_undo_it_all(finished):
    before = table(finished), rated(), listing(island(finished))
    for action in ("disqualify", "reinstate"):
        correct(finished, action, "ann")
    for action in ("void", "restore"):
        correct(finished, action, board=1)
    assert (table(finished), rated(), listing(island(finished))) == before


def test_a_running_event_is_not_rated_by_a_correction(played, hear):
    heard = hear(results_changed)
    correct(played, "disqualify", "ann")
    assert (heard, rated()) == ([], {})


def test_a_preview_shows_a_playing_director_no_hidden_score(clock):
    event = running(clock, names=["ann", "director"])
    score(event, ann=900, director=100)
    probe = Correction(Action.ADJUST, "ann", 1, -850)
    assert corrections.preview(director(), event, probe) == []


def test_a_disqualified_finalist_hands_over_the_cup_but_history_is_not_rewritten(clock):
    event = running(clock, "knockout", ["ann", "bob", "cat", "dan"])
    score(event, ann=900, dan=100, bob=900, cat=100)
    close_round(clock, event)
    with pytest.raises(Conflict, match="next round has been drawn"):
        correct(event, "adjust", "dan", board=1, amount=900)
    correct(event, "adjust", "dan", board=1, amount=50)
    assert pairs(event) == [("ann", "bob")]
    score(event, ann=900, bob=100)
    close_round(clock, event)
    correct(event, "disqualify", "ann")
    assert table(event) == [(1, "bob", 2), (2, "cat", 0), (2, "dan", 0)]


def test_a_voided_swiss_round_gives_no_points(clock):
    event = running(clock, "swiss")
    score(event, ann=900, bob=100)
    close_round(clock, event)
    correct(event, "void", board=1)
    assert {points for _, _, points in table(event)} == {0}


def test_staff_correct_a_daily(clock, staff):
    daily = play_day(clock, 0, ann=900, bob=500, cat=100)
    [change] = corrections.preview(staff, daily, Correction(Action.ADJUST, "cat", amount=50))
    assert (change.before, change.after) == ((3, 100), (3, 150))
    correct(daily, "disqualify", "ann", by=staff)
    assert listing(daily) == [(1, "bob", 500), (2, "cat", 100)]
    correct(daily, "void", by=staff)
    build_stale()
    assert listing(daily) == listing(PeriodLeaderboard(ALL_TIME)) == []
    correct(daily, "restore", by=staff)
    correct(daily, "reinstate", "ann", by=staff)
    assert len(listing(daily)) == 3
    assert LogEntry.objects.filter(challenge=daily, actor=staff).count() == 4


def test_a_game_that_ends_after_its_daily_was_voided_counts_nowhere(daily, staff):
    correct(daily, "void", by=staff)
    assert finish("ann", daily, 500).score is None


def test_bad_corrections_are_refused(played, daily):
    with pytest.raises(BadInput, match="reason"):
        corrections.apply(director(), played, Correction(Action.VOID, board=1), "  ")
    with pytest.raises(BadInput, match="more than 5000"):
        correct(played, "adjust", "ann", board=1, amount=10**30)
    with pytest.raises(NotFound, match="not in this event"):
        correct(played, "disqualify", "nobody")
    for target in (played, daily):
        with pytest.raises(Forbidden):
            correct(target, "void", by=director("rival"), board=1)
