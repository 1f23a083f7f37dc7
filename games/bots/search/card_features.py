"""What the network is told about the decks and the hands.

Each function writes at `at` and returns where it stopped. Any change needs new weights.
"""

from games.bots.kernel.bits import count, held, size
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import flood_cards
from games.bots.kernel.records import (
    HELICOPTER,
    MESSENGER,
    NOBODY,
    PILOT,
    SANDBAGS,
    SEATS,
    TREASURE_KINDS,
    WATERS_RISE,
    Game,
)
from games.bots.search.forecast import calm
from games.bots.search.records import View
from games.bots.search.vectors import put
from games.engine.pieces import CARDS_TO_CAPTURE, HAND_LIMIT, SKULL_LEVEL

# fmt: off


@compiled
def seat_after(view: View, game: Game, turns: int) -> int:
    seat = game.active + turns
    return seat if seat < view.island.players else seat - view.island.players


@compiled
def turns_until(view: View, game: Game, seat: int) -> int:
    """The turns until `seat` next acts, from 1."""
    return seat - game.active + view.island.players * (seat <= game.active)


@compiled
def describe_decks(view: View, game: Game, at: int) -> int:
    """Everything that stays the same until the next draw."""
    x, island, forecast = view.features, view.island, view.forecast
    water, cards, rises = game.water, size(game.deck), held(game.deck, WATERS_RISE)
    spare = SKULL_LEVEL - water
    draws_to_skull = (
        spare * (cards + 1) / (rises + 1) if spare <= rises else cards + (spare - rises) * 4.5
    )
    party = 0
    for seat in range(island.players):
        party |= 1 << island.roles[seat]
    at = put(x, at, (
        island.players == 2, island.players == 3, island.players == 4,
        party & 1, party >> 1 & 1, party >> 2 & 1, party >> 3 & 1, party >> 4 & 1, party >> 5 & 1,
        water > 1, water > 2, water > 3, water > 4, water > 5, water > 6, water > 7, water > 8,
        rises > 0, rises > 1, rises > 2, (water + rises) / 8, flood_cards(water + rises) / 4,
        cards / 12, cards <= game.cards_due, cards <= game.cards_due + 2, min(cards, 8) / 8,
        draws_to_skull / 24, min(draws_to_skull, 12) / 8,
        1 - calm(game, game.cards_due), 1 - calm(game, game.cards_due + 2),
        1 - calm(game, game.cards_due + 4),
        game.cards_due == 2, game.cards_due == 1, game.floods_due / 3, game.floods_due == 1,
        count(game.sunk) / 8, max(count(game.sunk) - 8, 0) / 4, count(view.chart.mainland) / 16,
        count(view.chart.crossroads & ~game.sunk) / 10, count(view.chart.bridges) / 4,
        min(game.layer_count, 4) / 3,
    ))
    for pile in range(4):
        cells = count(forecast.piles[pile])
        at = put(x, at, (cells / 8, forecast.pile_risks[pile, 1] * (cells > 0)))
    for turn in range(SEATS):
        role = island.roles[seat_after(view, game, turn)] if turn < island.players else NOBODY
        at = put(x, at, (role == 0, role == 1, role == 2, role == 3, role == 4, role == 5))
    return at


@compiled
def _assign_sets(view: View, game: Game) -> None:
    """Give each treasure a collector, and rank the treasures so that their names don't matter."""
    sets, island = view.sets, view.island
    ranks = 0
    for kind in range(TREASURE_KINDS):
        best, team = 0, 0
        for seat in range(island.players):
            cards = held(game.hands[seat], kind)
            team += cards
            # Of equal holders the Messenger should be the one to give.
            receives = island.roles[seat] != MESSENGER
            claim = cards << 6 | receives << 5 | SEATS - turns_until(view, game, seat) << 2 | seat
            best = max(best, claim)
        collector, missing = best & 3, max(CARDS_TO_CAPTURE - (best >> 6), 0)
        sets.collectors[kind] = collector
        wanted = not game.captured >> kind & 1
        for seat in range(SEATS):
            passable = min(held(game.hands[seat], kind), missing)
            sets.wanted[kind, seat] = passable * (wanted and seat != collector)
        rank = wanted * (1 << 9 | best >> 6 << 6 | team << 3 | held(game.deck, kind)) << 2 | kind
        ranks |= rank << 12 * kind
    for kind in range(TREASURE_KINDS):
        place = 0
        for other in range(TREASURE_KINDS):
            place += ranks >> 12 * other & 4095 > ranks >> 12 * kind & 4095
        sets.order[place] = kind


