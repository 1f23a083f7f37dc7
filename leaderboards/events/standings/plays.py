"""The entrants' games on an event's boards, as plain values: a large event has many."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, When

from fiweb.db.rows import plain_values
from games.models import Game
from leaderboards.events.boards import of_event
from leaderboards.events.models import Board, Event, Member, Round
from leaderboards.events.standings.field import Field
from leaderboards.models import Attempt

# Looking up its game costs several times as much as reading an attempt. So it is done only for a
# team's, and for one that no worker has recorded yet.
_ITS_GAME = Game.objects.filter(pk=OuterRef("game"))
_IS_RECORDED = Q(recorded_at__isnull=False)
HAS_ENDED = _IS_RECORDED | Exists(_ITS_GAME.exclude(ended_at=None))
SCORE = Case(
    When(_IS_RECORDED & Q(team=""), then=F("score")),
    When(
        Q(disqualified=False) & ~Q(team=Attempt.Team.WITH_BOT),
        then=Subquery(_ITS_GAME.filter(fixed_moves__gt=0).values("score")) + F("adjustment"),
    ),
    output_field=IntegerField(),
)


class Play(NamedTuple):
    entrant_id: int
    challenge_id: str
    game_id: str
    has_ended: bool
    is_adjusted: bool


class Results:
    """An event's entrants, and those of their scores that count and may be shown.

    With `open_boards`, finished games on boards that are still open count too.
    """

    def __init__(self, event: Event, *, open_boards: bool = False) -> None:
        self.event, self.open_boards = event, open_boards
        self.boards = of_event(event)
        # Read once, so that a close in the middle of the sums can't split them.
        self.closed = {board.challenge_id for board in self.boards if board.challenge.has_closed}
        self.entrants = Field(event)
        # Each by the id of a board's challenge, and then by entrant.
        self.scores: dict[str, dict[int, int]] = {b.challenge_id: {} for b in self.boards}
        self._done: dict[str, set[int]] = {b.challenge_id: set() for b in self.boards}
        counted = {board.challenge_id for board in self.boards if not board.challenge.voided}
        # A game that the close cut short counts as it stands, recorded yet or not.
        if closed := counted & self.closed:
            self._read(Attempt.objects.filter(challenge__in=closed))
        if open_boards and (still_open := counted - self.closed):
            self._read(Attempt.objects.filter(HAS_ENDED, challenge__in=still_open))

    @cached_property
    def scored(self) -> set[int]:
        return set().union(*self.scores.values())

    def boards_of(self, round: Round) -> list[Board]:
        return [board for board in self.boards if board.round_id == round.pk]

    def scores_on(self, boards: Iterable[Board]) -> list[dict[int, int]]:
        return [self.scores[board.challenge_id] for board in boards]

    def finished(self, round: Round) -> set[int]:
        """The entrants whose every game of this round may be shown."""
        to_play = [b.challenge_id for b in self.boards_of(round) if not b.challenge.voided]
        return set(self.entrants).intersection(*(self._done[pk] for pk in to_play))

    def left_after_starting(self) -> set[int]:
        """The entrants who are out, but have begun a game, whether or not it may be shown."""
        begun = Attempt.objects.filter(challenge__in=self.scores, user=OuterRef("user"))
        left = Member.objects.filter(entrant__in=self.entrants.eligible - self.entrants.active)
        return set(left.filter(Exists(begun)).values_list("entrant", flat=True))

    @cached_property
    def _entrant_of(self) -> dict[int, int]:
        return dict(plain_values(self.event.members.values_list("user", "entrant")))

    def _read(self, attempts: QuerySet[Attempt]) -> None:
        entrant_of, eligible = self._entrant_of, self.entrants.eligible
        for user_id, board, points in plain_values(
            attempts.values_list("user", "challenge", SCORE)
        ):
            if who := entrant_of.get(user_id):
                self._done[board].add(who)
                if points is not None and who in eligible:
                    self.scores[board][who] = max(0, points)


def on_boards(
    event: Event, boards: Iterable[Board], entrant_ids: Collection[int] | None = None
) -> Iterator[Play]:
    """Of these entrants, or of all. A team's game comes once for each member who sits at it."""
    attempts = Attempt.objects.filter(challenge__in=[board.challenge_id for board in boards])
    if entrant_ids is None:
        entrant_of = dict(event.members.values_list("user", "entrant"))
    else:
        members = Member.objects.filter(entrant__in=entrant_ids)
        entrant_of = dict(members.values_list("user", "entrant"))
        attempts = attempts.filter(user__in=entrant_of)
    rows = attempts.annotate(has_ended=Q(game__ended_at__isnull=False)).values_list(
        "user", "challenge", "game", "has_ended", "adjustment"
    )
    for user_id, challenge_id, game_id, has_ended, adjustment in rows:
        if who := entrant_of.get(user_id):
            yield Play(who, challenge_id, game_id, has_ended, bool(adjustment))
