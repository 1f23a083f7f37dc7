"""An event's one ordering, worked out from its attempts. Every page, export and place reads it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from django.utils import formats

from leaderboards.events.formats import format_of
from leaderboards.events.formats.meetings import Meeting
from leaderboards.events.models import Entrant, Event, Round
from leaderboards.events.standings import plays, scoring
from leaderboards.events.standings.plays import Play, Results
from leaderboards.events.standings.scoring import LOSS

PODIUM = 3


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
    dropped: bool = False  # a leg of a season that is not among the entrant's best


@dataclass(frozen=True, slots=True)
class Row:
    entrant_id: int
    rank: int | None  # None for a bot, except in a knockout
    standings: "Standings" = field(repr=False, compare=False)

    @property
    def entrant(self) -> Entrant:
        return self.standings.entrants[self.entrant_id]

    @property
    def points(self) -> Fraction:
        return self.standings.tally.totals.get(self.entrant_id, LOSS)

    @property
    def buchholz(self) -> Fraction:
        return self.standings.tally.tie_breaks.get(self.entrant_id, LOSS)

    @property
    def played(self) -> bool:
        return self.entrant_id in self.standings.played

    @property
    def shown_rank(self) -> int | None:
        """For a page or a file. Until a score shows everyone is level, which is no rank yet."""
        return self.rank if self.standings.has_results else None

    @property
    def place(self) -> int | None:
        """The final rank of a person or team that played, for trophies, seasons and ratings."""
        is_placed = self.standings.event.is_finished and self.played and not self.entrant.is_bot
        return self.rank if is_placed else None

    @property
    def cells(self) -> list[Cell]:
        """This reads the whole field's. A page asks `cells_of` for those that it shows."""
        return self.standings.all_cells[self.entrant_id]


