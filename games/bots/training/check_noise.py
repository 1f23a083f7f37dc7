"""Hold `appraise` against a much longer search.

The turns judged are `mate`'s, on every layout. The longer search races more plans on many more
samples. Then it plays its own plan, the review's and `mate`'s several turns on before it asks the
network, on samples that nothing before it has met.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import count, islice
from statistics import correlation, fmean, median

from games import bots
from games.bots.analysis import appraise
from games.bots.arena import play_all, playthrough
from games.bots.search.calibration import calibrated_points
from games.bots.search.thinker import Candidate, Heat, Thinker, margin
from games.engine import LAYOUTS, Difficulty, Move, Position, Setup, Verb
from games.engine.effects import perform

DEEP_TURNS = 6
TURNS_APART = 5
LONG_HEATS = (Heat(48, 16, 1), Heat(16, 32, 2), Heat(5, 96, 4))
LEAST_COST = 20  # of what a review calls a mistake
WHOLE_TURN = 50  # points


@dataclass(frozen=True)
class Check:
    cost: float
    noise: float
    deep_cost: float  # against the review's plan
    deep_error: float  # the standard error of that
    full_cost: float  # against the longer search's plan

    @property
    def is_mistake(self) -> bool:
        return self.cost > max(self.noise, LEAST_COST)


def _turns(seed: str) -> Iterator[tuple[Position, list[Move]]]:
    for number in count():
        difficulty = list(Difficulty)[number % len(Difficulty)]
        layout = list(LAYOUTS)[number % (len(LAYOUTS) + 1) % len(LAYOUTS)]
        setup = Setup.parse(f"{seed}-{number}", difficulty, players=2 + number % 3, layout=layout)
        game = [position for position, _ in playthrough("mate", setup)]
        for turn in range(1 + number % TURNS_APART, game[-1].turn, TURNS_APART):
            opening = position = next(position for position in game if position.turn == turn)
            moves = []
            while (move := bots.choose("mate", position)).verb is not Verb.DRAW:
                moves.append(move)
                position = perform(position, move)
            yield opening, moves


def _check(turn: tuple[Position, list[Move]], samples: int) -> Check:
    position, played = turn
    found, thinker = appraise(position, played), Thinker(position)
    longer = thinker.race(LONG_HEATS, lambda plan: plan).moves
    plans: list[Candidate] = []
    for moves in (played, found.best.moves, longer):
        plan = thinker.adopt(moves, reduce(perform, moves, position))
        if not (same := next(filter(plan.same_as, plans), None)):
            thinker.simulate(plan, samples, DEEP_TURNS, first=1_000_000)
        plans.append(same or plan)
    own, best, deepest = (calibrated_points(fmean(p.values), fmean(p.chances)) for p in plans)
    error = margin(plans[1].values, plans[0].values)
    return Check(found.cost, found.noise, best - own, error, deepest - own)


def report(checks: Sequence[Check]) -> str:
    differing = [check for check in checks if check.cost]
    mistakes = [check for check in checks if check.is_mistake]
    large = [check for check in checks if check.full_cost > WHOLE_TURN]
    costs, deep_costs = [c.cost for c in differing], [c.deep_cost for c in differing]
    covered = sum(abs(check.cost - check.deep_cost) <= check.noise for check in differing)
    return (
        f"Of {len(checks)} turns, {len(differing)} had a better plan.\n"
        f"Their mean cost: {fmean(costs):.0f} points, and {fmean(deep_costs):.0f} by the longer "
        f"search. Correlation: {correlation(costs, deep_costs):.2f}.\n"
        f"The longer search was within the noise in {covered}. "
        f"Median noise: {median(check.noise for check in differing):.0f}; "
        f"its own standard error: {median(check.deep_error for check in differing):.0f}.\n"
        f"Called mistakes: {len(mistakes)}. It found the review's plan better in "
        f"{sum(check.deep_cost > 0 for check in mistakes)}.\n"
        f"It found a loss of over {WHOLE_TURN} points in {len(large)}. "
        f"The review called {sum(check.is_mistake for check in large)} of those mistakes."
    )


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100)
    parser.add_argument("--samples", type=int, default=300)
    parser.add_argument("--seed", default="noise")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args(argv)
    checks, turns = [], list(islice(_turns(options.seed), options.turns))
    for check in play_all(partial(_check, samples=options.samples), turns, options.jobs):
        checks.append(check)
        print(
            f"cost {check.cost:.0f} ± {check.noise:.0f}, "
            f"deeper {check.deep_cost:.0f} ± {check.deep_error:.0f}, "
            f"against the longer search's plan {check.full_cost:.0f}",
            flush=True,
        )
    if sum(bool(check.cost) for check in checks) < 2:
        parser.error("Too few turns had a better plan. Ask for more --turns.")
    print(report(checks))


if __name__ == "__main__":
    main()
