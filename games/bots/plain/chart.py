"""Routes across the island. Cells are numbered row by row, and a set of them is a bit mask."""

from collections.abc import Iterable
from functools import lru_cache

from games.engine import Cell, Role
from games.engine.layouts import CORNERS, SIDES, neighbours

FAR = 9  # the distance to land that can't be reached on foot


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    return tuple(index for index in range(mask.bit_length()) if mask >> index & 1)


def mask_of(indices: Iterable[int]) -> int:
    return sum(1 << index for index in indices)


@lru_cache(maxsize=64)
def steps(cells: tuple[Cell, ...], diagonal: bool) -> tuple[int, ...]:
    """For each cell, its neighbours."""
    beside = neighbours(cells, SIDES + CORNERS if diagonal else SIDES)
    return tuple(mask_of(map(cells.index, beside[cell])) for cell in cells)


def spread(beside: tuple[int, ...], mask: int) -> int:
    reached = 0
    for index in members(mask):
        reached |= beside[index]
    return reached


@lru_cache(maxsize=4096)
def dive(beside: tuple[int, ...], start: int, water: int) -> int:
    """Every cell reached from `start` by passing only through `water`."""
    reached = frontier = 1 << start
    while frontier:
        fresh = spread(beside, frontier) & ~reached
        reached |= fresh
        frontier = fresh & water
    return reached


@lru_cache(maxsize=256)
def distances(cells: tuple[Cell, ...], sunk: int, role: Role) -> tuple[tuple[float, ...], ...]:
    """Roughly how many actions `role` needs from each cell to each other."""
    beside = steps(cells, role is Role.EXPLORER)
    if role is Role.DIVER:
        beside = tuple(dive(beside, start, sunk) for start in range(len(cells)))
    farthest = 1.5 if role is Role.PILOT else FAR
    table = []
    for start in range(len(cells)):
        row = [float(farthest)] * len(cells)
        reached = ring = 1 << start
        for distance in range(FAR):
            for index in members(ring):
                row[index] = min(distance, farthest)
            ring = spread(beside, ring) & ~reached & ~sunk
            reached |= ring
        table.append(tuple(row))
    return tuple(table)
