"""Does a review's accuracy tell the house bots apart better than their scores do?

Each level plays the same islands of the dailies' rota, and each game is reviewed as on the site.
Exits with 1 unless the mean accuracies are in the order of the levels.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise, product
from math import sqrt
from statistics import fmean, stdev, variance

from games import bots
from games.bots.analysis import appraise
from games.bots.arena import play_all
from games.coach.decisions import Split, Verdict, accuracy_of, decisions_of, turns_of
from games.engine import Setup, start
from games.engine.steps import advance
from leaderboards import rota

FIRST_DAY = date(2027, 1, 4)


@dataclass(frozen=True)
class Reviewed:
    score: int
    accuracy: float  # in percent
    split: Split
    mistakes: int
    seconds: float  # of processor time, for the review


def play_and_review(job: tuple[Setup, str]) -> Reviewed:
    setup, level = job
    state, steps = start(setup), []
    while not state.position.outcome:
        state, step = advance(state, bots.choose(level, state.position))
        steps += step
    began, score = time.process_time(), state.position.score
    verdicts = [Verdict.on(d, appraise(d.position, d.played)) for d in decisions_of(steps)]
    return Reviewed(
        score=score,
        accuracy=100 * accuracy_of(verdicts),
        split=Split.of(turns_of(verdicts, score), score),
        mistakes=sum(verdict.is_mistake for verdict in verdicts),
        seconds=time.process_time() - began,
    )


def level_row(level: str, games: Sequence[Reviewed]) -> str:
    columns = zip(
        *((g.accuracy, g.score, g.split.offered, g.split.cards, g.split.choices) for g in games),
        strict=True,
    )
    figures = " | ".join(f"{fmean(column):.0f} ± {stdev(column):.0f}" for column in columns)
    return f"| `{level}` | {figures} | {fmean(game.mistakes for game in games):.1f} |"


def separation(weaker: Sequence[float], stronger: Sequence[float]) -> str:
    """The gap in standard deviations, and how often a game of each puts the two in order."""
    gap = (fmean(stronger) - fmean(weaker)) / sqrt((variance(weaker) + variance(stronger)) / 2)
    same = sum(a < b for a, b in zip(weaker, stronger, strict=True))
    across = fmean(a < b for a, b in product(weaker, stronger))
    return f"{gap:.1f} | {same} of {len(weaker)} | {across:.0%}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=14)
    parser.add_argument("--seed", default="accuracy")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if options.days < 2:
        parser.error("A spread needs at least two --days.")
    games: dict[str, list[Reviewed]] = {level: [] for level in bots.LEVELS}
    setups = [
        rota.setup_for(FIRST_DAY + timedelta(number), f"{options.seed}-{number}")
        for number in range(options.days)
    ]
    jobs = list(product(setups, bots.LEVELS))
    for (setup, level), game in zip(
        jobs, play_all(play_and_review, jobs, options.jobs), strict=True
    ):
        games[level].append(game)
        print(f"{setup.seed} {level}: {game.score}, {game.accuracy:.0f}%", file=sys.stderr)
    print("| Mean ± s.d. | Accuracy | Score | Offered | Cards | Choices | Mistakes |")
    print("|---" * 7 + "|")
    for level, played in games.items():
        print(level_row(level, played))
    print("\n| Pair | By | Gap in s.d. | In order on one island | On any two |")
    print("|---" * 5 + "|")
    for pair, figure in product(pairwise(games), ("accuracy", "score")):
        values = ([getattr(game, figure) for game in games[level]] for level in pair)
        print(f"| `{pair[0]}`, `{pair[1]}` | {figure} | {separation(*values)} |")
    seconds = fmean(game.seconds for played in games.values() for game in played)
    print(f"\nA review took {seconds:.1f} s of processor time.")
    means = [fmean(game.accuracy for game in played) for played in games.values()]
    return int(means != sorted(means))


if __name__ == "__main__":
    sys.exit(main())
