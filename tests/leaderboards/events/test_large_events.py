"""A page shows a part of a large field, and the standings are worked out once for all viewers."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from leaderboards.challenges import results
from leaderboards.events.desk import directing
from leaderboards.events.entrants import entries
from leaderboards.events.models import Entrant
from leaderboards.events.standings import cache
from leaderboards.events.standings.ordering import Standings
from leaderboards.events.views import draws
from leaderboards.models import Attempt
from tests.leaderboards.events.club import (
    close_round,
    correct,
    director,
    island,
    move_to,
    published,
    running,
    score,
)
from tests.leaderboards.events.crowds import crowd
from tests.leaderboards.fields import finish, person, play_day, start

pytestmark = pytest.mark.django_db

PAGES = ["", "standings/", "matches/", "projector/"]


def started(clock, format, size, **settings):
    event = crowd(format, size, **settings)
    move_to(clock, event, event.opens_at)
    return event


def names_on(page):
    return set(re.findall(r"\bp\d{3}\b", page.text.split("<main")[1]))


def standings(client, event):
    rows = client.get(f"/api/v1/events/{event.pk}/standings/").json()["results"]
    return [(row["name"], row["points"]) for row in rows]


@pytest.fixture
def standings_made(monkeypatch):
    made = []

    def make(event, **options):
        made.append(event.pk)
        return Standings(event, **options)

    monkeypatch.setattr(cache, "Standings", make)
    return made


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "settings", "expected"),
    [
        ("duplicate", {"live_scores": True}, [19, 13, 11, 6, 26]),
        ("duplicate", {"team_size": 2}, [20, 13, 11, 4, 29]),
        ("swiss", {}, [17, 13, 10, 9, 4, 29]),
        ("knockout", {}, [17, 13, 10, 9, 4, 29]),
        ("season", {}, [14, 10, 8, 5, 23]),
    ],
)
def test_a_page_makes_the_same_queries_for_any_field(clock, client_of, format, settings, expected):
    def queries(size):
        event = started(clock, format, size, **settings)
        player, desk = client_of(person("p001")), client_of(director())
        pages = [page for page in PAGES if page != "matches/" or event.is_paired]
        visits = [(player, f"/events/{event.pk}/{page}") for page in pages]
        visits += [(player, f"/api/v1/events/{event.pk}/standings/")]
        visits += [(desk, f"/desk/events/{event.pk}/")]
        player.get(event.get_absolute_url())
        counts = []
        for client, url in visits:
            with CaptureQueriesContext(connection) as made:
                page = client.get(url)
            assert (page.status_code, len(page.content) < 200_000) == (200, True)
            counts.append(len(made))
        return counts

    assert queries(4) == queries(128) == expected


def test_a_change_is_worked_out_once_for_all_viewers(clock, client_of, standings_made):
    event = running(clock, "swiss", ["ann", "bob", "cat", "dan"], round_count=2)

    def look():
        for name in ("ann", "bob", "onlooker"):
            for page in PAGES:
                client_of(person(name)).get(f"/events/{event.pk}/{page}")
        return len(standings_made)

    assert look() == 1
    score(event, ann=900)  # which is hidden
    assert look() == 1
    entries.withdraw(person("dan"), event.pk)
    assert look() == 2


@pytest.mark.slow
@pytest.mark.parametrize("format", ["duplicate", "swiss", "knockout", "season"])
def test_the_first_view_builds_only_the_entrants_that_it_shows(clock, client, monkeypatch, format):
    event = started(clock, format, 100)
    if event.is_paired:
        score(event, p050=900, p051=100)
        close_round(clock, event)
    built, build = [], Entrant.from_db
    monkeypatch.setattr(Entrant, "from_db", lambda *row: built.append(row) or build(*row))
    assert len(names_on(client.get(event.get_absolute_url()))) == len(built) == 10


@pytest.mark.parametrize("live_scores", [False, True])
def test_a_result_counts_the_same_before_and_after_it_is_recorded(clock, live_scores):
    event = running(clock, names=["ann", "bob", "cat", "dan"], live_scores=live_scores)
    scores = {"ann": 100, "bob": 900, "cat": 500, "dan": 700}
    ann, bob, cat, dan = (finish(n, island(event), s, record=False) for n, s in scores.items())
    Attempt.objects.filter(pk=ann.pk).update(adjustment=-300)
    Attempt.objects.filter(pk=cat.pk).update(disqualified=True)
    Game.objects.filter(pk=dan.game_id).update(fixed_moves=0)
    if not live_scores:
        clock.shift(event.round_length)

    def shown():
        rows = Standings(event, open_boards=live_scores).rows
        return [(row.entrant.name, row.points, row.cells[0].score) for row in rows]

    expected = [("bob", 2, 900), ("ann", 0, 0), ("cat", 0, None), ("dan", 0, None)]
    assert shown() == expected
    for attempt in (ann, bob, cat, dan):
        results.record(attempt.game_id)
    assert shown() == expected


def test_kept_standings_follow_the_clock_and_every_correction_with_no_worker(clock, client):
    event = running(clock, names=["ann", "bob"])
    finish("ann", island(event), 100, record=False)
    bobs = finish("bob", island(event), 900, record=False)
    assert standings(client, event) == [("ann", 0), ("bob", 0)]
    clock.shift(event.round_length)
    assert standings(client, event) == [("bob", 2), ("ann", 0)]
    results.amend(bobs.pk, adjustment=-850)
    assert standings(client, event) == [("ann", 2), ("bob", 0)]
    correct(event, "disqualify", "ann")
    assert standings(client, event) == [("bob", 0)]


def test_a_season_follows_its_dailies(clock, client, staff):
    options = {"counts_dailies": True, "round_length": timedelta(days=3)}
    season = published("season", ["ann", "bob"], **options)
    assert standings(client, season) == [("ann", 0), ("bob", 0)]
    daily = play_day(clock, 0, ann=100, bob=900)
    assert standings(client, season) == [("bob", 75), ("ann", 25)]
    correct(daily, "void", by=staff)
    assert standings(client, season) == [("ann", 0), ("bob", 0)]


def test_what_was_kept_for_the_director_is_not_shown_to_a_player(clock, client_of):
    event = running(clock, names=["ann", "bob"])
    score(event, ann=100, bob=900)
    for _ in range(2):
        assert standings(client_of(director()), event) == [("bob", 2), ("ann", 0)]
        assert standings(client_of(person("ann")), event) == [("ann", 0), ("bob", 0)]


def test_kept_standings_are_read_in_each_viewers_language(clock, client):
    url = f"{running(clock).get_absolute_url()}standings/"
    assert "Board 1" in client.get(url).text
    assert "Board 1" not in client.get(url, headers={"Accept-Language": "fi"}).text


def test_who_is_playing_is_never_out_of_date(clock, client):
    event = running(clock)
    url = f"{event.get_absolute_url()}standings/"
    seen = {"X-Seen": client.get(url).context["stamp"]}
    start(person("ann"), island(event))
    assert ">playing<" in client.get(url, headers=seen).text


def test_polls_of_a_large_field_take_its_live_scores_a_few_at_a_time(clock, client, monkeypatch):
    monkeypatch.setattr(cache, "LARGE_FIELD", 3)
    monkeypatch.setattr(cache, "LAG_SECONDS_AN_ENTRANT", 1000)
    event = running(clock, live_scores=True)
    url = event.get_absolute_url()

    def poll_after(**scores):
        seen = {"X-Seen": client.get(url).context["stamp"]}
        score(event, **scores)
        return client.get(url, headers=seen).status_code

    assert poll_after(ann=100) == 204
    assert client.get(url).context["standings"].has_results
    monkeypatch.setattr(cache, "LAG_SECONDS_AN_ENTRANT", 0)
    assert poll_after(bob=900) == 200


def test_polls_of_a_large_field_share_a_count_of_its_games(clock, client, monkeypatch):
    monkeypatch.setattr(cache, "LARGE_FIELD", 1)
    monkeypatch.setattr(cache, "PROGRESS_LAG_SECONDS", 1000)
    event = running(clock)
    url = f"{event.get_absolute_url()}standings/"
    score(event, ann=100)
    seen = {"X-Seen": client.get(url).context["stamp"]}
    score(event, bob=100)
    assert client.get(url, headers=seen).status_code == 204
    monkeypatch.setattr(cache, "PROGRESS_LAG_SECONDS", 0)
    assert client.get(url, headers=seen).text.count(">played<") == 2


def test_the_crosstable_opens_at_my_row_and_leads_back_to_it(clock, client_of):
    url = f"{started(clock, 'duplicate', 101).get_absolute_url()}standings/"
    client = client_of(person("p050"))
    assert names_on(client.get(url)) == {f"p{number:03}" for number in range(50, 100)}
    assert "page=me#me" in client.get(f"{url}?page=3").text
    assert 'id="me"' in client.get(f"{url}?page=me").text
    for odd in ("page=x", "page=-1", "page=" + "9" * 30, "columns=0", "columns=x"):
        assert client.get(f"{url}?{odd}").status_code == 200


def test_the_crosstable_shows_its_latest_columns_and_leads_to_the_rest(clock, client):
    event = running(clock, board_count=12)
    score(event, 1, ann=3217)
    close_round(clock, event)
    url = f"{event.get_absolute_url()}standings/"
    latest, earlier = client.get(url).text, client.get(f"{url}?columns=2").text
    assert re.findall(r"Board (\d+)", latest) == [str(number) for number in range(3, 13)]
    assert re.findall(r"Board (\d+)", earlier) == ["1", "2"]
    assert "?columns=2" in latest
    assert (">3217<" in latest, ">3217<" in earlier) == (False, True)


def test_the_standings_say_why_an_absentee_is_below_equal_points(clock, client):
    event = running(clock, names=["ann", "bob"])
    score(event, bob=0)
    assert "no score" not in client.get(event.get_absolute_url()).text
    close_round(clock, event)
    rows = client.get(event.get_absolute_url()).text.split("<tbody>")[1].split("</tr>")
    assert ["no score" in row for row in rows[:2]] == [False, True]


def test_a_seasons_crosstable_strikes_out_what_does_not_count(clock, client):
    season = published("season", ["ann", "bob"], counts_dailies=True, round_length=timedelta(3))
    play_day(clock, 0, ann=900, bob=100)
    play_day(clock, 1, ann=900)
    page = client.get(f"{season.get_absolute_url()}standings/").text
    assert re.findall(r"<s [^>]*>(.*?)</s>", page) == ["50"]


def test_a_swiss_shows_my_match_first_and_every_match_on_some_page(clock, client, client_of):
    url = f"{started(clock, 'swiss', 100).get_absolute_url()}matches/"
    first, second = (names_on(client.get(f"{url}?page={number}")) for number in (1, 2))
    assert (len(first), len(first | second)) == (2 * draws.MATCHES_A_PAGE, 100)
    mine = client_of(person("p049")).get(url).text.split("Your matches")[1]
    assert re.findall(r'title="(p\d+)"', mine)[:2] == ["p049", "p099"]


def test_a_large_bracket_opens_at_my_part_and_its_parts_make_the_whole(clock, client, client_of):
    event = started(clock, "knockout", 100)
    url = f"{event.get_absolute_url()}matches/"
    parts = [names_on(client.get(f"{url}?round=1&page={number}")) for number in range(1, 5)]
    assert sum(map(len, parts)) == len(set().union(*parts)) == 100
    close_round(clock, event)
    for name in ("p000", "p001", "p098", "p099"):  # the last two are out
        assert client_of(person(name)).get(url).text.count('id="me"') == 1
    assert "Your matches" in client_of(person("p099")).get(f"{url}?round=3").text
    assert "Final" in client.get(f"{url}?round=3").text
    for odd in ("round=0", "round=99", "round=x&page=me"):
        assert client.get(f"{url}?{odd}").status_code == 200


def test_the_desk_finds_an_entrant_and_keeps_the_search_after_an_action(client_of):
    event, desk = crowd("duplicate", 60, team_size=2), client_of(director())
    directing.enter_all(director(), event.pk, [(person("Äijä"), None)], {person("Äijä"): "p059"})
    url = f"/desk/events/{event.pk}/"
    assert len(names_on(desk.get(url)) | names_on(desk.get(f"{url}?entrants=2"))) == 60
    assert "?entrants=2#entrants" in desk.get(url).text
    assert names_on(desk.get(url, {"q": " P05 "})) == {f"p05{digit}" for digit in range(10)}
    assert names_on(desk.get(url, {"q": "äIJ"})) == {"p059"}
    assert "0 entrants found" in desk.get(url, {"q": "%"}).text
    action = re.search(r'action="([^"]*q=p059)"', desk.get(url, {"q": "p059"}).text)[1]
    assert desk.post(action, {"remove": event.entrants.get(name="p059").pk}).url == f"{url}?q=p059"


def test_the_desk_counts_who_has_finished(clock, client_of):
    event = running(clock, "swiss")
    score(event, ann=900)
    start(person("bob"), island(event))
    desk, url = client_of(director()), f"/desk/events/{event.pk}/"
    assert "Finished: 1 of 2" in desk.get(url).text
    correct(event, "void", board=1)
    assert "Finished: 2 of 2" in desk.get(url).text
