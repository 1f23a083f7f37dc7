"""The legal moves. A move is an integer: verb, seat, the pawns concerned, then cell or card."""

from games.bots.kernel.bits import held, kinds, lowest
from games.bots.kernel.compiling import compiled
from games.bots.kernel.records import (
    ALL_CELLS,
    ALL_TREASURES,
    CAPTURE,
    DISCARD,
    DIVER,
    DRAW,
    ESCAPE,
    EXPLORER,
    FLY,
    GIVE,
    GUIDE,
    HELICOPTER,
    LIFT,
    MESSENGER,
    MOVE,
    NAVIGATOR,
    NOBODY,
    PILOT,
    RUNNING,
    SANDBAG,
    SANDBAGS,
    SEATS,
    SHORE,
    SWIM,
    TREASURE_KINDS,
    Game,
    Island,
    Moves,
)
from games.engine.pieces import CARDS_TO_CAPTURE, TREASURE_DRAWS

VERB_BITS = 15
SEAT_SHIFT, PAWNS_SHIFT, OPTION_SHIFT = 4, 6, 10


@compiled
def steps(island: Island, role: int, cell: int) -> int:
    return island.around[cell] if role == EXPLORER else island.adjacent[cell]


@compiled
def spread(island: Island, role: int, cells: int) -> int:
    """Every cell one step from any of `cells`."""
    reached = 0
    while cells:
        reached |= steps(island, role, lowest(cells))
        cells &= cells - 1
    return reached


@compiled
def reach_through(island: Island, start: int, passable: int) -> int:
    """`start`, and every cell reached from it by passing only over `passable`."""
    reached = frontier = 1 << start
    while frontier:
        fresh = island.adjacent[lowest(frontier)] & ~reached
        reached |= fresh
        frontier = frontier & frontier - 1 | fresh & passable
    return reached


@compiled
def swimmable(game: Game, island: Island, seat: int) -> int:
    role, here = island.roles[seat], game.pawns[seat]
    land = ALL_CELLS & ~game.sunk & ~(1 << here)
    if role == PILOT:
        return land
    ring = steps(island, role, here)
    seen = ring | 1 << here
    while role == DIVER and ring and not ring & land:
        ring = spread(island, role, ring) & ~seen
        seen |= ring
    return ring & land


@compiled
def seats_on(game: Game, island: Island, cell: int) -> int:
    seats = 0
    for seat in range(SEATS):
        seats |= (game.pawns[seat] == cell) << seat
    return seats & (1 << island.players) - 1


@compiled
def everyone_home(game: Game, island: Island) -> bool:
    """Whether only a helicopter is still needed."""
    if game.captured != ALL_TREASURES:
        return False
    return seats_on(game, island, island.landing) == (1 << island.players) - 1


@compiled
def _add(moves: Moves, verb: int, seat: int, pawns: int, options: int) -> None:
    moves.stems[moves.families] = verb | seat << SEAT_SHIFT | pawns << PAWNS_SHIFT
    moves.options[moves.families] = options
    moves.families += options != 0


@compiled
def _add_specials(game: Game, island: Island, seat: int, moves: Moves) -> None:
    _add(moves, SANDBAG, seat, 0, game.flooded if held(game.hands[seat], SANDBAGS) else 0)
    if not held(game.hands[seat], HELICOPTER):
        return
    _add(moves, ESCAPE, seat, 0, everyone_home(game, island))
    waiting = (1 << island.players) - 1
    while waiting:
        here = game.pawns[lowest(waiting)]
        together = group = seats_on(game, island, here)
        waiting &= ~together
        while group:
            _add(moves, LIFT, seat, group, ALL_CELLS & ~game.sunk & ~(1 << here))
            group = group - 1 & together


@compiled
def _add_actions(game: Game, island: Island, moves: Moves) -> None:
    seat = game.active
    role, here, hand = island.roles[seat], game.pawns[seat], game.hands[seat]
    walk = steps(island, role, here)
    _add(moves, SHORE, seat, 0, (walk | 1 << here) & game.flooded)
    if not game.actions:
        return
    land = ALL_CELLS & ~game.sunk
    if role == DIVER:
        walk = reach_through(island, here, game.flooded | game.sunk)
    _add(moves, MOVE, seat, 1 << seat, walk & land & ~(1 << here))
    if role == PILOT and not game.flown:
        _add(moves, FLY, seat, 1 << seat, land & ~(1 << here))
    gifts = kinds(hand) & ALL_TREASURES
    for other in range(island.players):
        if other == seat:
            continue
        there, friend = game.pawns[other], island.roles[other]
        _add(moves, GIVE, seat, 1 << other, gifts if role == MESSENGER or there == here else 0)
        if role == NAVIGATOR:
            first = steps(island, friend, there) & (ALL_CELLS if friend == DIVER else land)
            reach = first | spread(island, friend, first)
            _add(moves, GUIDE, seat, 1 << other, reach & land & ~(1 << there))
    payable = 0
    for kind in range(TREASURE_KINDS):
        payable |= ((held(hand, kind) >= CARDS_TO_CAPTURE) & island.sites[kind] >> here) << kind
    _add(moves, CAPTURE, seat, 0, payable & ~game.captured)


@compiled
def list_moves(game: Game, island: Island, moves: Moves) -> None:
    moves.families = 0
    if game.outcome != RUNNING:
        return
    if game.swimmers:
        for seat in range(island.players):
            if game.swimmers >> seat & 1:
                _add(moves, SWIM, seat, 1 << seat, swimmable(game, island, seat))
    elif game.discarder != NOBODY:
        _add(moves, DISCARD, game.discarder, 0, kinds(game.hands[game.discarder]))
        _add_specials(game, island, game.discarder, moves)
    else:
        _add(moves, DRAW, game.active, 0, 1)
        if game.cards_due == TREASURE_DRAWS and (game.actions or game.free_shore):
            _add_actions(game, island, moves)
        for seat in range(island.players):
            _add_specials(game, island, seat, moves)
