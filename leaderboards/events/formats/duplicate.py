"""A duplicate: everyone plays every board, and each score is compared with all the others."""

from leaderboards.events.formats.base import Format, Tally
from leaderboards.events.standings import scoring
from leaderboards.events.standings.plays import Results


class Duplicate(Format):
    opens_by_clock = True

    def tally(self, results: Results) -> Tally:
        columns = scoring.matchpoints(results.scores_on(results.boards), results.entrants.bots)
        return Tally(scoring.totals(columns), columns=columns)
