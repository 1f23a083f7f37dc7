"""Who is thought for next, and how much one may ask. site/test_thinking.py has real workers."""

from collections import Counter
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from fiweb.cache import SharedCache
from fiweb.http import rate_limits
from fiweb.monitoring.queues import backlogs
from fiweb.settings.rates import Rate
from games.coach import services as coach
from games.coach import tasks as coach_tasks
from games.coach.models import Hint, Review
from games.engine import Role, Setup
from games.house_bots import fair_share
from games.models import Game
from games.multiplayer import bot_seats, seats
from games.multiplayer import tasks as table_tasks
from games.races import services as races
from games.races.models import Race
from tests.games.coach.verdicts import flawless
from tests.records import stored
from tests.searches import crash

SETUP = Setup.parse("low tide", "normal", roles="pilot diver")
FORM = {"difficulty": "novice", "seat1": "any", "seat2": "any", "layout": "classic"}
HOME, SCHOOL = "192.0.2.1", "192.0.2.2"
TASK = SimpleNamespace(name="think")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It gains 10 ms whenever it is read, so that every slice costs the same."""
    clock, readings = SimpleNamespace(now=0.0), count()
    shares = fair_share.Shares(lambda: clock.now + next(readings) / 100)
    monkeypatch.setattr(fair_share, "shares", shares)
    return clock


def acts_from(address, *player_ids):
    for pk in player_ids:
        rate_limits.note_network(RequestFactory().post("/", REMOTE_ADDR=address), pk)


def slices_given(clock, player_ids, slices=300):
    """To each player, who has one endless job for each time that they are listed."""
    given = Counter()

    def work(pk):
        given[player_ids[pk]] += 1
        clock.now += 0.02

    now = timezone.now()
    jobs = [fair_share.Waiting(TASK, pk, who, now, work) for pk, who in enumerate(player_ids)]
    for _ in range(slices):
        fair_share.Line().serve_next(jobs)
    return given


@pytest.mark.parametrize("address", [HOME, SCHOOL], ids=["together", "apart"])
def test_many_jobs_get_no_more_than_one(clock, address):
    acts_from(HOME, 1)
    acts_from(address, 2)
    assert slices_given(clock, [1] * 24 + [2], 100)[2] == pytest.approx(50, abs=2)


@pytest.mark.parametrize(("crowd", "shares"), [(4, 2), (30, 30**0.5), (60, 30**0.5)])
def test_an_address_gets_the_root_of_its_players_up_to_a_class(clock, crowd, shares):
    pupils = range(2, 2 + crowd)
    acts_from(HOME, 1)
    acts_from(SCHOOL, *pupils)
    given = slices_given(clock, [*pupils, 1], 200)
    assert given[1] == pytest.approx(200 / (1 + shares), abs=3)
    each = [given[pupil] for pupil in pupils]
    assert max(each) - min(each) <= 2


def test_a_newcomer_keeps_nobody_waiting_for_long(clock):
    slices_given(clock, [1], 100)
    clock.now += 30
    assert slices_given(clock, [2, 1], 10)[1] >= 4


def test_a_job_that_crashes_or_that_another_worker_has_lets_the_next_by():
    done, now = [], timezone.now()

    def meanwhile(pk):
        for _ in range(3):
            fair_share.Line().serve_next(jobs)

    works = [meanwhile, crash, done.append]
    jobs = [fair_share.Waiting(TASK, pk, 1, now + timedelta(pk), works[pk]) for pk in range(3)]
    fair_share.Line().serve_next(jobs)
    assert done == [2, 2]


def test_a_review_does_not_wait_for_anothers_many_races(
    player, stranger, outbox, search, settings, monkeypatch
):
    settings.SLICE_SECONDS = 0
    search.loading.set_result(None)
    monkeypatch.setattr(coach_tasks, "_judge", flawless)
    for _ in range(8):
        races.start_race(stranger, "deckhand", SETUP)
    review = coach.ask_review(player, stored("end-skull", player))
    for _ in range(2 * review.decisions + 1):
        name, ids = outbox.pop(0)
        coach_tasks.app.tasks[name](*ids)
    assert Review.objects.get().status == "done"
    assert len([name for name, _ in outbox if "races" in name]) == Race.objects.count()


def test_a_race_that_waits_for_captain_holds_up_no_other(player, stranger, outbox, search):
    races.start_race(stranger, "captain", SETUP)
    races.start_race(player, "deckhand", SETUP)
    name, ids = outbox.pop()
    coach_tasks.app.tasks[name](*ids)
    assert Race.objects.get(bot_score__isnull=False).level == "deckhand"


def test_a_hint_goes_before_anothers_backlog_and_all_are_found(player, stranger, outbox, search):
    search.loading.set_exception(ImportError())
    for who in [stranger] * 4 + [player]:
        coach.ask_hint(who, stored("end-skull", who, upto=0).pk)
    for _ in range(2):
        name, ids = outbox.pop(0)
        coach_tasks.app.tasks[name](*ids)
    assert Hint.objects.get(user=player).status == "done"
    outbox.work()
    assert {hint.status for hint in Hint.objects.all()} == {"done"}


def bots_table(host):
    """Over days, where a bot doesn't take its time for a host who has just been seen."""
    plan = {Role.PILOT: "bot:deckhand", Role.DIVER: "me"}
    return seats.create_table(host, SETUP, plan, pace=Game.Pace.DAYS)


