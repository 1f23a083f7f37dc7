"""Whom a child meets. tests/security/test_child_names.py has who sees their name."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.child_mode import may_meet, strangers_to
from accounts.models import User
from accounts.players import GUEST_KEY, house_bot
from accounts.tokens import issue_token
from fiweb.http.refusals import Forbidden, Refusal
from games import services as games
from games.chat import services as chat
from games.engine import Role, Setup
from games.models import Game
from games.multiplayer import seats
from games.multiplayer.presenter import open_tables
from leaderboards.botladder.accounts import create_bot
from leaderboards.challenges import teams
from leaderboards.clubs import friends, leagues
from leaderboards.clubs.children import set_child_mode
from leaderboards.events.desk import corrections, directing
from leaderboards.events.desk.import_export.entrants import read_entrants
from leaderboards.events.entrants import entries
from leaderboards.events.models import Action, Director, Event
from leaderboards.models import Follow
from tests.leaderboards.events.club import correct, director, published
from tests.leaderboards.fields import extra, finish, person

ROLES = [Role.PILOT, Role.DIVER, Role.ENGINEER]


@pytest.fixture
def club(db):
    """The director's: two children, a managed teenager, and a parent with their own account."""
    club = leagues.create_league(director(), "Class", is_private=False)
    club.memberships.create(user=person("parent"))
    for name in ("kim", "lou", "teen"):
        made = User.objects.create_user(name, managing_club=club.pk, is_child=name != "teen")
        club.memberships.create(user=made)
    return club


def table(host, *joiners, size=3, others=seats.OPEN):
    plan = dict.fromkeys(ROLES[:size], others) | {Role.PILOT: seats.ME}
    game = seats.create_table(person(host), Setup.parse("a", "novice", roles=list(plan)), plan)
    for name, role in zip(joiners, ROLES[1:], strict=False):
        game = seats.join(person(name), game.pk, role, game.invite)
    return game


def club_event(club, names=(), **settings):
    event = published(**settings)
    Event.objects.filter(pk=event.pk).update(club=club)
    for name in names:
        entries.join(person(name), event.pk)
    return Event.objects.get(pk=event.pk)


def seated(game):
    return sorted(game.seats.exclude(user=None).values_list("user__username", flat=True))


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.code


def as_user(client, name):
    client.force_login(person(name))
    return client


def test_the_rule_and_its_query_agree_on_every_pair(club):
    other = leagues.create_league(person("outsider"), "Other")
    far = User.objects.create_user("far", managing_club=other.pk, is_child=True)
    other.memberships.create(user=far)
    User.objects.create_user("guest:1", kind=User.Kind.GUEST)
    house_bot("mate")
    met = {}
    for user in [None, *User.objects.exclude(username="mate")]:
        met[user and user.username] = {
            it.username for it in User.objects.all() if may_meet(user, [it])
        }
        known = User.objects.exclude(pk__in=User.objects.filter(strangers_to(user)))
        assert met[user and user.username] == {it.username for it in known}
    assert met["kim"] == {"kim", "lou", "teen", "parent", "director", "mate"}
    assert met["far"] == {"far", "outsider", "mate"}
    assert met[None] == met["guest:1"] == met["outsider"] - {"far"} == met["teen"] - {"kim", "lou"}


@pytest.mark.parametrize(("host", "comer"), [("kim", "outsider"), ("outsider", "kim")])
def test_a_child_and_an_outsider_neither_join_nor_watch_each_other(club, client, host, comer):
    game = table(host, others=seats.LOBBY)
    assert refusal(seats.join, person(comer), game.pk, "diver", game.invite) == "club-only"
    assert open_tables(person(comer)) == []
    assert [it.game for it in open_tables(person("parent"))] == [game]
    assert len(open_tables(None)) == (host == "outsider")
    as_user(client, comer)
    for path in (game.get_absolute_url(), f"/api/v1/games/{game.pk}/"):
        assert client.get(path).status_code == 403
    page = client.get(f"/games/{game.pk}/join/?invite={game.invite}").text
    assert "Make a table" in page
    assert "Watch" not in page


def test_a_clubmate_brings_no_outsider_or_guest_to_a_child(club):
    game = table("parent", "kim")
    for comer in (person("outsider"), User.objects.create_user("guest:1", kind=User.Kind.GUEST)):
        assert refusal(seats.join, comer, game.pk, "engineer", game.invite) == "club-only"
    seats.give_seat(person("parent"), game.pk, "engineer", "bot:mate")
    assert seated(game) == ["kim", "mate", "parent"]


