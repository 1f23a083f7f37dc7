"""Play `captain`'s arena games at every difficulty, and hold its chances against the results.

Prints the win rates, the constants that games/bots/analysis.py should have, and how well the
chances match with those. Ctrl-C reports on the games so far.
"""

import argparse
import sys
from contextlib import suppress
from itertools import pairwise

import numpy as np

from games.bots.analysis import network_chance
from games.bots.arena import Result, play_all, playthrough, result_of, summary
from games.engine import Difficulty, Setup

BANDS = (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1)


def play(setup: Setup) -> tuple[Result, list[float]]:
    """The result, and the network's chance at the start of each turn."""
    steps = list(playthrough("captain", setup))
    openings = {position.turn: position for position, _ in reversed(steps[:-1])}
    return result_of(steps), [network_chance(position) for position in openings.values()]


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


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="at each difficulty")
    parser.add_argument("--seed", default="arena")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args(argv)
    setups = [
        Setup.parse(f"{options.seed}-{number + 1}", difficulty, players=2 + number % 3)
        for number in range(options.games)
        for difficulty in Difficulty
    ]
    games: dict[Difficulty, list[tuple[Result, list[float]]]] = {}
    with suppress(KeyboardInterrupt):
        for setup, game in zip(setups, play_all(play, setups, options.jobs), strict=True):
            games.setdefault(setup.difficulty, []).append(game)
            print(setup.seed, setup.difficulty, game[0].outcome, file=sys.stderr, flush=True)
    for difficulty, played in games.items():
        print(f"{difficulty}\n{summary([result for result, _ in played])}\n")
    if games:
        report([game for played in games.values() for game in played])


if __name__ == "__main__":
    main()
