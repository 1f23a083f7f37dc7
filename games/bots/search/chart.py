"""How far everything is from everything else."""

from games.bots.kernel.bits import count, lowest
from games.bots.kernel.compiling import compiled
from games.bots.kernel.moves import reach_through, spread, steps
from games.bots.kernel.records import (
    ALL_CELLS,
    CELL_COUNT,
    DIVER,
    EXPLORER,
    MESSENGER,
    PILOT,
    TREASURE_KINDS,
    Game,
)
from games.bots.search.records import FAR, WAYS_TO_WALK, View

ON_FOOT, DIAGONALLY, DIVING, FLYING = range(WAYS_TO_WALK)


@compiled
def _chart_walks(view: View, way: int, role: int, sunk: int) -> None:
    chart, island, land = view.chart, view.island, ALL_CELLS & ~sunk
    for cell in range(CELL_COUNT):
        step = reach_through(island, cell, sunk) if role == DIVER else steps(island, role, cell)
        chart.within[way, cell, 0] = 1 << cell
        chart.within[way, cell, 1] = (ALL_CELLS if role == PILOT else step) & land | 1 << cell
        chart.shores[way, cell, 0] = steps(island, role, cell) | 1 << cell
    for cell in range(CELL_COUNT):
        for moves in range(2, FAR):
            reached = chart.within[way, cell, moves - 1]
            ring = reached & ~chart.within[way, cell, moves - 2] if reached & land != land else 0
            while ring:
                reached |= chart.within[way, lowest(ring), 1]
                ring &= ring - 1
            chart.within[way, cell, moves] = reached
        for moves in range(1, 3):
            if role == DIVER:
                near = chart.within[way, cell, moves]
                chart.shores[way, cell, moves] = near | spread(island, role, near)
            else:
                chart.shores[way, cell, moves] = chart.within[way, cell, moves + 1]


@compiled
def on_foot(view: View, cell: int, targets: int) -> int:
    """The steps from `cell` to the nearest of `targets`, for an adventurer with no power."""
    moves = 0
    for index in range(FAR):
        moves += view.chart.within[ON_FOOT, cell, index] & targets == 0
    return moves


@compiled
def distance(view: View, seat: int, targets: int) -> int:
    """The moves that a pawn needs to the nearest of `targets`, as of `locate_pawns`."""
    moves = 0
    for index in range(FAR):
        moves += view.reach[seat, index] & targets == 0
    return moves


@compiled
def draw_chart(view: View, sunk: int) -> None:
    chart, island, land = view.chart, view.island, ALL_CELLS & ~sunk
    chart.sunk = sunk
    _chart_walks(view, ON_FOOT, MESSENGER, sunk)
    for seat in range(island.players):
        role = island.roles[seat]
        way = DIAGONALLY * (role == EXPLORER) + DIVING * (role == DIVER) + FLYING * (role == PILOT)
        chart.ways[seat] = way
        if way != ON_FOOT:
            _chart_walks(view, way, role, sunk)
    chart.mainland = reach_through(island, island.landing, land) & land
    chart.bridges = chart.crossroads = 0
    for cell in range(CELL_COUNT):
        exits = count(island.adjacent[cell] & land)
        chart.crossroads |= (exits >= 3) << cell
        if exits >= 2 and chart.mainland >> cell & 1:
            joined = reach_through(island, island.landing, land & ~(1 << cell))
            chart.cuts_off[cell] = chart.mainland & ~joined
            chart.bridges |= (chart.cuts_off[cell] != 0) << cell
    for kind in range(TREASURE_KINDS):
        sites = island.sites[kind] & land
        length, route = on_foot(view, island.landing, sites), 0
        if length < FAR:
            site = lowest(sites & chart.within[ON_FOOT, island.landing, length])
            for step in range(1, length):
                outward = chart.within[ON_FOOT, island.landing, step]
                route |= outward & chart.within[ON_FOOT, site, length - step]
        chart.routes[kind] = route


@compiled
def locate_pawns(view: View, game: Game) -> None:
    chart, island = view.chart, view.island
    for seat in range(island.players):
        way, here = chart.ways[seat], game.pawns[seat]
        for moves in range(FAR):
            view.reach[seat, moves] = chart.within[way, here, moves]
        if way == DIVING:
            dives = reach_through(island, here, game.flooded | game.sunk)
            dives &= ~game.sunk & ~view.reach[seat, 1]
            while dives:
                for moves in range(1, FAR):
                    view.reach[seat, moves] |= chart.within[way, lowest(dives), moves - 1]
                dives &= dives - 1
