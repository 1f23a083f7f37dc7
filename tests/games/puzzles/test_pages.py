from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from accounts.models import User
from accounts.personal_data import delete_account, export_all
from games.bots.puzzles.lines import end_of
from games.bots.puzzles.themes import uses_power
from games.engine import Role, Verb, legal_moves, position_from_json, position_to_json
from games.engine.steps import follow
from games.puzzles import services
from games.puzzles.lessons import LESSONS
from games.puzzles.models import PuzzleAttempt, Solver
from tests.games.puzzles.made import BEST, WRONG, store

HTMX = {"HX-Request": "true"}
TASKS = [(role, number) for role in Role for number in (1, 2)]


def press(client, url, moves=(), **button):
    return client.post(url, {"version": ",".join(moves), **button}, headers=HTMX)


def test_moves_store_nothing_and_survive_a_reload(client, puzzle):
    url = puzzle.get_absolute_url()
    address = press(client, url, BEST[:1], move=BEST[1])["HX-Replace-Url"]
    assert f'data-version="{BEST[0]},{BEST[1]}"' in client.get(address).text
    undone = press(client, url, BEST[:2], undo=1)["HX-Replace-Url"]
    assert parse_qs(urlsplit(undone).query) == {"moves": BEST[:1]}
    refused = press(client, url, BEST[:1], move="pilot fly a3")
    assert (refused.status_code, "already flown" in refused.text) == (422, True)
    assert client.get(f"{url}?moves=pilot draw").status_code == 422
    assert not User.objects.exists()


def test_asking_for_the_solution_fails_the_puzzle(client, puzzle):
    shown = press(client, puzzle.get_absolute_url(), BEST[:1], show=1)
    assert "The Pilot captures the Statue of the Wind!" in shown.text
    press(client, puzzle.get_absolute_url(), BEST, finish="pilot draw")
    assert not PuzzleAttempt.objects.get().solved
    assert Solver.objects.get().rating < 1500


def test_a_guests_progress_follows_them_into_a_new_account(client, puzzle, player):
    assert "Solved!" in press(client, puzzle.get_absolute_url(), BEST, finish="pilot draw").text
    press(client, "/puzzles/lessons/pilot/?task=2", BEST[:2], move=BEST[2])
    rating = Solver.objects.get().rating
    client.force_login(player)
    solver = Solver.objects.get()
    assert (solver.user, solver.rating, solver.lessons) == (player, rating, ["pilot"])
    assert (rating > 1500, PuzzleAttempt.objects.get().user) == (True, player)


def test_an_account_keeps_its_own_rating_and_first_attempts(puzzle, player):
    services.attempt(player, puzzle, None)
    rating, other, guest = Solver.objects.get().rating, store(), Client()
    for each in (puzzle, other):
        press(guest, each.get_absolute_url(), BEST, finish="pilot draw")
    guest.force_login(player)
    assert Solver.objects.get().rating == rating
    assert set(PuzzleAttempt.objects.values_list("user", "puzzle", "solved")) == {
        (player.pk, puzzle.pk, False),
        (player.pk, other.pk, True),
    }


def test_attempts_are_exported_and_erased(client_of, player, puzzle):
    press(client_of(player), puzzle.get_absolute_url(), WRONG, finish="pilot draw")
    assert export_all(player)["puzzle_attempts"][0]["line"] == ",".join(WRONG)
    delete_account(player)
    assert [model.objects.count() for model in (PuzzleAttempt, Solver, User)] == [0, 0, 0]


@pytest.mark.parametrize(("role", "number"), TASKS)
def test_a_lesson_can_be_done_with_the_power_and_not_without(client, db, role, number):
    task = LESSONS[role][number - 1]
    assert position_from_json(position_to_json(task.position)) == task.position
    *first, last = map(str, task.solution)
    answer = press(client, f"/puzzles/lessons/{role}/?task={number}", first, move=last)
    assert "puzzle-ending solved" in answer.text

    lines = [()]
    for line in lines:
        end = end_of(task.position, line)
        assert not task.is_done(end), line
        moves = [move for move in legal_moves(end) if move.verb not in (Verb.DRAW, Verb.LIFT)]
        lines += [(*line, move) for move in moves if not uses_power(follow(end, [move])[0])]
