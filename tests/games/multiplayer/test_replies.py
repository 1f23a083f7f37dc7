"""What a move's reply, or a page's catching up, holds besides the board."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine, services
from games.models import Game
from games.multiplayer import seats

HTMX = {"HX-Request": "true"}


class Page:
    def __init__(self, client, game):
        self.client, self.url = client, game.get_absolute_url()
        html = client.get(self.url).text
        marks = {"version": "version", "moves": "moves", "company": "digest"}
        self.shown = {key: re.search(rf'data-{marks[key]}="(\w+)"', html)[1] for key in marks}

    def move(self, text):
        return self.client.post(f"{self.url}play/", {**self.shown, "move": text}, headers=HTMX).text

    def catch_up(self):
        return self.client.get(self.url, self.shown, headers=HTMX).text


@pytest.fixture
def sit_down(table, client_of, player, stranger):
    """A table, both players' pages, and a first move."""

    def make(**options):
        game = table(options, pilot="me", diver="friend")
        friend = client_of(stranger)
        friend.get(game.get_absolute_url())  # so that both pages show both players as here
        step = next(m for m in engine.legal_moves(game.position) if m.verb is engine.Verb.MOVE)
        return game, Page(client_of(player), game), Page(friend, game), str(step)

    return make


def test_players_who_have_not_changed_are_not_sent_again(sit_down):
    _, mine, theirs, step = sit_down()
    for html in (mine.move(step), theirs.catch_up()):
        assert 'data-moves="1"' in html
        assert 'id="company"' not in html
        assert 'id="calls"' not in html


def test_a_seat_that_has_changed_comes_with_the_board(sit_down, stranger):
    game, mine, _, step = sit_down()
    seats.leave(stranger, game.pk)
    mine.shown["version"] = Game.objects.get(pk=game.pk).version
    html = mine.move(step)
    assert 'data-moves="1"' in html
    assert "Nobody plays the Diver." in html
    assert f"http://testserver/games/{game.pk}/join/" in html


def test_a_running_clock_comes_with_every_board(sit_down):
    _, mine, theirs, step = sit_down(turn_seconds=60)
    for html in (mine.move(step), theirs.catch_up()):
        assert re.search(r'data-changes-in="\d+"', html)


def test_the_end_takes_away_the_wish_for_a_pause(sit_down, player):
    game, _, theirs, _ = sit_down()
    services.resign(player, game.pk)
    html = theirs.catch_up()
    assert 'id="company"' in html
    assert 'id="want-pause"' not in html


def test_a_teammates_move_says_whom_to_ask_for_an_undo(sit_down):
    _, mine, theirs, step = sit_down()
    assert 'value="ask-undo"' not in mine.move(step)
    with CaptureQueriesContext(connection) as queries:
        assert 'value="ask-undo"' in theirs.catch_up()
    assert sum("games_move" in query["sql"] for query in queries) == 1
