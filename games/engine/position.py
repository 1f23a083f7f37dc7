"""What every player may know. Piles are sorted, so a position gives away no order."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from games.engine.layouts import CORNERS, SIDES, Cell, Neighbours, neighbours
from games.engine.pieces import HAND_LIMIT, Card, Outcome, Phase, Role, Tile, TileState

ESCAPE_POINTS = 1000
POINTS_A_TURN_SPARED = 50
LAST_TURN = 40
POINTS_A_DRY_TILE = 2
POINTS_A_TREASURE = 200
POINTS_A_TURN_SURVIVED = 2


@dataclass(frozen=True)
class Island:
    """Where each tile lies. This never changes during a game."""

    tiles: Mapping[Cell, Tile]

    @cached_property
    def cells(self) -> Mapping[Tile, Cell]:
        return {tile: cell for cell, tile in self.tiles.items()}

    @cached_property
    def adjacent(self) -> Neighbours:
        return neighbours(tuple(self.tiles), SIDES)

    @cached_property
    def around(self) -> Neighbours:
        """The adjacent and the diagonal neighbours."""
        return neighbours(tuple(self.tiles), SIDES + CORNERS)


@dataclass(frozen=True, slots=True)
class Position:
    island: Island
    flooded: frozenset[Cell]
    sunk: frozenset[Cell]
    roles: tuple[Role, ...]
    pawns: Mapping[Role, Cell]
    hands: Mapping[Role, tuple[Card, ...]]
    captured: tuple[Card, ...]
    water: int
    treasure_deck: tuple[Card, ...]
    treasure_discard: tuple[Card, ...]
    flood_deck: tuple[tuple[Tile, ...], ...]  # layers, top first
    flood_discard: tuple[Tile, ...]
    turn: int
    phase: Phase
    actions_left: int
    draws_left: int
    flown: bool = False
    free_shore: bool = False
    outcome: Outcome | None = None

    @property
    def active(self) -> Role:
        return self.roles[(self.turn - 1) % len(self.roles)]

    @property
    def land(self) -> list[Cell]:
        return [cell for cell in self.island.tiles if cell not in self.sunk]

    @property
    def swimmers(self) -> list[Role]:
        return [role for role in self.roles if self.pawns[role] in self.sunk]

    @property
    def discarder(self) -> Role | None:
        return next((role for role in self.roles if len(self.hands[role]) > HAND_LIMIT), None)

    @property
    def awaited(self) -> list[Role]:
        """Those without whom the game can't go on."""
        return self.swimmers or [self.discarder or self.active]

    def state_of(self, cell: Cell) -> TileState:
        if cell in self.sunk:
            return TileState.SUNK
        return TileState.FLOODED if cell in self.flooded else TileState.DRY

    @property
    def score_parts(self) -> dict[str, tuple[int, int]]:
        """The terms of the score, each as (how many, points for each)."""
        if self.outcome is Outcome.ESCAPED:
            return {
                "escape": (1, ESCAPE_POINTS),
                "turns-spared": (LAST_TURN - self.turn, POINTS_A_TURN_SPARED),
                "dry": (len(self.land) - len(self.flooded), POINTS_A_DRY_TILE),
                "flooded": (len(self.flooded), 1),
            }
        return {
            "treasures": (len(self.captured), POINTS_A_TREASURE),
            "turns-survived": (self.turn - 1, POINTS_A_TURN_SURVIVED),
        }

    @property
    def score(self) -> int:
        return sum(count * points for count, points in self.score_parts.values())
