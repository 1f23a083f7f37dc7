"""Hold the network's chances and scores against how `captain`'s games ended.

It plays at every difficulty, or reads the games that benchmarks.captain kept. It prints the
constants that games/bots/search/calibration.py should have, and how well the figures match with
those. Ctrl-C reports on the games so far.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.analysis import GLANCE_WIDTH
from games.bots.arena import Result, play_all, playthrough, result_of, summary
from games.bots.search.calibration import SWING
from games.bots.search.thinker import Thinker
from games.engine import Difficulty, Move, Position, Setup, apply, start

BANDS = (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1)
SCORE_BANDS = (0, 1000, 1500, 1800, 2000, 2100, 2200, 2300, 3500)


class Game(NamedTuple):
    """How it ended, and what the network expected at the start of each turn."""

    result: Result
    chances: list[float]
    scores: list[float]


def _study(steps: Sequence[tuple[Position, float]]) -> Game:
    openings = {position.turn: position for position, _ in reversed(steps[:-1])}
    plans = [Thinker(position).candidates(1, GLANCE_WIDTH)[0] for position in openings.values()]
    chances, scores = [plan.first_chance for plan in plans], [plan.value for plan in plans]
    return Game(result_of(steps), chances, scores)


def _play(setup: Setup) -> Game:
    return _study(list(playthrough("captain", setup)))


def play(setup: Setup) -> tuple[Result, list[float]]:
    """The result, and the network's chance at the start of each turn."""
    return _play(setup)[:2]


def _read(path: Path) -> Iterator[tuple[Setup, Game]]:
    for kept in map(json.loads, path.read_text().splitlines()):
        setup = Setup.parse(**{key: kept[key] for key in ("seed", "difficulty", "roles", "layout")})
        states = accumulate(map(Move.parse, kept["moves"]), apply, initial=start(setup))
        seconds = kept["seconds"] / (len(kept["moves"]) + 1)
        yield setup, _study([(state.position, seconds) for state in states])


def fit(chances: np.ndarray, wins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Logistic regression on the log odds, by Newton's method: its terms and what it predicts."""
    chances = chances.clip(1e-4, 1 - 1e-4)
    inputs = np.column_stack([np.ones_like(chances), np.log(chances / (1 - chances))])
    terms = np.array([0.0, 1.0])
    for _ in range(50):
        predicted = 1 / (1 + np.exp(-inputs @ terms))
        curvature = inputs.T * (predicted * (1 - predicted)) @ inputs + np.eye(2)
        terms += 0.5 * np.linalg.solve(curvature, inputs.T @ (wins - predicted))
    return terms, predicted


def report(games: list[tuple[Result, list[float]]]) -> None:
    rows = [(n, chance, result.won) for n, (result, all_) in enumerate(games) for chance in all_]
    numbers, chances, wins = np.array(rows).T
    (shift, power), predicted = fit(chances, wins)
    print(f"ODDS_FACTOR, ODDS_POWER = {np.exp(shift):.2f}, {power:.2f}\n")
    print(
        "| Chance given | Positions | From games | Mean chance | Escaped |\n|---|---|---|---|---|"
    )
    for low, high in pairwise(BANDS):
        if (band := (low < predicted) & (predicted <= high)).any():
            print(
                f"| {low:.0%} to {high:.0%} | {band.sum()} | {len(set(numbers[band]))} "
                f"| {predicted[band].mean():.1%} | {wins[band].mean():.1%} |"
            )


def report_scores(games: Sequence[Game]) -> None:
    rows = [
        (number, chance, score, game.result.won, game.result.score)
        for number, game in enumerate(games)
        for chance, score in zip(game.chances, game.scores, strict=True)
    ]
    numbers, chances, scores, wins, finals = np.array(rows).T
    expected = scores + SWING * (fit(chances, wins)[1] - chances)
    print("\n| Score expected | Positions | From games | Mean expected | Mean scored |")
    print("|---|---|---|---|---|")
    for low, high in pairwise(SCORE_BANDS):
        if (band := (low < expected) & (expected <= high)).any():
            print(
                f"| {low} to {high} | {band.sum()} | {len(set(numbers[band]))} "
                f"| {expected[band].mean():.0f} | {finals[band].mean():.0f} |"
            )


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="at each difficulty")
    parser.add_argument("--seed", default="arena")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--kept", type=Path, help="a now.jsonl, in place of new games")
    options = parser.parse_args(argv)
    setups = [
        Setup.parse(f"{options.seed}-{number + 1}", difficulty, players=2 + number % 3)
        for number in range(options.games)
        for difficulty in Difficulty
    ]
    played = zip(setups, play_all(_play, setups, options.jobs), strict=True)
    games: dict[Difficulty, list[Game]] = {}
    with suppress(KeyboardInterrupt):
        for setup, game in _read(options.kept) if options.kept else played:
            games.setdefault(setup.difficulty, []).append(game)
            print(setup.seed, setup.difficulty, game.result.outcome, file=sys.stderr, flush=True)
    for difficulty, some in games.items():
        print(f"{difficulty}\n{summary([game.result for game in some])}\n")
    if every := [game for some in games.values() for game in some]:
        report([game[:2] for game in every])
        report_scores(every)


if __name__ == "__main__":
    main()
