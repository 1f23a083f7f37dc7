"""A crowd on one site, and then the rush at midnight: `python -m benchmarks.load [--servers]`.

It runs `fiweb serve` with no flags, and exits with 1 if a request fails or moves are too slow.
"""

import argparse
import json
import os
import platform
import random
import re
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from urllib.parse import quote

import psutil

from benchmarks.play import tables
from benchmarks.play.people import Failed, Person, Turn, script, sign_up
from benchmarks.play.sites import add_stack_option, new_site, processor_seconds
from games import engine
from tests.fiweb.live.readers import Reader
from tests.servers import PATIENCE_SECONDS, Site

DAY = 24 * 60 * 60
PACE_SECONDS = 2
TARGET_MS = 150
PREPARING_SECONDS = 60  # for the site to start, and the crowd to take their seats
RUSH_SECONDS = 60
EAGER_SHARE, EAGER_SECONDS = 0.4, 10  # of those who rush, and within how long of midnight
TABLE = engine.Setup.parse("load", "novice", players=3)
VERSION = re.compile(rb'"version": (\d+)')
# With a fixed seed, since on some islands no game lasts long enough.
OPEN_DAILY = """
import json
from django.utils import timezone
from leaderboards.services import daily_for
print(json.dumps(Challenge.columns(daily_for(timezone.now().date(), "load").setup)))
"""


@dataclass
class Tally:
    """Times are in milliseconds, from when a request was due, so a backlog counts in full."""

    times: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def percentile(self, share: int) -> float:
        return statistics.quantiles(self.times, n=100, method="inclusive")[share - 1]

    def __str__(self) -> str:
        if len(self.times) < 2:
            return f"{len(self.failures)} failed {self.failures[:3]}"
        shares = ", ".join(f"{share}% in {self.percentile(share):.0f} ms" for share in (50, 95, 99))
        failed = f"{len(self.failures)} failed {self.failures[:3] or ''}".strip()
        return f"{len(self.times):,} done, {failed}; {shares}, all in {max(self.times):.0f} ms"


def sleep_until(moment: float) -> None:
    time.sleep(max(moment - time.time(), 0))


def working_seconds() -> float:
    """Of every process on the machine, less those of a low priority, like the slow worker."""
    times = psutil.cpu_times()
    return times.user + times.system


def start_attempt(person: Person, daily_id: str) -> str:
    """Press Play, and load the game's page."""
    page = person.browse(f"/challenges/{daily_id}/play/", {}).getheader("Location")
    if not page.startswith("/games/"):
        raise Failed(f"Play led to {page}")
    person.browse(page)
    return page.split("/")[2]


def todays_id(person: Person) -> str:
    person.call("challenges/today/")
    return json.loads(person.body)["id"]


class Player:
    """Has today's daily open in a page, with its stream."""

    def __init__(self, site: Site, person: Person, turns: list[Turn]) -> None:
        self.person, self.turns = person, turns
        self.game_id = start_attempt(person, todays_id(person))
        self.stream = Reader(
            site, f"/live/?topic={quote('game:' + self.game_id)}", Cookie=person.cookie
        )

    def play(self, first_at: float, tally: Tally) -> None:
        with self.stream:
            try:
                for number, turn in enumerate(self.turns):
                    sleep_until(due := first_at + number * PACE_SECONDS)
                    self.person.move_on_page(self.game_id, turn)
                    tally.times.append(1000 * (time.time() - due))
                    self.hear_of(turn)
            except (Failed, OSError) as failure:
                tally.failures.append(str(failure))

    def hear_of(self, turn: Turn) -> None:
        """Wait until the stream brings a version newer than the one that the move was made on."""
        gives_up_at = time.time() + PATIENCE_SECONDS
        while time.time() < gives_up_at and (line := self.stream.response.readline()):
            if (found := VERSION.search(line)) and int(found[1]) > turn.version:
                return
        raise Failed("A move did not come back on its stream.")


class Table:
    """Its players take turns, and each of their pages shows every move."""

    def __init__(self, site: Site, people: list[Person], turns: list[Turn], seen: Tally) -> None:
        self.pages, self.turns, self.seen = tables.seat(site, people, TABLE), turns, seen
        for page in self.pages.values():
            threading.Thread(target=page.follow, args=[seen.failures], daemon=True).start()

    def play(self, first_at: float, tally: Tally) -> None:
        try:
            for number, turn in enumerate(self.turns):
                sleep_until(due := first_at + number * PACE_SECONDS)
                (mover := self.pages[turn.move.role]).move(turn)
                tally.times.append(1000 * (time.time() - due))
                for page in self.pages.values():
                    page.wait_for(mover.version)
                self.seen.times.append(1000 * (time.time() - due))
                for page in self.pages.values():
                    page.beat()
        except (Failed, OSError) as failure:
            tally.failures.append(str(failure))


def scripts(setup: engine.Setup, moves: int) -> Iterator[list[Turn]]:
    for seed in range(10**4):
        if len(turns := list(islice(script(setup, seed, on_page=True), moves))) == moves:
            yield turns
    sys.exit("Games on this island end too soon for so many --seconds.")


