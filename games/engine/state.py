"""What is true: the position, with the seed and the order of both decks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from games.engine.chance import shuffle
from games.engine.checks import check
from games.engine.draws import draw_flood_card, draw_treasure_card
from games.engine.effects import perform
from games.engine.moves import Move, Verb
from games.engine.pieces import (
    ACTIONS_A_TURN,
    CARDS_DEALT,
    FLOODED_AT_START,
    START_TILES,
    START_WATER,
    TREASURE_DECK,
    TREASURE_DRAWS,
    Card,
    Phase,
    Tile,
)
from games.engine.position import Island, Position
from games.engine.setup import Setup


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    # Kept out of the repr, so that no log or traceback shows them.
    seed: str = field(repr=False)
    treasure_order: tuple[Card, ...] = field(repr=False)
    flood_order: tuple[Tile, ...] = field(repr=False)
    treasure_refills: int = 0
    flood_refills: int = 0


def start(setup: Setup) -> State:
    seed = setup.seed
    island = Island(dict(zip(setup.layout.cells, shuffle(seed, "tiles", Tile), strict=True)))
    floods = shuffle(seed, "flood/0", Tile)
    first_floods, flood_order = floods[:FLOODED_AT_START], floods[FLOODED_AT_START:]
    rises = tuple(card for card in TREASURE_DECK if card is Card.WATERS_RISE)
    undealt = shuffle(seed, "deal", (card for card in TREASURE_DECK if card not in rises))
    hands = {}
    for role in setup.roles:
        hands[role], undealt = tuple(sorted(undealt[:CARDS_DEALT])), undealt[CARDS_DEALT:]
    treasure_order = shuffle(seed, "treasure/0", undealt + rises)
    position = Position(
        island=island,
        flooded=frozenset(island.cells[tile] for tile in first_floods),
        sunk=frozenset(),
        roles=setup.roles,
        pawns={role: island.cells[START_TILES[role]] for role in setup.roles},
        hands=hands,
        captured=(),
        water=START_WATER[setup.difficulty],
        treasure_deck=tuple(sorted(treasure_order)),
        treasure_discard=(),
        flood_deck=(tuple(sorted(flood_order)),),
        flood_discard=tuple(sorted(first_floods)),
        turn=1,
        phase=Phase.ACTIONS,
        actions_left=ACTIONS_A_TURN,
        draws_left=TREASURE_DRAWS,
    )
    return State(position, seed, treasure_order, flood_order)


def apply(state: State, move: Move) -> State:
    """The state after `move`. Raises IllegalMove, with the reason, if it can't be played."""
    check(state.position, move)
    if move.verb is not Verb.DRAW:
        return replace(state, position=perform(state.position, move))
    return _draw_flood(state) if state.position.phase is Phase.FLOOD else _draw_treasure(state)


def history(setup: Setup, moves: Iterable[Move]) -> Iterator[State]:
    """The opening state, and the one after each move."""
    state = start(setup)
    yield state
    for move in moves:
        state = apply(state, move)
        yield state


def replay(setup: Setup, moves: Iterable[Move]) -> State:
    *_, last = history(setup, moves)
    return last


def _draw_treasure(state: State) -> State:
    card, order = state.treasure_order[0], state.treasure_order[1:]
    after = draw_treasure_card(state.position, card)
    flood_order, refills = state.flood_order, state.treasure_refills
    if card is Card.WATERS_RISE:
        on_top = shuffle(state.seed, f"rise/{after.water}", state.position.flood_discard)
        flood_order = on_top + flood_order
    if not order:
        refills += 1
        order = shuffle(state.seed, f"treasure/{refills}", after.treasure_deck)
    return State(after, state.seed, order, flood_order, refills, state.flood_refills)


def _draw_flood(state: State) -> State:
    tile, order = state.flood_order[0], state.flood_order[1:]
    after = draw_flood_card(state.position, tile)
    refills = state.flood_refills
    if not order and after.flood_deck:
        refills += 1
        order = shuffle(state.seed, f"flood/{refills}", after.flood_deck[0])
    return replace(state, position=after, flood_order=order, flood_refills=refills)
