"""Signs of unfair play, from plain values. Each is a reason to look, and none is proof."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import log10
from statistics import fmean
from typing import NamedTuple, TypeVar

from games.bots.close_calls import CAPTAINS, CloseCall
from games.engine import Card, Cell, Move, Phase, Position, Setup, Verb, history, legal_moves
from games.engine.odds import Outlook

Key = TypeVar("Key", bound=Hashable)

# If a player knows the next flood card, it is likelier to be a tile that they have just dried,
# and less likely to be one that they left flooded, above all if they could have dried it.
DRIED, LEFT, LEFT_IN_REACH, LEFT_WITH_SANDBAGS = 1.5, 0.8, 0.65, 0.7
FORESIGHT_GAMES = 10
FORESIGHT_ODDS = 1000

FEWEST_CHOICES = 30  # in a shorter game, likeness and agreement mean little
ALIKE_SHARE = 0.8
AGREEING_SHARE = 0.98

NEARNESS_GAMES, NEARNESS_ODDS = 3, 100
CLEARED_ODDS = 40  # against following, at which a game is looked at no further


class Shares(NamedTuple):
    """How often a close call is the captain's own plan."""

    follower: float
    fair: float  # near that of the strongest simulated player


SHARES_FROM_PLACE = {
    2: Shares(0.9, 0.35),
    3: Shares(0.85, 0.3),
    5: Shares(0.7, 0.2),
    9: Shares(0.55, 0.1),
}


@dataclass(frozen=True)
class Foresight:
    """How well a player's shoring up fitted cards that they could not see."""

    dried: int = 0  # tiles
    hit: int = 0  # of those, how many were drawn in the same turn
    expected: float = 0.0  # and how many would be, by the public odds
    evidence: float = 0.0  # fair play reaches x at most once in 10 ** x

    def __add__(self, other: "Foresight") -> "Foresight":
        return Foresight(
            self.dried + other.dried,
            self.hit + other.hit,
            self.expected + other.expected,
            self.evidence + other.evidence,
        )

    @property
    def is_suspect(self) -> bool:
        return self.evidence >= log10(FORESIGHT_ODDS)


def foresight(setup: Setup, moves: Sequence[Move]) -> Foresight:
    """Before each flood card, bet at fair odds that the player knew it.

    The card is equally likely to be any of the deck's top layer, so no skill can make the bets
    win on average. The evidence is the logarithm of what they have multiplied the stake by.
    """
    total, turn = Foresight(), 1
    dried: set[Cell] = set()
    reached: set[Cell] = set()
    for move, (state, after) in zip(moves, pairwise(history(setup, moves)), strict=True):
        position = state.position
        if position.turn != turn:
            turn, dried, reached = position.turn, set(), set()
        if position.phase is Phase.ACTIONS:
            here = position.pawns[position.active]
            reached |= {here, *position.island.adjacent[here]}
        if move.verb in (Verb.SHORE, Verb.SANDBAG):
            dried.add(move.cell)
            total += Foresight(dried=1, expected=Outlook(after.position).floods(move.cell))
        elif move.verb is Verb.DRAW and position.phase is Phase.FLOOD:
            cells = [position.island.cells[tile] for tile in position.flood_deck[0]]
            weights = {cell: _weight(position, cell, dried, reached) for cell in cells}
            drawn = position.island.cells[state.flood_order[0]]
            gain = weights[drawn] / fmean(weights.values())
            total += Foresight(hit=int(drawn in dried), evidence=log10(gain))
            dried.discard(drawn)
    return total


def _weight(position: Position, cell: Cell, dried: set[Cell], reached: set[Cell]) -> float:
    if cell not in position.flooded:
        return DRIED if cell in dried else 1.0
    has_sandbags = any(Card.SANDBAGS in hand for hand in position.hands.values())
    by_hand = LEFT_IN_REACH if cell in reached else 1.0
    return LEFT * by_hand * (LEFT_WITH_SANDBAGS if has_sandbags else 1.0)


