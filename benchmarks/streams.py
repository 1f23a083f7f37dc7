"""How soon a move reaches a teammate and a notification a page, and what idle streams cost.

It starts `fiweb serve` on scratch data and loopback, and needs Chromium.
Run: python -m benchmarks.streams [--redis] [--small]
"""

import argparse
import os
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.accounts.notifications.callers import challenge, people, sign_in
from tests.fiweb.live.readers import Reader, game_stream, new_game, step
from tests.servers import Site, find_chromium, free_port, redis_server, wait_until

MOVES = 200
NOTIFICATIONS = 40
IDLE_STREAMS = 1000
IDLE_GAMES = 250
SERVER_THREADS = 8
TARGET_MS = 100
TARGET_MB = 50
BELL_TARGET_MS = 1000
# The page notes for itself when each count first shows, by the clock that this process has too.
WATCH_BELL = """() => {
  const badge = document.querySelector(".bell-count");
  window.shownAt = {};
  const note = () => (shownAt[badge.textContent] ??= Date.now());
  new MutationObserver(note).observe(badge, { childList: true });
}"""


def shared_table(site: Site, mover: str, teammate: str) -> dict:
    asked = {"difficulty": "novice", "seed": "a", "seats": {"pilot": "me", "diver": "open"}}
    game = site.api("games/", asked, mover)[1]
    joining = {"invite": game["invite"], "role": "diver"}
    return site.api(f"games/{game['id']}/join/", joining, teammate)[1]


def arrival(stream: Reader, version: int) -> float:
    while stream.version() < version:
        pass
    return time.perf_counter()


def delays(site: Site, other: Site, mover: str, teammate: str, moves: int) -> list[float]:
    """Milliseconds from sending a move to `site` until the teammate's stream at `other` has it."""
    game, found = shared_table(site, mover, teammate), []
    with game_stream(other, game, teammate) as stream, ThreadPoolExecutor(1) as listener:
        for number in range(moves):
            time.sleep(number % 10 * 0.005)  # or the moves would fall in step with the poller
            heard = listener.submit(arrival, stream, game["version"] + 1)
            sent = time.perf_counter()
            game = step(site, game, mover)
            found.append(1000 * (heard.result() - sent))
    return found


def bell_delays(site: Site, other: Site, count: int) -> list[float]:
    """Milliseconds from sending a challenge to `site` until a page from `other` counts it."""
    # One player can leave only a few challenges with another.
    names = [f"sender{other.port}-{number}" for number in range(count + 1)]
    reader, *senders = people(site, f"reader{other.port}", *names)
    found = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        sign_in(page, other, reader)
        page.goto(f"{other.url}/rules/")
        page.evaluate(WATCH_BELL)
        for number, sender in enumerate(senders, start=1):
            time.sleep(number % 10 * 0.005)
            sent = 1000 * time.time()
            challenge(site, sender, reader)
            shown = page.wait_for_function("(count) => shownAt[count]", arg=number, polling=50)
            found.append(shown.json_value() - sent)
    return found[1:]  # the first may come before the page's stream is open


def report(name: str, found: list[float]) -> tuple[float, float]:
    median, slow = statistics.median(found), statistics.quantiles(found, n=20)[-1]
    print(f"{name}: median {median:.1f} ms, 95% in {slow:.1f} ms")
    return median, slow


def second_web_process(site: Site, stack: ExitStack) -> Site:
    other = Site(site.data_dir.parent)
    other.port = free_port()
    other.url = f"http://127.0.0.1:{other.port}"
    command = [sys.executable, "-m", "fiweb", "web", "--port", str(other.port)]
    process = psutil.Popen(command, env=site.environment)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    wait_until(lambda: any(c.laddr.port == other.port for c in process.net_connections()), "it")
    return other


def footprint(web: psutil.Process) -> tuple[float, int, int]:
    """Megabytes, threads and database connections."""
    connections = sum(file.path.endswith(".sqlite3") for file in web.open_files())
    return web.memory_info().rss / 2**20, web.num_threads(), connections


def open_idle_streams(site: Site, token: str, stack: ExitStack) -> bool:
    children = psutil.Process(site.process.pid).children()
    web = next(child for child in children if "web" in child.cmdline())
    # The server's fixed pool of threads fills first, so that only the streams are counted.
    with ThreadPoolExecutor(2 * SERVER_THREADS) as pool:
        games = list(pool.map(lambda _: new_game(site, token), range(IDLE_GAMES)))
    with game_stream(site, games[0]) as first:
        first.version()
    time.sleep(1)
    before = footprint(web)
    for number in range(IDLE_STREAMS):
        stack.enter_context(game_stream(site, games[number % IDLE_GAMES], token)).version()
    web.cpu_percent()
    time.sleep(5)
    megabytes, threads, connections = (b - a for a, b in zip(before, footprint(web), strict=True))
    print(
        f"{IDLE_STREAMS:,} idle streams: {megabytes:.1f} MB, {threads} more threads, "
        f"{connections} more database connections, {web.cpu_percent():.1f}% of a core"
    )
    return megabytes < TARGET_MB and threads <= 0 and connections <= 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", action="store_true", help="start a Redis server, and use it")
    parser.add_argument("--small", action="store_true", help="a tenth, and no idle streams")
    options = parser.parse_args()
    share = 10 if options.small else 1
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * IDLE_STREAMS), hard))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(redis_server(free_port())) if options.redis else ""
        site = stack.enter_context(Site(folder, REDIS_URL=url))
        mover, teammate = site.run("token", "mover"), site.run("token", "teammate")
        met = options.small or open_idle_streams(site, mover, stack)
        for name, other in [("one process", site), ("two", second_web_process(site, stack))]:
            found = delays(site, other, mover, teammate, MOVES // share)
            met &= report(f"Move to teammate, {name}", found)[0] < TARGET_MS
            found = bell_delays(site, other, NOTIFICATIONS // share)
            met &= report(f"Cause to bell, {name}", found)[1] < BELL_TARGET_MS
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
