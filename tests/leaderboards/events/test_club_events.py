"""A club's events: who makes them, entering the roster, series, champions, and a club's changes."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from urllib.parse import parse_qsl

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.personal_data import delete_account
from accounts.players import house_bot
from fiweb.http.refusals import Refusal
from games import services as games
from games.models import Game
from leaderboards.clubs import leagues
from leaderboards.events import access, calendars, member_feeds, notices
from leaderboards.events.desk import directing, planning
from leaderboards.events.entrants import entries
from leaderboards.events.models import Event
from leaderboards.events.presentation.club import ClubEvents
from leaderboards.models import Challenge, Membership
from leaderboards.ranking import careers
from leaderboards.ratings import ledger
from leaderboards.ratings.models import Rating
from tests.leaderboards.events import club as events
from tests.leaderboards.events.club import HOUR, PLAN, director
from tests.leaderboards.fields import person, start
from tests.leaderboards.inboxes import told
from tests.security.world import EVENT_FORM

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    made = leagues.create_league(director(), "Class")
    for name in ("ann", "bob", "cat"):
        leagues.join_league(person(name), made.invite)
    return made


def field(event):
    return [(entrant.name, entrant.status) for entrant in event.entrants.all()]


def entered(event):
    return [name for name, status in field(event) if status == "entered"]


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **options)
    return raised.value.code


def played(clock, club, **settings):
    event = events.running(clock, names=(), club=club, enters_members=True, **settings)
    events.score(event, ann=500, bob=300)
    events.close_round(clock, event)
    return event


def set_private(club, is_private):
    leagues.edit_club(director(), club.pk, is_private=is_private)
    club.refresh_from_db()


def test_any_organiser_makes_events_but_only_a_director_rates_or_advertises_them(club):
    set_private(club, False)
    times = {"opens_at": timezone.now() + HOUR, "round_length": HOUR, "format": "duplicate"}
    ann, settings = person("ann"), {"title": "Ours", "club": club, **times}
    assert refusal_of(planning.create, ann, [PLAN], **settings) == "not-your-league"
    leagues.set_organiser(director(), club.pk, ann, True)
    hers = planning.publish(ann, planning.create(ann, [PLAN], **settings).pk)
    directors = events.published(club=club)
    assert (hers.rated, directors.rated) == (False, True)
    assert list(calendars.listed(None)) == [directors]
    assert {*calendars.of_club(None, club)} == {*access.directed_events(ann)} == {hers, directors}
    assert access.may_direct(ann, directors)
    leagues.set_organiser(director(), club.pk, ann, False)
    assert not access.may_direct(ann, hers)


def test_only_a_director_makes_events_without_end(club, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"club-events": (1, 3600)}
    leagues.set_organiser(director(), club.pk, person("ann"), True)
    times = {"opens_at": timezone.now() + HOUR, "round_length": HOUR}
    asked = {"title": "Ours", "club": club, "format": "duplicate", **times}
    for maker in (director(), director(), person("ann")):
        planning.create(maker, [PLAN], **asked)
    assert refusal_of(planning.create, person("ann"), [PLAN], **asked) == "throttled"


def test_bots_play_only_in_a_director_s_events_and_leave_a_series_with_them(club, client):
    ann, bot = person("ann"), house_bot("mate")
    leagues.set_organiser(director(), club.pk, ann, True)
    series = events.published(club=club, repeat_days=1)
    directing.enter_all(ann, series.pk, [(bot, None)])
    leagues.leave_league(director(), club.pk)
    planning.repeat(series)
    assert (entered(series), entered(series.sequel)) == (["mate"], [])
    assert refusal_of(directing.enter_all, ann, series.sequel.pk, [(bot, None)]) == "club-only"
    client.force_login(ann)
    desks = [client.get(f"/desk/events/{each.pk}/").text for each in (series, series.sequel)]
    assert ['id="bot-mate"' in desk for desk in desks] == [True, False]


def test_whatever_would_end_a_club_warns_that_its_results_go(club, client):
    client.force_login(director())
    pages = [f"/clubs/{club.pk}/members/", "/accounts/delete/", f"/clubs/{club.pk}/settings/"]

    def warnings():
        return ["their games, trophies and ratings" in client.get(page).text for page in pages]

    assert warnings() == [False, False, True]
    club.memberships.exclude(user=director()).delete()
    assert warnings() == [True, True, True]


def test_only_members_play_also_in_a_public_club(club):
    set_private(club, False)
    event, outsider = events.published(club=club), person("dan")
    assert refusal_of(entries.join, outsider, event.pk) == "club-only"
    assert refusal_of(directing.enter_all, director(), event.pk, [(outsider, None)]) == "club-only"


def test_the_roster_fills_the_places_and_asking_again_adds_only_newcomers(club):
    leagues.join_league(person("dan"), club.invite)
    User.objects.filter(username="dan").update(is_active=False)
    club.join_requests.create(user=person("eve"))
    event = events.published(club=club, enters_members=True, capacity=2, check_in_minutes=90)
    assert field(event) == [("ann", "entered"), ("bob", "entered"), ("cat", "waiting")]
    assert not event.entrants.filter(checked_in=True).exists()
    entries.withdraw(person("ann"), event.pk)
    assert planning.enter_members(director(), event.pk) == 0
    leagues.approve(director(), club.pk, person("eve"))
    assert planning.enter_members(director(), event.pk) == 1
    assert (entered(event), field(event)[-1]) == (["bob", "cat"], ("eve", "waiting"))


@pytest.mark.parametrize(
    ("by_hand", "settings", "is_entered"),
    [
        (True, {}, True),
        (False, {}, True),
        (True, {"check_in_minutes": 30}, True),  # which hasn't opened yet
        (False, {"check_in_minutes": 30}, False),
        (True, {"enters_members": False}, False),
    ],
)
def test_whoever_joins_the_club_before_the_start_is_entered_too(
    clock, club, by_hand, settings, is_entered
):
    event = events.published(club=club, **{"enters_members": True} | settings)
    leagues.join_league(person("dan"), club.invite)
    if by_hand:
        directing.start(director(), event.pk)
    else:
        events.move_to(clock, event, event.opens_at)
    assert ("dan" in entered(event)) == is_entered


def test_a_suspended_member_is_entered_only_for_after_their_return(club, client):
    series = events.published(club=club, enters_members=True, repeat_days=1)
    for name, hours in [("ann", 12), ("bob", 100)]:
        User.objects.filter(username=name).update(suspended_until=timezone.now() + hours * HOUR)
    planning.repeat(series)
    assert entered(series.sequel) == ["ann", "cat"]
    assert entered(events.published(club=club, enters_members=True)) == ["cat"]
    key = member_feeds.key_of(club.memberships.get(user__username="bob"))
    assert client.get(f"/clubs/{club.pk}/my-calendar.ics?key={key}").status_code == 404


def test_five_hundred_are_drawn_into_even_teams_in_a_few_queries(club):
    pupils = User.objects.bulk_create(
        User(username=f"p{n}", name_key=f"p{n}", is_child=True, managing_club=club.pk)
        for n in range(496)
    )
    Membership.objects.bulk_create(Membership(league=club, user=pupil) for pupil in pupils)
    event = events.published(club=club, team_size=4)
    with CaptureQueriesContext(connection) as queries:
        assert planning.enter_members(director(), event.pk) == 499
    assert len(queries) < 30
    teams = event.entrants.prefetch_related("members")
    assert sorted(len(team.members.all()) for team in teams) == [3] + [4] * 124
    assert teams.filter(child_club=club.pk).count() >= 124


def test_a_club_s_series_follows_its_roster_and_outlasts_its_director(clock, club):
    first = events.published(club=club, enters_members=True, repeat_days=7)
    leagues.join_league(person("dan"), club.invite)
    leagues.leave_league(person("bob"), club.pk)
    leagues.leave_league(director(), club.pk)
    assert entered(first) == ["ann", "cat"]
    events.move_to(clock, first, first.opens_at)
    second = first.sequel
    assert (second.title, second.club, second.director) == ("Club night (2)", club, person("ann"))
    assert entered(second) == ["ann", "cat", "dan"]


def test_an_open_series_keeps_its_field_until_they_stay_away(clock):
    first = events.running(clock, repeat_days=7)
    second = first.sequel
    assert entered(second) == ["ann", "bob", "cat"]
    events.score(first, ann=500, bob=300)
    events.close_round(clock, first)
    entries.withdraw(person("bob"), second.pk)
    events.move_to(clock, second, second.opens_at)
    assert (second.sequel.title, entered(second.sequel)) == ("Club night (3)", ["ann"])


@pytest.mark.parametrize(
    ("title", "following"),
    [("Class 5", "Class 5 (2)"), ("Cup (9)", "Cup (10)"), ("x" * 80, "x" * 76 + " (2)")],
)
def test_titles_are_numbered(title, following):
    assert planning.next_title(title) == following


def test_a_season_and_its_legs_share_a_club(club):
    public, private = events.published("season"), events.published("season", club=club)
    assert refusal_of(events.draft, club=club, season=public) == "season-club"
    assert refusal_of(events.draft, season=private) == "season-club"


def test_the_champions_follow_a_correction(clock, club, client):
    event = played(clock, club)
    client.force_login(person("cat"))
    page = client.get(club.get_absolute_url()).text
    assert "/players/ann/" in page.partition('id="champions"')[2].partition("</section>")[0]
    events.correct(event, "disqualify", "ann")
    (title,) = ClubEvents(club, person("cat")).latest_titles
    assert [winner.name for winner in title.winners] == ["bob"]


def test_turning_private_takes_back_ratings_trophies_and_wins(clock, club, client):
    def shown():
        list(ledger.rate_pending())
        games_counted = sum(tally.games for tally in careers.wins_of(person("ann"))[0])
        on_profile = "Club night" in client.get("/players/ann/").text
        status = client.get(event.get_absolute_url()).status_code
        return status, on_profile, games_counted, Rating.objects.count()

    set_private(club, False)
    event = played(clock, club)
    assert shown() == (200, True, 1, 2)
    set_private(club, True)
    assert shown() == (404, False, 0, 0)
    set_private(club, False)
    assert shown() == (200, True, 1, 0)


def test_a_practice_game_on_a_private_board_s_island_does_not_name_it(clock, club, client):
    game = games.create_game(events.island(played(clock, club)).setup, person("ann"))
    games.resign(person("ann"), game.pk)
    assert "Club night" not in client.get(game.get_absolute_url()).text
    client.force_login(person("ann"))
    assert "Club night" in client.get(game.get_absolute_url()).text


def test_a_deleted_club_takes_its_events_boards_and_games_along(clock, club):
    played(
        clock,
        club,
        repeat_days=7,
        season=events.published("season", club=club, round_length=400 * HOUR),
    )
    leagues.delete_league(director(), club.pk)
    assert [model.objects.count() for model in (Event, Challenge, Game)] == [0, 0, 0]


def test_a_member_s_feed_needs_no_cookie_and_fits_no_other_club(club, client):
    events.published(club=club)
    other, key = (
        leagues.create_league(director(), "Other"),
        member_feeds.key_of(club.memberships.last()),
    )
    assert "SUMMARY:Club night" in client.get(f"/clubs/{club.pk}/my-calendar.ics?key={key}").text
    for club_id, wrong in [(other.pk, key), (club.pk, key[:-1]), (club.pk, ""), (club.pk, "ä.ö")]:
        assert client.get(f"/clubs/{club_id}/my-calendar.ics?key={wrong}").status_code == 404


def test_a_move_asks_nothing_about_the_club(clock, club, client):
    event = events.running(clock, names=["ann"], club=club)
    game = start(person("ann"), events.island(event)).game
    client.force_login(person("ann"))
    move = {"version": game.version, "move": "pilot draw"}
    with CaptureQueriesContext(connection) as queries:
        answer = client.post(f"/games/{game.pk}/play/", move, headers={"HX-Request": "true"})
    assert answer.status_code == 200
    assert not [query for query in queries if "leaderboards_league" in query["sql"]]


def test_the_api_makes_a_private_unrated_event_and_hides_a_private_season(club, client):
    def post(name, **more):
        client.force_login(director(name))
        times = {"opens_at": timezone.now(), "closes_at": timezone.now() + HOUR}
        board = {"difficulty": "novice", "roles": ["pilot", "diver"]}
        body = {"title": "Cup", "format": "swiss", "boards": [board], **times, **more}
        return client.post("/api/v1/events/", body, content_type="application/json")

    made = post("director", club=club.pk, enter_members=True).json()
    assert (made["club"], made["rated"]) == (club.pk, False)
    assert entered(Event.objects.get(pk=made["id"])) == ["ann", "bob", "cat"]
    assert post("director", enter_members=True).json()["code"] == "no-club"
    assert post("dan", club=club.pk).status_code == 404
    season = events.published("season", club=club).pk
    assert post("dan", season=season).text.replace(season, "x") == post("dan", season="x").text


def test_the_desk_s_form_offers_a_director_their_clubs(club, client):
    client.force_login(director())
    form = dict(parse_qsl(EVENT_FORM)) | {"enters_members": "on", "rated": "on"}
    assert "Only a club&#x27;s event" in client.post("/desk/new/club-night/", form).text
    client.post("/desk/new/club-night/", form | {"club": club.pk})
    event = Event.objects.get()
    client.post(f"/desk/events/{event.pk}/edit/", form | {"title": "Renamed", "club": ""})
    event.refresh_from_db()
    assert (event.title, event.club, event.rated) == ("Renamed", club, False)
    assert entered(event) == ["ann", "bob", "cat"]


def test_a_club_s_events_end_with_the_account_of_its_last_member(clock, club):
    played(clock, club, repeat_days=7)
    for member in [director(), *map(person, ("cat", "bob", "ann"))]:
        delete_account(member)
    assert [model.objects.count() for model in (Event, Challenge, Game)] == [0, 0, 0]


def overtaken(first, second):
    """`second` starts, and gets as far as it can, before `first` is committed."""

    def attempt():
        try:
            second()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            late = pool.submit(attempt)
            wait([late], timeout=0.5)
        return late.result()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("joins_first", [False, True])
def test_whoever_joins_a_clubs_event_while_being_removed_is_not_in_it(club, joins_first):
    event = events.published(club=club)
    join = partial(entries.join, person("ann"), event.pk)
    remove = partial(leagues.remove_member, director(), club.pk, person("ann"))
    refused = overtaken(join, remove) if joins_first else overtaken(remove, join)
    assert bool(refused) != joins_first
    assert field(event) == ([("ann", "withdrawn")] if joins_first else [])


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_whoever_is_being_shut_out_of_a_club_cant_slip_in_by_its_old_link(club):
    def shut_out():
        leagues.remove_member(director(), club.pk, person("ann"))
        leagues.renew_invite(director(), club.pk)

    join = partial(leagues.join_league, person("ann"), club.invite)
    assert overtaken(shut_out, join) == "no-such-invitation"
    assert not person("ann").memberships.exists()


@pytest.mark.parametrize("format", ["duplicate", "swiss", "season"])
@pytest.mark.parametrize("enters_members", [False, True])
def test_a_series_in_which_nobody_plays_ends(clock, club, monkeypatch, format, enters_members):
    monkeypatch.setattr(planning, "MAX_UNPLAYED", 2)
    first = events.running(
        clock, format, (), club=club, enters_members=enters_members, repeat_days=7
    )
    events.close_round(clock, first)
    assert not told(notices.SERIES_ENDS)
    events.move_to(clock, last := first.sequel, last.opens_at)
    events.close_round(clock, last)
    assert (last.is_over, Event.objects.count()) == (True, 2)
    assert told(notices.SERIES_ENDS) == ["director"]


def test_one_game_in_its_last_event_keeps_a_series_going(clock, monkeypatch):
    monkeypatch.setattr(planning, "MAX_UNPLAYED", 2)
    first = events.running(clock, repeat_days=7)
    events.move_to(clock, last := first.sequel, last.opens_at)
    assert Event.objects.count() == 2
    events.score(last, ann=500)
    events.close_round(clock, last)
    third = Event.objects.get(follows=last)
    assert (third.opens_at - last.opens_at).days == 7
    events.move_to(clock, third, third.opens_at)
    assert Event.objects.filter(follows=third).exists()
    assert not told(notices.SERIES_ENDS)
