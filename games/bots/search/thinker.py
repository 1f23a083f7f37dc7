"""Lists the plans for a position, and races the likeliest through simulations."""

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from typing import NamedTuple

import numpy as np

from games.bots.kernel.codec import decode_move, encode_game, encode_island, is_sound
from games.bots.kernel.records import RUNNING, Game
from games.bots.search import weights
from games.bots.search.calibration import SWING
from games.bots.search.network import look_at
from games.bots.search.planner import plan
from games.bots.search.records import TREE, VIEW, aligned
from games.bots.search.rollouts import CHANCE, VALUE, simulate
from games.engine import Move, Position

WIDTH, QUICK_WIDTH = 64, 10  # of the beam that lists the plans, and of the one in a simulation
VARIANTS = 5  # of one plan, differing only in where the pawns end up
PACE_SPREAD = 120  # of the score of a sure escape
HOPELESS_SHARE = 0.25  # of the spread: a plan that trails the first by more isn't raced
TRUST = 5  # how many of a heat's simulations the earlier opinion counts for
DOUBT = 2  # standard errors by which a plan must trail to be dropped early
UNSEEN_SHARE = 0.02  # and this share of the spread
NEGLIGIBLE = 2.0  # points that are not worth another heat


class Heat(NamedTuple):
    """A round of the race. Nothing here is a time, so a slow machine plays the same moves."""

    plans: int
    simulations: int  # of each plan
    turns: int  # played in each simulation


@dataclass(eq=False)
class Candidate:
    moves: tuple[Move, ...]
    game: Game
    value: float  # the best estimate so far of its score
    first_chance: float  # the network's, before any simulation
    values: list[float] = field(default_factory=list)  # from the latest simulations
    chances: list[float] = field(default_factory=list)

    def same_as(self, other: "Candidate") -> bool:
        return _result(self.game) == _result(other.game)


def _achievement(game: Game) -> Hashable:
    return game["flooded"], game["captured"], game["outcome"], *game["hands"].tolist()


def _result(game: Game) -> Hashable:
    """All that a plan leaves behind. Unused actions and powers lapse with the draw."""
    return _achievement(game), *game["pawns"].tolist()


def stake(chance: float) -> float:
    """The spread of winning or losing."""
    return sqrt(chance * (1 - chance))


def spread(chance: float) -> float:
    """The spread of a game's score. Differences between plans grow and shrink with it."""
    return PACE_SPREAD + SWING * stake(chance)


def margin(leader: Sequence[float], other: Sequence[float]) -> float:
    """The standard error of the difference between two runs of paired samples."""
    gaps = [a - b for a, b in zip(leader, other, strict=True)]
    mean = fsum(gaps) / len(gaps)
    return sqrt(fsum([(gap - mean) * (gap - mean) for gap in gaps])) / len(gaps)


class Thinker:
    """Has its own memory and takes its luck from the position, so it always thinks the same."""

    def __init__(self, position: Position) -> None:
        if position.outcome or not is_sound(position):
            raise ValueError("No running game can be in this position.")
        self._network = weights.shipped()
        self._tree, self._view = aligned(TREE), aligned(VIEW)
        self._position, self._first_turn, self._quick_width = position, 1, QUICK_WIDTH
        self._island = island = encode_island(position)
        game = encode_game(position)
        facts = repr(
            [record[name].tolist() for record in (island, game) for name in record.dtype.names]
        )
        self._luck = int.from_bytes(hashlib.sha256(facts.encode()).digest()[:7])

    def _forget(self) -> None:
        """So that no result depends on what was worked out before it."""
        look_at(self._view, self._network, self._island)
        self._tree["seen"], self._tree["plans"] = 0, 0

    def _plan(self, position: Position, width: int = WIDTH) -> tuple[np.ndarray, int]:
        self._forget()
        game = encode_game(position)
        game["turns"] = position.turn - self._first_turn
        best = plan(self._tree, self._view, self._network, game, width, True)
        return self._tree["nodes"][: self._tree["size"]], best

    def _candidate(self, nodes: np.ndarray, index: int) -> Candidate:
        node, codes = nodes[index], []
        while index:
            codes.append(int(nodes["move"][index]))
            index = nodes["parent"][index]
        moves = tuple(decode_move(self._position, code) for code in reversed(codes))
        return Candidate(moves, node["game"].copy(), float(node["value"]), float(node["chance"]))

    def adopt(self, moves: Sequence[Move], after: Position) -> Candidate:
        """Someone else's plan. If it stops short of a forced move, it goes on in the best way."""
        if after.outcome:
            return Candidate(tuple(moves), encode_game(after), after.score, 1)
        nodes, best = self._plan(after)
        candidate = self._candidate(nodes, best if after.discarder or after.swimmers else 0)
        candidate.moves = (*moves, *candidate.moves)
        return candidate

    def _hopeless(self, chance: float) -> float:
        return HOPELESS_SHARE * spread(chance)

    def candidates(self, most: int, width: int = WIDTH) -> list[Candidate]:
        """The likeliest plans, best first."""
        nodes, _ = self._plan(self._position, width)
        ends = np.flatnonzero(nodes["complete"])
        ends = ends[np.argsort(-nodes["value"][ends], kind="stable")]
        best = nodes[ends[0]]
        if best["game"]["outcome"] != RUNNING:
            return [self._candidate(nodes, ends[0])]
        floor = best["value"] - self._hopeless(best["chance"])
        found: dict[Hashable, Candidate] = {}
        variants: Counter[Hashable] = Counter()
        for index in ends[nodes["value"][ends] >= floor]:
            game = nodes["game"][index]
            if variants[_achievement(game)] < VARIANTS and _result(game) not in found:
                variants[_achievement(game)] += 1
                found[_result(game)] = self._candidate(nodes, index)
            if len(found) == most:
                break
        return list(found.values())

    def simulate(self, candidate: Candidate, count: int, turns: int, first: int) -> None:
        """Run samples `first` onwards. Every candidate meets the same cards in the same sample."""
        results = np.full((count, 2), (candidate.value, 1.0))
        if candidate.game["outcome"] == RUNNING:
            self._forget()
            memory = self._tree, self._view, self._network
            simulate(*memory, candidate.game, turns, self._quick_width, self._luck, first, results)
        candidate.values, candidate.chances = (
            results[:, VALUE].tolist(),
            results[:, CHANCE].tolist(),
        )

    def race(self, heats: Sequence[Heat], decision: Callable[[Candidate], Hashable]) -> Candidate:
        """The best plan. The race stops early once all that are left agree on `decision`."""
        runners, samples = self.candidates(heats[0].plans), 0
        for plans, count, turns in heats:
            runners = runners[:plans]
            if len(set(map(decision, runners))) == 1:
                break
            for runner in runners:
                self.simulate(runner, count, turns, samples)
                runner.value = (TRUST * runner.value + fsum(runner.values)) / (TRUST + count)
            samples += count
            runners.sort(key=lambda runner: -runner.value)
            runners = [runner for runner in runners if self._may_catch_up(runner, runners[0])]
        return runners[0]

    def _may_catch_up(self, runner: Candidate, leader: Candidate) -> bool:
        # A short simulation misses what happens after it, however many samples agree.
        unseen = UNSEEN_SHARE * spread(fsum(leader.chances) / len(leader.chances))
        hope = DOUBT * margin(leader.values, runner.values) + unseen - (leader.value - runner.value)
        return runner is leader or hope > NEGLIGIBLE
