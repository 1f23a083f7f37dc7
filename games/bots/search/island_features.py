"""What the network is told about the tiles and the pawns.

Each function writes at `at` and returns where it stopped. Any change needs new weights.
"""

from games.bots.kernel.bits import count, held, lowest
from games.bots.kernel.compiling import compiled
from games.bots.kernel.moves import steps
from games.bots.kernel.records import (
    ALL_CELLS,
    ALL_TREASURES,
    CELL_COUNT,
    DIVER,
    MESSENGER,
    PILOT,
    SEATS,
    TREASURE_KINDS,
    Game,
)
from games.bots.search.card_features import seat_after, turns_until
from games.bots.search.chart import ON_FOOT, distance, on_foot
from games.bots.search.forecast import expected
from games.bots.search.records import FAR, View
from games.bots.search.vectors import put
from games.engine.pieces import CARDS_TO_CAPTURE

# fmt: off


@compiled
def _shores(view: View, game: Game, seat: int, moves: int) -> int:
    """The cells that a pawn could shore up after so many moves."""
    way, here = view.chart.ways[seat], game.pawns[seat]
    return view.chart.shores[way, here, moves] | view.reach[seat, moves]


@compiled
def _describe_key_tile(view: View, game: Game, cell: int, at: int) -> int:
    risks, tile = view.forecast.risks, 1 << cell
    wet = game.flooded >> cell & 1
    unguarded = _shores(view, game, seat_after(view, game, 1), 2) & tile == 0
    return put(view.features, at, (
        wet, wet * risks[cell, 0] * 2, wet * risks[cell, 1], wet * risks[cell, 2],
        risks[cell, 0], risks[cell, 2], game.flood_discard >> cell & 1,
        unguarded * risks[cell, wet],
    ))


@compiled
def _describe_treasure(view: View, game: Game, kind: int, at: int) -> int:
    x, island, risks = view.features, view.island, view.forecast.risks
    sites = island.sites[kind] & ~game.sunk
    safer, other = lowest(sites), min(lowest(sites & sites - 1), CELL_COUNT)
    twins = other < CELL_COUNT
    peril = (game.flooded >> safer & 1) + risks[safer, 2]
    if twins and (game.flooded >> other & 1) + risks[other, 2] < peril:
        safer, other = other, safer
    at = _describe_key_tile(view, game, safer, at)
    other_wet, collector = game.flooded >> other & 1, view.sets.collectors[kind]
    best = held(game.hands[collector], kind)
    away = distance(view, collector, sites)
    handy = next_turn = 0
    passed = 0.0
    for seat in range(island.players):
        cards = view.sets.wanted[kind, seat]
        if cards:
            apart = distance(view, seat, 1 << game.pawns[collector])
            apart *= island.roles[seat] != MESSENGER
            passed += cards / (1 + 0.5 * apart)
            given = min(cards, max(3 - apart, 0))
            handy += given
            next_turn += given * (turns_until(view, game, seat) == 1)
    ready = best >= CARDS_TO_CAPTURE
    in_sight = best + handy >= CARDS_TO_CAPTURE
    return put(x, at, (
        not twins, (not twins) * peril, other_wet, other_wet * risks[other, 1], risks[other, 2],
        on_foot(view, island.landing, sites) / 4, sites & view.chart.mainland == 0,
        min(away, 5) / 3 * (best > 1), (away == FAR) * (best > 1),
        ready * (away == 0), ready * (away <= 1), ready * (away <= 2), ready * min(away, 6) / 3,
        in_sight, in_sight * (away <= 2), (best == 3) * (away <= 2),
        best + next_turn >= CARDS_TO_CAPTURE, passed, handy / 2, next_turn / 2,
    ))


