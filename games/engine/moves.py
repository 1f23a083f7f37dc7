"""A move and its one text form."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.errors import BadNotation, quoted
from games.engine.layouts import CELLS, Cell
from games.engine.pieces import Card, Role
from games.engine.reading import read_choice


class Verb(StrEnum):
    MOVE = "move"
    FLY = "fly"
    SHORE = "shore"
    GIVE = "give"
    CAPTURE = "capture"
    GUIDE = "guide"
    SANDBAG = "sandbag"
    LIFT = "lift"
    ESCAPE = "escape"
    DRAW = "draw"
    DISCARD = "discard"
    SWIM = "swim"


ACTIONS = frozenset({Verb.MOVE, Verb.FLY, Verb.SHORE, Verb.GIVE, Verb.CAPTURE, Verb.GUIDE})
SPECIALS = {Verb.SANDBAG: Card.SANDBAGS, Verb.LIFT: Card.HELICOPTER, Verb.ESCAPE: Card.HELICOPTER}

_ARGUMENTS = {
    Verb.MOVE: ("cell",),
    Verb.FLY: ("cell",),
    Verb.SHORE: ("cell",),
    Verb.GIVE: ("pawn", "card"),
    Verb.CAPTURE: ("card",),
    Verb.GUIDE: ("pawn", "cell"),
    Verb.SANDBAG: ("cell",),
    Verb.LIFT: ("pawns", "cell"),
    Verb.ESCAPE: (),
    Verb.DRAW: (),
    Verb.DISCARD: ("card",),
    Verb.SWIM: ("cell",),
}
_EXAMPLES = {"cell": "c3", "card": "fire", "pawn": "diver", "pawns": "diver+pilot"}


class Move(NamedTuple):
    """`pawns` are the others concerned: who gets a card, is guided or is lifted."""

    role: Role
    verb: Verb
    cell: Cell = ""
    pawns: tuple[Role, ...] = ()
    card: Card | None = None

    def __str__(self) -> str:
        words = (self.role, self.verb, "+".join(self.pawns), self.card, self.cell)
        return " ".join(filter(None, words))

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move, whatever its case and spacing."""
        words = "+".join(part.strip() for part in text.lower().split("+")).split()
        if len(words) < 2:
            raise BadNotation("move-unreadable", text=quoted(text))
        role = read_choice(Role, words[0], BadNotation)
        verb = read_choice(Verb, words[1], BadNotation)
        kinds = _ARGUMENTS[verb]
        if len(words) != 2 + len(kinds):
            example = " ".join([role, verb, *(_EXAMPLES[kind] for kind in kinds)])
            raise BadNotation("move-arguments", example=example)
        move = cls(role, verb)
        for kind, word in zip(kinds, words[2:], strict=True):
            if kind == "cell":
                move = move._replace(cell=_read_cell(word))
            elif kind == "card":
                move = move._replace(card=read_choice(Card, word, BadNotation))
            else:
                names = word.split("+") if kind == "pawns" else [word]
                move = move._replace(pawns=_read_pawns(names))
        return move


def _read_cell(word: str) -> Cell:
    if word not in CELLS:
        raise BadNotation("unknown-cell", text=quoted(word))
    return word


def _read_pawns(names: list[str]) -> tuple[Role, ...]:
    pawns: list[Role] = []
    for name in names:
        pawn = read_choice(Role, name, BadNotation)
        if pawn in pawns:
            raise BadNotation("role-repeated", role=pawn)
        pawns.append(pawn)
    return tuple(sorted(pawns))
