"""Whether the shipped puzzles hold against a search that looks twice as far, on other cards."""

import argparse
import random
from math import fsum
from statistics import median

from games.bots.puzzles import collection
from games.bots.puzzles.collection import Found
from games.bots.puzzles.lines import end_of, solves
from games.bots.puzzles.results import Results
from games.bots.puzzles.verifying import MOST_NODES, Bands
from games.bots.search.thinker import Candidate, Thinker

FIRST_SAMPLE = 10_000  # far beyond those that verified them
SCREENED, RIVALS = 60, 2
SCREENING, SIMULATIONS, TURNS = 8, 192, 6


def mean(thinker: Thinker, plan: Candidate, count: int, turns: int, first: int) -> float:
    thinker.simulate(plan, count, turns, first)
    return fsum(plan.values) / count


def check(found: Found) -> tuple[float, float, Bands]:
    """What the last solution and the best of the other lines lose to the first solution."""
    position, thinker = found.position, Thinker(found.position)
    results = Results(position, MOST_NODES)
    others = [results.candidate(rank) for rank in range(min(SCREENED, len(results)))]
    others = [each for each in others if not solves(position, found.solutions, each.moves)]
    others.sort(key=lambda each: -each.value - mean(thinker, each, SCREENING, 1, FIRST_SAMPLE))
    lines = dict.fromkeys([found.solutions[0], found.solutions[-1]])
    solutions = [thinker.adopt(line, end_of(position, line)) for line in lines]
    points = [
        mean(thinker, each, SIMULATIONS, TURNS, 2 * FIRST_SAMPLE)
        for each in solutions + others[:RIVALS]
    ]
    best, own = points[0], points[: len(solutions)]
    return abs(best - own[-1]), max(own) - max(points[len(own) :]), Bands.at(results.chance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40, help="puzzles (default: 40)")
    count = parser.parse_args().count
    # An escape needs no check.
    puzzles = [it for it in collection.read() if not end_of(it.position, it.solutions[0]).outcome]
    checked = [check(found) for found in random.Random(1).sample(puzzles, count)]
    print(f"{count} of {len(puzzles)} puzzles, {SIMULATIONS} simulations of {TURNS} turns a line")
    print(f"The next line loses a median of {median(gap for _, gap, _ in checked):.0f} points")
    print(f"  clearly worse: {sum(gap >= bands.worse for _, gap, bands in checked)}")
    print(f"  in the grey zone: {sum(b.equal < gap < b.worse for _, gap, b in checked)}")
    print(f"  as good, or better: {sum(gap <= bands.equal for _, gap, bands in checked)}")
    print(f"Solutions that differ clearly: {sum(own >= b.worse for own, _, b in checked)}")


if __name__ == "__main__":
    main()