def test_a_ranked_team_is_a_table_like_any_other(club):
    game = teams.start(person("kim"), extra().pk, {Role.PILOT: "me", Role.DIVER: "open"})
    assert refusal(seats.join, person("outsider"), game.pk, "diver", game.invite) == "club-only"
    assert seats.join(person("lou"), game.pk, "diver", game.invite).is_playing


@pytest.mark.parametrize(("first", "later"), [("kim", "outsider"), ("outsider", "kim")])
def test_lines_that_were_left_behind_do_not_cross(club, first, later):
    game = table("parent", first)
    chat.say(person(first), game, "Hello")
    seats.leave(person(first), game.pk)
    game = seats.join(person(later), game.pk, "diver", game.invite)
    assert not chat.lines_for(person(later), game)
    assert not chat.reportable(person(later), game)
    assert [line.text for line in chat.lines_for(person("parent"), game)] == ["Hello"]


def test_a_child_who_signs_in_leaves_the_strangers_whom_they_met_as_a_guest(club, client):
    guest, game = User.objects.create_user("guest:1", kind=User.Kind.GUEST), table("outsider")
    seats.join(guest, game.pk, "diver", game.invite)
    session = client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    as_user(client, "kim")
    assert seated(game) == ["outsider"]


def test_a_move_beside_a_child_costs_no_more_queries(club, client):
    def queries(partner):
        game, token = table("parent", partner, size=2), issue_token(person("parent"), partner)
        move = {"version": game.version, "move": "pilot draw"}
        as_user(client, "parent")
        with CaptureQueriesContext(connection) as made:
            page = client.post(f"/games/{game.pk}/play/", move, headers={"HX-Request": "true"})
            reply = client.post(
                f"/api/v1/games/{game.pk}/moves/",
                move | {"version": game.version + 1},
                "application/json",
                headers={"Authorization": f"Bearer {token}"},
            )
        assert page.status_code == 200
        assert reply.json()["table"]["seats"]["diver"]["name"] == partner
        return len(made)

    queries("teen")
    assert queries("kim") == queries("director")


def test_outsiders_get_nameless_rows_with_the_right_ranks_for_one_query_in_all(club, client):
    challenge = extra()

    def rows(name):
        as_user(client, name)
        with CaptureQueriesContext(connection) as made:
            found = client.get(f"/api/v1/challenges/{challenge.pk}/leaderboard/").json()["results"]
        return [(row["rank"], row["name"]) for row in found], len(made)

    finish("outsider", challenge, 200)
    _, plain = rows("outsider")
    finish("kim", challenge, 300), finish("lou", challenge, 100)
    hidden = [(1, "Private player"), (2, "outsider"), (3, "Private player")]
    named = [(1, "kim"), (2, "outsider"), (3, "lou")]
    assert rows("outsider") == (hidden, plain + 1)
    assert rows("parent") == rows("director") == (named, plain + 1)
    assert rows("kim") == (named, plain)


def test_a_child_follows_joins_and_owns_nothing_outside(club, client):
    kim, other = person("kim"), leagues.create_league(person("outsider"), "Other", False)
    friends.follow(kim, person("parent"))
    assert refusal(friends.follow, kim, person("outsider")) == "club-only"
    assert refusal(friends.follow, person("outsider"), kim) == "club-only"
    assert refusal(leagues.join_league, kim, other.invite) == "club-only"
    assert refusal(create_bot, kim, "robo") == "club-only"
    offers = {
        "/players/outsider/": "/follow/",
        other.get_absolute_url(): "Join the club",
        "/clubs/": "Public clubs",
        "/bots/": "Enter your own bot",
        "/accounts/settings/": "My bots",
        "/tables/new/": "With anyone<",
        published(title="Open cup").get_absolute_url(): "Join this event",
        "/events/": "Open cup",
        "/": "Open cup",
    }
    for name in ("teen", "kim"):
        as_user(client, name)
        offered = {path for path, offer in offers.items() if offer in client.get(path).text}
        assert offered == (set(offers) if name == "teen" else set())


def test_a_child_plays_in_the_clubs_events_and_no_outsider_does(club):
    ours, theirs = club_event(club, ["kim", "parent"]), published()
    for event, name in [(theirs, "kim"), (ours, "outsider")]:
        assert refusal(entries.join, person(name), event.pk) == "club-only"
        assert refusal(entries.admit, event, person(name)) == "club-only"
    lines = read_entrants(ours, "outsider\nteen")
    assert ["is not in the club" in line.error for line in lines] == [True, False]


def test_a_teams_link_takes_no_outsider_to_a_child(club):
    event = club_event(club, team_size=2)
    team = entries.join(person("kim"), event.pk, team="Gulls")
    assert refusal(entries.join, person("outsider"), event.pk, team.invite) == "club-only"
    assert refusal(entries.admit, event, person("outsider"), None, "Gulls") == "club-only"


