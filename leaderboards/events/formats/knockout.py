"""A knockout: the winner of each match goes on to the next round of a bracket."""

from collections.abc import Collection, Sequence
from itertools import chain

from leaderboards.events.formats import meetings, pairing
from leaderboards.events.formats.base import Format, Tally
from leaderboards.events.formats.meetings import Meeting
from leaderboards.events.models import Entrant, Match, Round
from leaderboards.events.standings import scoring
from leaderboards.events.standings.plays import Results
from leaderboards.events.standings.scoring import WIN_HALVES, Scores


class Knockout(Format):
    eliminates = True
    ranks_bots = True  # whoever loses the final to a bot is second

    def tally(self, results: Results) -> Tally:
        event, entrants, rounds = results.event, results.entrants, meetings.drawn(results)
        # Whoever has not played is below all who have, and so can't be first.
        may_be_champion = entrants.active & results.scored if results.scored else entrants.active
        last: list[Meeting] = []
        reached = {pk: r.number for r, drawn in rounds.items() for m in drawn for pk in m.pair}
        for round, last in rounds.items():
            may_win = may_be_champion if round.number == event.round_count else entrants.eligible
            scores = results.scores_on(results.boards_of(round))
            for meeting in meetings.played_out(results, round, last):
                _decide(meeting, scores, reached, may_win)

        totals = meetings.totals(chain(*rounds.values()))
        if last and event.cut_short:
            if champion := _last_one_standing(last, may_be_champion):
                walkover = scoring.Points({champion.pk: 1})
                totals = scoring.totals([totals, walkover])
        elif last and last[0].round.number == event.round_count and last[0].sides:
            champion = last[0].winner
        else:
            return Tally(totals, rounds=rounds)
        return Tally(totals, rounds=rounds, champion=champion, first_is_vacant=not champion)

    def draw(self, round: Round, by_seeding: list[int], so_far: Tally) -> list[Match]:
        if round.number == 1:
            pairs = dict(enumerate(pairing.first_bracket_round(by_seeding)))
            round.event.round_count = pairing.knockout_rounds(len(by_seeding))
            round.event.save(update_fields=["round_count"])
        else:
            *_earlier, last = so_far.rounds.values()
            winners = {m.slot: m.winner.pk for m in last if m.winner and m.winner.is_active}
            if len(winners) < 2:
                return []
            pairs = pairing.next_bracket_round(winners, {pk: n for n, pk in enumerate(by_seeding)})
        return [
            Match(round=round, slot=slot, first_id=first, second_id=second)
            for slot, (first, second) in pairs.items()
        ]


def _decide(
    meeting: Meeting,
    scores: Sequence[Scores],
    reached: dict[int | None, int],
    may_win: Collection[int],
) -> None:
    """`reached` has the last round in which each entrant was drawn."""
    first, second = meeting.pair
    opponents = {first: second, second: first} if second else {first: None}
    merits = {
        pk: (scoring.side(scores, pk, opponent), pk in meeting.entrants.active)
        for pk, opponent in opponents.items()
        if pk in may_win
    }
    # max() keeps the first of equals, and that is the better seed.
    on_scores = max(merits, key=merits.__getitem__, default=None)
    winner = next((pk for pk in opponents if reached[pk] > meeting.round.number), on_scores)
    meeting.scores, meeting.winner_id, meeting.winner_on_scores_id = scores, winner, on_scores
    meeting.halves = tuple(WIN_HALVES if pk == winner else 0 for pk in opponents)


def _last_one_standing(last_round: Sequence[Meeting], may_win: Collection[int]) -> Entrant | None:
    """Who wins a knockout that ended early for want of opponents."""
    left = [m.winner for m in last_round if m.winner and m.winner.pk in may_win]
    # There are two if a finalist was reinstated afterwards. Then it is as if neither had played.
    return min(left, key=lambda entrant: entrant.seeding or 0, default=None)
