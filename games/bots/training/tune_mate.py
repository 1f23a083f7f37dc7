"""Tune `mate` by an evolution strategy, and print weights for games/bots/plain/weights.py.

Each game is played twice, with the weights nudged one way and then the opposite way. The
weights drift towards the nudge that did better.
"""

import argparse
import math
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from games.bots.mate import LONGEST_TURN
from games.bots.plain.search import best_move
from games.bots.plain.weights import TUNED, Weights
from games.engine import Difficulty, Outcome, Setup, apply, start

NUDGE = 0.45  # standard deviation, on a log scale
PAIRS_A_ROUND = 60
CAPTURE_REWARD = 0.15  # tells lost games apart


def _scaled(weights: Weights, direction: list[float], step: float) -> Weights:
    return Weights(*(w * math.exp(step * d) for w, d in zip(weights, direction, strict=True)))


def _reward(setup: Setup, weights: Weights) -> float:
    state = start(setup)
    while not state.position.outcome:
        state = apply(state, best_move(state.position, LONGEST_TURN, weights))
    end = state.position
    return (end.outcome is Outcome.ESCAPED) + CAPTURE_REWARD * len(end.captured)


def _trial(weights: Weights, seed: str) -> tuple[list[float], float]:
    """An estimate of the gradient, and the mean reward."""
    rng = random.Random(seed)
    difficulty = rng.choice([Difficulty.NOVICE, Difficulty.NORMAL])
    setup = Setup.parse(seed, difficulty, players=rng.randint(2, 4))
    direction = [rng.gauss(0, 1) for _ in weights]
    up, down = (_reward(setup, _scaled(weights, direction, step)) for step in (NUDGE, -NUDGE))
    return [(up - down) * d for d in direction], (up + down) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=56)
    parser.add_argument("--rate", type=float, default=1.3)
    parser.add_argument("--seed", default="tune")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    weights = TUNED
    with ProcessPoolExecutor(options.jobs) as pool:
        for number in range(options.rounds):
            seeds = [f"{options.seed}-{number}-{pair}" for pair in range(PAIRS_A_ROUND)]
            gradients, rewards = zip(*pool.map(partial(_trial, weights), seeds), strict=True)
            gradient = [sum(column) / PAIRS_A_ROUND for column in zip(*gradients, strict=True)]
            weights = _scaled(weights, gradient, options.rate)
            rounded = Weights(*(float(f"{weight:.3g}") for weight in weights))
            print(f"{number + 1}: reward {sum(rewards) / PAIRS_A_ROUND:.2f} {rounded}", flush=True)


if __name__ == "__main__":
    main()