def test_turning_it_on_ends_the_ties_with_outsiders_and_no_others(club, client):
    teen, outsider = person("teen"), person("outsider")
    for other in (outsider, person("parent")):
        friends.follow(teen, other), friends.follow(other, teen)
    leagues.join_league(teen, leagues.create_league(outsider, "Other").invite)
    mixed, ours = table("outsider", "teen", size=2), table("parent", "teen")
    over = games.resign(teen, table("outsider", "teen", size=2).pk)
    published(names=["teen"]), (event := club_event(club, ["teen"]))

    form = {"do": "child-mode-on", "name": "teen"}
    answer = as_user(client, "director").post(f"/clubs/{club.pk}/change/", form, follow=True)
    assert "Child mode is on for teen." in answer.text

    pairs = Follow.objects.values_list("follower__username", "followed__username")
    assert set(pairs) == {("teen", "parent"), ("parent", "teen")}
    assert [each.league for each in teen.memberships.all()] == [club]
    assert (seated(mixed), seated(ours)) == (["outsider"], ["parent", "teen"])
    assert [it.event for it in teen.event_entries.filter(entrant__status="entered")] == [event]
    assert "Rematch" not in as_user(client, "outsider").get(over.get_absolute_url()).text
    seats.rematch(outsider, over.pk)
    assert refusal(seats.rematch, person("teen"), over.pk) == "club-only"


def test_turning_it_off_shows_the_name_in_standings_that_were_kept(club, client):
    page = club_event(club, ["kim"]).get_absolute_url()
    assert "/players/kim/" in as_user(client, "parent").get(page).text
    assert "/players/kim/" not in as_user(client, "outsider").get(page).text
    set_child_mode(director(), club.pk, person("kim"), False)
    assert "/players/kim/" in client.get(page).text


def test_whoever_leaves_the_club_leaves_its_children(club, client):
    parent, game = person("parent"), table("kim", "parent")
    friends.follow(parent, person("kim")), friends.follow(parent, person("teen"))
    event = club_event(club, ["kim", "parent"])
    leagues.remove_member(director(), club.pk, parent)
    assert seated(Game.objects.get(pk=game.pk)) == ["kim"]
    assert [each.followed.username for each in parent.follows.all()] == ["teen"]
    assert [entrant.name for entrant in entries.playing(event)] == ["kim"]
    assert as_user(client, "parent").get("/players/kim/").status_code == 404


def test_only_an_organiser_switches_and_only_for_the_clubs_own_accounts(club):
    for by, name in [("parent", "kim"), ("kim", "kim"), ("director", "parent")]:
        with pytest.raises(Forbidden):
            set_child_mode(person(by), club.pk, person(name), name == "parent")
    assert set(User.objects.filter(is_child=True)) == {person("kim"), person("lou")}


def test_staff_make_no_child_a_director(club, client):
    User.objects.filter(username="director").update(is_staff=True)
    as_user(client, "director")
    for name in ("kim", "teen"):
        client.post("/desk/directors/", {"name": name})
    assert {each.user.username for each in Director.objects.all()} == {"director", "teen"}
    assert refusal(directing.appoint, director(), "kim") == "no-such-player"


@pytest.mark.parametrize("team", ["", "Kim's crew"])
def test_a_director_outside_the_club_cant_confirm_a_name_by_guessing(club, team):
    outsider, kim, staff = director("outsider"), person("kim"), person("keeper")
    set_child_mode(director(), club.pk, kim, False)
    event = published(team_size=2 if team else 1)
    entries.join(person("kim"), event.pk, team=team)
    set_child_mode(director(), club.pk, kim, True)
    Event.objects.update(director=outsider)

    def answers(name):
        asks = [partial(directing.set_seed, outsider, event.pk, name, 1)]
        for action in (Action.ADJUST, Action.DISQUALIFY, Action.REINSTATE, Action.ENTER):
            correction = corrections.Correction(action, name, board=1, amount=5)
            asks.append(partial(corrections.preview, outsider, event, correction))
            asks.append(partial(corrections.apply, outsider, event, correction, "A guess"))
        for ask in asks:
            with pytest.raises(Refusal) as raised:
                ask()
            yield raised.value.code, raised.value.detail.replace(name, "NAME")

    assert [*answers("kim")] == [*answers(team or "KIM")] == [*answers("nobody")]
    staff.is_staff = True
    correct(event, "disqualify", "kim", by=staff)
    assert event.entrants.get().disqualified
    club.memberships.create(user=outsider)
    correct(event, "reinstate", team or "kim", by=outsider)
    assert not event.entrants.get().disqualified
