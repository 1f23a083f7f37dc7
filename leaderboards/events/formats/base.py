"""What a format decides. The rounds, the standings and the desk do the rest alike for all."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date

from leaderboards.events.formats.meetings import Meeting
from leaderboards.events.models import Entrant, Event, Match, Round
from leaderboards.events.standings.plays import Results
from leaderboards.events.standings.scoring import Points


@dataclass(frozen=True)
class Leg:
    """One event or daily of a season."""

    day: date
    url: str  # blank for an event by invitation, which anyone with its link could read
    scores: dict[int, int]  # the season's entrant → their result, the higher the better


@dataclass(frozen=True)
class Tally:
    """What a format makes of the results. The standings put it in order."""

    totals: Points
    tie_breaks: Points = field(default_factory=Points)
    columns: list[Points] = field(default_factory=list)  # what each board or leg has earned
    legs: list[Leg] = field(default_factory=list)
    rounds: dict[Round, list[Meeting]] = field(default_factory=dict)
    # A knockout that has been played out has a champion, or else nobody is first.
    champion: Entrant | None = None
    first_is_vacant: bool = False


class Format(ABC):
    has_boards = True  # of its own, and so a clock that can be paused
    opens_by_clock = False  # it needs no pairing, so it opens on time with no worker running
    has_chosen_round_count = False  # by its director
    pairs_by_points = False
    eliminates = False  # who has lost is out, so a match stays won once the next round is drawn
    ranks_bots = False

    @abstractmethod
    def tally(self, results: Results) -> Tally: ...

    def draw(self, round: Round, by_seeding: list[int], so_far: Tally) -> list[Match]:
        """The round's matches among these entrants, unsaved. None if too few are left."""
        return []

    def may_close(self, event: Event) -> bool:
        """Asked once a round's time is up."""
        return True

    def version(self, event: Event) -> object:
        """Whatever its tally rests on beyond the event and its boards, for the cache."""
        return None
