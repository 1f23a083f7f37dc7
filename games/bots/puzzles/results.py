"""Every result that can be reached before the next draw, with the network's opinion of each.

The planner leaves out what it thinks is useless. This leaves out nothing, since a person may play
anything. Importing it compiles the search.
"""

from typing import Any

import numba
import numpy as np

from games.bots.kernel.bits import lowest, mix
from games.bots.kernel.codec import decode_move, encode_game, encode_island
from games.bots.kernel.effects import perform
from games.bots.kernel.moves import OPTION_SHIFT, VERB_BITS, list_moves
from games.bots.kernel.records import DRAW, ESCAPED, GAME, MOVES, NOBODY, SEATS, blank
from games.bots.puzzles.lines import Line
from games.bots.search import weights
from games.bots.search.network import evaluate, look_at
from games.bots.search.records import VIEW, aligned
from games.bots.search.thinker import Candidate
from games.engine import Position

# `points` is NaN for a node that is no new result. A node holds no game, so that many fit.
NODE = np.dtype([("parent", "i4"), ("move", "i4"), ("points", "f4"), ("chance", "f4")])
LONGEST_LINE = 32
TOO_MANY = -1


class TooMany(Exception):
    """Each helicopter in hand multiplies the results by some dozens."""


class Results:
    """Best first, each by its shortest line. If there is an escape, that is the only one."""

    def __init__(self, position: Position, most_nodes: int) -> None:
        self._position, self._island = position, encode_island(position)
        self._start = np.zeros(1, GAME)
        self._start[0] = encode_game(position)
        self._start["turns"] = position.turn - 1
        view, network = aligned(VIEW), weights.shipped()
        look_at(view, network, self._island)
        nodes = np.empty(most_nodes, NODE)
        seen = np.zeros(1 << (3 * most_nodes).bit_length(), np.int64)
        size = _explore(view, network, blank(MOVES), self._start.repeat(3), nodes, seen)
        if size == TOO_MANY:
            raise TooMany
        self._nodes = nodes = nodes[:size]
        self.has_escape = bool(np.isinf(nodes["points"][-1]))
        ends = np.flatnonzero(~np.isnan(nodes["points"]))
        ends = ends[np.argsort(-nodes["points"][ends], kind="stable")]
        self._ends = ends[:1] if self.has_escape else ends
        self.points = nodes["points"][self._ends]
        self.chance = float(nodes["chance"][self._ends[0]])

    def __len__(self) -> int:
        return len(self._ends)

    def line(self, rank: int) -> Line:
        return tuple(decode_move(self._position, code) for code in self._codes(rank))

    def candidate(self, rank: int) -> Candidate:
        game, node = self._start.copy()[0], self._nodes[self._ends[rank]]
        for code in self._codes(rank):
            perform(game, self._island, code)
        return Candidate(self.line(rank), game, float(node["points"]), float(node["chance"]))

    def _codes(self, rank: int) -> list[int]:
        index, codes = self._ends[rank], []
        while index:
            codes.append(int(self._nodes["move"][index]))
            index = self._nodes["parent"][index]
        return codes[::-1]


@numba.njit(nogil=True)
def _is_new(seen: Any, key: int) -> bool:
    slot = key & len(seen) - 1
    while seen[slot] and seen[slot] != key:
        slot = slot + 1 & len(seen) - 1
    is_new, seen[slot] = not seen[slot], key
    return is_new


@numba.njit(nogil=True)
def _note(view: Any, network: Any, game: Any, node: Any, seen: Any) -> bool:
    """Fill in `node`, unless a shorter line has led to the same game."""
    result = mix(1, game.flooded << 8 | game.captured << 4 | game.outcome)
    for seat in range(SEATS):
        result = mix(result, game.hands[seat] << 8 | game.pawns[seat])
    if not _is_new(seen, mix(result, game.actions << 2 | game.flown << 1 | game.free_shore)):
        return False
    node.points = np.nan
    if game.outcome == ESCAPED:
        node.points, node.chance = np.inf, 1
    elif game.discarder == NOBODY and not game.swimmers and _is_new(seen, result):
        evaluate(view, network, game)
        node.points, node.chance = view.points, view.chance
    return True


@numba.njit(nogil=True)
def _explore(view: Any, network: Any, moves: Any, games: Any, nodes: Any, seen: Any) -> int:
    """Breadth first from `games[0]`; the other two are scratch. Returns the number of nodes."""
    start, game, child = games[0], games[1], games[2]
    path = np.empty(LONGEST_LINE, np.int64)
    _note(view, network, start, nodes[0], seen)
    index, size = 0, 1
    while index < size:
        depth, ancestor = 0, index
        while ancestor:
            path[depth], ancestor = nodes[ancestor].move, nodes[ancestor].parent
            depth += 1
        games[1] = start
        for step in range(depth - 1, -1, -1):
            perform(game, view.island, path[step])
        list_moves(game, view.island, moves)
        for family in range(moves.families):
            stem = moves.stems[family]
            options = 0 if stem & VERB_BITS == DRAW else moves.options[family]
            while options:
                if size == len(nodes):
                    return TOO_MANY
                node = nodes[size]
                node.parent, node.move = index, stem | lowest(options) << OPTION_SHIFT
                games[2] = game
                perform(child, view.island, node.move)
                size += _note(view, network, child, node, seen)
                if child.outcome == ESCAPED:
                    return size
                options &= options - 1
        index += 1
    return size
