"""Positions to try the bots on."""

import json
from dataclasses import replace
from pathlib import Path

from games.bots.arena import playthrough
from games.engine import Card, Setup, Tile, start
from games.engine.pieces import TREASURES
from games.engine.piles import added, removed

# What the captain of release 0.2.0 played on the rota's first days of 2027, from Monday 4 January.
RELEASED_CAPTAINS_GAMES = list(
    map(json.loads, Path(__file__).with_name("released_captain.jsonl").read_text().splitlines())
)


def opening(seed="bots", difficulty="normal", roles="engineer diver"):
    return start(Setup.parse(seed, difficulty, roles=roles)).position


def positions(level, seed, difficulty="normal", players=3, layout="classic"):
    """Every position of one game, the last included."""
    setup = Setup.parse(seed, difficulty, players=players, layout=layout)
    return [position for position, _ in playthrough(level, setup)]


def holding(position, **hands):
    """The position with just these cards in hand, and the others back in the deck."""
    deck = added(position.treasure_deck, *(c for hand in position.hands.values() for c in hand))
    dealt = {role: tuple(sorted(map(Card, hands.get(role, "").split()))) for role in position.roles}
    for hand in dealt.values():
        for card in hand:
            deck = removed(deck, card)
    return replace(position, hands=dealt, treasure_deck=deck)


def one_step_from_escape():
    """The Engineer, to move, is beside Fools' Landing, where the Diver waits with a helicopter."""
    position = holding(opening(), diver="helicopter")
    landing = position.island.cells[Tile.FOOLS_LANDING]
    cells = position.island.adjacent[landing][0], landing
    return replace(
        position, captured=TREASURES, pawns=dict(zip(position.roles, cells, strict=True))
    )


def landing_about_to_sink():
    """Fools' Landing is flooded and its card is next. The Engineer, to move, stands on it."""
    position = holding(opening())
    landing = position.island.cells[Tile.FOOLS_LANDING]
    others = [tile for tile in Tile if tile is not Tile.FOOLS_LANDING]
    return replace(
        position,
        flooded=frozenset({landing}),
        flood_deck=((Tile.FOOLS_LANDING,), tuple(others)),
        flood_discard=(),
        pawns={**position.pawns, position.active: landing},
    )
