"""How good a sketch looks."""

from itertools import accumulate

from games.bots.plain import chart
from games.bots.plain.chart import members
from games.bots.plain.sketch import ALL_CAPTURED, HELICOPTER, SANDBAGS, Hands, Scene, Sketch
from games.bots.plain.weights import Weights
from games.engine import Card, Role
from games.engine.odds import treasure_cards_due
from games.engine.pieces import CARDS_TO_CAPTURE, FLOOD_CARDS, HAND_LIMIT, TREASURES

WON = 1000.0

# A set being gathered: its kind, its collector, their count, and each friend's seat and count.
Errand = tuple[int, int, float, list[tuple[int, int]]]


class Evaluation:
    def __init__(self, scene: Scene, weights: Weights) -> None:
        self.scene = scene
        self.weights = w = weights
        gains = (0, w.first_card, w.second_card, w.third_card, w.fourth_card, 0)
        self.sets = list(accumulate(gains))
        self.passed = [min(w.friends_card, 1) / (1 + w.friends_distance * d) for d in range(6)]
        self.distances = [chart.distances(scene.cells, scene.sunk, role) for role in scene.roles]
        self.treasure_due = treasure_cards_due(scene.position)
        self.in_deck = [scene.position.treasure_deck.count(treasure) for treasure in TREASURES]
        self.messenger = scene.roles.index(Role.MESSENGER) if Role.MESSENGER in scene.roles else -1
        self.risk_now = self._risks(turns=0)
        self.risk_soon = self._risks(turns=2)
        self._costs: dict[int, list[float]] = {}
        self._islands: dict[tuple[int, int], tuple[float, list[tuple[float, int]]]] = {}
        self._cards: dict[tuple[Hands, int], tuple[float, list[Errand]]] = {}

    def __call__(self, sketch: Sketch) -> float:
        flooded, pawns, hands, captured = sketch[:4]
        scene, distances, w = self.scene, self.distances, self.weights
        if (flooded, captured) not in self._islands:
            self._islands[flooded, captured] = self._island(flooded, captured)
        if (hands, captured) not in self._cards:
            self._cards[hands, captured] = self._hands(hands, captured)
        value, worst = self._islands[flooded, captured]
        cards, errands = self._cards[hands, captured]
        value += cards
        rows = [table[cell] for table, cell in zip(distances, pawns, strict=True)]
        for cost, cell in worst:
            value -= cost * max(min([row[cell] for row in rows]), 1)
        for kind, collector, size, friends in errands:
            for seat, count in friends:
                apart = 0 if seat == self.messenger else min(rows[seat][pawns[collector]], 5)
                size += count * self.passed[int(apart)]
            whole = int(size)
            value += self.sets[whole] + (self.sets[whole + 1] - self.sets[whole]) * (size - whole)
            if size >= 3:
                away = min([rows[collector][site] for site in scene.sites[kind]], default=0)
                value += w.to_site * (size - 2.8) * (3 - min(away, 6))
        for seat, cell in enumerate(pawns):
            value += w.elbow_room * (scene.steps[seat][cell] & scene.land).bit_count()
            stranded = not scene.steps[seat][cell] & scene.land
            if stranded and scene.roles[seat] not in (Role.DIVER, Role.PILOT):
                value -= w.drowning * (0.1 + (flooded >> cell & 1) * self.risk_soon[cell])
        if captured == ALL_CAPTURED:
            away = sum([row[scene.landing] for row in rows])
            if not away and any(hand[HELICOPTER] for hand in hands):
                return WON + value
            value += w.to_landing * (chart.FAR * len(pawns) - away)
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
        scene, w = self.scene, self.weights
        beside = chart.steps(scene.cells, False)
        worth = [
            w.tile
            + w.tile_per_neighbour * mask.bit_count()
            + w.beside_landing * (mask >> scene.landing & 1)
            for mask in beside
        ]
        vital = scene.vital(captured)
        for kind, sites in enumerate(scene.sites):
            if not captured >> kind & 1:
                for site in sites:
                    worth[site] += w.site
        for cell in vital:
            worth[cell] = w.vital
        return [
            worth[cell] * (w.wet + w.wet_soon * soon + w.wet_now * now)
            + w.vital_now * now * (cell in vital)
            for cell, (now, soon) in enumerate(zip(self.risk_now, self.risk_soon, strict=True))
        ]

    def _island(self, flooded: int, captured: int) -> tuple[float, list[tuple[float, int]]]:
        """The island's value, and the flooded cells that most need someone near."""
        if captured not in self._costs:
            self._costs[captured] = self._flood_costs(captured)
        costs, w = self._costs[captured], self.weights
        wet = sorted([(costs[cell], cell) for cell in members(flooded)], reverse=True)
        watched = [(w.to_wet * min(cost, 8), cell) for cost, cell in wet[:4]]
        watched += [
            (w.to_vital * (0.3 + self.risk_soon[cell]), cell) for cell in self.scene.vital(captured)
        ]
        return -sum([cost for cost, _ in wet]), watched

    def _hands(self, hands: Hands, captured: int) -> tuple[float, list[Errand]]:
        """The cards' value, apart from the sets being gathered, which depend on the pawns."""
        w = self.weights
        value = (self.sets[-1] + CARDS_TO_CAPTURE * w.scarce + w.capture) * captured.bit_count()
        errands: list[Errand] = []
        useful = [hand[HELICOPTER] + hand[SANDBAGS] for hand in hands]
        for kind in members(ALL_CAPTURED & ~captured):
            counts = [hand[kind] for hand in hands]
            best = max(counts)
            collector = counts.index(best)
            wanted, friends = max(CARDS_TO_CAPTURE - best, 0), []
            useful[collector] += min(best, CARDS_TO_CAPTURE)
            for seat, count in enumerate(counts):
                if seat != collector and (count := min(count, wanted)):
                    friends.append((seat, count))
                    useful[seat] += count
                    wanted -= count
            errands.append((kind, collector, min(best, CARDS_TO_CAPTURE), friends))
            value += w.scarce * (wanted <= self.in_deck[kind]) * (CARDS_TO_CAPTURE - wanted)
        helicopters = sum([hand[HELICOPTER] for hand in hands])
        value += w.helicopter_held * helicopters
        value += w.helicopter_to_leave * captured.bit_count() * (helicopters > 0)
        value += w.sandbags_held * sum([hand[SANDBAGS] for hand in hands])
        for seat, count in enumerate(useful):
            coming = self.treasure_due if seat == self.scene.active else 1
            value -= w.crowded_hand * max(count + coming - HAND_LIMIT, 0)
        return value, errands
