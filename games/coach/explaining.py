"""Why one way to play is worse than another, in a sentence.

Every sentence states a fact of the two positions that the plans lead to. No search is asked: where
several facts hold, a rough worth in points picks the one to tell.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Card, Cell, Move, Outcome, Phase, Position, Role, Tile, Verb
from games.engine.movement import walkable
from games.engine.odds import Outlook, treasure_cards_due
from games.engine.pieces import CARDS_TO_CAPTURE, TREASURE_ON, TREASURE_TILES, TREASURES
from games.engine.steps import follow
from games.presentation.chances import percent, whole_percent
from games.presentation.words import fill

# Rough worths, in points.
GAME, CAPTURE, SPECIAL_CARD, TREASURE_CARD, ACTION = 1500, 120, 45, 40, 25
LANDING, TREASURE_TILE, OTHER_TILE = 400, 150, 40
LATER = 0.1  # added to a flooded tile's chance of sinking now, for the turns to come


@dataclass(frozen=True)
class Reason:
    kind: str
    sentence: str
    worth: float


class _Line:
    """Moves up to the first draw, and where they lead."""

    def __init__(self, position: Position, moves: Sequence[Move]) -> None:
        self.steps = follow(position, moves)
        self.end = self.steps[-1].after if self.steps else position
        self.outlook = Outlook(self.end)

    def moves(self, *verbs: Verb) -> list[Move]:
        return [step.move for step in self.steps if step.move.verb in verbs]

    def held(self, card: Card) -> int:
        return sum(hand.count(card) for hand in self.end.hands.values())


def explain(position: Position, played: Sequence[Move], better: Sequence[Move]) -> str:
    """In the reader's language. Both lines must be legal, and count up to their first draw."""
    return reason(position, played, better).sentence


def reason(position: Position, played: Sequence[Move], better: Sequence[Move]) -> Reason:
    own, best = _Line(position, played), _Line(position, better)
    if best.end.outcome and not own.end.outcome:
        sentence = _("Everyone could have escaped here, in turn {turn}. Each turn costs 50 points.")
        return Reason("escape", fill(sentence, turn=best.end.turn), inf)
    of_cards = (_captures, _gifts, _discards, _special_cards)
    finders = (_risks, *of_cards, _tiles, _actions, _places, _flights)
    found = [each for finder in finders for each in finder(own, best)]
    other = Reason("other", _("The better plan leaves the team better placed for the cards."), 0)
    return max(found, key=lambda each: each.worth, default=other)


def _risks(own: _Line, best: _Line) -> Iterator[Reason]:
    sentences = {
        Outcome.LANDING_SANK: _(
            "The chance that Fools' Landing sinks before the next turn was left at {chance}. "
            "It could have been {less}."
        ),
        Outcome.TREASURE_LOST: _(
            "The chance of losing the {card} before the next turn was left at {chance}. "
            "It could have been {less}."
        ),
        Outcome.DROWNED: _("The {role} was left where the flood could take all land to swim to."),
    }
    others = {(each.outcome, each.subject): each.chance for each in best.outlook.dangers()}
    for danger in own.outlook.dangers():
        key, subject = (danger.outcome, danger.subject), danger.subject
        if isinstance(subject, Role) and key not in others:
            worth = GAME * own.outlook.sinks(own.end.pawns[subject]) / 4
            yield Reason("drowning", fill(sentences[danger.outcome], role=subject), worth)
        elif danger.chance and danger.outcome in sentences:
            chance, less = danger.chance, others.get(key) or 0
            if whole_percent(chance) > whole_percent(less):
                words = {"card": subject, "chance": percent(chance), "less": percent(less)}
                # Sandbags can still be played once the treasure cards are known.
                can_wait = own.held(Card.SANDBAGS) and treasure_cards_due(own.end)
                worth = GAME * (chance - less) / (5 if can_wait else 1)
                yield Reason("risk", fill(sentences[danger.outcome], **words), worth)


def _captures(own: _Line, best: _Line) -> Iterator[Reason]:
    for move in best.moves(Verb.CAPTURE):
        if move.card not in own.end.captured:
            sentence = _("The {role} could have captured the {card} this turn.")
            yield Reason("capture", fill(sentence, role=move.role, card=move.card), CAPTURE)


def _gifts(own: _Line, best: _Line) -> Iterator[Reason]:
    gifts = {(move.card, move.pawns[0]): move.role for move in best.moves(Verb.GIVE)}
    for move in own.moves(Verb.GIVE):
        card, (other,) = move.card, move.pawns
        if card is None or (card, other) in gifts or card in own.end.captured:
            continue
        counts = {role: hand.count(card) for role, hand in own.end.hands.items()}
        collector = max(own.end.roles, key=lambda role: best.end.hands[role].count(card))
        if 0 < counts[collector] < best.end.hands[collector].count(card) > counts[other]:
            sentence = _(
                "The {other} was given a card that belonged with the {role}, "
                "who was collecting for the {card}."
            )
            text = fill(sentence, other=other, role=collector, card=card)
            yield Reason("wrong-hand", text, 2.5 * TREASURE_CARD)
    for (card, other), giver in gifts.items():
        if card is None or card in best.end.captured or card in own.end.captured:
            continue
        count = min(best.end.hands[other].count(card), CARDS_TO_CAPTURE)
        if count > max(1, *(hand.count(card) for hand in own.end.hands.values())):
            sentence = _(
                "The {role} could have brought the {other} to {count} of the 4 cards "
                "for the {card}."
            )
            text = fill(sentence, role=giver, other=other, count=count, card=card)
            yield Reason("gift", text, TREASURE_CARD * count / 2)


