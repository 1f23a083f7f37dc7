"""Hold `judge` against a much deeper look at the same two plans.

The turns judged are `mate`'s. The deeper look plays several turns on before it asks the network,
so it shares little of the network's error about the plans themselves.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count, islice
from statistics import fmean

from games import bots
from games.bots.analysis import calibrated, judge
from games.bots.arena import playthrough
from games.bots.search.thinker import Thinker, margin
from games.engine import Difficulty, Move, Position, Setup, Verb
from games.engine.effects import perform

DEEP_TURNS = 6
TURNS_APART = 5


def _turns(seed: str) -> Iterator[tuple[Position, list[Move]]]:
    for number in count():
        difficulty = list(Difficulty)[number % len(Difficulty)]
        setup = Setup.parse(f"{seed}-{number}", difficulty, players=2 + number % 3)
        game = [position for position, _ in playthrough("mate", setup)]
        for turn in range(1 + number % TURNS_APART, game[-1].turn, TURNS_APART):
            opening = position = next(position for position in game if position.turn == turn)
            moves = []
            while (move := bots.choose("mate", position)).verb is not Verb.DRAW:
                moves.append(move)
                position = perform(position, move)
            yield opening, moves


def _deep_gap(
    position: Position, plans: Sequence[Sequence[Move]], samples: int
) -> tuple[float, float]:
    """By how much the first plan beats the second, and the standard error of that."""
    thinker = Thinker(position)
    best, own = (thinker.adopt(moves, reduce(perform, moves, position)) for moves in plans)
    for plan in (best, own):
        thinker.simulate(plan, samples, DEEP_TURNS, first=1_000_000)
    gap = calibrated(fmean(best.chances)) - calibrated(fmean(own.chances))
    return gap, margin(best.chances, own.chances)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=80)
    parser.add_argument("--samples", type=int, default=150)
    parser.add_argument("--seed", default="noise")
    options = parser.parse_args(argv)
    differing = covered = mistakes = upheld = 0
    for position, played in islice(_turns(options.seed), options.turns):
        verdict = judge(position, played)
        if gap := verdict.best.chance - verdict.played_chance:
            deep, error = _deep_gap(position, (verdict.best.moves, played), options.samples)
            print(
                f"gap {gap:.4f} ± {verdict.noise:.4f}, deeper {deep:.4f} ± {error:.4f}", flush=True
            )
            differing += 1
            covered += abs(gap - deep) <= verdict.noise
            mistakes += gap > verdict.noise
            upheld += gap > verdict.noise and deep > 0
    print(f"Of {options.turns} turns, {differing} had a better plan.")
    print(f"The deeper gap was within the noise of the judged one in {covered}.")
    print(f"{mistakes} were called mistakes, and the deeper look agreed with {upheld}.")


if __name__ == "__main__":
    main()