@compiled
def _useful_cards(view: View, game: Game, seat: int) -> int:
    cards = 0
    for kind in range(TREASURE_KINDS):
        collects = view.sets.collectors[kind] == seat and not game.captured >> kind & 1
        own = min(held(game.hands[seat], kind), CARDS_TO_CAPTURE)
        cards += collects * own + view.sets.wanted[kind, seat]
    return cards


@compiled
def describe_hands(view: View, game: Game, at: int) -> int:
    x, island, sets = view.features, view.island, view.sets
    _assign_sets(view, game)
    team = 0
    for seat in range(SEATS):
        sets.hands[seat] = game.hands[seat]
        team += game.hands[seat]
    cards = size(game.deck)
    to_draw = to_pass = blocked = 0
    longest_wait = 0.0
    for place in range(TREASURE_KINDS):
        kind = sets.order[place]
        if game.captured >> kind & 1:
            at = put(x, at, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
            continue
        collector = sets.collectors[kind]
        hand, role = game.hands[collector], island.roles[collector]
        best, total, in_deck = held(hand, kind), held(team, kind), held(game.deck, kind)
        missing = max(CARDS_TO_CAPTURE - total, 0)
        short = max(missing - in_deck, 0)
        wait = cards + 4.0 * short if short else missing * (cards + 1) / (in_deck + 1)
        longest_wait = max(longest_wait, wait)
        to_draw += missing
        to_pass += max(CARDS_TO_CAPTURE - missing - best, 0)
        blocked += short > 0
        turn = turns_until(view, game, collector) * (best > 0)
        others = _useful_cards(view, game, collector) - min(best, CARDS_TO_CAPTURE)
        at = put(x, at, (
            best > 0, best > 1, best > 2, best > 3, total > 1, total > 2, total > 3, total > 4,
            in_deck / 3, short > 0, total + in_deck > 4, wait / 12,
            (missing > 0) * in_deck / cards * 3,
            turn == 1, turn == 2, turn == island.players, role == MESSENGER, role == PILOT,
            others / 2, (held(hand, HELICOPTER) + held(hand, SANDBAGS)) / 2,
            held(game.hands[game.active], kind) / 2,
            held(game.hands[seat_after(view, game, 1)], kind) / 2,
            (best == 3) * (collector == game.active) * min(game.cards_due * in_deck / cards, 1),
        ))
    for turn in range(SEATS):
        if turn >= island.players:
            at = put(x, at, (0, 0, 0, 0, 0, 0, 0, 0, 0))
            continue
        seat = seat_after(view, game, turn)
        hand, useful = game.hands[seat], _useful_cards(view, game, seat)
        specials = held(hand, HELICOPTER) + held(hand, SANDBAGS)
        passable = 0
        for kind in range(TREASURE_KINDS):
            passable += sets.wanted[kind, seat]
        kept = useful + specials
        at = put(x, at, (
            size(hand) / HAND_LIMIT, useful / 3, useful > 3, kept > 3, kept > 4,
            held(hand, HELICOPTER), held(hand, SANDBAGS), passable / 2,
            passable / 2 * (island.roles[seat] == MESSENGER),
        ))
    captured, lifts, bags = count(game.captured), held(team, HELICOPTER), held(team, SANDBAGS)
    lifts_to_come = held(game.deck, HELICOPTER)
    lift_wait = (cards + 1) / (lifts_to_come + 1) if lifts_to_come else cards + 4.0
    return put(x, at, (
        captured > 0, captured > 1, captured > 2, captured > 3,
        to_draw / 6, to_pass / 4, blocked > 0, blocked / 2, longest_wait / 12,
        lifts > 0, lifts > 1, lifts > 2, lifts_to_come / 2, lifts + lifts_to_come == 0,
        (lifts == 0) * lift_wait / 8, (lifts == 0) * max(lift_wait - longest_wait, 0) / 8,
        bags > 0, bags > 1, held(game.deck, SANDBAGS) / 2, size(game.discard) / 12,
    ))
