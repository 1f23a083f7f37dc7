"""`captain` against that of a release, on the same fresh seeds of the dailies' rota.

It needs a checkout with its history. docs/bots.md has the method and the figures.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any

from games.bots.arena import Z_95
from games.engine import Difficulty
from games.engine.rota import CLASSIC, NARROW, ROOMY, plan_for

ROOT = Path(__file__).parent.parent
PLAYER = Path(__file__).parent / "play" / "captain_games.py"
RELEASE = "db401bc"
FIRST_DAY = date(2027, 1, 4)  # a Monday
MORE_POINTS, FEWER_WINS, SECONDS_A_TURN = 40, 0.01, 1.0  # the targets

Game = dict[str, Any]
Pair = tuple[Game, Game]  # the release's, and today's


def setups(count: int, seed: str) -> list[Game]:
    plans = [plan_for(FIRST_DAY + timedelta(days)) for days in range(count)]
    return [{"seed": f"{seed}-{n}", **plan._asdict()} for n, plan in enumerate(plans, start=1)]


def unpack(commit: str, folder: Path) -> Path:
    command = ["git", "archive", commit, "games/__init__.py", "games/engine", "games/bots"]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command, cwd=ROOT))) as archive:
        archive.extractall(folder, filter="data")
    return folder


def play(
    source: Path, wanted: Sequence[Game], results: Path, jobs: int, player: Path = PLAYER
) -> list[Game]:
    """The games of the `captain` in `source`. Those that `results` has are not played again."""

    def known() -> dict[str, Game]:
        return {game["seed"]: game for game in map(json.loads, results.read_text().splitlines())}

    def run(share: Sequence[Game]) -> None:
        subprocess.run(
            [sys.executable, player],
            input="".join(f"{json.dumps(setup)}\n" for setup in share).encode(),
            stdout=log,
            env={**os.environ, "PYTHONPATH": str(source)},
            check=True,
        )

    with results.open("ab") as log, ThreadPoolExecutor(jobs) as pool:
        done = known()
        missing = [setup for setup in wanted if setup["seed"] not in done]
        list(pool.map(run, filter(None, (missing[job::jobs] for job in range(jobs)))))
    done = known()
    return [done[setup["seed"]] for setup in wanted]


def won(game: Game) -> bool:
    return bool(game["outcome"] == "escaped")


def score(game: Game) -> float:
    return float(game["score"])


def gain(pairs: Sequence[Pair], measure: Callable[[Game], float]) -> tuple[float, float]:
    """The mean difference, and half of its 95% interval."""
    gaps = [measure(new) - measure(old) for old, new in pairs]
    return fmean(gaps), Z_95 * stdev(gaps) / sqrt(len(gaps))


def pace(games: Sequence[Game]) -> float:
    return float(sum(game["seconds"] for game in games) / sum(game["turns"] for game in games))


def row(name: str, pairs: Sequence[Pair]) -> str:
    old, new = zip(*pairs, strict=True)
    points, wins = gain(pairs, score), gain(pairs, won)
    turns = [fmean([game["turns"] for game in side if won(game)] or [0]) for side in (old, new)]
    return (
        f"| {name} | {len(pairs)} | {fmean(map(score, old)):.0f}, {fmean(map(score, new)):.0f} "
        f"| {points[0]:+.0f} ± {points[1]:.0f} "
        f"| {fmean(map(won, old)):.1%}, {fmean(map(won, new)):.1%} "
        f"| {wins[0] * 100:+.1f} ± {wins[1] * 100:.1f} | {turns[0]:.1f}, {turns[1]:.1f} |"
    )


def report(pairs: Sequence[Pair]) -> bool:
    """Returns whether the targets are met."""
    print("| Days | Pairs | Mean score | Gain | Escapes | Gain | Turn of the escape |")
    print("|---|---|---|---|---|---|---|")
    print(row("All", pairs))
    groups = [
        *((name.title(), "difficulty", [name]) for name in Difficulty),
        ("The classic island", "layout", CLASSIC),
        ("Roomy layouts", "layout", ROOMY),
        ("Narrow layouts", "layout", NARROW),
    ]
    for name, key, values in groups:
        if len(some := [pair for pair in pairs if pair[0][key] in values]) > 1:
            print(row(name, some))
    old, new = map(pace, zip(*pairs, strict=True))
    print(f"\nProcessor time a turn: {old:.2f} s for the release, and {new:.2f} s now.")
    return (
        gain(pairs, score)[0] >= MORE_POINTS
        and gain(pairs, won)[0] >= -FEWER_WINS
        and new < SECONDS_A_TURN
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--pairs", type=int, default=420)
    add("--seed", default="rota", help='day N has the seed "SEED-N"')
    add("--against", default=RELEASE, help="a commit")
    add("--jobs", type=int, default=os.cpu_count())
    add("--keep", type=Path, help="a folder for the results, so that a stopped run can go on")
    options = parser.parse_args()
    if options.pairs < 2:
        parser.error("an interval needs at least 2 pairs")
    wanted = setups(options.pairs, options.seed)
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        release = unpack(options.against, Path(scratch) / "release")
        old = play(release, wanted, folder / "release.jsonl", options.jobs)
        new = play(ROOT, wanted, folder / "now.jsonl", options.jobs)
    return 0 if report(list(zip(old, new, strict=True))) else 1


if __name__ == "__main__":
    sys.exit(main())
