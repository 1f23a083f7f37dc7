"""Where puzzles come from: open games, and one's own reviews."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.personal_data import delete_account
from games.bots.puzzles.collection import Found
from games.engine.chance import commitment
from games.models import Departure, Game
from games.multiplayer import seats
from games.puzzles import access, mining, mistakes, services, tasks
from games.puzzles.models import MinedGame, Mistake, Puzzle, Solver
from games.services import play_move, undo
from leaderboards.clubs import leagues
from leaderboards.managed_accounts import services as managed
from leaderboards.models import Challenge
from tests.games.puzzles.made import review_with_mistakes, store
from tests.records import recorded, stored
from tests.searches import crash

HOUR = timedelta(hours=1)


@pytest.fixture
def verifier(captain_plays, monkeypatch, nothing_shipped):
    """To it, every turn is a puzzle, and the answer is to do nothing."""
    captain_plays()
    fake = SimpleNamespace(find=lambda position: Found(position, [()], 1500), mend=lambda *_: [()])
    monkeypatch.setattr(mining, "verifying", lambda: fake)
    return fake


@pytest.fixture
def game(player):
    return stored("end-escaped", player)


def challenge_on(game, kind, closes_in):
    times = dict.fromkeys(("opens_at", "last_start_at", "closes_at"), timezone.now() + closes_in)
    columns = Game.columns(game.setup) | times
    return Challenge.objects.create(kind=kind, commitment=commitment(game.seed), **columns)


def change(rows, **columns):
    return rows.objects.update(**columns)


SHUT = {
    "a child's": lambda game: change(User, is_child=True),
    "a managed account's": lambda game: change(User, managing_club="club"),
    "sealed": lambda game: change(Game, sealed_until=timezone.now() + HOUR),
    "a copy": lambda game: change(Game, origin="upload"),
    "on a sealed island": lambda game: challenge_on(game, "extra", HOUR),
    "on the board of any event, whose club may turn private": lambda game: challenge_on(
        game, "board", -HOUR
    ),
    "on a duel's island": lambda game: challenge_on(game, "duel", -HOUR),
}


def test_an_open_game_gives_two_puzzles_at_most_and_is_mined_once(verifier, game, stranger):
    stored("end-escaped", stranger)
    for _ in range(3):
        tasks.mine()
    assert sorted(puzzle.position.turn for puzzle in access.public_puzzles()) == [2, 3]
    assert MinedGame.objects.get().next_turn is None


def test_a_ranked_game_is_mined_once_its_daily_has_closed(verifier, game):
    change(Game, origin="ranked")
    challenge_on(game, "daily", -HOUR)
    tasks.mine()
    assert access.public_puzzles().exists()


@pytest.mark.parametrize("shut", SHUT.values(), ids=SHUT)
def test_such_a_game_gives_no_puzzle(verifier, game, shut):
    shut(game)
    tasks.mine()
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize("shut", SHUT.values(), ids=SHUT)
def test_a_puzzle_is_withdrawn_when_its_game_becomes_such(verifier, game, client, shut):
    tasks.mine()
    daily = client.get("/api/v1/puzzles/today/").json()["id"]
    other = store()
    shut(game)
    for path in ("/api/v1/puzzles/{}/", "/puzzles/{}/", "/puzzles/{}/preview.png"):
        assert client.get(path.format(daily)).status_code == 404
    for path in ("today", "next"):
        assert client.get(f"/api/v1/puzzles/{path}/").json()["id"] == other.pk


def test_a_deleted_account_takes_its_games_puzzles_along(verifier, game, player):
    change(Game, origin="ranked")  # which stays
    challenge_on(game, "daily", -HOUR)
    tasks.mine()
    delete_account(player)
    MinedGame.objects.all().delete()
    tasks.mine()
    assert (Game.objects.count(), Puzzle.objects.count()) == (1, 0)


@pytest.mark.parametrize("was_mined", [False, True])
def test_a_game_stays_shut_when_a_child_who_left_it_is_deleted(verifier, game, stranger, was_mined):
    Departure.objects.create(game=game, user=stranger, reason="left", had_started=True)
    if was_mined:
        tasks.mine()
    User.objects.filter(pk=stranger.pk).update(is_child=True)
    delete_account(stranger)
    tasks.mine()
    assert not access.public_puzzles().exists()


@pytest.mark.parametrize("was_mined", [False, True])
def test_a_childs_games_stay_shut_when_its_club_releases_it(
    verifier, game, player, stranger, was_mined
):
    if was_mined:  # as a guest's
        tasks.mine()
    club = leagues.create_league(stranger, "Class 4")
    club.memberships.create(user=player)
    User.objects.filter(pk=player.pk).update(managing_club=club.pk, is_child=True)
    managed.release(stranger, club.pk, User.objects.get(pk=player.pk), "child@example.org")
    tasks.mine()
    assert not access.public_puzzles().exists()


def test_mining_goes_on_where_it_stopped_and_gives_way(verifier, game, player, settings):
    settings.SLICE_SECONDS, turns = 0, []
    verifier.find = lambda position: turns.append(position.turn)
    tasks.mine()
    tasks.mine()
    Mistake.objects.create(user=player, game=game, at=0, turn=1, cost=50)
    tasks.mine()
    assert turns == [2, 3]


def test_mining_is_bounded_and_outlives_a_crash(verifier, game, player, monkeypatch):
    monkeypatch.setattr(mining, "GAMES_A_DAY", 1)
    stored("end-skull", player)
    verifier.find = crash
    tasks.mine()
    tasks.mine()
    assert list(MinedGame.objects.values_list("next_turn", flat=True)) == [None]


def test_my_worst_mistakes_become_puzzles_that_only_i_see(
    verifier, game, player, stranger, client_of, outbox
):
    review_with_mistakes(game, {2: 60, 3: 200, 4: 40, 5: 90})
    verifier.mend = lambda position, played: [] if position.turn == 5 else [()]
    me, other = client_of(player), client_of(stranger)
    assert "Make puzzles of 3 new mistakes" in me.get("/puzzles/mistakes/").text
    assert other.post("/puzzles/mistakes/").status_code == 422
    for _ in range(2):
        me.post("/puzzles/mistakes/")
    outbox.work()
    page = me.get("/puzzles/mistakes/").text
    assert "Turn 3: about 200 points" in page
    assert "1 mistake was left out" in page
    assert "no new mistakes" not in page
    assert "no new mistakes" in other.get("/puzzles/mistakes/").text

    first, second = Puzzle.objects.order_by("mistake__turn")
    assert (first.mistake.turn, second.position.turn) == (2, 3)
    for path in (first.get_absolute_url(), f"/api/v1/puzzles/{first.pk}/"):
        assert [each.get(path).status_code for each in (me, other)] == [200, 404]
    assert me.get(f"{first.get_absolute_url()}preview.png").status_code == 404
    assert other.get("/api/v1/puzzles/next/").status_code == 404
    assert services.attempt(player, first, ()).solved
    assert Solver.objects.get().rated_at is None


def test_a_late_joiner_has_only_the_mistakes_since_they_sat_down(player, stranger):
    late, record = User.objects.create_user("latecomer"), recorded("end-escaped")
    host_role, their_role, *others = record.setup.roles
    plan = {host_role: "me", their_role: "open", **dict.fromkeys(others, "me")}
    game, a_round = seats.create_table(player, record.setup, plan), len(plan)
    game = seats.join(stranger, game.pk, their_role, game.invite)
    for text in record.moves:
        if game.turn == 3 and game.is_played_by(stranger):
            seats.leave(stranger, game.pk)
            game = seats.join(late, game.pk, their_role, game.invite)
        game = play_move(game.seating[text.split()[0]].user, game.pk, game.version, text).game
    review_with_mistakes(game, {1: 50, 2: 200, 2 + a_round: 60})
    turns = [[each.turn for each in mistakes.unprepared(who)] for who in (player, late)]
    assert turns == [[1], [2 + a_round]]


def test_a_turn_that_a_late_joiner_takes_back_and_plays_again_is_theirs(player, stranger):
    late, record = User.objects.create_user("latecomer"), recorded("end-escaped")
    their_role, *others = record.setup.roles
    plan = {their_role: "open", **dict.fromkeys(others, "me")}
    game = seats.create_table(player, record.setup, plan)
    game = seats.join(stranger, game.pk, their_role, game.invite)
    play_move(stranger, game.pk, game.version, record.moves[0])
    seats.leave(stranger, game.pk)
    game = seats.join(late, game.pk, their_role, game.invite)
    game = undo(late, game.pk, game.version).game
    for text in record.moves:
        game = play_move(game.seating[text.split()[0]].user, game.pk, game.version, text).game
    review_with_mistakes(game, {1: 50})
    assert [each.turn for each in mistakes.unprepared(late)] == [1]


def test_someone_who_is_signed_out_is_not_told_that_they_have_no_mistakes(verifier, client):
    page = client.get("/puzzles/mistakes/").text
    assert "Sign in to see those of your account." in page
    assert "no new mistakes" not in page


def test_the_reviews_own_plan_solves_a_mistake(verifier, game, player, outbox):
    review_with_mistakes(game, {1: 60})  # whose plan is to do nothing
    verifier.mend = lambda position, played: [played[:1]]
    mistakes.prepare(player)
    outbox.work()
    assert Puzzle.objects.get().lines == [game.move_texts()[0], ""]


@pytest.mark.parametrize(
    "shut", [SHUT["sealed"], lambda game: change(Game, origin="branch")], ids=["sealed", "branch"]
)
def test_a_review_leads_to_mistakes_only_if_it_gives_some(
    verifier, game, player, stranger, client_of, shut
):
    def leads(viewer):
        return "/puzzles/mistakes/" in client_of(viewer).get(f"/games/{game.pk}/review/").text

    review_with_mistakes(game, {2: 60})
    assert (leads(player), leads(stranger)) == (True, False)
    shut(game)
    assert not leads(player)
    assert client_of(player).post("/puzzles/mistakes/").status_code == 422
