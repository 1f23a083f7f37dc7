"""Signed-in people, who send what their browsers and scripts would."""

import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlencode

from games import bots, engine
from games.engine.steps import advance
from tests.servers import PATIENCE_SECONDS, Site

CSRF = "a" * 32
WHIMS = 0.1  # the share of moves made at random, so that games on one island differ
SIGN_UP = """
import json
from django.test import Client
from accounts.tokens import issue_token
for number in range({count}):
    user, client = User.objects.create_user(f"sailor-{{number:x}}-{{number}}"), Client()
    client.force_login(user)
    print(json.dumps([client.cookies["sessionid"].value, issue_token(user, "benchmark")]))
"""


@dataclass(frozen=True)
class Turn:
    """One request of a game."""

    version: int
    move: engine.Move
    draws_on: bool  # as the page's "End turn" does


def script(setup: engine.Setup, seed: int, *, on_page: bool) -> Iterator[Turn]:
    """A whole game, played about as well as a beginner would."""
    rng, state, version = random.Random(seed), engine.start(setup), 0
    while not (position := state.position).outcome:
        is_whim = rng.random() < WHIMS
        legal = [move for move in engine.legal_moves(position) if move.role in position.awaited]
        move = rng.choice(legal) if is_whim else bots.choose("deckhand", position)
        turn = Turn(version, move, draws_on=on_page and move.verb is engine.Verb.DRAW)
        yield turn
        state, steps = advance(state, move, then_draw=turn.draws_on)
        version += len(steps)


class Failed(Exception):
    def __init__(self, what: str, status: int | None = None) -> None:
        super().__init__(what)
        self.status = status


class Person:
    """Keeps one connection open. The methods that play return their time in milliseconds."""

    def __init__(self, port: int, session: str, token: str) -> None:
        self.session, self.token = session, token
        self.cookie = f"sessionid={session}; csrftoken={CSRF}"
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)

    def browse(self, path: str, form: dict | None = None, *, htmx: bool = False) -> HTTPResponse:
        headers = {"Cookie": self.cookie, "X-CSRFToken": CSRF, "Accept-Encoding": "gzip"}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"}
        headers |= {"HX-Request": "true"} if htmx else {}
        return self._send(path, None if form is None else urlencode(form), headers)

    def call(self, path: str, data: dict | None = None) -> HTTPResponse:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return self._send(f"/api/v1/{path}", None if data is None else json.dumps(data), headers)

    def new_game(self, setup: engine.Setup) -> str:
        self.call(
            "games/", {"seed": setup.seed, "difficulty": setup.difficulty, "roles": setup.roles}
        )
        return json.loads(self.body)["id"]

    def move_on_page(self, game_id: str, turn: Turn) -> float:
        form = {"version": turn.version, "finish" if turn.draws_on else "move": str(turn.move)}
        self.browse(f"/games/{game_id}/play/", form, htmx=True)
        return self.milliseconds

    def move_by_api(self, game_id: str, turn: Turn) -> float:
        self.call(f"games/{game_id}/moves/", {"version": turn.version, "move": str(turn.move)})
        return self.milliseconds

    def _send(self, path: str, body: str | None, headers: dict[str, str]) -> HTTPResponse:
        began = time.perf_counter()
        # As bytes, the body goes in one packet with the headers.
        self._connection.request(
            "GET" if body is None else "POST", path, body and body.encode(), headers
        )
        response = self._connection.getresponse()
        self.body = response.read()
        self.milliseconds = 1000 * (time.perf_counter() - began)
        if response.status >= 400:
            raise Failed(f"{response.status} for {path}", response.status)
        return response


def sign_up(site: Site, count: int) -> list[tuple[str, str]]:
    """A session and a token for each of `count` new users."""
    return [
        tuple(json.loads(line)) for line in site.python(SIGN_UP.format(count=count)).splitlines()
    ]
