"""Lists the plans for a position, and races the likeliest through simulations."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

import numpy as np

from games.bots.kernel.codec import decode_move, encode_game, encode_island, is_sound
from games.bots.kernel.records import RUNNING, Game
from games.bots.search import weights
from games.bots.search.network import look_at
from games.bots.search.planner import plan
from games.bots.search.records import TREE, VIEW, Network, aligned
from games.bots.search.rollouts import CHANCE, VALUE, simulate
from games.engine import Move, Position

NEGLIGIBLE = 1e-4  # a gain that is not worth more simulations
# A plan that trails the first by this much, plus this share of the stake, isn't raced.
HOPELESS, HOPELESS_SHARE = 0.003, 0.1


@dataclass(frozen=True)
class Effort:
    """How hard to think. Nothing here is a time, so that a slow machine plays the same."""

    simulations: int = 1200  # at most, for one decision
    plans: int = 10  # raced at most
    batch: int = 24  # simulations of each plan between two eliminations
    turns: int = 1  # played in a simulation
    width: int = 48  # of the beam that lists the plans
    quick_width: int = 3  # and of the one in a simulation
    doubt: float = 1.5  # standard errors by which a plan must trail to be dropped
    trust: int = 24  # how many simulations the network's first opinion counts for


@dataclass(eq=False)
class Candidate:
    moves: tuple[Move, ...]
    game: Game
    first_value: float  # the network's, before any simulation
    first_chance: float
    values: list[float] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)

    @property
    def result(self) -> Hashable:
        """What the plan achieves. Unused actions and powers lapse with the draw."""
        game = self.game
        return game["flooded"], game["captured"], game["outcome"], *game["pawns"], *game["hands"]


def stake(chance: float) -> float:
    """The spread of a game's result. Differences between plans grow and shrink with it."""
    return sqrt(chance * (1 - chance))


def margin(leader: Sequence[float], other: Sequence[float]) -> float:
    """The standard error of the difference between two runs of paired samples."""
    gaps = [a - b for a, b in zip(leader, other, strict=True)]
    mean = fsum(gaps) / len(gaps)
    return sqrt(fsum([(gap - mean) * (gap - mean) for gap in gaps])) / len(gaps)


class Thinker:
    """Has its own memory and takes its luck from the position, so it always thinks the same."""

    def __init__(self, position: Position, effort: Effort, network: Network = None) -> None:
        if position.outcome or not is_sound(position):
            raise ValueError("No running game can be in this position.")
        self.effort = effort
        self._network = weights.shipped() if network is None else network
        self._tree, self._view = aligned(TREE), aligned(VIEW)
        self._position = position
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

    def _plan(self, position: Position) -> tuple[np.ndarray, int]:
        self._forget()
        game = encode_game(position)
        game["turns"] = position.turn - self._position.turn
        best = plan(self._tree, self._view, self._network, game, self.effort.width, True)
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
            return Candidate(tuple(moves), encode_game(after), 1, 1)
        nodes, best = self._plan(after)
        candidate = self._candidate(nodes, best if after.discarder or after.swimmers else 0)
        candidate.moves = (*moves, *candidate.moves)
        return candidate

    def candidates(self) -> list[Candidate]:
        """The likeliest plans, best first."""
        nodes, _ = self._plan(self._position)
        ends = np.flatnonzero(nodes["complete"])
        ends = ends[np.argsort(-nodes["value"][ends], kind="stable")]
        best = nodes[ends[0]]
        if best["game"]["outcome"] != RUNNING:
            return [self._candidate(nodes, ends[0])]
        floor = best["value"] - HOPELESS - HOPELESS_SHARE * stake(best["chance"])
        found: dict[Hashable, Candidate] = {}
        for index in ends[nodes["value"][ends] >= floor]:
            candidate = self._candidate(nodes, index)
            found.setdefault(candidate.result, candidate)
            if len(found) == self.effort.plans:
                break
        return list(found.values())

    def simulate(self, candidate: Candidate, count: int, skip: int = 0) -> None:
        """Add `count` samples. The nth sample of every candidate meets the same cards."""
        results = np.ones((count, 2))
        if candidate.game["outcome"] == RUNNING:
            self._forget()
            effort, first = self.effort, skip + len(candidate.values)
            memory = self._tree, self._view, self._network
            simulate(
                *memory,
                candidate.game,
                effort.turns,
                effort.quick_width,
                self._luck,
                first,
                results,
            )
        candidate.values += results[:, VALUE].tolist()
        candidate.chances += results[:, CHANCE].tolist()

    def estimate(self, candidate: Candidate) -> float:
        trust = self.effort.trust
        total = trust * candidate.first_value + fsum(candidate.values)
        return total / (trust + len(candidate.values))

    def race(self, decision: Callable[[Candidate], Hashable]) -> Candidate:
        """The best plan. The race stops once all that are left agree on `decision`."""
        effort, runners = self.effort, self.candidates()
        budget = effort.simulations
        while len(set(map(decision, runners))) > 1 and budget >= effort.batch * len(runners):
            budget -= effort.batch * len(runners)
            for runner in runners:
                self.simulate(runner, effort.batch)
            runners.sort(key=self.estimate, reverse=True)
            runners = [runner for runner in runners if self._may_catch_up(runner, runners[0])]
        return runners[0]

    def _may_catch_up(self, runner: Candidate, leader: Candidate) -> bool:
        behind = self.estimate(leader) - self.estimate(runner)
        hope = self.effort.doubt * margin(leader.values, runner.values) - behind
        return runner is leader or hope > NEGLIGIBLE
