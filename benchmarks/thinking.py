"""A greedy guest beside an ordinary player: `python -m benchmarks.thinking [--servers]`.

It runs all of `fiweb serve`. To measure another version, set FIWEB_UNDER_TEST to its `fiweb`.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import islice, pairwise
from statistics import median
from urllib.parse import urlencode

from benchmarks.play.people import CSRF, script, sign_up
from benchmarks.play.sites import add_stack_option, new_site, processor_seconds
from games.engine import Setup
from tests.servers import PATIENCE_SECONDS, Site, wait_until

GREEDY_ADDRESS = "192.0.2.1"  # only a header: the site trusts a proxy on loopback
TABLES, RACES = 24, 20
QUIET_ROUNDS, MOST_ROUNDS = 5, 12
PAUSE_SECONDS, POLL_SECONDS = 0.5, 0.03
REVIEWED = Setup.parse("low tide", "normal", roles="pilot diver")
REVIEWED_MOVES = 30
MOST_RESULT_SECONDS, MOST_RATIO = 0.5, 3
ROLES = ["pilot", "diver", "engineer", "explorer"]
BOTS_MOVES = """
import json
from games.models import Move
moves = Move.objects.exclude(game__invite="").order_by("pk").values_list("game", "played_at")
print(json.dumps([(game, at.timestamp()) for game, at in moves]))
"""
STOOD_IN = "print(Game.objects.filter(pk__in={ids}, stand_in_turn__isnull=False).count())"


class Visitor:
    """A browser, which is a guest's unless it is given a session."""

    def __init__(self, site: Site, address: str, session: str = "") -> None:
        self._port, self._address = site.port, address
        self._cookies = SimpleCookie(f"csrftoken={CSRF}; sessionid={session}")

    def send(self, path: str, form: dict | None = None) -> str:
        """Where it is sent on to, or else the page."""
        headers = {
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self._cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF,
            "X-Forwarded-For": self._address,
        }
        with closing(HTTPConnection("127.0.0.1", self._port, PATIENCE_SECONDS)) as web:
            web.request("GET" if form is None else "POST", path, urlencode(form or {}), headers)
            response = web.getresponse()
            assert response.status < 400, f"{response.status} for {path}"
            for cookie in response.headers.get_all("Set-Cookie", []):
                self._cookies.load(cookie)
            return response.headers["Location"] or response.read().decode()

    def open_table(self, level: str, bots: int, seed: str) -> str:
        """The bots go first, and nobody watches, so they don't pace themselves."""
        form = {"difficulty": "normal", "layout": "classic", "pace": "live:", "seed": seed}
        for number, role in enumerate(ROLES[: bots + 1], start=1):
            form[f"seat{number}"] = role
            form[f"player{number}"] = f"bot:{level}" if number <= bots else "me"
        defaults = {f"player{number}": "open" for number in range(1, 5)}
        return self.send("/tables/new/", defaults | form).split("/")[2]

    def start_race(self, level: str) -> None:
        form = {"difficulty": "novice", "layout": "classic", "seat1": "any", "seat2": "any"}
        self.send("/race/", {**form, "level": level})


@dataclass
class Waits:
    """The ordinary players', in seconds."""

    results: list[float] = field(default_factory=list)
    turns: list[tuple[float, float]] = field(default_factory=list)  # from and until
    tables: list[str] = field(default_factory=list)
    review: float = 0

    @property
    def turn(self) -> float:
        return median(until - began for began, until in self.turns)


class Ordinary:
    """A player with one table at a time, and others who each finish the daily."""

    def __init__(self, site: Site, level: str, accounts: list[tuple[str, str]]) -> None:
        (session, self._token), *others = accounts
        self._site, self._level, self._browser = site, level, Visitor(site, "192.0.2.2", session)
        self._tokens: Iterator[str] = (token for _session, token in others)
        self._daily = f"challenges/{site.api('challenges/today/')[1]['id']}/"

    def wait_for_captain(self) -> None:
        def has_played() -> bool:
            self.wait_for_a_turn(waits := Waits())
            return "standing in" not in self._browser.send(f"/games/{waits.tables[0]}/")

        wait_until(has_played, "captain in the quick worker", 5)

    def wait_for_a_turn(self, waits: Waits) -> None:
        began, table = time.time(), self._browser.open_table(self._level, 1, "low tide")
        wait_until(lambda: not bots_are_due(self._site, table), "a bot's turn", POLL_SECONDS)
        waits.turns.append((began, time.time()))
        waits.tables.append(table)

    def wait_for_a_result(self, waits: Waits) -> None:
        token, api = next(self._tokens), self._site.api
        game = api(f"{self._daily}attempt/", {}, token)[1]
        draw = {"version": 0, "move": f"{game['roles'][0]} draw"}
        api(f"games/{game['id']}/moves/", draw, token)
        before = self._people_ranked()
        api(f"games/{game['id']}/resign/", {}, token)
        waits.results.append(seconds_until(lambda: self._people_ranked() > before))

    def wait_for_a_review(self, waits: Waits) -> None:
        asked = {"seed": REVIEWED.seed, "difficulty": "normal", "roles": REVIEWED.roles}
        game = f"games/{self._site.api('games/', asked, self._token)[1]['id']}/"
        for turn in islice(script(REVIEWED, 0, on_page=False), REVIEWED_MOVES):
            move = {"version": turn.version, "move": str(turn.move)}
            self._site.api(f"{game}moves/", move, self._token)
        self._site.api(f"{game}resign/", {}, self._token)
        page = self._browser.send(f"/{game}review/", {})
        waits.review = seconds_until(lambda: "<progress" not in self._browser.send(page), 0.25)

    def _people_ranked(self) -> int:
        rows = self._site.api(f"{self._daily}leaderboard/")[1]["results"]
        return sum(not row["bot"] for row in rows)


