"""A class in which each pupil shares a table with `captain`: `python -m benchmarks.classroom`.

It runs all of `fiweb serve`, and exits with 1 if a target is missed or `mate` has to stand in.
"""

import argparse
import os
import platform
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from statistics import median

from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load import PACE_SECONDS, Tally
from benchmarks.play.people import Failed, Person, Turn, sign_up
from benchmarks.play.sites import add_stack_option, new_site, processor_seconds
from benchmarks.play.tables import Page
from benchmarks.thinking import Ordinary, Visitor
from games import bots, engine
from games.engine.effects import perform
from games.multiplayer.bot_teammate import teammate_move
from tests.servers import Site

PACES = "normal", "quick"
MOST_TURN_RATIO, MOST_MOVE_RATIO = 1.5, 2
# Someone who has the site to themselves may as well be quick, and so give more moves to time.
ALONE_SECONDS = 0.25
ARRIVING_SECONDS = 5  # within which the class makes its first moves
ROLE = engine.Role.PILOT
SEATS = {ROLE: "me", engine.Role.DIVER: "bot:captain"}
OVERTAKEN = 409, 422  # the bot has played a card, or holds the flood up to consider one
PROCESSES = "web", "quick", "slow"
METRICS_TOKEN = "classroom-benchmark-metrics-token"
RACES_LEFT = "print(Race.objects.filter(bot_score=None).count())"


@dataclass
class Lesson:
    moves: Tally = field(default_factory=Tally)
    turns: list[float] = field(default_factory=list)  # captain's, in seconds, as pages saw them
    counts: Counter[str] = field(default_factory=Counter)  # see `readings`


class Pupil:
    """Plays as `deckhand` would, on a page with its stream, and starts again when a game ends."""

    def __init__(self, site: Site, account: tuple[str, str], pace: str, name: str) -> None:
        self._site, self._account, self._pace = site, account, pace
        self._seeds = (f"{name} {number}" for number in count())
        self.lost_replies: list[str] = []
        self._sit_down()

    def play(self, begins_at: float, ends_at: float, thinks: float, lesson: Lesson) -> None:
        """A turn of captain's that has begun is waited for, or long ones would go uncounted."""
        time.sleep(max(begins_at - time.time(), 0))
        while time.time() < ends_at:
            if self._position.outcome:
                self._sit_down()
            time.sleep(thinks)
            self._page.beat()
            before = self._position
            self._move(lesson.moves)
            moved_at = time.time()
            self._page.wait_for_turn()
            waited = time.time() - moved_at
            if self._page.version != self._version:
                self._look(self._api(f"{self._game_id}/"))
            if before.active is ROLE and self._position.turn == before.turn + len(SEATS):
                lesson.turns.append(waited)

    def resign(self) -> None:
        self._api(f"{self._game_id}/resign/", {})

    def _sit_down(self) -> None:
        table = {"seed": next(self._seeds), "difficulty": "novice", "seats": SEATS}
        game = self._api("", {**table, "bot_pace": self._pace})
        self._game_id, self._person = game["id"], Person(self._site.port, *self._account)
        self._look(game)
        self._page = Page(self._site, self._person, self._game_id)
        threading.Thread(target=self._page.follow, args=[self.lost_replies], daemon=True).start()

    def _move(self, tally: Tally) -> None:
        move = teammate_move(self._position, [ROLE], partial(bots.choose, "deckhand"))
        if move is None:  # the game went on between the page and the look at it
            return
        draws = move.verb is engine.Verb.DRAW
        began = time.perf_counter()
        try:
            self._page.move(Turn(self._version, move, draws_on=draws))
        except Failed as failure:
            if failure.status not in OVERTAKEN:
                tally.failures.append(str(failure))
            return
        tally.times.append(1000 * (time.perf_counter() - began))
        if not draws:
            self._position, self._version = perform(self._position, move), self._version + 1

    def _look(self, game: dict) -> None:
        self._position, self._version = engine.position_from_json(game["position"]), game["version"]

    def _api(self, path: str, data: dict | None = None) -> dict:
        _session, token = self._account
        return self._site.api(f"games/{path}", data, token)[1]