class Standings:
    """With `open_boards`, finished games on boards that are still open count too."""

    def __init__(self, event: Event, *, open_boards: bool = False) -> None:
        self._results = results = Results(event, open_boards=open_boards)
        self.event, self.boards, self.entrants = event, results.boards, results.entrants
        self.tally = format_of(event).tally(results)
        self.rounds = self.tally.rounds
        self.meetings = [meeting for drawn in self.rounds.values() for meeting in drawn]
        self.played = results.scored.union(*self.tally.columns)
        self.rows = self._rank()
        self._positions = {row.entrant_id: at for at, row in enumerate(self.rows)}

    @property
    def columns(self) -> list[Column]:
        """In the reader's language."""
        legs = (
            Column(formats.date_format(x.day, "MONTH_DAY_FORMAT"), x.url) for x in self.tally.legs
        )
        dealt = (
            Column(str(b), b.challenge.get_absolute_url(), b.challenge.voided) for b in self.boards
        )
        return [*legs, *dealt]

    def position_of(self, entrant: Entrant | None) -> int | None:
        return self._positions.get(entrant.pk) if entrant else None

    def row_of(self, entrant: Entrant | None) -> Row | None:
        position = self.position_of(entrant)
        return None if position is None else self.rows[position]

    def meetings_of(self, entrant: Entrant | None) -> list[Meeting]:
        return self._meetings_by_id(entrant.pk) if entrant else []

    @cached_property
    def has_results(self) -> bool:
        return any(row.played for row in self.rows)

    @cached_property
    def rounds_with_repeats(self) -> list[int]:
        """For want of a new pairing, and not by the director's choice."""
        return sorted({m.round.number for m in self.meetings if m.is_repeat and not m.is_changed})

    @cached_property
    def podium(self) -> list[Row]:
        return [row for row in self.rows if row.played and row.rank and row.rank <= PODIUM]

    @cached_property
    def podium_steps(self) -> list[list[Row]]:
        return [list(tied) for _rank, tied in groupby(self.podium, key=lambda row: row.rank)]

    def has_finished(self, entrant: Entrant, round: Round) -> bool:
        to_play = [board for board in self._results.boards_of(round) if not board.challenge.voided]
        found = plays.on_boards(self.event, to_play, [entrant.pk])
        done = {play.challenge_id for play in found if self._is_done(play)}
        return len(done) == len(to_play)

    @cached_property
    def all_cells(self) -> dict[int, list[Cell]]:
        return self.cells_of(None)

    def cells_of(
        self, entrant_ids: Collection[int] | None, columns: slice = slice(None)
    ) -> dict[int, list[Cell]]:
        """Of these entrants, or all. Who is playing is read afresh, and the scores are not."""
        wanted = self.entrants if entrant_ids is None else entrant_ids
        if not format_of(self.event).has_boards:
            return {who: self._leg_cells(who)[columns] for who in wanted}
        shown = list(enumerate(self.boards))[columns]
        read = plays.on_boards(self.event, self.boards[columns], entrant_ids)
        found = {(play.entrant_id, play.challenge_id): play for play in read}
        return {
            who: [self._board_cell(at, found.get((who, board.challenge_id))) for at, board in shown]
            for who in wanted
        }

    def _leg_cells(self, who: int) -> list[Cell]:
        earned = [column.get(who) for column in self.tally.columns]
        dropped = scoring.dropped(earned, self.event.best_of)
        return [Cell(points=points, dropped=at in dropped) for at, points in enumerate(earned)]

    def _is_done(self, play: Play) -> bool:
        return play.has_ended or play.challenge_id in self._results.closed

    def _board_cell(self, at: int, play: Play | None) -> Cell:
        if play is None:
            return Cell()
        has_closed = play.challenge_id in self._results.closed
        score = self._results.scores[play.challenge_id].get(play.entrant_id)
        return Cell(
            "done" if self._is_done(play) else "playing",
            score,
            self.tally.columns[at].get(play.entrant_id) if self.tally.columns else None,
            play.game_id if has_closed else None,
            play.is_adjusted and score is not None,
        )

    @cached_property
    def _meeting_by_entrant(self) -> list[dict[int | None, Meeting]]:
        return [{who: m for m in drawn for who in m.pair} for drawn in self.rounds.values()]

    def _rank(self) -> list[Row]:
        """Those who have played come first, and then points and the tie-break decide."""
        entrants, tally = self.entrants, self.tally
        took_part = self.played.union(
            self._results.left_after_starting(), *self._meeting_by_entrant
        )
        listed = entrants.active | (entrants.eligible & took_part)
        present = self.played | self._only_had_byes()
        points, tie_breaks = tally.totals.whole, tally.tie_breaks.whole
        champion = tally.champion and tally.champion.pk
        merits = {
            pk: (pk in present, pk == champion, points.get(pk, 0), tie_breaks.get(pk, 0))
            for pk in entrants
            if pk in listed
        }
        unranked = set() if format_of(self.event).ranks_bots else entrants.bots
        ranks = scoring.places({pk: merit for pk, merit in merits.items() if pk not in unranked})
        if tally.first_is_vacant:
            ranks = scoring.with_first_vacant(ranks)
        # Each sort keeps the order of the one before among its equals.
        in_order = sorted(merits, key=lambda pk: entrants.names[pk].casefold())
        in_order.sort(key=entrants.bots.__contains__)
        in_order.sort(key=merits.__getitem__, reverse=True)
        return [Row(pk, ranks.get(pk), self) for pk in in_order]

    def _only_had_byes(self) -> set[int]:
        """Their first game is still to come, so they are not taken for absent yet."""
        if self.event.is_over:
            return set()
        rested = {m.pair[0] for m in self.meetings if m.halves and not m.pair[1]}
        return {
            pk
            for pk in rested & self.entrants.active
            if not any(m.halves and m.pair[1] for m in self._meetings_by_id(pk))
        }

    def _meetings_by_id(self, pk: int) -> list[Meeting]:
        return [found[pk] for found in self._meeting_by_entrant if pk in found]
