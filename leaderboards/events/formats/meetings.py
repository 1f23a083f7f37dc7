"""The matches of a Swiss or a knockout, and how each stands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from fiweb.db.rows import plain_values
from leaderboards.events.models import Entrant, Match, Round
from leaderboards.events.standings import scoring
from leaderboards.events.standings.field import Field
from leaderboards.events.standings.plays import Results
from leaderboards.events.standings.scoring import WIN_HALVES, Points, Scores, Side

MATCH_COLUMNS = ("round", "slot", "first", "second", "is_repeat", "is_changed", "bye_halves")


@dataclass(slots=True, eq=False, repr=False)
class Meeting:
    """A match and how it stands. Without `sides`, its result isn't known or may not be shown."""

    entrants: Field
    round: Round
    slot: int
    pair: tuple[int, int | None]  # the ids of `first` and `second`
    is_repeat: bool
    is_changed: bool  # by the director
    bye_halves: int | None  # if the director gave the bye
    # The format's tally fills in the rest.
    winner_id: int | None = None
    winner_on_scores_id: int | None = None  # in a knockout, whose bracket may have moved on since
    scores: Sequence[Scores] | None = None  # the whole field's, on the round's boards
    halves: tuple[int, ...] = ()  # the half points of each of the pair; none if every board is void

    @property
    def first(self) -> Entrant:
        return self.entrants[self.pair[0]]

    @property
    def second(self) -> Entrant | None:
        return self.entrants.find(self.pair[1])

    @property
    def winner(self) -> Entrant | None:
        return self.entrants.find(self.winner_id)

    @property
    def earned(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(halves, 2) for halves in self.halves)

    @property
    def points(self) -> dict[int, Fraction]:
        return {who: each for who, each in zip(self.pair, self.earned, strict=False) if who}

    @property
    def sides(self) -> tuple[Side, Side] | None:
        if self.scores is None:
            return None
        first, second = self.pair
        theirs = scoring.side(self.scores, second, first) if second else Side()
        return scoring.side(self.scores, first, second), theirs


def drawn(results: Results) -> dict[Round, list[Meeting]]:
    """Every round that has been paired, in order, with no match decided but the byes."""
    rounds, entrants = {round.pk: round for round in results.event.rounds.all()}, results.entrants
    found: dict[int, list[Meeting]] = {pk: [] for pk in rounds}
    matches = Match.objects.filter(round__in=rounds).order_by("round_id", "slot")
    known = set(entrants)  # a late entrant may have been seated since they were read
    for round_id, slot, first, second, is_repeat, is_changed, halves in plain_values(
        matches.values_list(*MATCH_COLUMNS)
    ):
        if first in known:
            pair = first, (second if second in known else None)
            meeting = Meeting(entrants, rounds[round_id], slot, pair, is_repeat, is_changed, halves)
            if pair[1] is None and halves in (None, WIN_HALVES):
                meeting.winner_id = first
            found[round_id].append(meeting)
    return {rounds[pk]: meetings for pk, meetings in found.items() if meetings}


def played_out(results: Results, round: Round, meetings: Sequence[Meeting]) -> Sequence[Meeting]:
    """Those whose result may be shown."""
    if all(board.challenge_id in results.closed for board in results.boards_of(round)):
        return meetings
    if not results.open_boards:
        return ()
    done = results.finished(round)
    return [m for m in meetings if m.pair[1] is None or done.issuperset(m.pair)]


def totals(meetings: Iterable[Meeting]) -> Points:
    sums: dict[int, int] = defaultdict(int)
    for meeting in meetings:
        if halves := meeting.halves:
            first, second = meeting.pair
            sums[first] += halves[0]
            if second:
                sums[second] += halves[1]
    return Points(dict(sums), 2)