def open_daily(site: Site) -> engine.Setup:
    found = json.loads(site.python(OPEN_DAILY))
    return engine.Setup.parse(found.pop("seed"), found.pop("difficulty"), **found)


def crowd(
    site: Site,
    setup: engine.Setup,
    people: list[Person],
    options: argparse.Namespace,
    ends_at: float,
) -> tuple[Tally, Tally, Tally]:
    """The moves made alone, those made at tables, and when a whole table had seen one."""
    alone, shared, seen = Tally(), Tally(), Tally()
    moves, size = options.seconds // PACE_SECONDS, len(TABLE.roles)
    seated = size * options.tables
    games: list[tuple[Player | Table, Tally]] = [
        (Table(site, people[start : start + size], turns, seen), shared)
        for start, turns in zip(range(0, seated, size), scripts(TABLE, moves), strict=False)
    ]
    games += [
        (Player(site, person, turns), alone)
        for person, turns in zip(people[seated:], scripts(setup, moves), strict=False)
    ]
    if time.time() > (begins_at := ends_at - options.seconds):
        sys.exit("This machine was too slow to seat the crowd in time.")
    rng = random.Random(1)
    with ThreadPoolExecutor(len(games)) as threads:
        playing = [
            threads.submit(game.play, begins_at + rng.uniform(0, PACE_SECONDS), tally)
            for game, tally in games
        ]
        sleep_until(begins_at)
        all_began, web_began = working_seconds(), processor_seconds(site, "web")
        for each in playing:
            each.result()
    count = len(alone.times) + len(shared.times)
    cost = 1000 * (working_seconds() - all_began) / count
    web_cost = 1000 * (processor_seconds(site, "web") - web_began) / count
    print(f"{len(people)} people, and a move every {PACE_SECONDS} s in each game")
    print(f"  {len(people) - seated} alone in the daily: {alone}")
    print(f"  {seated} at {options.tables} tables: {shared}")
    print(f"  Until the whole table saw the move: {seen}")
    print(f"  A move took {cost:.1f} ms of the machine's processor time, the crowd's included,")
    print(f"  and {web_cost:.1f} ms of that in the web processes.")
    return alone, shared, seen


def rush(site: Site, people: list[Person], midnight: float) -> Tally:
    rng, tally, yesterdays = random.Random(2), Tally(), todays_id(people[0])

    def arrive(person: Person, due: float) -> None:
        sleep_until(due)
        try:
            person.browse("/")
            start_attempt(person, todays_id(person))
            tally.times.append(1000 * (time.time() - due))
        except (Failed, OSError) as failure:
            tally.failures.append(str(failure))

    windows = [EAGER_SECONDS if rng.random() < EAGER_SHARE else RUSH_SECONDS for _ in people]
    with ThreadPoolExecutor(len(people)) as threads:
        list(threads.map(arrive, people, [midnight + rng.uniform(0, each) for each in windows]))
    daily = todays_id(people[0])
    code = f"print(Attempt.objects.filter(challenge='{daily}', is_bot=False).count())"
    stored = int(site.python(code))
    if daily == yesterdays or stored != len(people):
        tally.failures.append("The new daily lacks attempts.")
    print(f"{len(people)} people after midnight, from front page to game: {tally}")
    print(f"  The new daily has {stored} attempts.")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    add_stack_option(parser)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--tables", type=int, default=20, help="at which three of them each sit")
    parser.add_argument("--seconds", type=int, default=60, help="for which they play")
    parser.add_argument("--rush", type=int, default=500, help="attempts after midnight")
    parser.add_argument("--processes", help="of the web server, if not what it chooses itself")
    options = parser.parse_args()
    if not 0 < options.tables * len(TABLE.roles) < options.people:
        parser.error("Some of the --people must sit at --tables of three, and some play alone.")
    crowd_ends_at = time.time() + PREPARING_SECONDS + options.seconds
    midnight = crowd_ends_at + 5
    with ExitStack() as stack:
        site = new_site(
            stack,
            options.servers,
            *(["--processes", options.processes] if options.processes else []),
            DJANGO_SETTINGS_MODULE="benchmarks.play.midnight",
            CLOCK_BEHIND_SECONDS=str(midnight % DAY),
        )
        accounts = sign_up(site, max(options.people, options.rush))
        setup = open_daily(site)
        stack.enter_context(site)
        people = [Person(site.port, *account) for account in accounts]
        moves = crowd(site, setup, people[: options.people], options, crowd_ends_at)
        starts = rush(site, people[: options.rush], midnight)
        if tracebacks := site.log.count("Traceback"):
            print(site.log, file=sys.stderr)
        print(*re.findall("Web processes: [0-9]+", site.log), f"on {os.cpu_count()} cores")
    print(f"{tracebacks} tracebacks in the log, on Python {platform.python_version()}.")
    failed = tracebacks or any(tally.failures for tally in (*moves, starts))
    return 1 if failed or any(tally.percentile(95) >= TARGET_MS for tally in moves[:2]) else 0


if __name__ == "__main__":
    sys.exit(main())