def seconds_until(condition: Callable[[], bool], every: float = POLL_SECONDS) -> float:
    began = time.perf_counter()
    wait_until(condition, "a worker", every)
    return time.perf_counter() - began


def bots_are_due(site: Site, table: str) -> bool:
    game = site.api(f"games/{table}/")[1]
    person = game["roles"][-1]
    position = game["position"]
    drawn = any(move.endswith(" draw") for move in position["legal"])
    # The person may also be awaited out of turn, to swim.
    stuck = not drawn and all(move.startswith(person) for move in position["legal"])
    return game["status"] == "playing" and position["active"] != person and not stuck


def ordinary_share(busy: Waits, moves: list[tuple[str, float]]) -> float:
    """Of the thinking while the player waited. The time up to a move went into that move."""
    own = total = 0.0
    for began, until in busy.turns:
        made = [("", began), *((game, at) for game, at in moves if began <= at <= until)]
        for (_, before), (game, at) in pairwise(made):
            own, total = own + (at - before) * (game in busy.tables), total + at - before
    return own / total


def measure(site: Site, level: str, accounts: list[tuple[str, str]]) -> bool:
    ordinary, quiet, busy = Ordinary(site, level, accounts), Waits(), Waits()
    ordinary.wait_for_captain()
    ordinary.wait_for_a_review(Waits())  # until the slow worker has loaded the search
    for _ in range(QUIET_ROUNDS):
        ordinary.wait_for_a_result(quiet)
        ordinary.wait_for_a_turn(quiet)
    ordinary.wait_for_a_review(quiet)

    greedy, began, had = (
        Visitor(site, GREEDY_ADDRESS),
        time.time(),
        processor_seconds(site, "quick"),
    )
    due = tables = [greedy.open_table(level, 3, f"greed {number}") for number in range(TABLES)]
    while len(due) > TABLES / 2 and len(busy.turns) < MOST_ROUNDS:
        ordinary.wait_for_a_result(busy)
        ordinary.wait_for_a_turn(busy)
        time.sleep(PAUSE_SECONDS)
        due = [table for table in due if bots_are_due(site, table)]
    for table in due:
        wait_until(lambda table=table: not bots_are_due(site, table), "the guest's tables", 0.25)
    took, cost = time.time() - began, processor_seconds(site, "quick") - had
    print(f"The guest's {TABLES} tables took {took:.1f} s; the quick worker used {cost:.1f} s.")
    for _ in range(RACES):
        greedy.start_race(level)
    ordinary.wait_for_a_review(busy)
    stood_in = int(site.python(STOOD_IN.format(ids=tables + quiet.tables + busy.tables)))
    print(f"mate stood in at {stood_in} tables.")
    return report(quiet, busy, json.loads(site.python(BOTS_MOVES))) and not stood_in


def report(quiet: Waits, busy: Waits, moves: list[tuple[str, float]]) -> bool:
    figures: dict[str, Callable[[Waits], float]] = {
        "A result, median": lambda waits: median(waits.results),
        "A result, longest": lambda waits: max(waits.results),
        "A bot's turn, median": lambda waits: waits.turn,
        "A review": lambda waits: waits.review,
    }
    print(f"{'Seconds':24}{'quiet':>8}{'beside the guest':>20}")
    for name, figure in figures.items():
        print(f"{name:24}{figure(quiet):8.2f}{figure(busy):20.2f}")
    share = ordinary_share(busy, moves)
    print(f"Thinking during {len(busy.turns)} turns: {share:.0%} the player's,", end=" ")
    print(f"{1 - share:.0%} the guest's.")
    ratio = max(busy.turn / quiet.turn, busy.review / quiet.review)
    return max(busy.results) <= MOST_RESULT_SECONDS and ratio <= MOST_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_stack_option(parser)
    parser.add_argument("--level", choices=["mate", "captain"], default="captain")
    options = parser.parse_args()
    with ExitStack() as stack:
        site = new_site(stack, options.servers)
        accounts = sign_up(site, 1 + QUIET_ROUNDS + MOST_ROUNDS)
        is_met = measure(stack.enter_context(site), options.level, accounts)
        if tracebacks := site.log.count("Traceback"):
            print(site.log, file=sys.stderr)
    print(f"{tracebacks} tracebacks in the log. The machine has {os.cpu_count()} cores.")
    return 0 if is_met and not tracebacks else 1


if __name__ == "__main__":
    sys.exit(main())
