"""What each move does, other than a draw. These need no seed, so they work on a position."""

from collections.abc import Callable
from dataclasses import replace

from games.engine.draws import finish_flood_card
from games.engine.moves import ACTIONS, SPECIALS, Move, Verb
from games.engine.pieces import CARDS_TO_CAPTURE, Card, Outcome, Phase, Role
from games.engine.piles import added, removed
from games.engine.position import Position


def perform(position: Position, move: Move) -> Position:
    """The position after a legal move that is not a draw."""
    after = _EFFECTS[move.verb](_pay(position, move), move)
    if move.verb is Verb.SWIM:
        return finish_flood_card(after)
    if position.phase is Phase.DISCARD and after.phase is Phase.DISCARD:
        return replace(after, phase=phase_after_discard(position))
    return after


def phase_after_discard(position: Position) -> Phase:
    """Only a gift overfills another's hand, and a flood is never of fewer than two cards."""
    if position.discarder is not position.active:
        return Phase.ACTIONS
    return Phase.TREASURE if position.draws_left == 1 else Phase.FLOOD


def _pay(position: Position, move: Move) -> Position:
    if move.verb in SPECIALS:
        position = _spend(position, move.role, SPECIALS[move.verb])
    paid = move.verb in ACTIONS and not (move.verb is Verb.SHORE and position.free_shore)
    return replace(
        position,
        actions_left=position.actions_left - paid,
        free_shore=paid and move.verb is Verb.SHORE and move.role is Role.ENGINEER,
    )


def _spend(position: Position, role: Role, card: Card, count: int = 1) -> Position:
    return replace(
        position,
        hands={**position.hands, role: removed(position.hands[role], card, count)},
        treasure_discard=added(position.treasure_discard, *[card] * count),
    )


def _travel(position: Position, move: Move) -> Position:
    travellers = dict.fromkeys(move.pawns or (move.role,), move.cell)
    flown = position.flown or move.verb is Verb.FLY
    return replace(position, pawns={**position.pawns, **travellers}, flown=flown)


def _dry(position: Position, move: Move) -> Position:
    return replace(position, flooded=position.flooded - {move.cell})


def _give(position: Position, move: Move) -> Position:
    assert move.card
    (other,) = move.pawns
    hands = {
        **position.hands,
        move.role: removed(position.hands[move.role], move.card),
        other: added(position.hands[other], move.card),
    }
    after = replace(position, hands=hands)
    return replace(after, phase=Phase.DISCARD) if after.discarder else after


def _capture(position: Position, move: Move) -> Position:
    assert move.card
    after = _spend(position, move.role, move.card, CARDS_TO_CAPTURE)
    return replace(after, captured=added(position.captured, move.card))


def _discard(position: Position, move: Move) -> Position:
    assert move.card
    return _spend(position, move.role, move.card)


def _escape(position: Position, move: Move) -> Position:
    return replace(position, phase=Phase.OVER, outcome=Outcome.ESCAPED)


_EFFECTS: dict[Verb, Callable[[Position, Move], Position]] = {
    Verb.MOVE: _travel,
    Verb.FLY: _travel,
    Verb.GUIDE: _travel,
    Verb.LIFT: _travel,
    Verb.SWIM: _travel,
    Verb.SHORE: _dry,
    Verb.SANDBAG: _dry,
    Verb.GIVE: _give,
    Verb.CAPTURE: _capture,
    Verb.DISCARD: _discard,
    Verb.ESCAPE: _escape,
}
