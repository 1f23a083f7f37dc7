"""Players, ratings and tables: the API against the pages, for each kind of caller."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone
from django.utils.formats import date_format

from accounts import personal_data
from accounts.models import User
from accounts.names import shown_name
from leaderboards import services
from leaderboards.clubs import friends, leagues
from leaderboards.events.models import Event
from leaderboards.models import Challenge
from leaderboards.ratings import contests, ledger
from tests.leaderboards.api.callers import Caller, make_child, refusal
from tests.leaderboards.events import club as events
from tests.leaderboards.fields import MONDAY, extra, finish, person, play_day
from tests.made_once import made_once

pytestmark = pytest.mark.django_db

CALLERS = (None, "outsider", "kid")


def rate():
    contests.want_missing()
    while ledger.rate_next():
        pass


@pytest.fixture
@made_once
def club(clock):
    """A public club with a child in it, two closed dailies and an open one. Bob is deleted."""
    club = leagues.create_league(person("ann"), "Harbour", is_private=False)
    leagues.join_club(person("cat"), club.pk)
    make_child("kid", club)
    play_day(clock, 0, ann=500, bob=900, cat=500, kid=700, outsider=100)
    play_day(clock, 1, ann=800, bob=200, kid=300)
    rate()
    finish("ann", services.todays_daily(), 640)
    personal_data.delete_account(person("bob"))
    friends.follow(person("outsider"), person("cat"))
    return club


def on_page(caller, path):
    rows = caller.page(path).context["page"]
    return [(row.rank, shown_name(row.name), row.score) for row in rows]


@pytest.mark.slow
def test_every_table_is_its_page(club):
    seen = set()
    asks = ["date=2027-03-01", "period=month", "period=all&who=following"]
    for caller in map(Caller, CALLERS):
        for ask in asks:
            for api, page in (
                ("leaderboards/", "/leaderboards/"),
                (f"clubs/{club.pk}/leaderboard/", f"/clubs/{club.pk}/"),
            ):
                rows = caller.rows(f"{api}?{ask}", "rank", "name", "score", "points")
                read = [(*row[:2], row[2] or round(row[3] * 10)) for row in rows]
                assert read == on_page(caller, f"{page}?{ask}"), (api, ask)
                seen |= {name for _rank, name, _score in read}
        for ask in ("", "?who=following"):
            ladder = caller.rows(f"ratings/{ask}", "rank", "name", "rating")
            assert ladder
            assert ladder == on_page(caller, f"/ratings/{ask}")
    assert seen == {"ann", "cat", "kid", "outsider", "Former player", "Private player"}


def test_a_clubs_table_ranks_those_whom_the_caller_may_know(club):
    path = f"clubs/{club.pk}/leaderboard/?date=2027-03-01"
    assert Caller("cat").rows(path, "rank", "name") == [(1, "kid"), (2, "ann"), (2, "cat")]
    assert Caller().rows(path, "rank", "name") == [(1, "ann"), (1, "cat")]
    leagues.edit_club(person("ann"), club.pk, is_private=True)
    assert refusal(Caller("outsider").get(path)) == (404, "no-such-league")


def test_a_table_says_which_it_is_and_whether_it_is_final(club, clock):
    def heading(ask):
        table = Caller().get(f"leaderboards/?{ask}").json()
        return table["first_day"], table["last_day"], table["final"]

    assert heading("") == ("2027-03-03", "2027-03-03", False)
    assert heading("date=2027-03-02") == ("2027-03-02", "2027-03-02", True)
    assert heading("period=week") == ("2027-03-01", "2027-03-07", False)
    assert heading("period=all") == (None, None, False)
    clock.move_to(MONDAY + timedelta(7, minutes=40), tick=False)
    assert heading("period=week&date=2027-03-03")[2] is False  # nobody has settled Wednesday
    play_day(clock, 2)
    clock.move_to(MONDAY + timedelta(7, minutes=40), tick=False)
    assert heading("period=week&date=2027-03-03")[2] is True


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("period=year", (400, "bad-period")),
        ("date=yesterday", (400, "bad-date")),
        ("date=2027-03-02", (404, "day-to-come")),
        ("page=2", (404, "not-found")),
    ],
)
def test_a_table_that_cant_be_had_says_why(clock, ask, answer):
    assert refusal(Caller().get(f"leaderboards/?{ask}")) == answer


@pytest.mark.slow
def test_a_player_is_their_profile(club):
    for caller in map(Caller, CALLERS):
        for name in ("ann", "kid", "nobody"):
            page, reply = caller.page(f"/players/{name}/"), caller.get(f"players/{name}/")
            lists = [caller.get(f"players/{name}/{it}/") for it in ("results", "ratings")]
            assert {each.status_code for each in (reply, *lists)} == {page.status_code}
            if page.status_code == 404:
                assert reply.json() == caller.get("players/nobody/").json()
                continue
            player, shown = reply.json(), page.context
            assert (player["name"], player["rating"]) == (name, shown["skill"].value)
            assert (player["dailies"], player["escapes"]) == (shown["dailies"], shown["escapes"])
            assert player["all_time_rank"] == shown["standing"].rank
            assert (player["joined"] is None) == (name == "kid")
            assert caller.rows(f"players/{name}/results/", "score", "rank", "field") == [
                (each.attempt.score, each.rank, each.people) for each in shown["results"]
            ]
            assert caller.rows(f"players/{name}/ratings/", "rating", "change") == [
                (each.skill.value, each.gain) for each in shown["changes"]
            ]
    assert Caller().get("players/kid/").status_code == 404


def test_results_tell_nothing_of_a_sealed_game_or_a_hidden_score(club):
    finish("ann", extra(hides_scores=True), 1234)
    today, yesterday, _monday = Caller("ann").rows("players/ann/results/")
    assert (today["score"], today["game"], today["escaped"]) == (640, None, None)
    assert (yesterday["day"], yesterday["escaped"]) == ("2027-03-02", False)
    assert yesterday["game"] == person("ann").attempts.get(score=800).game_id


def test_a_rated_event_by_invitation_has_no_name_or_day(clock, client):
    event = events.running(clock, names=("ann", "bob"))
    events.score(event, ann=500, bob=100)
    events.close_round(clock, event)
    rate()
    path = "players/ann/ratings/"
    fields, day = ("event", "title", "day", "rank"), event.last_day

    def chart_has_day():
        panel = client.get("/players/ann/").text.split('id="rating"')[1].split("</section>")[0]
        return date_format(day, "MONTH_DAY_FORMAT") in panel

    assert Caller().rows(path, *fields) == [(event.pk, "Club night", day.isoformat(), 1)]
    assert chart_has_day()
    Event.objects.update(invitation_only=True)
    assert Caller().rows(path, *fields) == [(None, None, None, 1)]
    assert not chart_has_day()


@pytest.mark.parametrize("name", ["Zoë.de.Vries", "j.json", "Даша", "美咲", "a-b_c."])
def test_any_name_works_in_the_path(name):
    person(name)
    for typed in (name, name.upper(), f" {name} "):
        player = Caller().get(f"players/{quote(typed)}/").json()
        assert (player["name"], player["rating"], player["provisional"]) == (name, None, True)
    assert Caller().rows(f"players/{quote(name)}/results/") == []


@pytest.mark.parametrize("name", ["guest:1", "%00", "two%20words", "hidden:player"])
def test_a_guest_is_no_player_and_nor_is_nonsense(name):
    User.objects.create_user("guest:1", kind=User.Kind.GUEST)
    assert Caller().get(f"players/{name}/").status_code in (400, 404)


def test_a_suspended_player_looks_like_any_other_and_can_read_nothing(club):
    before, caller = Caller().get("players/cat/").json(), Caller("cat")
    User.objects.filter(username="cat").update(suspended_until=timezone.now() + timedelta(1))
    assert Caller().get("players/cat/").json() == before
    assert refusal(caller.get("leaderboards/")) == (403, "suspended")


def test_a_date_is_that_days_daily(club):
    caller = Caller("cat")
    monday = caller.get("challenges/2027-03-01/").json()
    assert monday == caller.get(f"challenges/{monday['id']}/").json()
    assert (monday["day"], bool(monday["seed"])) == ("2027-03-01", True)
    assert caller.get("challenges/2027-03-01/leaderboard/").json()["count"] == 5
    assert caller.rows("challenges/2027-03-01/teams/") == []
    assert caller.get("challenges/2027-03-03/").json()["seed"] is None
    assert caller.post("challenges/2027-03-03/attempt/").status_code == 201


def test_only_today_is_made_by_asking_and_no_day_to_come_shows(clock):
    caller = Caller("ann")
    services.daily_for(MONDAY.date() + timedelta(1))
    for day in ("2027-03-02", "2027-03-03", "2027-02-28", "2027-02-30", "0000-00-00"):
        replies = [caller.get(f"challenges/{day}/{it}") for it in ("", "leaderboard/", "teams/")]
        replies.append(caller.post(f"challenges/{day}/attempt/"))
        assert set(map(refusal, replies)) == {(404, "no-such-challenge")}
    assert Challenge.objects.count() == 1
    assert caller.get("challenges/2027-03-01/").json() == caller.get("challenges/today/").json()


def test_a_list_costs_the_same_however_long_its_page(club):
    caller = Caller("ann")
    for path in (
        "ratings/?",
        "leaderboards/?period=week&",
        "leaderboards/?date=2027-03-01&",
        f"clubs/{club.pk}/leaderboard/?period=all&",
        "players/ann/results/?",
        "players/ann/ratings/?",
    ):
        assert caller.get(f"{path}page_size=1").json()["next"]
        # One more where a child is on it, for whom the caller's clubs are read.
        assert caller.queries(path) - caller.queries(f"{path}page_size=1") in (0, 1), path