def suspect_run(newest_first: Iterable[Foresight]) -> tuple[int, Foresight] | None:
    """The fewest latest games that are suspect together, and their sum."""
    total = Foresight()
    for count, game in zip(range(1, FORESIGHT_GAMES + 1), newest_first, strict=False):
        total += game
        if total.evidence <= 0 and count == 1:
            return None  # earlier games alone never put a flag on this one
        if total.is_suspect:
            return count, total
    return None


@dataclass(frozen=True)
class Match:
    same: int
    choices: int

    @property
    def share(self) -> float:
        return self.same / self.choices


def choices_made(moves: Iterable[str]) -> frozenset[tuple[int, str, int]]:
    """Each move but the draws, with how many cards came before it. Order between draws is lost."""
    made: Counter[tuple[int, str]] = Counter()
    draws = 0
    for move in moves:
        if move.endswith(Verb.DRAW):
            draws += 1
        else:
            made[draws, move] += 1
    return frozenset((*choice, again) for choice, times in made.items() for again in range(times))


def lookalikes(games: Mapping[Key, Iterable[str]]) -> Iterator[tuple[Key, Key, Match]]:
    """Each game that is much like an earlier one in `games`, with the most alike of those."""
    numbers: dict[object, int] = {}
    earlier: list[tuple[Key, int, int]] = []
    for key, moves in games.items():
        choices = choices_made(moves)
        if len(choices) < FEWEST_CHOICES:
            continue
        # As bits, so that a pair of games takes one AND to compare.
        bits = sum(1 << numbers.setdefault(choice, len(numbers)) for choice in choices)
        matches = (
            (other, Match((bits & its_bits).bit_count(), max(len(choices), its_size)))
            for other, its_bits, its_size in earlier
        )
        closest = max(matches, key=lambda pair: pair[1].share, default=None)
        if closest and closest[1].share >= ALIKE_SHARE:
            yield key, *closest
        earlier.append((key, bits, len(choices)))


def agreement(
    setup: Setup, moves: Sequence[Move], adviser: Callable[[Position], Move]
) -> Match | None:
    """How often the player chose the adviser's move, if that is implausibly often."""
    choices = [
        (state.position, move)
        for state, move in zip(history(setup, moves), moves, strict=False)
        if move.verb is not Verb.DRAW and len(legal_moves(state.position)) > 1
    ]
    if len(choices) < FEWEST_CHOICES:
        return None
    match = Match(len(choices), len(choices))
    for position, move in choices:
        if adviser(position) != move:
            match = Match(match.same - 1, match.choices)
            if match.share < AGREEING_SHARE:
                return None  # most games stop here early, and asking a bot is the costly part
    return match


def shares(call: CloseCall) -> Shares:
    return SHARES_FROM_PLACE[max(place for place in SHARES_FROM_PLACE if place <= call.place)]


def _odds(call: CloseCall) -> float:
    follower, fair = shares(call)
    return follower / fair if call.is_captains else (1 - follower) / (1 - fair)


def nearness(calls: Iterable[CloseCall], captain: str) -> float:
    """The logarithm of how much likelier these turns are from its follower than in fair play."""
    return sum(log10(_odds(call)) for call in calls if call.captain == captain)


def is_cleared(calls: Iterable[CloseCall], captain: str) -> bool:
    return nearness(calls, captain) <= -log10(CLEARED_ODDS)


def near_run(newest_first: Iterable[Sequence[CloseCall]]) -> tuple[int, str] | None:
    """The fewest latest games that are too near to one captain together, and which that is."""
    turns: list[CloseCall] = []
    suspects = list(CAPTAINS)
    for count, calls in zip(range(1, NEARNESS_GAMES + 1), newest_first, strict=False):
        turns += calls
        if count == 1:  # earlier games alone never put a flag on this one
            suspects = [captain for captain in suspects if nearness(calls, captain) > 0]
        if not suspects:
            return None
        nearest = max(suspects, key=partial(nearness, turns))
        if nearness(turns, nearest) >= log10(NEARNESS_ODDS):
            return count, nearest
    return None
