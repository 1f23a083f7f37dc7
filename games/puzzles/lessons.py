"""A lesson for each role's power: two tasks, neither of which can be done without it.

They share one island:

         a       b       c       d        e       f
    1                    wind    landing
    2            fire    fire    .        .
    3    .       earth   ocean   .        ocean   earth
    4    .       .       .       .        .       .
    5            .       .       wind     .
    6                    .       .
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext_noop as _

from games.bots.puzzles.lines import Line, read_line
from games.engine import Card, Position, Role, Setup, Tile, start
from games.engine.pieces import CARDS_TO_CAPTURE, TREASURE_DECK, TREASURE_ON, TREASURES

Goal = Callable[[Position, Position], bool]  # of the positions before and after


def captures(before: Position, after: Position) -> bool:
    return after.captured != before.captured


def saves_landing(before: Position, after: Position) -> bool:
    return after.island.cells[Tile.FOOLS_LANDING] not in after.flooded


def escapes(before: Position, after: Position) -> bool:
    return after.outcome is not None


def dries(count: int) -> Goal:
    return lambda before, after: len(before.flooded - after.flooded) >= count


def completes_a_set(before: Position, after: Position) -> bool:
    hands = after.hands.values()
    return any(hand.count(card) >= CARDS_TO_CAPTURE for hand in hands for card in TREASURES)


def delivers_a_set(before: Position, after: Position) -> bool:
    sites = {role: TREASURE_ON.get(after.island.tiles[cell]) for role, cell in after.pawns.items()}
    return any(after.hands[role].count(card) >= CARDS_TO_CAPTURE for role, card in sites.items())


@dataclass(frozen=True)
class Task:
    text: str  # how the power works
    goal_text: str
    goals: tuple[Goal, ...]
    party: Mapping[str, str]  # role → its cell, and then its cards; the first is to play
    solution_text: str
    flooded: str = ""
    sunk: str = ""
    captured: str = ""

    @property
    def solution(self) -> Line:
        return read_line(self.solution_text)

    def is_done(self, after: Position) -> bool:
        return all(goal(self.position, after) for goal in self.goals)

    @cached_property
    def position(self) -> Position:
        opening = start(Setup.parse("lessons", "normal", roles=list(self.party))).position
        words = {Role(role): text.split() for role, text in self.party.items()}
        hands = {role: tuple(sorted(map(Card, cards))) for role, (_cell, *cards) in words.items()}
        captured = tuple(sorted(map(Card, self.captured.split())))
        spent = tuple(sorted(captured * CARDS_TO_CAPTURE))
        deck = Counter(TREASURE_DECK) - Counter(sum(hands.values(), spent))
        flooded, sunk = frozenset(self.flooded.split()), frozenset(self.sunk.split())
        tiles = opening.island.tiles
        return replace(
            opening,
            flooded=flooded,
            sunk=sunk,
            pawns={role: cell for role, (cell, *_cards) in words.items()},
            hands=hands,
            captured=captured,
            treasure_deck=tuple(sorted(deck.elements())),
            treasure_discard=spent,
            flood_deck=(tuple(sorted(tiles[cell] for cell in tiles.keys() - flooded - sunk)),),
            flood_discard=tuple(sorted(tiles[cell] for cell in flooded)),
        )


CAPTURE = _("Capture a treasure this turn.")
SAVE_LANDING = _("Dry Fools' Landing this turn.")

LESSONS: dict[Role, tuple[Task, ...]] = {
    Role.DIVER: (
        Task(
            _("One move takes the Diver through any chain of flooded and sunk tiles."),
            CAPTURE,
            (captures,),
            {"diver": "a4 wind wind wind wind", "engineer": "e2 fire ocean"},
            "diver move d5, diver capture wind",
            flooded="b4",
            sunk="c4 d4",
        ),
        Task(
            _("A dive has to start next to the water, so it can pay to walk there first."),
            SAVE_LANDING,
            (saves_landing,),
            {"diver": "a3 earth fire", "messenger": "e5 wind ocean"},
            "diver move b3, diver move d2, diver shore d1",
            flooded="d1 c5",
            sunk="c3 d3",
        ),
    ),
    Role.ENGINEER: (
        Task(
            _("The Engineer shores up two tiles for one action."),
            _("Dry four tiles this turn."),
            (dries(4),),
            {"engineer": "d3 earth wind", "pilot": "b5 fire ocean"},
            "engineer shore d2, engineer shore c3, engineer shore e3, engineer shore d4",
            flooded="d2 c3 e3 d4",
        ),
        Task(
            _("The second tile is free even with no action left, if it follows the first at once."),
            _("Capture a treasure and dry two tiles."),
            (captures, dries(2)),
            {"engineer": "c3 fire fire fire fire", "diver": "e4 wind ocean"},
            "engineer move c2, engineer capture fire, engineer shore c1, engineer shore d2",
            flooded="c1 d2 b5",
        ),
    ),
    Role.EXPLORER: (
        Task(
            _("The Explorer also moves diagonally, and so slips between sunk tiles."),
            CAPTURE,
            (captures,),
            {"explorer": "d5 earth earth earth earth", "navigator": "c2 fire wind"},
            "explorer move e4, explorer move f3, explorer capture earth",
            flooded="b4",
            sunk="c5 d4 e5",
        ),
        Task(
            _("The Explorer shores up diagonally too, and so reaches nine tiles from one place."),
            SAVE_LANDING,
            (saves_landing,),
            {"explorer": "a4 ocean wind", "engineer": "d6 fire earth"},
            "explorer move b3, explorer move c2, explorer shore d1",
            flooded="d1 e4",
        ),
    ),
    Role.MESSENGER: (
        Task(
            _("The Messenger gives treasure cards at any distance. Each card takes an action."),
            _("Bring a teammate to four matching cards."),
            (completes_a_set,),
            {"messenger": "c6 fire fire wind", "pilot": "e2 fire fire ocean"},
            "messenger give pilot fire, messenger give pilot fire",
            flooded="a3 f4",
        ),
        Task(
            _("Not having to walk to anyone leaves the Messenger time for other work."),
            _("Bring a teammate to four matching cards, and dry Fools' Landing."),
            (completes_a_set, saves_landing),
            {
                "messenger": "d3 earth fire ocean",
                "diver": "a4 ocean ocean ocean",
                "explorer": "e5 earth earth wind",
            },
            "messenger give diver ocean, messenger move d2, messenger shore d1",
            flooded="d1 b5",
        ),
    ),
    Role.NAVIGATOR: (
        Task(
            _("For one action, the Navigator moves a teammate up to two steps."),
            _("Bring the Engineer to a tile where their cards can capture a treasure."),
            (delivers_a_set,),
            {"navigator": "f4 wind ocean", "engineer": "c6 fire fire fire fire"},
            "navigator guide engineer c4, navigator guide engineer c2",
            flooded="a3 e2",
        ),
        Task(
            _("Guiding is twice as fast as walking, and brings a straggler home a turn sooner."),
            _("Escape this turn."),
            (escapes,),
            {"navigator": "d2 helicopter", "messenger": "e4 wind"},
            "navigator guide messenger d3, navigator guide messenger d1, navigator move d1, "
            "navigator escape",
            flooded="c2 b4 e5",
            sunk="a3 a4 c6 d6",
            captured="earth fire ocean wind",
        ),
    ),
    Role.PILOT: (
        Task(
            _("For one action, the Pilot flies to any tile."),
            SAVE_LANDING,
            (saves_landing,),
            {"pilot": "c6 earth ocean", "messenger": "a4 fire wind"},
            "pilot fly d2, pilot shore d1",
            flooded="d1 f4",
        ),
        Task(
            _("The Pilot flies only once a turn, so land where there is most to do."),
            _("Capture a treasure, and dry Fools' Landing."),
            (captures, saves_landing),
            {"pilot": "e5 wind wind wind wind", "explorer": "a4 fire earth"},
            "pilot fly c1, pilot capture wind, pilot shore d1",
            flooded="d1 b5",
        ),
    ),
}
