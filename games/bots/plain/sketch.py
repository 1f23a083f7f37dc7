"""The part of a position that players can change between two draws, cheap to copy and compare."""

from collections.abc import Iterator
from typing import NamedTuple

from games.bots.plain import chart
from games.bots.plain.chart import mask_of, members
from games.engine import Card, Move, Position, Role, Tile, Verb
from games.engine.pieces import CARDS_TO_CAPTURE, HAND_LIMIT, TREASURE_TILES, TREASURES

KINDS = (*TREASURES, Card.HELICOPTER, Card.SANDBAGS)
HELICOPTER, SANDBAGS = 4, 5
ALL_CAPTURED = 0b1111

Hand = tuple[int, ...]  # how many cards of each kind
Hands = tuple[Hand, ...]


class Sketch(NamedTuple):
    flooded: int
    pawns: tuple[int, ...]
    hands: Hands
    captured: int
    actions: int
    flown: bool
    free_shore: bool


def _changed(hands: Hands, seat: int, kind: int, by: int) -> Hands:
    hand = hands[seat]
    return (*hands[:seat], (*hand[:kind], hand[kind] + by, *hand[kind + 1 :]), *hands[seat + 1 :])


def _placed(pawns: tuple[int, ...], seat: int, cell: int) -> tuple[int, ...]:
    return (*pawns[:seat], cell, *pawns[seat + 1 :])


class Scene:
    """What stays fixed between two draws, and the moves worth trying in it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.roles = position.roles
        self.active = position.roles.index(position.active)
        self.cells = tuple(position.island.tiles)
        self.index = {tile: i for i, tile in enumerate(position.island.tiles.values())}
        self.sunk = mask_of(map(self.cells.index, position.sunk))
        self.land = mask_of(range(len(self.cells))) & ~self.sunk
        self.landing = self.index[Tile.FOOLS_LANDING]
        self.sites = [
            members(mask_of(self.index[tile] for tile in TREASURE_TILES[treasure]) & self.land)
            for treasure in TREASURES
        ]
        self.steps = [chart.steps(self.cells, role is Role.EXPLORER) for role in self.roles]

    def sketch(self, position: Position) -> Sketch:
        return Sketch(
            mask_of(map(self.cells.index, position.flooded)),
            tuple(self.cells.index(position.pawns[role]) for role in self.roles),
            tuple(tuple(map(position.hands[role].count, KINDS)) for role in self.roles),
            mask_of(map(TREASURES.index, position.captured)),
            position.actions_left,
            position.flown,
            position.free_shore,
        )

    def vital(self, captured: int) -> list[int]:
        """The cells whose sinking would end the game."""
        wanted = [self.sites[kind] for kind in members(ALL_CAPTURED & ~captured)]
        return [self.landing, *(sites[0] for sites in wanted if len(sites) == 1)]

    def actions(self, now: Sketch) -> Iterator[tuple[Move, Sketch]]:
        flooded, pawns, hands, captured, actions, flown, free = now
        seat, cells = self.active, self.cells
        role, here, left = self.roles[seat], pawns[seat], actions - 1
        if actions or free:
            offer = role is Role.ENGINEER and not free
            for cell in members((self.steps[seat][here] | 1 << here) & flooded):
                dried = flooded ^ 1 << cell
                after = Sketch(dried, pawns, hands, captured, left + free, flown, offer)
                yield Move(role, Verb.SHORE, cells[cell]), after
        if not actions:
            return
        for kind, treasure in enumerate(TREASURES):
            if captured >> kind & 1 or not hands[seat][kind]:
                continue
            if hands[seat][kind] >= CARDS_TO_CAPTURE and here in self.sites[kind]:
                spent = _changed(hands, seat, kind, -CARDS_TO_CAPTURE)
                after = Sketch(flooded, pawns, spent, captured | 1 << kind, left, flown, False)
                yield Move(role, Verb.CAPTURE, card=treasure), after
            for other, friend in enumerate(self.roles):
                if other != seat and (role is Role.MESSENGER or pawns[other] == here):
                    given = _changed(_changed(hands, seat, kind, -1), other, kind, 1)
                    if sum(given[other]) > HAND_LIMIT:
                        given = _without_least_useful(given, other, captured)
                    after = Sketch(flooded, pawns, given, captured, left, flown, False)
                    yield Move(role, Verb.GIVE, "", (friend,), treasure), after
        for verb, mover, reach in self._journeys(now):
            guided = (self.roles[mover],) if verb is Verb.GUIDE else ()
            has_flown = flown or verb is Verb.FLY
            for cell in members(reach & self.land & ~(1 << pawns[mover])):
                moved = _placed(pawns, mover, cell)
                after = Sketch(flooded, moved, hands, captured, left, has_flown, False)
                yield Move(role, verb, cells[cell], guided), after

    def _journeys(self, now: Sketch) -> Iterator[tuple[Verb, int, int]]:
        seat = self.active
        role, here = self.roles[seat], now.pawns[seat]
        walk = self.steps[seat][here]
        if role is Role.DIVER:
            walk = chart.dive(self.steps[seat], here, now.flooded | self.sunk)
        yield Verb.MOVE, seat, walk
        if role is Role.PILOT and not now.flown:
            yield Verb.FLY, seat, ~walk
        if role is Role.NAVIGATOR:
            for other, friend in enumerate(self.roles):
                if other != seat:
                    first = self.steps[other][now.pawns[other]]
                    first &= -1 if friend is Role.DIVER else self.land
                    yield Verb.GUIDE, other, first | chart.spread(self.steps[other], first)

    def lifts(self, now: Sketch) -> Iterator[tuple[Move, Sketch]]:
        """Only flights with a plain purpose: to capture, to save a vital tile, or home."""
        holders = [seat for seat, hand in enumerate(now.hands) if hand[HELICOPTER]]
        if not holders:
            return
        holder = max(holders, key=lambda seat: sum(now.hands[seat]))
        flights: list[tuple[list[int], int]] = []
        if now.captured == ALL_CAPTURED:
            for start in sorted(set(now.pawns)):
                group = [seat for seat, cell in enumerate(now.pawns) if cell == start]
                flights.append((group, self.landing))
        for kind, sites in enumerate(self.sites):
            if now.hands[self.active][kind] >= CARDS_TO_CAPTURE and not now.captured >> kind & 1:
                flights += [([self.active], site) for site in sites]
        if now.actions:
            flights += [
                ([self.active], cell)
                for cell in self.vital(now.captured)
                if now.flooded >> cell & 1
            ]
        for group, to in flights:
            if now.pawns[group[0]] != to:
                after = now._replace(
                    pawns=tuple(to if seat in group else at for seat, at in enumerate(now.pawns)),
                    hands=_changed(now.hands, holder, HELICOPTER, -1),
                    free_shore=False,
                )
                names = tuple(sorted(self.roles[seat] for seat in group))
                yield Move(self.roles[holder], Verb.LIFT, self.cells[to], names), after


def _without_least_useful(hands: Hands, seat: int, captured: int) -> Hands:
    """A guess at the discard that a gift will force."""
    hand = hands[seat]

    def use(kind: int) -> float:
        return 1.5 if kind >= HELICOPTER else 0 if captured >> kind & 1 else hand[kind]

    return _changed(hands, seat, min((k for k, count in enumerate(hand) if count), key=use), -1)
