"""What each part in templates/games/board/parts/ takes.

A part is cached under the `repr` of its value, so a property here may use only that value's fields.
Cards and tiles are plain strings here, since an enum's `repr` is slow.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Card, Move
from games.engine.pieces import ACTIONS_A_TURN, FLOOD_CARDS, SKULL_LEVEL, TREASURES
from games.presentation.art import art, card_stacks, tile_row
from games.presentation.words import fill, noun_for


def plain(pieces: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(str, pieces))


class Treasure(NamedTuple):
    card: Card
    is_held: bool
    label: str


class Water(NamedTuple):
    level: int
    rise_chance: str  # empty when no treasure card is due

    @property
    def marks(self) -> list[bool]:
        """For each level, whether the water has reached it."""
        return [level <= self.level for level in range(1, SKULL_LEVEL + 1)]

    @property
    def flood_cards(self) -> int | None:
        return FLOOD_CARDS.get(self.level)


class Gauges(NamedTuple):
    captured: Sequence[str]
    water: Water

    @property
    def treasures(self) -> list[Treasure]:
        sentences = {True: _("{card}: captured"), False: _("{card}: not captured")}
        found = [(card, card in self.captured) for card in TREASURES]
        return [Treasure(card, held, fill(sentences[held], card=card)) for card, held in found]


class Hand(NamedTuple):
    role: str
    cards: Sequence[str]
    is_acting: bool
    is_mine: bool  # said only at a shared table

    @property
    def faces(self) -> list[tuple[str, str, str, str]]:
        """Each card's id, kind, name and picture."""
        return [
            (f"{self.role}-{number}", card, str(noun_for(card)), art("card", card))
            for number, card in enumerate(self.cards, start=1)
        ]


class Pips(NamedTuple):
    actions_left: int

    @property
    def marks(self) -> list[bool]:
        return [number < self.actions_left for number in range(ACTIONS_A_TURN)]

    @property
    def label(self) -> str:
        count = self.actions_left
        return ngettext("%(count)s action left", "%(count)s actions left", count) % {"count": count}


class Pile(NamedTuple):
    name: str
    size: str
    layers: list[tuple[str, str]]  # a label and pictures


class Decks(NamedTuple):
    treasure_deck: Sequence[str]
    treasure_discard: Sequence[str]
    flood_deck: Sequence[Sequence[str]]
    flood_discard: Sequence[str]

    @property
    def piles(self) -> list[Pile]:
        return [
            _treasure_pile(_("Treasure deck"), self.treasure_deck),
            _treasure_pile(_("Treasure discards"), self.treasure_discard),
            _flood_pile(_("Flood deck"), self.flood_deck),
            _flood_pile(_("Flood discards"), [self.flood_discard]),
        ]


def _treasure_pile(name: str, cards: Sequence[str]) -> Pile:
    return Pile(name, str(len(cards)), [("", card_stacks(cards))])


def _flood_pile(name: str, layers: Sequence[Sequence[str]]) -> Pile:
    top, *lower = map(tile_row, layers or [()])
    labelled: list[tuple[str, str]] = [(_("On top") if lower else "", top)]
    labelled += [(_("Under those"), row) for row in lower]
    return Pile(name, str(sum(map(len, layers))), labelled)


class Sentence(NamedTuple):
    text: str
    style: str = ""  # a class


class Clock(NamedTuple):
    ends_at: datetime
    is_warning: bool


class BigMove(NamedTuple):
    move: Move
    label: str


class Actions(NamedTuple):
    can_move: bool
    big_move: BigMove | None
    pips: Pips | None


class Recap(NamedTuple):
    takes_suggestions: bool
    shows_goal: bool


class Finish(NamedTuple):
    draw: str  # the move's text, or nothing if this viewer can't draw
    is_next: bool  # no action is left to take first
    is_begun: bool  # some of the turn's cards are drawn

    @property
    def label(self) -> str:
        return _("Draw the rest") if self.is_begun else _("End turn")


class Undo(NamedTuple):
    is_possible: bool
    ask_at: str = ""  # where to ask, if the last move was a teammate's


class Controls(NamedTuple):
    is_player: bool
    has_chat: bool
    has_hints: bool
    undo: Undo
    finish: Finish
