"""A beam search over everything that can be done before the next draw."""

from games.bots.kernel.bits import count, held, kinds, lowest, mix, size
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import perform
from games.bots.kernel.moves import (
    OPTION_SHIFT,
    PAWNS_SHIFT,
    SEAT_SHIFT,
    VERB_BITS,
    everyone_home,
    list_moves,
    seats_on,
)
from games.bots.kernel.records import (
    ALL_CELLS,
    ALL_TREASURES,
    DISCARD,
    DRAW,
    ESCAPE,
    ESCAPED,
    FLY,
    GIVE,
    HELICOPTER,
    LIFT,
    NOBODY,
    RUNNING,
    SANDBAG,
    SEATS,
    SWIM,
    TREASURE_KINDS,
    Game,
    Island,
)
from games.bots.search.caution import SCALE, worth
from games.bots.search.jobs import list_jobs, promise
from games.bots.search.network import STALE, evaluate
from games.bots.search.points import escape_score
from games.bots.search.records import MOST_NODES, SEEN_SLOTS, Network, Tree, View
from games.engine.pieces import CARDS_TO_CAPTURE, TREASURE_DRAWS

THOROUGH = 16  # from this width on, helicopters may go anywhere
STEP_COST = 1e-6 * SCALE  # in points: of two equal plans, the shorter wins


@compiled
def _landmarks(game: Game, island: Island, group: int) -> int:
    """Where a helicopter most likely has reason to take these pawns."""
    cells, needed = 0, 1 << island.landing
    for seat in range(island.players):
        cells |= 1 << game.pawns[seat]
    for kind in range(TREASURE_KINDS):
        if not game.captured >> kind & 1:
            needed |= island.sites[kind]
            for seat in range(island.players):
                if group >> seat & 1 and held(game.hands[seat], kind) >= CARDS_TO_CAPTURE:
                    cells |= island.sites[kind]
    if game.discarder != NOBODY:
        cells |= needed
    return cells | needed & game.flooded | (count(game.captured) >= 3) << island.landing


@compiled
def _useful_lifts(game: Game, island: Island, group: int, thorough: bool) -> int:
    """A helicopter can wait for the turn of those it would carry, unless it has to go now."""
    here = game.pawns[lowest(group)]
    everyone = group == seats_on(game, island, here)
    if not (thorough or everyone or count(group) == 1):
        return 0
    acting = game.cards_due == TREASURE_DRAWS and game.actions > 0
    sinking = game.floods_due > 0 and (game.flooded & game.layers[game.layer_count - 1]) >> here & 1
    if (
        game.discarder != NOBODY
        or (acting and group >> game.active & 1)
        or (sinking and (thorough or count(island.adjacent[here] & ~game.sunk) <= 1))
    ):
        return ALL_CELLS if thorough else _landmarks(game, island, group) | 1 << island.landing
    home = (everyone and game.captured == ALL_TREASURES) << island.landing
    return home | acting << game.pawns[game.active]


@compiled
def _fullest_holder(game: Game, island: Island) -> int:
    """Of those with a helicopter, who most needs the room in their hand."""
    best = 0
    for seat in range(island.players):
        hand = game.hands[seat]
        if held(hand, HELICOPTER):
            best = max(best, size(hand) << 3 | (seat == game.active) << 2 | seat)
    return best & 3


@compiled
def _useful(game: Game, island: Island, stem: int, thorough: bool) -> int:
    """The options of a family of moves that are worth trying."""
    verb, seat, pawns = stem & VERB_BITS, stem >> SEAT_SHIFT & 3, stem >> PAWNS_SHIFT
    junk = kinds(game.hands[seat]) & game.captured
    if game.discarder != NOBODY and junk and verb != ESCAPE:
        return (junk & -junk) * (verb == DISCARD)
    if verb == LIFT:
        if not thorough and game.discarder == NOBODY and seat != _fullest_holder(game, island):
            return 0
        return _useful_lifts(game, island, pawns, thorough)
    if verb == SANDBAG and everyone_home(game, island):
        return game.flooded & -game.flooded | game.layers[game.layer_count - 1]  # a point a tile
    if verb == SANDBAG and game.discarder == NOBODY:
        # Waiting costs nothing until the tile's card could be the very next.
        return game.layers[game.layer_count - 1] if game.floods_due else 0
    if verb == SWIM:
        return ALL_CELLS if seat == lowest(game.swimmers) else 0
    if verb == GIVE:
        return ~game.captured
    if verb == FLY:
        return ~island.adjacent[game.pawns[seat]]
    return 0 if verb == DRAW else ALL_CELLS


