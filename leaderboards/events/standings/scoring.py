"""Points and places, from plain values. Points are exact fractions, so that ties are true."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeVar

from leaderboards.ranking.scoring import share_tenths

Scores = Mapping[int, int]  # on one board: the entrant's id → their score
Merit = TypeVar("Merit", int, tuple[bool, bool, int, int])

WIN, LOSS = Fraction(1), Fraction(0)
WIN_HALVES = 2


@dataclass(frozen=True, eq=False)
class Points(Mapping[int, Fraction]):
    """By entrant. They are held as whole numbers, which add up and compare many times faster."""

    whole: dict[int, int] = field(default_factory=dict)
    unit: int = 1  # so many make a point

    def __getitem__(self, who: int) -> Fraction:
        return Fraction(self.whole[who], self.unit)

    def __iter__(self) -> Iterator[int]:
        return iter(self.whole)

    def __len__(self) -> int:
        return len(self.whole)


def matchpoints(boards: Sequence[Scores], bots: Collection[int] = ()) -> list[Points]:
    """2 for each score beaten and 1 for each tied, scaled to the most-played board by Neuberg.

    A bot is measured against the people, and changes nothing for them.
    """
    fields = [sorted(s for who, s in board.items() if who not in bots) for board in boards]
    most = max(map(len, fields), default=0)

    def on_board(board: Scores, people: list[int]) -> Points:
        # The two bisections make matchpoints + 1, since a person's own score is there as a tie.
        worth = {
            score: (bisect_left(people, score) + bisect_right(people, score)) * most - len(people)
            for score in set(board.values())
        }
        # Only a bot can be below every person, and so below 0.
        return Points({who: max(0, worth[s]) for who, s in board.items()}, len(people) or 1)

    return [on_board(board, people) for board, people in zip(boards, fields, strict=True)]


def shares(scores: Scores) -> Points:
    """What one leg of a season is worth, from 0 to 100, as a daily is on the leaderboards."""
    tenths, beaten = {}, 0
    for score, level in sorted(Counter(scores.values()).items()):
        tenths[score] = share_tenths(beaten, level, len(scores))
        beaten += level
    return Points({who: tenths[score] for who, score in scores.items()}, 10)


def totals(columns: Sequence[Points], best: int | None = None) -> Points:
    """Each entrant's sum, of their `best` columns or of all."""
    unit = lcm(*(column.unit for column in columns))
    earned = defaultdict(list)
    for column in columns:
        scale = unit // column.unit
        for who, points in column.whole.items():
            earned[who].append(points * scale)
    if best is None:
        return Points({who: sum(all_) for who, all_ in earned.items()}, unit)
    sums = {who: sum(sorted(all_, reverse=True)[:best]) for who, all_ in earned.items()}
    return Points(sums, unit)


def dropped(earned: Sequence[Fraction | None], best: int) -> set[int]:
    """The positions of the results that are not among the `best`. Of equals, the earlier counts."""
    results = {at: points for at, points in enumerate(earned) if points is not None}
    return set(sorted(results, key=results.__getitem__, reverse=True)[best:])


class Side(NamedTuple):
    """One entrant's half of a match. The fields are in the order of a knockout's tie-break."""

    boards_won: int = 0
    total: int = 0
    played: bool = False


def side(boards: Sequence[Scores], who: int, opponent: int | None) -> Side:
    """Any score wins a board against none."""
    won, total, played = 0, 0, False
    for board in boards:
        if (score := board.get(who)) is not None:
            won += opponent is None or score > board.get(opponent, -1)
            total, played = total + score, True
    return Side(won, total, played)


def swiss_halves(boards: Sequence[Scores], first: int, second: int) -> tuple[int, int]:
    """Each one's half points. Boards are won as in `side`, and if nobody played both lose."""
    lead, is_played = 0, False
    for board in boards:
        mine, theirs = board.get(first, -1), board.get(second, -1)
        lead += (mine > theirs) - (mine < theirs)
        is_played = is_played or mine >= 0
    if lead:
        return (WIN_HALVES, 0) if lead > 0 else (0, WIN_HALVES)
    return (1, 1) if is_played else (0, 0)


def buchholz(pairs: Iterable[tuple[int, int | None]], points: Points) -> Points:
    """The sum of each entrant's opponents' points. A bye counts as an opponent with one's own."""
    whole = points.whole
    sums: dict[int, int] = defaultdict(int)
    for first, second in pairs:
        sums[first] += whole.get(first if second is None else second, 0)
        if second is not None:
            sums[second] += whole.get(first, 0)
    return Points(dict(sums), points.unit)


def places(merits: Mapping[int, Merit]) -> dict[int, int]:
    """The highest merit is first, and equal merits share a place: 1, 2, 2, 4."""
    place_of, ahead = {}, 0
    counts = Counter(merits.values())
    for merit in sorted(counts, reverse=True):
        place_of[merit] = ahead + 1
        ahead += counts[merit]
    return {who: place_of[merit] for who, merit in merits.items()}


def with_first_vacant(places: Mapping[int, int]) -> dict[int, int]:
    """Each moves down as far as keeps the order: 1, 2, 3, 3, 5 becomes 2, 3, 4, 4, 5."""
    lowered, taken = {}, 1
    for place in sorted(set(places.values())):
        lowered[place] = taken = max(place, taken + 1)
    return {who: lowered[place] for who, place in places.items()}
