"""Every way in which the engine says no: a stable code, and a sentence for players."""

from enum import StrEnum

from games.engine.names import NAMES
from games.engine.names import gettext_noop as _

REASONS = {
    # Notation
    "move-unreadable": _('"{text}" is not a move. A move reads like "pilot fly c3".'),
    "move-arguments": _('This move is written like "{example}".'),
    "unknown-role": _('"{text}" is not a role. Choose from: {choices}.'),
    "unknown-verb": _('"{text}" is not a kind of move. Choose from: {choices}.'),
    "unknown-card": _('"{text}" is not a card. Choose from: {choices}.'),
    "unknown-cell": _('"{text}" is not a cell. Cells run from a1 to l12.'),
    "role-repeated": _("The {role} is named twice."),
    # Whose move it is
    "game-over": _("The game is over."),
    "not-in-party": _("The {role} is not on this island."),
    "not-your-turn": _("It is the {role}'s turn."),
    "swim-first": _("The {role} has to swim first."),
    "discard-first": _("The {role} holds too many cards and has to discard first."),
    "no-need-to-swim": _("The {role} is on land and has no need to swim."),
    "no-need-to-discard": _("The {role} may discard only when holding more than five cards."),
    "drawing-begun": _("Actions are over once the first card is drawn."),
    "no-actions-left": _("The {role} has no actions left."),
    # Places
    "open-sea": _("There is only open sea at {cell}."),
    "tile-sunk": _("{tile} has sunk."),
    "already-there": _("The {role} is already on {tile}."),
    "out-of-reach": _("The {role} can't reach {tile} from there."),
    "not-flooded": _("{tile} is not flooded."),
    # Powers
    "only-pilot-flies": _("Only the Pilot can fly."),
    "already-flown": _("The Pilot has already flown this turn."),
    "only-navigator-guides": _("Only the Navigator can guide another adventurer."),
    "guide-self": _("The Navigator guides only other adventurers."),
    # Cards
    "card-not-held": _("The {role} doesn't hold that card: {card}."),
    "give-self": _("A card can be given only to another adventurer."),
    "give-special": _("Special cards can't be given away."),
    "give-apart": _("The {role} and the {other} are not on the same tile."),
    "not-a-treasure": _("That is not a treasure: {card}."),
    "already-captured": _("The {card} has already been captured."),
    "capture-elsewhere": _("The {card} can be captured only on {tile} or {twin}."),
    "capture-needs-four": _("The {role} needs four matching cards to capture the {card}."),
    "lift-apart": _("A helicopter picks up adventurers from one tile only."),
    "escape-needs-treasures": _("All four treasures must be captured before the escape."),
    "escape-needs-everyone": _("Everyone must be on Fools' Landing for the escape."),
    # Set-ups
    "seed-not-text": _("The seed must be text."),
    "seed-empty": _("The seed is empty."),
    "seed-too-long": _("The seed has {count} characters; the limit is {limit}."),
    "seed-unstorable": _("The seed contains a character that is not text."),
    "unknown-difficulty": _('"{text}" is not a difficulty. Choose from: {choices}.'),
    "party-size": _("A party has two, three or four adventurers."),
    "roles-not-a-list": _('The roles must be a list, such as ["pilot", "diver"].'),
    "unknown-layout": _('"{text}" is not a layout. Give its rows, or choose from: {choices}.'),
    "layout-not-rows": _("A layout is a name, or a list of rows of # and dots."),
    "layout-character": _('Row {row} of the layout has "{text}". Use # for a tile, . for sea.'),
    "layout-too-large": _("A layout is at most 12 cells wide and 12 high."),
    "layout-tile-count": _("A layout needs exactly 24 tiles; this one has {count}."),
    "layout-disconnected": _("The tile at {cell} is cut off from the rest of the layout."),
    # Files
    "file-too-large": _("The file is larger than the limit of 1 MB."),
    "file-empty": _("The file is empty."),
    "file-not-text": _("The file is not text in UTF-8 or UTF-16."),
    "not-json": _("This is not valid JSON: see line {line}, column {column}."),
    "json-too-complex": _("The JSON is nested too deeply, or holds too long a number."),
    "record-not-an-object": _("A record is one JSON object, with a seed, roles and moves."),
    "record-key-missing": _('The record has no "{key}".'),
    "record-rules": _('The record follows rules "{text}"; this site knows version 1.'),
    "record-moves": _('The "moves" of a record must be a list of texts.'),
    "record-ended": _('"ended" must be "resigned" or "expired", not "{text}".'),
    "record-move": _('Move {number}, "{text}": {reason}'),
    "position-unreadable": _('The position has no valid "{key}".'),
}

QUOTE_LIMIT = 60


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[: QUOTE_LIMIT + 1])
    return text if len(text) <= QUOTE_LIMIT else f"{text[:QUOTE_LIMIT]}…"


class EngineError(ValueError):
    """A refusal. `code` picks the sentence in REASONS, and `params` fill it in."""

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        words = {
            key: NAMES[value] if isinstance(value, StrEnum) else value
            for key, value in self.params.items()
        }
        return REASONS[self.code].format(**words)


class MoveError(EngineError):
    """A move that can't be played."""


class BadNotation(MoveError):
    """The text is not a move in any position."""


class IllegalMove(MoveError):
    """The move is not allowed in this position."""


class BadSetup(EngineError):
    """The seed, difficulty, roles or layout don't make a game."""


class BadRecord(EngineError):
    """A record or a position can't be read, or one of a record's moves can't be played."""