def _discards(own: _Line, best: _Line) -> Iterator[Reason]:
    thrown, spared = (Counter(line.moves(Verb.DISCARD)) for line in (own, best))
    for move in thrown - spared:
        if move.card is None or move.card in own.end.captured:
            continue
        if best.held(move.card) > own.held(move.card):
            sentence = _("The {role} discarded a card that was worth keeping: {card}.")
            text = fill(sentence, role=move.role, card=move.card)
            yield Reason("discard", text, 2 * TREASURE_CARD)


def _special_cards(own: _Line, best: _Line) -> Iterator[Reason]:
    sentences = {
        (Card.HELICOPTER, Verb.LIFT): _("A helicopter was used that was worth more in hand."),
        (Card.SANDBAGS, Verb.SANDBAG): _("Sandbags were used that were worth more in hand."),
    }
    for (card, verb), sentence in sentences.items():
        if len(own.moves(verb)) > len(best.moves(verb)) and own.held(card) < best.held(card):
            is_needed = card is Card.HELICOPTER and len(own.end.captured) == len(TREASURES)
            if is_needed and not own.held(card):
                sentence = _("The last helicopter in hand was used, and the escape needs one.")
                yield Reason("special-card", sentence, 2 * CAPTURE)
            else:
                yield Reason("special-card", sentence, SPECIAL_CARD)


def _tiles(own: _Line, best: _Line) -> Iterator[Reason]:
    for cell in sorted(own.end.flooded - best.end.flooded):
        tile, chance = own.end.island.tiles[cell], own.outlook.sinks(cell)
        worth = LANDING if tile is Tile.FOOLS_LANDING else OTHER_TILE
        if tile in TREASURE_ON and TREASURE_ON[tile] not in own.end.captured:
            worth = TREASURE_TILE
        sentence = _("{tile} was left flooded, and could have been dried.")
        if chance:
            sentence = _(
                "{tile} was left flooded, with a {chance} chance of sinking before the next turn."
            )
        text = fill(sentence, tile=tile, chance=percent(chance))
        yield Reason("tile", text, worth * (chance - best.outlook.sinks(cell) + LATER))


def _actions(own: _Line, best: _Line) -> Iterator[Reason]:
    left = own.end.actions_left
    if own.end.phase is best.end.phase is Phase.ACTIONS and left > best.end.actions_left:
        sentence = ngettext(
            "The {role} left {count} action unused.",
            "The {role} left {count} actions unused.",
            left,
        )
        text = fill(sentence, role=own.end.active, count=left)
        yield Reason("action", text, ACTION * (left - best.end.actions_left))
    for verb, run in groupby(own.steps, lambda step: step.move.verb):
        walk = list(run)
        role, cell = walk[-1].move.role, walk[-1].move.cell
        if verb is Verb.MOVE and (wasted := len(walk) - _walk(walk[0].before, role, cell)):
            sentence = _("The {role} wasted actions on a detour to {tile}.")
            if cell == walk[0].before.pawns[role]:
                sentence = _("The {role} wasted actions on walking away and back again.")
            text = fill(sentence, role=role, tile=own.end.island.tiles[cell])
            yield Reason("action", text, ACTION * wasted)


def _places(own: _Line, best: _Line) -> Iterator[Reason]:
    tiles = own.end.island.tiles
    apart = [role for role in own.end.roles if own.end.pawns[role] != best.end.pawns[role]]
    for role in apart:
        if len(apart) == 1:  # of several, any one may stand worse in the better plan
            here, there = (tiles[line.end.pawns[role]] for line in (own, best))
            sentence = _("The {role} stood better on {twin} than on {tile}.")
            yield Reason("place", fill(sentence, role=role, tile=here, twin=there), 5)
        for goals, sentence, card in _errands(own.end, best.end, role):
            far, near = (_distance(line.end, role, goals) for line in (own, best))
            if far > near:
                text = fill(sentence, role=role, card=card)
                yield Reason("distance", text, 1.5 * ACTION * min(far - near, 3))


def _flights(own: _Line, best: _Line) -> Iterator[Reason]:
    for move in best.moves(Verb.LIFT):
        for role in move.pawns:
            if own.end.pawns[role] != best.end.pawns[role] == move.cell:
                sentence = _("A helicopter could have taken the {role} to {tile}.")
                text = fill(sentence, role=role, tile=best.end.island.tiles[move.cell])
                yield Reason("flight", text, 4)


def _errands(
    own: Position, best: Position, role: Role
) -> Iterator[tuple[Sequence[Tile], str, Card | None]]:
    """Where `role` has to go next, after either line."""
    if len(own.captured) == len(TREASURES):
        sentence = _(
            "With all four treasures captured, the {role} could have got nearer to "
            "Fools' Landing, for an earlier escape."
        )
        yield [Tile.FOOLS_LANDING], sentence, None
    for card, tiles in TREASURE_TILES.items():
        count = min(position.hands[role].count(card) for position in (own, best))
        if count >= CARDS_TO_CAPTURE and card not in own.captured:
            sentence = _(
                "The {role} had the cards for the {card}, and could have got nearer to it."
            )
            yield tiles, sentence, card


def _distance(position: Position, role: Role, tiles: Sequence[Tile]) -> float:
    moves = min(_walk(position, role, position.island.cells[tile]) for tile in tiles)
    return min(moves, 1) if role is Role.PILOT else moves


def _walk(position: Position, role: Role, goal: Cell) -> float:
    """The fewest moves that take `role` there."""
    ring, moves = {position.pawns[role]}, 0
    seen = set(ring)
    while ring and goal not in ring:
        stops = (replace(position, pawns={**position.pawns, role: cell}) for cell in ring)
        ring = {cell for stop in stops for cell in walkable(stop, role)} - seen
        seen |= ring
        moves += 1
    return moves if ring else inf
