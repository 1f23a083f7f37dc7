"""Exact chances for the rest of this turn, from the position alone.

They hold if nobody acts or plays a card first. Every flood card that is due counts, even one
that would stay in the deck because the card before it ended the game.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from math import comb

from games.engine.effects import phase_after_discard
from games.engine.layouts import Cell
from games.engine.movement import swimmable
from games.engine.pieces import (
    FLOOD_CARDS,
    SKULL_LEVEL,
    TREASURE_TILES,
    Card,
    Outcome,
    Phase,
    Tile,
)
from games.engine.position import Position


@dataclass(frozen=True)
class Danger:
    """A way to lose before the next turn. `chance` is None where it hangs on who swims where."""

    outcome: Outcome
    chance: float | None
    subject: StrEnum | None = None


@dataclass(frozen=True)
class _Flood:
    """One way the flood can go: whole layers for certain, then `count` cards out of `pool`."""

    chance: float
    flooded: frozenset[Cell]
    sunk: frozenset[Cell]
    pool: frozenset[Cell]
    count: int

    def draws_all(self, cells: Collection[Cell]) -> float:
        if len(cells) > self.count or not self.pool.issuperset(cells):
            return 0.0
        others = comb(len(self.pool) - len(cells), self.count - len(cells))
        return others / comb(len(self.pool), self.count)


class Outlook:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._rises = _rise_chances(position)
        self._floods = [
            _flood_after(position, rises, chance)
            for rises, chance in self._rises.items()
            if position.water + rises < SKULL_LEVEL and position.phase is not Phase.OVER
        ]

    @property
    def waters_rise(self) -> float:
        return sum(chance for rises, chance in self._rises.items() if rises)

    def floods(self, cell: Cell) -> float:
        """The chance that a dry tile gets wet, whether or not it then sinks too."""
        return sum(
            flood.chance * (cell in flood.flooded or cell in flood.sunk or flood.draws_all([cell]))
            for flood in self._floods
        )

    def sinks(self, *cells: Cell) -> float:
        """The chance that all of `cells` have sunk when the next turn begins."""
        total = 0.0
        for flood in self._floods:
            afloat = set(cells) - flood.sunk
            if afloat <= flood.flooded:
                total += flood.chance * flood.draws_all(afloat)
        return total

    def dangers(self) -> list[Danger]:
        position = self._position
        cells = position.island.cells
        skull = sum(c for rises, c in self._rises.items() if position.water + rises >= SKULL_LEVEL)
        found = [
            Danger(Outcome.SKULL, skull),
            Danger(Outcome.LANDING_SANK, self.sinks(cells[Tile.FOOLS_LANDING])),
        ]
        for treasure, (tile, twin) in TREASURE_TILES.items():
            if treasure not in position.captured:
                chance = self.sinks(cells[tile], cells[twin])
                found.append(Danger(Outcome.TREASURE_LOST, chance, treasure))
        for role, cell in position.pawns.items():
            if self.sinks(cell, *swimmable(position, role)):
                found.append(Danger(Outcome.DROWNED, None, role))
        return [danger for danger in found if danger.chance != 0]


def treasure_cards_due(position: Position) -> int:
    phase = phase_after_discard(position) if position.phase is Phase.DISCARD else position.phase
    return position.draws_left if phase in (Phase.ACTIONS, Phase.TREASURE) else 0


def _rise_chances(position: Position) -> dict[int, float]:
    """How many Waters Rise cards are still to come this turn → the chance of that."""
    due = treasure_cards_due(position)
    deck, discard = position.treasure_deck, position.treasure_discard
    rises, size, certain = deck.count(Card.WATERS_RISE), len(deck), 0
    if due > size:
        # The deck's last card comes first. A Waters Rise is then shuffled straight back in,
        # and so is a card that must be discarded before the draw.
        certain, due = rises, due - size
        size = len(discard) + rises + (position.phase is Phase.DISCARD)
        rises += discard.count(Card.WATERS_RISE)
    ways = {n: comb(rises, n) * comb(size - rises, due - n) for n in range(due + 1)}
    return {certain + n: count / comb(size, due) for n, count in ways.items() if count}


def _flood_after(position: Position, rises: int, chance: float) -> _Flood:
    cells = position.island.cells
    layers = [frozenset(cells[tile] for tile in layer) for layer in position.flood_deck]
    discard = frozenset(cells[tile] for tile in position.flood_discard)
    if rises:
        layers, discard = [discard, *layers], frozenset()
    due = treasure_cards_due(position)
    count = FLOOD_CARDS[position.water + rises] if due else position.draws_left
    flooded, sunk = position.flooded, position.sunk
    while layers or discard:
        if not layers:
            layers, discard = [discard], frozenset()
        layer = layers.pop(0)
        if count < len(layer):
            return _Flood(chance, flooded, sunk, layer, count)
        count -= len(layer)
        flooded, sunk, discard = flooded ^ layer, sunk | layer & flooded, discard | layer - flooded
    return _Flood(chance, flooded, sunk, frozenset(), 0)
