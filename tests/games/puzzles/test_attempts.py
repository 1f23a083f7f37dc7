"""Judging, rating and choosing, mostly as the API shows them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from accounts.models import User
from games.bots.puzzles.lines import read_line
from games.puzzles import services
from games.puzzles.models import Puzzle, PuzzleAttempt, Solver
from tests.games.puzzles.made import AS_GOOD, BEST, POSITION, WRONG, store

API = "/api/v1/puzzles"


@pytest.fixture
def me(client_of, player):
    return client_of(player)


def attempt(client, puzzle, moves):
    return client.post(f"{API}/{puzzle.pk}/attempt/", {"moves": moves}, "application/json")


def test_a_puzzle_is_its_id_position_and_rating(client, puzzle):
    shown = client.get(f"{API}/{puzzle.pk}/").json()
    assert shown.keys() == {"id", "position", "rating"}
    assert (shown["id"], shown["rating"]) == (puzzle.pk, 1500)
    assert BEST[0] in shown["position"]["legal"]


@pytest.mark.parametrize(
    ("moves", "solved"),
    [
        (BEST, True),
        ([*BEST, "pilot draw"], True),
        ([BEST[0], BEST[2], BEST[1]], True),
        (AS_GOOD, True),
        (["pilot fly d1", "pilot shore d1", "pilot move d2"], False),
        (BEST[:2], False),
        (["pilot draw"], False),
        ([], False),
    ],
)
def test_any_line_to_an_accepted_result_solves(me, puzzle, moves, solved):
    answer = attempt(me, puzzle, moves).json()
    assert (answer["solved"], answer["best"], answer["why"] is None) == (solved, BEST, solved)
    assert answer["themes"] == ["landing", "power"]


def test_a_wrong_try_is_told_why(me, puzzle):
    assert "Fools' Landing" in attempt(me, puzzle, WRONG).json()["why"]


@pytest.mark.parametrize(
    "moves",
    [
        ["pilot move a3"],
        ["nonsense"],
        [*BEST, "pilot move c2"],
        [*BEST, "explorer draw"],
        ["pilot draw", *BEST],
    ],
)
def test_an_illegal_move_is_refused_and_not_counted(me, puzzle, moves):
    assert attempt(me, puzzle, moves).status_code == 422
    assert not PuzzleAttempt.objects.exists()


@pytest.mark.parametrize(("first", "second", "sign"), [(BEST, WRONG, 1), (WRONG, BEST, -1)])
def test_only_the_first_attempt_is_rated(me, puzzle, first, second, sign):
    answer = attempt(me, puzzle, first).json()
    skills = Solver.objects.get().skill, Puzzle.objects.get().skill
    assert answer["rating_change"] == answer["player_rating"] - 1500
    assert sign * answer["rating_change"] > 50
    assert sign * (skills[1].value - 1500) < -25
    assert attempt(me, puzzle, first).json() == answer  # a double tap
    assert attempt(me, puzzle, second).json()["rating_change"] is None
    assert (Solver.objects.get().skill, Puzzle.objects.get().skill) == skills
    assert (PuzzleAttempt.objects.get().solved, PuzzleAttempt.objects.get().ever_solved) == (
        sign > 0,
        True,
    )


@pytest.mark.parametrize("line", [None, read_line(",".join(BEST))])
def test_the_same_attempt_on_a_later_visit_claims_no_change(player, puzzle, time_machine, line):
    assert services.attempt(player, puzzle, line).rating_change
    time_machine.move_to(datetime.now(UTC) + timedelta(minutes=1))
    assert services.attempt(player, puzzle, line).rating_change is None


def test_a_guest_moves_their_own_rating_and_not_the_puzzles(puzzle):
    guest = User.objects.create_user("guest:1", kind=User.Kind.GUEST)
    assert services.attempt(guest, puzzle, puzzle.solutions[0]).rating_change > 0
    assert Puzzle.objects.get().rating == 1500


def test_next_follows_the_rating_and_repeats_nothing(me, player, nothing_shipped):
    for rating in range(600, 2600, 40):
        store(rating)
    Solver.objects.create(user=player, rating=900, deviation=60)
    assert abs(me.get(f"{API}/next/").json()["rating"] - 900) <= 180
    seen = []
    while (answer := me.get(f"{API}/next/")).status_code == 200:
        assert me.get(f"{API}/next/").json()["id"] == answer.json()["id"]
        seen.append(Puzzle.objects.get(pk=answer.json()["id"]))
        services.attempt(player, seen[-1], seen[-1].solutions[0])
    assert (len(seen), len(set(seen)), answer.json()["code"]) == (50, 50, "no-puzzle-left")
    assert me.get("/puzzles/next/").url == seen[0].get_absolute_url()  # the run is endless


def test_a_theme_narrows_the_choice(me, puzzle):
    capture = store(2400, solutions=[BEST])
    assert me.get(f"{API}/next/?theme=capture").json()["id"] == capture.pk
    assert me.get(f"{API}/next/?theme=nonsense").status_code == 400
    assert me.get(f"{API}/next/?theme=gift").json()["code"] == "no-such-puzzle"


def test_a_day_keeps_its_puzzle_and_none_returns_before_the_others(
    client, nothing_shipped, time_machine
):
    stored, days = {store(rating).pk for rating in (1000, 1300, 1900)}, []
    for day in range(4):
        time_machine.move_to(datetime(2027, 3, 1, 23, tzinfo=UTC) + timedelta(day))
        days.append(client.get(f"{API}/today/").json()["id"])
        Puzzle.objects.filter(pk=days[-1]).update(rating=100)
        assert client.get(f"{API}/today/").json()["id"] == days[-1]
    assert (set(days[:3]), days[3]) == (stored, days[0])


def test_attempts_are_limited(me, puzzle, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "puzzles": (1, 600)}
    assert [attempt(me, puzzle, BEST).status_code for _ in range(2)] == [200, 429]


def test_a_new_site_has_its_puzzles_at_the_first_request(client, db):
    assert client.get(f"{API}/today/").status_code == 200
    assert Puzzle.objects.count() >= 300


def test_a_line_that_leaves_a_hand_too_full_is_unfinished(me, nothing_shipped):
    hands = {**POSITION.hands, "explorer": ("earth", "earth", "earth", "fire", "fire")}
    deck = list(POSITION.treasure_deck)
    for card in ("earth", "earth", "fire"):
        deck.remove(card)
    puzzle = store(position=replace(POSITION, hands=hands, treasure_deck=tuple(deck)))
    gift = ["pilot fly a4", "pilot give explorer wind"]
    assert attempt(me, puzzle, gift).status_code == 422
    assert attempt(me, puzzle, [*gift, "explorer discard fire"]).status_code == 200
