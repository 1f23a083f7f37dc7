"""An event's standings, worked out from its attempts. Every page, export and place reads this."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from django.utils import formats

from leaderboards.events import boards, scoring, seasons
from leaderboards.events.models import Board, Entrant, Event, Match, Round
from leaderboards.events.scoring import LOSS, WIN, Points, Scores, Side
from leaderboards.models import Attempt


@dataclass(frozen=True)
class Column:
    """A board, or a leg of a season."""

    label: str
    url: str
    voided: bool = False


@dataclass(frozen=True)
class Cell:
    progress: str = ""  # "playing" or "done"
    score: int | None = None
    points: Fraction | None = None
    game_id: str | None = None  # once its replay is open
    adjusted: bool = False


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    rank: int | None
    points: Fraction
    buchholz: Fraction
    played: bool
    cells: list[Cell]


@dataclass(frozen=True)
class Meeting:
    """A match and how it stands. Without `sides`, its result isn't known or may not be shown."""

    round: Round
    slot: int
    first: Entrant
    second: Entrant | None
    sides: tuple[Side, Side] | None = None
    points: Points = field(default_factory=dict)
    winner: Entrant | None = None
    winner_on_scores: Entrant | None = None  # not `winner` if the bracket has moved on since

    @property
    def pair(self) -> tuple[int, int | None]:
        return self.first.pk, self.second.pk if self.second else None


