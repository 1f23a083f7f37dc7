"""A move, against a bare Django write of one row: `python -m benchmarks.moves [--servers]`.

It exits with 1 if a move takes more than twice as long, on average or at the median.
"""

import argparse
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.play.people import Person, script, sign_up
from benchmarks.play.sites import add_stack_option, new_site
from games import engine
from tests.servers import FIWEB, ROOT, Site, accepts_connections, free_port, wait_until

TARGET = 2
WARMING_GAMES = 2
BARE = "Bare write"


def start_web(site: Site, stack: ExitStack, settings: str) -> int:
    port = free_port()
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": settings}
    process = subprocess.Popen([*FIWEB, "web", "--port", str(port)], env=environment, cwd=ROOT)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    wait_until(lambda: accepts_connections(port), "the web server")
    return port


def play(number: int, player: Person, writer: Person, times: dict[str, list[float]]) -> None:
    """One game on the page and one by the API, a move of each in turn with a bare write."""
    levels = list(engine.Difficulty)
    setup = engine.Setup.parse(f"moves-{number}", levels[number % 4], players=2 + number % 3)
    on_page, by_api, scrap = (player.new_game(setup) for _ in range(3))
    page_turns, api_turns = (list(script(setup, number, on_page=on)) for on in (True, False))
    for index in range(max(len(page_turns), len(api_turns))):
        times[BARE].append(writer.move_on_page(scrap, page_turns[0]))
        if index < len(page_turns):
            times["Move over htmx"].append(player.move_on_page(on_page, page_turns[index]))
        if index < len(api_turns):
            times["Move over the API"].append(player.move_by_api(by_api, api_turns[index]))


def report(times: dict[str, list[float]]) -> bool:
    met = True
    for name, found in times.items():
        line = f"{name:18} {len(found):5} requests"
        for average in (statistics.mean, statistics.median):
            ratio = average(found) / average(times[BARE])
            line += f"   {average.__name__} {average(found):5.2f} ms, {ratio:.2f}×"
            met &= ratio <= TARGET
        print(line)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return met


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.moves", description=__doc__)
    add_stack_option(parser)
    parser.add_argument("--games", type=int, default=24)
    options = parser.parse_args()
    with ExitStack() as stack:
        site = new_site(stack, options.servers)
        (account,) = sign_up(site, 1)
        player = Person(start_web(site, stack, "fiweb.settings"), *account)
        writer = Person(start_web(site, stack, "benchmarks.play.bare.settings"), *account)
        times: dict[str, list[float]] = defaultdict(list)
        for number in range(WARMING_GAMES + options.games):
            play(number, player, writer, times if number >= WARMING_GAMES else defaultdict(list))
    return 0 if report(times) else 1


if __name__ == "__main__":
    sys.exit(main())