def test_a_table_goes_before_anothers_many(player, stranger):
    *_, mine = [bots_table(host) for host in [stranger] * 5 + [player]]
    for _ in range(2):
        table_tasks._serve_next_table()
    assert Game.objects.get(pk=mine.pk).move_count


def test_the_metrics_show_tables_that_wait_and_one_message_serves_them_all(
    player, outbox, time_machine, settings
):
    settings.WORKER_QUEUES = {}  # the tests' broker can't be measured
    for _ in range(3):
        bots_table(player)
    outbox.clear()
    time_machine.move_to(timezone.now() + timedelta(seconds=20))
    table_tasks.sweep()
    assert backlogs()["tables"] == (3, pytest.approx(30, abs=10))
    assert len(outbox) == 1


def test_a_table_whose_move_was_refused_is_not_tried_again_at_once(player, monkeypatch):
    bots_table(player)
    monkeypatch.setattr(bot_seats, "step", lambda game, effort: None)
    assert [table_tasks._serve_next_table() for _ in range(2)] == [True, False]


def ask(kind, address, player):
    """As a new guest. Returns the page that answers."""
    guest = Client(REMOTE_ADDR=address)
    if kind == "races":
        return guest.post("/race/", {**FORM, "level": "captain"}, follow=True).text
    if kind == "reviews":
        return guest.post(f"/games/{stored('end-skull', player).pk}/review/", follow=True).text
    return guest.post(guest.post("/practice/", FORM).url + "hint/").text


KINDS = {"hints": Hint, "reviews": Review, "races": Race}


@pytest.mark.parametrize("kind", KINDS)
def test_a_fresh_cookie_does_not_reset_the_guests_limit(kind, player, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, f"guest-{kind}": Rate(2, 3600)}
    *_, refused = (ask(kind, HOME, player) for _ in range(3))
    assert f"had their {kind} for this hour. Try again in 60 minutes. With an account" in refused
    assert KINDS[kind].objects.count() == 2
    ask(kind, SCHOOL, player)
    assert KINDS[kind].objects.count() == 3


def test_an_account_is_free_of_the_guests_limit(player, client_of, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "guest-races": Rate(0, 3600)}
    client_of(player).post("/race/", {**FORM, "level": "mate"})
    assert Race.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["hints", "races"])
def test_a_class_of_guests_can_all_ask_at_once(kind, player):
    for _ in range(fair_share.CLASS_SIZE):
        ask(kind, SCHOOL, player)
    assert KINDS[kind].objects.count() == fair_share.CLASS_SIZE


@pytest.mark.parametrize("kind", KINDS)
def test_one_address_cannot_fill_the_sites_waiting_room(kind, player, monkeypatch):
    monkeypatch.setattr(coach, "MOST_WAITING", 1)
    monkeypatch.setattr(races, "MOST_RUNNING", 1)
    monkeypatch.setattr("games.house_bots.allowances.ADDRESSES_WAITING", 2)
    pages = [ask(kind, address, player) for address in (HOME, HOME, SCHOOL, "192.0.2.3")]
    assert ["Many people are waiting" in page for page in pages] == [False, True, False, True]


def test_an_address_is_kept_as_a_hash_and_for_an_hour(monkeypatch):
    kept = []
    monkeypatch.setattr(SharedCache, "set", lambda _, *a: kept.append(a))
    acts_from(HOME, 1, 1)
    ((_key, network, seconds),) = kept
    assert (HOME not in network, seconds) == (True, 3600)
