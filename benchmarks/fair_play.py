"""Measures the fair-play flags on simulated players: python -m benchmarks.fair_play

It needs a checkout with its history. docs/fair-play.md has the method and the figures.
"""

import argparse
import os
import random
import sys
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.play import following
from benchmarks.play.simulated_players import mate, person, play
from games.engine import Move, Position, Setup, rota
from leaderboards.fairplay import signs

Played = tuple[Setup, list[Move], Position]

MONDAY = date(2026, 1, 5)


def report(label: str, flags: Sequence[object]) -> None:
    flagged = sum(map(bool, flags))
    print(f"  {label:52} {flagged:3} of {len(flags):3}  {flagged / len(flags):4.0%}", flush=True)


def measure_foresight(label: str, runs: list[list[Played]]) -> None:
    seen = [[signs.foresight(setup, moves) for setup, moves, _ in run] for run in runs]
    score = fmean(end.score for run in runs for *_, end in run)
    report(f"{label} (mean score {score:.0f}): one game", [g.is_suspect for r in seen for g in r])
    ever = [any(signs.suspect_run(run[last::-1]) for last in range(len(run))) for run in seen]
    report(f"{label}: at some time in {signs.FORESIGHT_GAMES} games", ever)


def measure_plain_signs(rng: random.Random, players: int) -> None:
    def islands() -> list[Setup]:
        days = (MONDAY + timedelta(day) for day in range(signs.FORESIGHT_GAMES))
        return [rota.setup_for(day, f"fair-play-{rng.random()}") for day in days]

    def run(setups: list[Setup], **habits: Any) -> list[Played]:
        player = person(rng, **habits)
        return [(setup, *play(setup, player)) for setup in setups]

    # Fair players come in fields of ten on the same islands, so that they can be compared.
    groups = [[run(setups) for _ in range(10)] for setups in (islands(), islands())]
    fair = [each for group in groups for each in group]
    games = [game for each in fair for game in each]
    print("Foresight")
    measure_foresight("fair", fair)
    for label, habits in (
        ("always peeks", {"peeks": 1.0}),
        ("peeks in half the turns", {"peeks": 0.5}),
        ("always peeks, quietly", {"peeks": 1.0, "quietly": True}),
    ):
        measure_foresight(label, [run(islands(), **habits) for _ in range(players)])

    print("Likeness")
    flags: list[object] = []
    for field in (field for group in groups for field in zip(*group, strict=True)):
        texts = {at: map(str, moves) for at, (_, moves, _) in enumerate(field)}
        flagged = {key for key, *_ in signs.lookalikes(texts)}
        flags += [at in flagged for at in texts]
    report("fair, in fields of ten", flags)
    for share in (1.0, 0.9, 0.75, 0.5):
        flags = []
        for setup, moves, _ in games[:: len(games) // (2 * players)]:
            copy, _ = play(setup, person(rng), moves[: int(share * len(moves))])
            flags.append(list(signs.lookalikes({0: map(str, moves), 1: map(str, copy)})))
        report(f"copies the first {share:.0%} of a game", flags)

    print("Agreement with mate")
    report("fair", [signs.agreement(setup, moves, mate) for setup, moves, _ in games])
    for share in (1.0, 0.8, 0.5):
        advised = [game for _ in range(players // 5) for game in run(islands(), consults=share)]
        flags = [signs.agreement(setup, moves, mate) for setup, moves, _ in advised]
        report(f"asks mate for {share:.0%} of the moves", flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--players", type=int, default=10, help="of each kind that peeks, copies or asks mate")
    add("--seed", type=int, default=1)
    add("--only-captain", action="store_true", help="leave out the signs that need no search")
    add("--jobs", type=int, default=os.cpu_count())
    add("--keep", type=Path, help="a folder for the results, so that a stopped run can go on")
    options = parser.parse_args()
    if not options.only_captain:
        measure_plain_signs(random.Random(options.seed), options.players)
        print()
    seed = "fair-play" if options.seed == 1 else f"fair-play-{options.seed}"
    return 0 if following.report(seed, options.keep, options.jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