class Sheet:
    """With `open_boards`, finished games on boards that are still open count too."""

    def __init__(self, event: Event, *, open_boards: bool = False) -> None:
        self.event = event
        self.entrants = {entrant.pk: entrant for entrant in event.entrants.all()}
        self.boards = boards.of_event(event)
        self.attempts = boards.attempts_by_entrant(event, self.boards)
        # Read once, so that a close in the middle of the sums can't split them.
        self._closed = {board.challenge_id for board in self.boards if board.challenge.has_closed}
        self._open_boards = open_boards
        self._scores = self._read_scores()
        self.meetings = self._read_meetings() if event.is_paired else []
        self.columns: list[Column] = []
        self._points: list[Points] = []
        self.rows = self._rank()

    def row_of(self, entrant: Entrant | None) -> Row | None:
        return next((row for row in self.rows if row.entrant == entrant), None)

    @cached_property
    def has_results(self) -> bool:
        return any(row.played for row in self.rows)

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.rows if row.played and row.rank and row.rank <= 3]

    def has_finished(self, entrant: Entrant, round: Round) -> bool:
        to_play = (b for b in self.boards if b.round_id == round.pk and not b.challenge.voided)
        return all(self._progress(entrant.pk, board) == "done" for board in to_play)

    def _progress(self, who: int, board: Board) -> str:
        attempt = self.attempts.get((who, board.challenge_id))
        if attempt is None:
            return ""
        return "done" if attempt.game.has_ended or board.challenge_id in self._closed else "playing"

    def _read_scores(self) -> dict[str, dict[int, int]]:
        scores: dict[str, dict[int, int]] = defaultdict(dict)
        for (who, challenge_id), attempt in self.attempts.items():
            shown = challenge_id in self._closed or (self._open_boards and attempt.game.has_ended)
            if shown and _counts(attempt) and not self.entrants[who].disqualified:
                # A game that the close cut short counts as it stands, recorded yet or not.
                scores[challenge_id][who] = max(0, attempt.game.score + attempt.adjustment)
        return scores

    def _read_meetings(self) -> list[Meeting]:
        matches = Match.objects.filter(round__event=self.event).select_related("round")
        in_order = list(matches.order_by("round__number", "slot"))
        reached = {who: m.round.number for m in in_order for who in (m.first_id, m.second_id)}
        return [self._meeting(match, reached) for match in in_order]

    def _meeting(self, match: Match, reached: dict[int | None, int]) -> Meeting:
        round, first = match.round, self.entrants[match.first_id]
        second = self.entrants[match.second_id] if match.second_id else None
        both = [first, second] if second else [first]
        dealt = [board for board in self.boards if board.round_id == round.pk]
        is_knockout = self.event.format == Event.Format.KNOCKOUT
        known = all(board.challenge_id in self._closed for board in dealt) or (
            self._open_boards and (not second or all(self.has_finished(e, round) for e in both))
        )
        if not known:
            return Meeting(round, match.slot, first, second, winner=None if second else first)
        scores: list[Scores] = [self._scores[board.challenge_id] for board in dealt]
        mine = scoring.side(scores, first.pk, match.second_id)
        theirs = scoring.side(scores, second.pk, first.pk) if second else Side()
        sides = dict(zip(both, (mine, theirs), strict=False))
        if is_knockout:
            # max() keeps the first of equals, and that is the better seed.
            standing = [entrant for entrant in both if not entrant.disqualified]
            on_scores = max(standing, key=lambda e: (sides[e], e.is_active), default=None)
            winner = next((e for e in both if reached[e.pk] > round.number), on_scores)
            points = {entrant.pk: WIN if entrant == winner else LOSS for entrant in both}
        else:
            points = {first.pk: scoring.swiss_points(mine, theirs) if second else WIN}
            if second:
                points[second.pk] = scoring.swiss_points(theirs, mine)
            if all(board.challenge.voided for board in dealt):
                points = {}
            winner = on_scores = next((e for e in both if points.get(e.pk) == WIN), None)
        return Meeting(round, match.slot, first, second, (mine, theirs), points, winner, on_scores)

    def _rank(self) -> list[Row]:
        counted = {pk: entrant for pk, entrant in self.entrants.items() if not entrant.disqualified}
        bots = {pk for pk, entrant in counted.items() if entrant.is_bot}
        totals = {pk: points for pk, points in self._totals(bots).items() if pk in counted}
        tie_breaks: Points = {}
        if self.event.format == Event.Format.SWISS:
            tie_breaks = scoring.buchholz((m.pair for m in self.meetings if m.points), totals)
        played: set[int] = set().union(*self._scores.values(), *self._points)
        took_part = played | {who for who, _ in self.attempts}
        took_part |= {who for meeting in self.meetings for who in meeting.pair if who}
        merits = {
            pk: (totals.get(pk, LOSS), tie_breaks.get(pk, LOSS))
            for pk, entrant in counted.items()
            if entrant.is_active or pk in took_part
        }
        ranks = scoring.places({pk: merit for pk, merit in merits.items() if pk not in bots})
        by_name = sorted(merits, key=lambda pk: (pk in bots, counted[pk].name.casefold()))
        return [
            Row(counted[pk], ranks.get(pk), *merits[pk], pk in played, self._cells(pk))
            for pk in sorted(by_name, key=merits.__getitem__, reverse=True)
        ]

    def _totals(self, bots: set[int]) -> Points:
        if self.event.is_season:
            legs = seasons.legs_of(self.event)
            self.columns = [
                Column(formats.date_format(leg.day, "MONTH_DAY_FORMAT"), leg.url) for leg in legs
            ]
            self._points = [scoring.shares(leg.scores) for leg in legs]
            return scoring.totals(self._points, self.event.best_of)
        self.columns = [
            Column(str(board), board.challenge.get_absolute_url(), board.challenge.voided)
            for board in self.boards
        ]
        if self.event.is_paired:
            return scoring.totals(meeting.points for meeting in self.meetings)
        scores = [self._scores[board.challenge_id] for board in self.boards]
        self._points = scoring.matchpoints(scores, bots)
        return scoring.totals(self._points)

    def _cells(self, who: int) -> list[Cell]:
        if self.event.is_season:
            return [Cell(points=column.get(who)) for column in self._points]
        cells = []
        for at, board in enumerate(self.boards):
            attempt = self.attempts.get((who, board.challenge_id))
            score = self._scores[board.challenge_id].get(who)
            cells.append(
                Cell(
                    self._progress(who, board),
                    score,
                    self._points[at].get(who) if self._points else None,
                    attempt.game_id if attempt and board.challenge_id in self._closed else None,
                    bool(attempt and attempt.adjustment and score is not None),
                )
            )
        return cells


def _counts(attempt: Attempt) -> bool:
    struck = attempt.disqualified or attempt.challenge.voided
    return attempt.game.has_drawn and not struck and attempt.team != Attempt.Team.WITH_BOT
