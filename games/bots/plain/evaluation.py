"""How good a sketch looks. The unit is about one action's worth."""

from games.bots.plain import chart
from games.bots.plain.chart import members
from games.bots.plain.sketch import ALL_CAPTURED, HELICOPTER, SANDBAGS, Hands, Scene, Sketch
from games.engine import Card, Role
from games.engine.odds import treasure_cards_due
from games.engine.pieces import CARDS_TO_CAPTURE, FLOOD_CARDS, HAND_LIMIT

WON = 1000.0

# What losing a tile would cost.
TILE = 1.0
TILE_PER_NEIGHBOUR = 0.12
BESIDE_LANDING = 0.4
SITE = 1.2
VITAL = 7.0

# A flooded tile's cost is its worth, times these.
WET = 0.6
WET_SOON = 0.8
WET_NOW = 0.8
VITAL_NOW = 30.0
DROWNING = 40.0

SET = (0.0, 0.6, 2.2, 4.8, 9.0, 9.0)  # by the size of the best set of a treasure
CARD_IN_TEAM = 1.2
CAPTURED = 19.0
HELICOPTER_HELD = 3.0
HELICOPTER_TO_LEAVE = 3.0  # for each treasure captured
SANDBAGS_HELD = 4.0
CROWDED_HAND = 0.5

# For each action of distance.
TO_SITE = 0.8
TO_COLLECTOR = 0.12
TO_LANDING = 2.0
TO_WET = 0.1


class Evaluation:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.distances = [chart.distances(scene.cells, scene.sunk, role) for role in scene.roles]
        self.treasure_due = treasure_cards_due(scene.position)
        self.risk_now = self._risks(turns=0)
        self.risk_soon = self._risks(turns=2)
        self._costs: dict[int, list[float]] = {}
        self._islands: dict[tuple[int, int], tuple[float, list[tuple[float, int]]]] = {}
        self._cards: dict[tuple[Hands, int], tuple[float, list[tuple[int, int, int, int]]]] = {}

    def __call__(self, sketch: Sketch) -> float:
        flooded, pawns, hands, captured = sketch[:4]
        scene, distances = self.scene, self.distances
        if (flooded, captured) not in self._islands:
            self._islands[flooded, captured] = self._island(flooded, captured)
        if (hands, captured) not in self._cards:
            self._cards[hands, captured] = self._hands(hands, captured)
        value, worst = self._islands[flooded, captured]
        cards, errands = self._cards[hands, captured]
        value += cards
        rows = [table[cell] for table, cell in zip(distances, pawns, strict=True)]
        for cost, cell in worst:
            value -= TO_WET * cost * max(min([row[cell] for row in rows]), 1)
        for seat, collector, kind, count in errands:
            if seat == collector:
                value -= TO_SITE * min([rows[seat][site] for site in scene.sites[kind]], default=0)
            else:
                value -= TO_COLLECTOR * count * min(rows[seat][pawns[collector]], 5)
        for seat, cell in enumerate(pawns):
            stranded = not scene.steps[seat][cell] & scene.land
            if stranded and scene.roles[seat] not in (Role.DIVER, Role.PILOT):
                value -= DROWNING * (0.1 + (flooded >> cell & 1) * self.risk_soon[cell])
        if captured == ALL_CAPTURED:
            away = sum([row[scene.landing] for row in rows])
            if not away and any(hand[HELICOPTER] for hand in hands):
                return WON + value
            value += TO_LANDING * (chart.FAR * len(pawns) - away)
        return value

    def _risks(self, turns: int) -> list[float]:
        """Roughly, each cell's chance to be drawn in this turn's flood and `turns` more."""
        position, index = self.scene.position, self.scene.index
        rate = FLOOD_CARDS[position.water]
        count = (rate if self.treasure_due else position.draws_left) + rate * turns
        deck = position.treasure_deck
        no_rise = 1 - deck.count(Card.WATERS_RISE) / len(deck)
        calm = no_rise ** (self.treasure_due + 2 * turns)
        risks = [0.0] * len(index)
        for chance, layers in (
            (calm, (*position.flood_deck, position.flood_discard)),
            (1 - calm, (position.flood_discard, *position.flood_deck)),
        ):
            left = count
            for layer in layers:
                for tile in layer:
                    risks[index[tile]] += chance * min(left / len(layer), 1)
                left = max(left - len(layer), 0)
        return risks

    def _flood_costs(self, captured: int) -> list[float]:
        scene = self.scene
        beside = chart.steps(scene.cells, False)
        worth = [
            TILE
            + TILE_PER_NEIGHBOUR * mask.bit_count()
            + BESIDE_LANDING * (mask >> scene.landing & 1)
            for mask in beside
        ]
        vital = [scene.landing]
        for kind, sites in enumerate(scene.sites):
            if not captured >> kind & 1:
                vital += sites if len(sites) == 1 else ()
                for site in sites:
                    worth[site] += SITE
        for cell in vital:
            worth[cell] = VITAL
        return [
            worth[cell] * (WET + WET_SOON * soon + WET_NOW * now)
            + VITAL_NOW * now * (cell in vital)
            for cell, (now, soon) in enumerate(zip(self.risk_now, self.risk_soon, strict=True))
        ]

    def _island(self, flooded: int, captured: int) -> tuple[float, list[tuple[float, int]]]:
        """The island's value, and the flooded cells that most need someone near."""
        if captured not in self._costs:
            self._costs[captured] = self._flood_costs(captured)
        costs = self._costs[captured]
        wet = sorted([(costs[cell], cell) for cell in members(flooded)], reverse=True)
        return -sum([cost for cost, _ in wet]), [(min(cost, 8), cell) for cost, cell in wet[:4]]

    def _hands(self, hands: Hands, captured: int) -> tuple[float, list[tuple[int, int, int, int]]]:
        """The cards' value, and who should go where: (seat, collector, kind, urgency)."""
        value, errands = CAPTURED * captured.bit_count(), []
        useful = [hand[HELICOPTER] + hand[SANDBAGS] for hand in hands]
        for kind in members(ALL_CAPTURED & ~captured):
            counts = [hand[kind] for hand in hands]
            best = max(counts)
            collector = counts.index(best)
            value += SET[best] + CARD_IN_TEAM * min(sum(counts), CARDS_TO_CAPTURE)
            for seat, count in enumerate(counts):
                useful[seat] += count
                if best >= CARDS_TO_CAPTURE:
                    if seat == collector:
                        errands.append((seat, seat, kind, 1))
                elif count and seat != collector:
                    errands.append((seat, collector, kind, best))
        helicopters = sum([hand[HELICOPTER] for hand in hands])
        value += HELICOPTER_HELD * helicopters
        value += HELICOPTER_TO_LEAVE * captured.bit_count() * (helicopters > 0)
        value += SANDBAGS_HELD * sum([hand[SANDBAGS] for hand in hands])
        for seat, count in enumerate(useful):
            coming = self.treasure_due if seat == self.scene.active else 1
            value -= CROWDED_HAND * max(count + coming - HAND_LIMIT, 0)
        return value, errands
