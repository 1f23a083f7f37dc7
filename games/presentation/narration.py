"""What happened, in words. The same entries drive the log, the animation and the screen reader."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Card, Outcome, Phase, Position, Verb
from games.engine.draws import lost_treasures
from games.engine.movement import swimmable
from games.engine.steps import Step
from games.presentation.words import fill

SENTENCES = {
    Verb.MOVE: gettext_noop("The {role} moves to {tile}."),
    Verb.FLY: gettext_noop("The {role} flies to {tile}."),
    Verb.SWIM: gettext_noop("The {role} swims to {tile}."),
    Verb.SHORE: gettext_noop("The {role} shores up {tile}."),
    Verb.GUIDE: gettext_noop("The {role} guides the {other} to {tile}."),
    Verb.GIVE: gettext_noop("The {role} gives the {other} a card: {card}."),
    Verb.CAPTURE: gettext_noop("The {role} captures the {card}!"),
    Verb.DISCARD: gettext_noop("The {role} discards a card: {card}."),
    Verb.SANDBAG: gettext_noop("The {role} dries {tile} with sandbags."),
    Verb.LIFT: gettext_noop("The {role} calls a helicopter."),
    Verb.ESCAPE: gettext_noop("The {role} calls a helicopter."),
}


@dataclass(frozen=True)
class Entry:
    number: int  # of the move, from 1
    kind: str
    text: str
    cell: str = ""
    art: str = ""  # the id of a drawing in art.svg
    role: str = ""  # whose move it was

    @property
    def attributes(self) -> SafeString:
        """What the page's script reads. Each is a number or one of the engine's names."""
        values = {"kind": self.kind, "cell": self.cell, "art": self.art, "role": self.role}
        given = "".join(f' data-{name}="{value}"' for name, value in values.items() if value)
        return SafeString(f'data-move="{self.number}"{given}')


def narrate(steps: Iterable[Step], first_number: int = 1) -> list[Entry]:
    return [
        entry
        for number, step in enumerate(steps, start=first_number)
        for entry in _entries(step, number)
    ]


def opening(position: Position) -> Entry:
    return _new_turn(position, 0)


def outcome_sentence(position: Position) -> str:
    if position.outcome is Outcome.ESCAPED:
        return _("Everyone has left the island, with all four treasures.")
    if position.outcome is Outcome.SKULL:
        return _("The water has reached the skull.")
    if position.outcome is Outcome.LANDING_SANK:
        return _("Fools' Landing has sunk, so no helicopter can land.")
    if position.outcome is Outcome.TREASURE_LOST:
        sentence = _("The {card} is lost: both of its tiles have sunk.")
        return fill(sentence, card=lost_treasures(position)[0])
    lost = next(role for role in position.swimmers if not swimmable(position, role))
    return fill(_("The {role} has no land to swim to."), role=lost)


def _entries(step: Step, number: int) -> Iterator[Entry]:
    if step.move.verb is not Verb.DRAW:
        yield from _played(step, number)
    elif step.before.phase is Phase.FLOOD:
        yield from _flood_card(step, number)
    else:
        yield from _treasure_card(step, number)
    if step.after.outcome:
        kind = "won" if step.after.outcome is Outcome.ESCAPED else "lost"
        yield Entry(number, kind, outcome_sentence(step.after))
    elif step.after.turn != step.before.turn:
        yield _new_turn(step.after, number)


def _played(step: Step, number: int) -> Iterator[Entry]:
    move = step.move
    tile = step.before.island.tiles.get(move.cell)
    other = move.pawns[0] if move.pawns else None
    text = fill(_(SENTENCES[move.verb]), role=move.role, other=other, tile=tile, card=move.card)
    art = f"treasure-{move.card}" if move.verb is Verb.CAPTURE else ""
    yield Entry(number, move.verb, text, move.cell, art, move.role)
    if move.verb is Verb.LIFT:
        for pawn in move.pawns:
            text = fill(_("The helicopter takes the {role} to {tile}."), role=pawn, tile=tile)
            yield Entry(number, "carried", text, move.cell, role=move.role)


def _treasure_card(step: Step, number: int) -> Iterator[Entry]:
    before, after, role = step.before, step.after, step.move.role
    if after.water > before.water:
        text = fill(_("Waters Rise! The water reaches level {level}."), level=after.water)
        yield Entry(number, "rise", text, art=f"card-{Card.WATERS_RISE}", role=role)
        if before.flood_discard and not after.outcome:
            yield Entry(number, "shuffle", _("The used flood cards go back on top of the deck."))
    else:
        (card,) = Counter(after.hands[role]) - Counter(before.hands[role])
        text = fill(_("The {role} draws a card: {card}."), role=role, card=card)
        yield Entry(number, "card", text, art=f"card-{card}", role=role)
    if len(before.treasure_deck) == 1:
        yield Entry(number, "shuffle", _("The used treasure cards are shuffled into a new deck."))


def _flood_card(step: Step, number: int) -> Iterator[Entry]:
    before, after = step.before, step.after
    (cell,) = before.flooded ^ after.flooded
    tile = before.island.tiles[cell]
    kind, sentence = (
        ("sink", _("{tile} sinks.")) if cell in after.sunk else ("flood", _("{tile} floods."))
    )
    yield Entry(number, kind, fill(sentence, tile=tile), cell, f"tile-{tile}", step.move.role)
    if sum(map(len, before.flood_deck)) == 1 and not after.outcome:
        yield Entry(number, "shuffle", _("The used flood cards are shuffled into a new deck."))


def _new_turn(position: Position, number: int) -> Entry:
    text = fill(_("Turn {turn}: the {role}"), turn=position.turn, role=position.active)
    return Entry(number, "turn", text)
