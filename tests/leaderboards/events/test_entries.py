"""Who is in an event, and who may play its boards."""

from dataclasses import replace

import pytest

from fiweb.refusals import Conflict, Forbidden, Refusal
from leaderboards.events import directing, entries
from tests.leaderboards.events.club import (
    PLAN,
    close_round,
    correct,
    director,
    island,
    move_to,
    pairs,
    published,
    running,
    score,
    table,
)
from tests.leaderboards.fields import SEED, at_once, person, start

pytestmark = pytest.mark.django_db


def statuses(event):
    return dict(event.entrants.values_list("name", "status"))


def test_the_waiting_list_moves_up_in_order(clock):
    event = published(names=["ann", "bob", "cat", "dan"], capacity=2)
    entries.withdraw(person("ann"), event.pk)
    clock.shift(1)
    entries.join(person("ann"), event.pk)
    entries.withdraw(person("bob"), event.pk)
    wanted = {"ann": "waiting", "bob": "withdrawn", "cat": "entered", "dan": "entered"}
    assert statuses(event) == wanted


@pytest.mark.django_db(transaction=True)
def test_two_who_join_at_once_dont_share_the_last_place():
    event, bob, cat = published(names=["ann"], capacity=2), person("bob"), person("cat")
    at_once(*(lambda user=user: entries.join(user, event.pk) for user in (bob, cat, bob)))
    assert sorted(statuses(event).values()) == ["entered", "entered", "waiting"]


def test_whoever_misses_check_in_loses_their_place_to_someone_waiting(clock):
    event = published("swiss", ["ann", "bob", "cat", "dan"], capacity=2, check_in_minutes=30)
    with pytest.raises(Refusal, match="not opened"):
        entries.check_in(person("ann"), event.pk)
    clock.move_to(event.check_in_opens_at, tick=False)
    for name in ("ann", "dan"):
        entries.check_in(person(name), event.pk)
    move_to(clock, event, event.opens_at)
    assert pairs(event) == [("ann", "dan")]


def test_starting_before_check_in_opens_drops_nobody():
    event = published("swiss", ["ann", "bob"], check_in_minutes=30)
    directing.start(director(), event.pk)
    assert pairs(event) == [("ann", "bob")]


def test_an_invitation_is_needed_and_the_event_is_on_no_list(client):
    event = published(invitation_only=True, title="Secret supper")
    with pytest.raises(Forbidden, match="invitation"):
        entries.join(person("ann"), event.pk, "wröng")
    assert entries.join(person("ann"), event.pk, event.invite).is_active
    for url in ("/events/", "/events/calendar.ics", "/api/v1/events/"):
        assert "Secret supper" not in client.get(url).text
    assert event.invite not in client.get(event.get_absolute_url()).text


def test_a_player_who_withdraws_and_returns_has_one_entry_and_their_points(clock):
    event = running(clock, "swiss", ["ann", "bob", "cat", "dan"], round_count=3)
    score(event, ann=500)
    entries.withdraw(person("ann"), event.pk)
    close_round(clock, event)
    assert all("ann" not in pair for pair in pairs(event))
    entries.join(person("ann"), event.pk)
    assert (1, "ann", 1) in table(event)
    close_round(clock, event)
    assert any("ann" in pair for pair in pairs(event))
    assert event.entrants.count() == 4


@pytest.mark.parametrize("name", ["outsider", "bob", "cat", "dan"])
def test_only_active_entrants_may_play(clock, name):
    event = running(clock, names=["ann", "bob", "cat"], capacity=3)
    entries.withdraw(person("bob"), event.pk)
    correct(event, "disqualify", "cat")
    for newcomer in ("eve", "fay", "dan"):
        entries.join(person(newcomer), event.pk)
    with pytest.raises(Forbidden):
        start(person(name), island(event))


def test_a_bye_gives_no_look_at_the_island(clock):
    event = running(clock, "swiss")
    with pytest.raises(Forbidden, match="no match"):
        start(person("cat"), island(event))


def test_whoever_typed_a_seed_cant_play_that_board(clock):
    event = running(clock, names=["director"], plans=[replace(PLAN, seed=SEED), PLAN])
    with pytest.raises(Forbidden, match="chose this seed"):
        start(director(), island(event))
    assert start(director(), island(event, 1)).game.is_playing


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_late_entrant_meets_the_player_with_a_bye(clock, format):
    event = running(clock, format)
    with pytest.raises(Refusal, match="no more entries"):
        entries.join(person("dan"), event.pk)
    correct(event, "enter", "DAN")
    assert all(second for _, second in pairs(event))
    assert start(person("dan"), island(event)).game.is_playing


def test_a_full_bracket_takes_nobody_else(clock):
    event = running(clock, "knockout", ["ann", "bob"])
    with pytest.raises(Conflict, match="no bye left"):
        correct(event, "enter", person("cat").username)
    assert event.entrants.count() == 2


@pytest.mark.parametrize("format", ["duplicate", "swiss"])
def test_nobody_is_entered_after_a_seed_was_shown(clock, format):
    event = running(clock, format, round_count=2)
    clock.move_to(island(event).closes_at, tick=False)
    with pytest.raises(Conflict, match="seed has been shown"):
        correct(event, "enter", person("dan").username)


def test_a_deleted_account_leaves_no_name_and_spoils_no_match(clock, client):
    event = running(clock, "swiss", ["ann", "bobby"])
    score(event, ann=500, bobby=100)
    close_round(clock, event)
    person("bobby").delete()
    assert table(event)[0] == (1, "ann", 1)
    page = client.get(f"/events/{event.pk}/matches/").text
    assert "Former player" in page
    assert "bobby" not in page