@compiled
def _describe_pawn(view: View, game: Game, seat: int, needed: int, at: int) -> int:
    island, risks = view.island, view.forecast.risks
    role, here = island.roles[seat], game.pawns[seat]
    exits = steps(island, role, here) & ~game.sunk
    stranded = exits & ~game.flooded == 0 and role != DIVER and role != PILOT
    wet = game.flooded >> here & 1
    beside, near = _shores(view, game, seat, 0), _shores(view, game, seat, 1)
    home = distance(view, seat, 1 << island.landing)
    late = max(count(game.captured) - 2, 0) / 2
    return put(view.features, at, (
        count(beside & game.flooded) / 2, count(near & game.flooded) / 4,
        expected(view, beside & game.flooded, 2), expected(view, near & game.flooded, 2) / 2,
        expected(view, beside & ~game.flooded, 1), count(view.reach[seat, 2]) / 12,
        count(beside & needed & game.flooded), count(near & needed) / 3,
        min(home, 6) / 3, home == FAR, late * (home == 0), late * min(home, 6) / 3,
        wet * risks[here, 1], stranded * wet * risks[here, 1] / (1 + count(exits)) * 2,
        (exits == 0) * stranded * (wet + risks[here, 2]),
    ))


@compiled
def _describe_floods(view: View, cells: int, at: int) -> int:
    return put(view.features, at, (
        count(cells) / 3, expected(view, cells, 0), expected(view, cells, 2) / 2,
    ))


@compiled
def describe_island(view: View, game: Game, at: int) -> int:
    x, island, chart, flooded = view.features, view.island, view.chart, game.flooded
    landing = 1 << island.landing
    needed, vital, routes = landing, landing, 0
    for place in range(TREASURE_KINDS):
        kind = view.sets.order[place]
        if game.captured >> kind & 1:
            at = put(x, at, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
            at = put(x, at, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
            continue
        sites = island.sites[kind] & ~game.sunk
        needed |= sites
        vital |= sites * (count(sites) == 1)
        routes |= chart.routes[kind]
        at = _describe_treasure(view, game, kind, at)
    at = _describe_key_tile(view, game, island.landing, at)
    pawns = beside = near = farthest = walks = 0
    for turn in range(SEATS):
        if turn >= island.players:
            at = put(x, at, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
            continue
        seat = seat_after(view, game, turn)
        at = _describe_pawn(view, game, seat, needed, at)
        apart = distance(view, seat, 1 << game.pawns[seat_after(view, game, turn + 1)])
        at = put(x, at, (apart == 0, min(apart, 5) / 3))
        pawns |= 1 << game.pawns[seat]
        beside |= _shores(view, game, seat, 0)
        near |= _shores(view, game, seat, 1)
        home = distance(view, seat, landing)
        farthest = max(farthest, home)
        arrival = turns_until(view, game, seat) + (home > 3) * island.players
        walks = max(walks, (home > 0) * arrival)
    lifelines, bridges = 0, chart.bridges
    while bridges:
        cell = lowest(bridges)
        lifelines |= (chart.cuts_off[cell] & (needed | pawns) != 0) << cell
        bridges &= bridges - 1
    following, second = seat_after(view, game, 1), seat_after(view, game, 2)
    by_next = _shores(view, game, following, 2)
    by_two = by_next | _shores(view, game, second, 2)
    doorstep = chart.within[ON_FOOT, island.landing, 1] & ~landing
    for cells in (
        flooded & ALL_CELLS, flooded & needed, flooded & vital, flooded & routes,
        flooded & lifelines, flooded & chart.crossroads & ALL_CELLS, flooded & doorstep,
        flooded & ~near, flooded & ~beside, flooded & needed & ~by_next,
        vital & ~flooded, needed & ~flooded, lifelines & ~flooded,
    ):
        at = _describe_floods(view, cells, at)
    piles, finished = view.forecast.piles, game.captured == ALL_TREASURES
    return put(x, at, (
        count(flooded & piles[0]) / 3, count(flooded & piles[1]) / 3, count(flooded & piles[3]) / 3,
        expected(view, flooded, 1), expected(view, flooded & ~by_next, 1),
        expected(view, flooded & vital, 1), expected(view, flooded & vital & ~by_next, 1),
        expected(view, flooded & vital & ~by_two, 2), expected(view, vital & ~by_next, 0),
        expected(view, vital & ~by_two, 1), expected(view, vital & ~near, 2),
        count(flooded & vital & piles[3]), count(vital & piles[3]) / 2,
        count(doorstep) / 3, count(doorstep & ~flooded) / 3, doorstep == 0,
        count(pawns) / 3, min(farthest, 6) / 3, count(pawns & ~chart.mainland),
        finished * count(pawns & ~landing), finished * walks / 3, count(pawns & ~landing) <= 1,
        near & landing != 0, beside & landing != 0,
    ))