def readings(site: Site) -> Counter[str]:
    """The clock, each kind of process's processor time, and the site's own counts."""
    found = Counter({name: processor_seconds(site, name) for name in PROCESSES})
    found["clock"] = time.time()
    _status, text = site.request(
        "GET", "/metrics", None, {"Authorization": f"Bearer {METRICS_TOKEN}"}
    )
    for family in text_string_to_metric_families(text.decode()):
        for sample in family.samples:
            found[sample.labels.get("effort", family.name)] += sample.value
    return found


def teach(site: Site, accounts: list[tuple[str, str]], pace: str, seconds: int) -> Lesson:
    pupils = [Pupil(site, each, pace, f"pupil {n}") for n, each in enumerate(accounts)]
    is_alone = len(pupils) == 1
    thinks, arriving = (ALONE_SECONDS, 0) if is_alone else (PACE_SECONDS, ARRIVING_SECONDS)
    lesson, rng, before, now = Lesson(), random.Random(1), readings(site), time.time()
    with ThreadPoolExecutor(len(pupils)) as threads:
        playing = [
            threads.submit(each.play, now + rng.uniform(0, arriving), now + seconds, thinks, lesson)
            for each in pupils
        ]
        for each in playing:
            each.result()
    lesson.counts = readings(site) - before
    for pupil in pupils:
        pupil.resign()
        lesson.moves.failures += pupil.lost_replies
    describe(f"{pace.title()} pace, {len(pupils)} at once", lesson)
    return lesson


def describe(title: str, lesson: Lesson) -> None:
    counts = lesson.counts
    efforts = ", ".join(f"{counts[effort]:.0f} {effort}" for effort in bots.Effort)
    lag = 1000 * counts["fiweb_bot_lag_seconds"] / counts["fiweb_bot_moves"]
    cores = ", ".join(f"{name} {counts[name] / counts['clock']:.0%}" for name in PROCESSES)
    print(title)
    print(f"  captain's turns: {len(lesson.turns)}, median {median(lesson.turns):.1f} s")
    print(f"  Its moves: {efforts}; {lag:.0f} ms after their time on average")
    print(f"  Stand-ins: {counts['fiweb_stand_ins']:.0f}")
    print(f"  People's moves: {lesson.moves}")
    print(f"  Of one core: {cores}", flush=True)


def measure(site: Site, accounts: list[tuple[str, str]], seconds: int) -> bool:
    Ordinary(site, "captain", accounts[:1]).wait_for_captain()
    quiet = {pace: teach(site, accounts[:1], pace, seconds) for pace in PACES}
    for session, _token in accounts:
        Visitor(site, "192.0.2.3", session).start_race("captain")
    busy = {pace: teach(site, accounts, pace, seconds) for pace in PACES}
    races_left = int(site.python(RACES_LEFT))
    print(f"The slow worker had {races_left} of its {len(accounts)} races left at the end.")

    # The bots' pace is nothing to a move on a quiet site, and one lesson there has few moves.
    quiet_move = Tally([each for lesson in quiet.values() for each in lesson.moves.times])
    lessons = [*quiet.values(), *busy.values()]
    is_met = races_left > 0
    is_met &= not any(each.moves.failures or each.counts["fiweb_stand_ins"] for each in lessons)
    for pace in PACES:
        turn = median(busy[pace].turns) / median(quiet[pace].turns)
        move = busy[pace].moves.percentile(95) / quiet_move.percentile(95)
        print(f"{pace.title()} pace, as multiples of the quiet site:", end=" ")
        print(f"captain's turn {turn:.2f}, a move's 95th percentile {move:.2f}")
        is_met &= turn <= MOST_TURN_RATIO and move <= MOST_MOVE_RATIO
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.classroom", description=__doc__)
    add_stack_option(parser)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=30, help="for each of the four lessons")
    options = parser.parse_args()
    if not 2 <= options.tables <= 40 or options.seconds < 15:
        parser.error("Ask for 2 to 40 --tables, and at least 15 --seconds.")
    with ExitStack() as stack:
        site = new_site(stack, options.servers, FIWEB_METRICS_TOKEN=METRICS_TOKEN)
        accounts = sign_up(site, options.tables)
        is_met = measure(stack.enter_context(site), accounts, options.seconds)
        if tracebacks := site.log.count("Traceback"):
            print(site.log, file=sys.stderr)
    print(f"{tracebacks} tracebacks in the log, on Python {platform.python_version()}", end=" ")
    print(f"and {os.cpu_count()} cores.")
    return 0 if is_met and not tracebacks else 1


if __name__ == "__main__":
    sys.exit(main())