@compiled
def _is_new(tree: Tree, game: Game) -> bool:
    key = tree.plans << 40 | game.flooded << 16 | game.turns << 8 | game.swimmers << 4
    key = mix(key, game.actions << 2 | game.flown << 1 | game.free_shore)
    for seat in range(SEATS):
        key = mix(key, game.hands[seat] << 8 | game.pawns[seat])
    key = mix(key, game.captured)
    slot = key & SEEN_SLOTS - 1
    known, tree.seen[slot] = tree.seen[slot], key
    return known != key


@compiled
def _expand(tree: Tree, island: Island, index: int, thorough: bool, flights: bool) -> None:
    parent, moves = tree.nodes[index], tree.moves
    list_moves(parent.game, island, moves)
    for family in range(moves.families):
        stem = moves.stems[family]
        options = moves.options[family] & _useful(parent.game, island, stem, thorough)
        if stem & VERB_BITS == LIFT and not flights and parent.game.captured != ALL_TREASURES:
            continue
        while options and tree.size < MOST_NODES:
            child = tree.nodes[tree.size]
            child.game = parent.game
            child.parent = index
            child.move = stem | lowest(options) << OPTION_SHIFT
            child.lifted = parent.lifted or stem & VERB_BITS == LIFT
            perform(child.game, island, child.move)
            tree.size += _is_new(tree, child.game)
            options &= options - 1


@compiled
def _escape_value(view: View, game: Game) -> float:
    return SCALE * worth(1.0, 1.0, game.turns) if view.cautious else escape_score(game)


@compiled
def _appraise(tree: Tree, view: View, network: Network, index: int, depth: int) -> None:
    node = tree.nodes[index]
    game = node.game
    node.complete = game.discarder == NOBODY and not game.swimmers
    if game.discarder != NOBODY:
        node.value = -1
        return
    lifts = 0
    if everyone_home(game, view.island):
        for seat in range(SEATS):
            lifts += held(game.hands[seat], HELICOPTER)
    if game.outcome == ESCAPED:
        node.chance, node.won = 1, _escape_value(view, game)
        node.value = node.won + STEP_COST * (2 - depth)  # above the node before it
        return
    acting = game.cards_due == TREASURE_DRAWS and (game.actions or game.free_shore)
    if acting and tree.jobs.count == STALE:
        list_jobs(tree.jobs, view, network, game)
    evaluate(view, network, game)
    node.chance, node.won = view.chance, view.won
    node.value = view.points - STEP_COST * depth
    if lifts and node.complete:  # stay in the beam, to escape on the next move
        node.value = _escape_value(view, game) - STEP_COST * depth
    node.priority = node.value + (promise(tree.jobs, view, game) if acting else 0.0)


@compiled
def _select(tree: Tree, start: int, end: int, lifted: bool, width: int) -> int:
    """Put the best nodes that have moves left in `tree.beam`, and return how many."""
    chosen = 0
    for index in range(start, end):
        node = tree.nodes[index]
        game = node.game
        if node.lifted != lifted or game.discarder != NOBODY or game.outcome != RUNNING:
            continue
        if (
            not (game.actions or game.free_shore or game.swimmers or game.floods_due)
            and game.captured != ALL_TREASURES
        ):
            continue
        place = chosen
        chosen = min(chosen + 1, width)
        while place and tree.nodes[tree.beam[place - 1]].priority < node.priority:
            if place < width:
                tree.beam[place] = tree.beam[place - 1]
            place -= 1
        if place < width:
            tree.beam[place] = index
    return chosen


@compiled
def plan(tree: Tree, view: View, network: Network, game: Game, width: int, appraise: bool) -> int:
    """Fill the tree, and return the node at which the best plan ends.

    When drawing is all there is to do, the game is evaluated only if `appraise` says so.
    """
    island, thorough = view.island, width >= THOROUGH
    view.forecast.turns = tree.jobs.count = STALE
    root = tree.nodes[0]
    root.game, root.parent, root.lifted = game, NOBODY, False
    tree.plans += 1
    tree.size = 1
    _expand(tree, island, 0, thorough, True)
    if tree.size == 1 and not appraise:
        return 0
    _appraise(tree, view, network, 0, 0)
    best = 0 if root.complete else NOBODY
    start = depth = 1
    while start < tree.size:
        index = start
        while index < tree.size:
            _appraise(tree, view, network, index, depth)
            node = tree.nodes[index]
            if node.game.discarder != NOBODY:
                _expand(tree, island, index, False, thorough)
            elif node.complete and (best == NOBODY or node.value > tree.nodes[best].value):
                best = index
            index += 1
        # A flight costs a card and no action, so it would lose a race with the plans on foot.
        for lifted in (False, True):
            for place in range(
                _select(tree, start, index, lifted, width // 3 + 1 if lifted else width)
            ):
                flights = thorough or (place <= width // 4 and not lifted)
                _expand(tree, island, tree.beam[place], thorough and not lifted, flights)
        start = index
        depth += 1
    return max(best, 0)
