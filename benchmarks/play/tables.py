"""People at a shared table, whose pages follow it as games/static/games/js/together.js does."""

import gzip
import json
import re
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import quote, urlencode

from benchmarks.play.people import Failed, Person, Turn
from games import engine
from tests.fiweb.live.readers import Reader
from tests.servers import PATIENCE_SECONDS, Site

HEARTBEAT_SECONDS = 10
SHOWN = {
    "version": re.compile(rb'data-version="(\d+)"'),
    "moves": re.compile(rb'data-moves="(\d+)"'),
    "paused_by": re.compile(rb'data-paused-by="([^"]*)"'),
    "company": re.compile(rb'data-digest="(\w+)"'),
}


class Page:
    """It has one request under way at a time, and fetches what its stream announces."""

    def __init__(self, site: Site, person: Person, game_id: str) -> None:
        self._person, self._game_id = person, game_id
        self._shown = {"seated": "1"}
        self._awaits_teammate = False
        self._turn_to_send = threading.Condition()
        self._read(person.browse(f"/games/{game_id}/").getheader("Content-Encoding"))
        self._beat_at = time.time()
        path = f"/live/?topic={quote('game:' + game_id)}"
        self.stream = Reader(site, path, Cookie=person.cookie)

    @property
    def version(self) -> int:
        return int(self._shown["version"])

    def move(self, turn: Turn) -> None:
        with self._turn_to_send:
            form = {**self._shown, "finish" if turn.draws_on else "move": str(turn.move)}
            reply = self._person.browse(f"/games/{self._game_id}/play/", form, htmx=True)
            self._read(reply.getheader("Content-Encoding"))

    def follow(self, failures: list[str]) -> None:
        """Until the site stops."""
        with suppress(OSError, HTTPException), self.stream:
            for line in self.stream.response:
                if line.startswith(b"data:"):
                    try:
                        self._catch_up(json.loads(line[5:])["data"].get("version"))
                    except Failed as failure:
                        failures.append(str(failure))

    def beat(self) -> None:
        """Say that the player is still there, if it is time to."""
        if time.time() - self._beat_at > HEARTBEAT_SECONDS:
            self._beat_at = time.time()
            self._catch_up(None)

    def wait_for(self, version: int) -> None:
        with self._turn_to_send:
            if not self._turn_to_send.wait_for(lambda: self.version >= version, PATIENCE_SECONDS):
                raise Failed("A move did not reach a teammate's page.")

    def wait_for_turn(self) -> None:
        """Or for the game's end."""
        with self._turn_to_send:
            if not self._turn_to_send.wait_for(lambda: not self._awaits_teammate, PATIENCE_SECONDS):
                raise Failed("A teammate's turn did not end.")

    def _catch_up(self, announced: int | None) -> None:
        with self._turn_to_send:
            if announced is None or announced > self.version:
                path = f"/games/{self._game_id}/?{urlencode(self._shown)}"
                self._read(self._person.browse(path, htmx=True).getheader("Content-Encoding"))
                self._turn_to_send.notify_all()

    def _read(self, encoding: str | None) -> None:
        html = gzip.decompress(self._person.body) if encoding else self._person.body
        if SHOWN["version"].search(html):
            self._awaits_teammate = not (b"data-my-turn" in html or b"data-ended" in html)
        for name, pattern in SHOWN.items():
            if found := pattern.search(html):
                self._shown[name] = found[1].decode()


def seat(site: Site, people: list[Person], setup: engine.Setup) -> dict[engine.Role, Page]:
    """A table that has started, with a person for each role."""
    (host, *friends), (first, *others) = people, setup.roles
    seats = {first: "me", **dict.fromkeys(others, "open")}
    host.call("games/", {"seed": setup.seed, "difficulty": setup.difficulty, "seats": seats})
    game = json.loads(host.body)
    for friend, role in zip(friends, others, strict=True):
        friend.call(f"games/{game['id']}/join/", {"invite": game["invite"], "role": role})
    pairs = zip(setup.roles, people, strict=True)
    return {role: Page(site, person, game["id"]) for role, person in pairs}
