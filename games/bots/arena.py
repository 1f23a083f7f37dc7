"""Seeded games played by a bot, and what they add up to."""

import math
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import get_context
from typing import TypeVar

from games import bots
from games.engine import Outcome, Position, Setup, apply, start

Z_95 = 1.959964

Job = TypeVar("Job")
Report = TypeVar("Report")


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    score: int
    turns: int
    seconds: float  # of CPU time, spent choosing

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.ESCAPED


def playthrough(
    level: str, setup: Setup, effort: bots.Effort = bots.Effort.FULL
) -> Iterator[tuple[Position, float]]:
    """Every position of a game, each with the CPU time that the move to it took to choose."""
    bots.warm_up(level)
    state = start(setup)
    yield state.position, 0.0
    while not state.position.outcome:
        began = time.process_time()
        move = bots.choose(level, state.position, effort)
        seconds = time.process_time() - began
        state = apply(state, move)
        yield state.position, seconds


def result_of(steps: Sequence[tuple[Position, float]]) -> Result:
    last, _ = steps[-1]
    assert last.outcome
    return Result(last.outcome, last.score, last.turn, sum(seconds for _, seconds in steps))


def play(level: str, setup: Setup, effort: bots.Effort = bots.Effort.FULL) -> Result:
    return result_of(list(playthrough(level, setup, effort)))


def play_all(player: Callable[[Job], Report], setups: Sequence[Job], jobs: int) -> Iterator[Report]:
    """What `player` makes of each set-up, in their order."""
    if jobs == 1:
        yield from map(player, setups)
        return
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap(player, setups)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate."""
    centre = wins + Z_95**2 / 2
    margin = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max((centre - margin) / scale, 0.0), min((centre + margin) / scale, 1.0)


def summary(results: Sequence[Result]) -> str:
    games, wins = len(results), sum(result.won for result in results)
    low, high = wilson(wins, games)
    score = sum(result.score for result in results) / games
    pace = sum(result.seconds for result in results) / sum(result.turns for result in results)
    endings = [
        f"{outcome} {count}"
        for outcome in Outcome
        if (count := sum(result.outcome is outcome for result in results))
    ]
    return (
        f"Win rate: {wins / games:.1%} ({wins} of {games}; 95% interval {low:.1%} to {high:.1%})\n"
        f"Mean score: {score:.0f}\n"
        f"Time a turn: {pace * 1000:.1f} ms of CPU\n"
        f"Outcomes: {', '.join(endings)}"
    )
