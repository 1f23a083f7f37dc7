"""Who meets whom, from plain values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

import rustworkx

Pair = tuple[int, int | None]  # the better seeded first; None is a bye


@dataclass(frozen=True)
class Contender:
    id: int
    half_points: int = 0
    met: frozenset[int] = frozenset()
    byes: int = 0


def pair_swiss(by_seeding: Sequence[Contender]) -> list[Pair] | None:
    """A round with no repeat pairing and no unfair bye, or None if there is no such round.

    It keeps the squared differences in points as small as they can be, and uneven matches low in
    the table. Within one group of points, the top half meets the bottom half.
    """
    field = sorted(by_seeding, key=lambda contender: -contender.half_points)
    size = len(field)
    group_size = {
        points: len(list(group)) for points, group in groupby(c.half_points for c in field)
    }
    # Each aim outweighs the whole of the next: close points, then leaders first, then the halves.
    lean = size * size + 1
    step = lean * size * (max(group_size, default=0) + 1)

    def cost(high: int, low: int) -> int:
        gap = field[high].half_points - field[low].half_points
        ideal = 1 if gap else group_size[field[high].half_points] // 2
        return (
            gap * gap * step + bool(gap) * field[high].half_points * lean + abs(low - high - ideal)
        )

    edges = [
        (high, low, cost(high, low))
        for high, low in combinations(range(size), 2)
        if field[low].id not in field[high].met
    ]
    if size % 2:
        fewest = min(contender.byes for contender in field)
        edges += [
            (at, size, (contender.half_points - field[-1].half_points) ** 2 * step + size - at)
            for at, contender in enumerate(field)
            if contender.byes == fewest
        ]
    matched = _cheapest_matching(size + size % 2, edges)
    if 2 * len(matched) < size:
        return None
    seeding = {contender.id: at for at, contender in enumerate(by_seeding)}
    pairs = [
        (field[high].id, field[low].id if low < size else None)
        for high, low in sorted(matched, key=lambda pair: (pair[1] == size, pair[0]))
    ]
    return [_in_order(pair, seeding) for pair in pairs]


def knockout_rounds(entrants: int) -> int:
    return max(1, (entrants - 1).bit_length())


def first_bracket_round(by_seeding: Sequence[int]) -> list[Pair]:
    """The best seeds get the byes, and the best two can meet only in the final."""
    order = [0]
    for _ in range(knockout_rounds(len(by_seeding))):
        order = [seed for kept in order for seed in (kept, 2 * len(order) - 1 - kept)]
    return [
        (by_seeding[high], by_seeding[low] if low < len(by_seeding) else None)
        for high, low in zip(order[::2], order[1::2], strict=True)
    ]


def next_bracket_round(winners: Mapping[int, int], seeding: Mapping[int, int]) -> dict[int, Pair]:
    """Slot → pair, from slot → winner. Someone whose opponent has dropped out gets a bye."""
    pairs = {}
    for slot, feeders in groupby(sorted(winners), key=lambda feeder: feeder // 2):
        first, *others = (winners[feeder] for feeder in feeders)
        pairs[slot] = _in_order((first, others[0] if others else None), seeding)
    return pairs


def _in_order(pair: Pair, seeding: Mapping[int, int]) -> Pair:
    first, second = pair
    return (second, first) if second is not None and seeding[second] < seeding[first] else pair


def _cheapest_matching(nodes: int, edges: Iterable[tuple[int, int, int]]) -> list[list[int]]:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * nodes)
    graph.add_edges_from(list(edges))
    ceiling = max(graph.edges(), default=0) + 1
    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: ceiling - cost
    )
    return [sorted(pair) for pair in matching]
