"""One position, laid out for games/board/board.html. It is given nothing that is secret."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Move, Phase, Position, Role, Verb
from games.engine.layouts import CELLS
from games.engine.moves import SPECIALS
from games.engine.odds import Danger, Outlook, treasure_cards_due
from games.engine.pauses import special_could_matter
from games.presentation.chances import danger_sentence, percent, vital_cells
from games.presentation.narration import outcome_sentence
from games.presentation.parts import (
    Actions,
    BigMove,
    Decks,
    Finish,
    Gauges,
    Hand,
    Pips,
    Treasure,
    Water,
    plain,
)
from games.presentation.shapes import shape
from games.presentation.squares import squares
from games.presentation.words import fill

SCORE_TERMS = {
    "escape": gettext_lazy("The escape"),
    "turns-spared": gettext_lazy("Turns to spare, out of 40"),
    "dry": gettext_lazy("Dry tiles"),
    "flooded": gettext_lazy("Flooded tiles"),
    "treasures": gettext_lazy("Treasures captured"),
    "turns-survived": gettext_lazy("Turns survived"),
}


def _packed(moves: Sequence[Move]) -> str:
    """The moves as JSON, with those that differ only in their cell under one key."""
    cells = defaultdict(list)
    for role, verb, cell, pawns, card in moves:
        cells[role, verb, "", pawns, card].append(cell)
    return json.dumps({str(Move(*stem)): " ".join(found) for stem, found in cells.items()})


class Board:
    """`moves` are this viewer's to make, and `others` are teammates', which can be suggested.

    At a shared table, the hands and pawns of `my_roles` are marked.
    """

    def __init__(
        self,
        position: Position,
        moves: Sequence[Move] = (),
        others: Sequence[Move] = (),
        my_roles: Collection[str] = (),
    ) -> None:
        self.position = position
        self.moves = moves
        self.others = others
        self.my_roles = my_roles
        self._outlook = Outlook(position)
        points = [CELLS[cell] for cell in position.island.tiles]
        # A custom layout may have empty rows or columns around it, which only waste the screen.
        self._left, self._top = min(x for x, _y in points), min(y for _x, y in points)
        self.width = max(x for x, _y in points) - self._left + 1
        self.height = max(y for _x, y in points) - self._top + 1
        self.shape = shape(self.width, self.height)

    @property
    def island_classes(self) -> str:
        return f"w{self.width} h{self.height} {self.shape}"

    def squares(self, prefix: str = "") -> str:
        steps = (Verb.MOVE, Verb.SWIM, Verb.SHORE)
        near = {move.cell for move in self.moves if move.verb in steps and move.role is self.actor}
        return squares(
            self.position,
            self._outlook,
            corner=(self._left, self._top),
            near=near,
            vital=vital_cells(self.position, self._dangers),
            actor=self.actor,
            my_roles=self.my_roles,
            prefix=prefix,
        )

    @property
    def legal(self) -> str:
        return _packed(self.moves)

    @property
    def suggestions(self) -> str:
        return _packed(self.others)

    @cached_property
    def actor(self) -> Role:
        """Whom the game is waiting for."""
        awaited = self.position.awaited
        mine = {move.role for move in self.moves}
        return next((role for role in awaited if role in mine), awaited[0])

    @cached_property
    def draw(self) -> Move | None:
        return next((move for move in self.moves if move.verb is Verb.DRAW), None)

    @property
    def can_end_turn(self) -> bool:
        return self.draw is not None and self.position.phase is Phase.ACTIONS

    @property
    def finish(self) -> Finish:
        if self.draw is None:
            return Finish("", is_next=False, is_begun=False)
        is_next = not self.position.actions_left
        return Finish(str(self.draw), is_next, is_begun=not self.can_end_turn)

    @cached_property
    def big_move(self) -> BigMove | None:
        """An escape or a capture, which gets a button of its own so that nobody misses it."""
        for move in self.moves:
            if move.verb is Verb.ESCAPE:
                return BigMove(move, _("Escape!"))
            if move.verb is Verb.CAPTURE:
                return BigMove(move, _("Capture!"))
        return None

    @property
    def headline(self) -> str:
        position = self.position
        if position.outcome:
            return outcome_sentence(position)
        if position.phase is Phase.SWIM:
            sentence = _("The {role} must swim")
        elif position.phase is Phase.DISCARD:
            sentence = _("The {role} has too many cards")
        else:
            sentence = _("Turn {turn}: the {role}")
        return fill(sentence, role=self.actor, turn=position.turn)

    @property
    def advice(self) -> str:
        position = self.position
        if position.phase is Phase.SWIM:
            return _("Choose a tile to swim to.")
        if position.phase is Phase.DISCARD:
            return _("Choose a card to discard or play.")
        if position.phase is Phase.ACTIONS:
            if position.free_shore and any(move.verb is Verb.SHORE for move in self.moves):
                return _("One more shore-up is free.")
            return _("Choose a tile or a card.") if position.actions_left else _("No actions left.")
        if special_could_matter(position) and any(move.verb in SPECIALS for move in self.moves):
            return _("Play a special card first, or draw.")
        left = position.draws_left
        if position.phase is Phase.TREASURE:
            return _("One more treasure card to draw.")
        sentence = ngettext("{count} flood card to draw.", "{count} flood cards to draw.", left)
        return sentence.format(count=left)

    @property
    def pips(self) -> Pips | None:
        return Pips(self.position.actions_left) if self.position.phase is Phase.ACTIONS else None

    @property
    def actions(self) -> Actions:
        return Actions(bool(self.moves), self.big_move, self.pips)

    @cached_property
    def hands(self) -> list[Hand]:
        return [
            Hand(str(role), plain(cards), role is self.actor, is_mine=role in self.my_roles)
            for role, cards in self.position.hands.items()
        ]

    @property
    def treasures(self) -> list[Treasure]:
        return self.gauges.treasures

    @cached_property
    def gauges(self) -> Gauges:
        position = self.position
        chance = percent(self._outlook.waters_rise) if treasure_cards_due(position) else ""
        return Gauges(plain(position.captured), Water(position.water, chance))

    @cached_property
    def _dangers(self) -> list[Danger]:
        return self._outlook.dangers()

    @cached_property
    def dangers(self) -> list[str]:
        return [danger_sentence(danger) for danger in self._dangers]

    @property
    def warnings(self) -> list[tuple[str, str]]:
        """What to ask before the turn ends, each with the preference that switches it off."""
        dangers = [("danger", danger) for danger in self.dangers]
        if not (count := self.position.actions_left):
            return dangers
        sentence = ngettext(
            "You still have %(count)s action.", "You still have %(count)s actions.", count
        )
        return [("actions", sentence % {"count": count}), *dangers]

    @cached_property
    def decks(self) -> Decks:
        position = self.position
        return Decks(
            plain(position.treasure_deck),
            plain(position.treasure_discard),
            [plain(layer) for layer in position.flood_deck],
            plain(position.flood_discard),
        )

    @property
    def score_terms(self) -> list[tuple[str, int, int, int]]:
        """Each term of the score: its name, how many, the points for each, and their product."""
        parts = self.position.score_parts.items()
        return [(str(SCORE_TERMS[key]), count, each, count * each) for key, (count, each) in parts]
