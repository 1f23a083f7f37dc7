"""A Swiss: in each round everyone meets an opponent who has about as many points."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from leaderboards.events.formats import meetings, pairing
from leaderboards.events.formats.base import Format, Tally
from leaderboards.events.formats.meetings import Meeting
from leaderboards.events.models import Match, Round
from leaderboards.events.standings import scoring
from leaderboards.events.standings.plays import Results
from leaderboards.events.standings.scoring import LOSS, WIN_HALVES, Points, Scores


class Swiss(Format):
    has_chosen_round_count = True
    pairs_by_points = True

    def tally(self, results: Results) -> Tally:
        rounds = meetings.drawn(results)
        for round, drawn in rounds.items():
            dealt = results.boards_of(round)
            scores, is_void = results.scores_on(dealt), all(b.challenge.voided for b in dealt)
            for meeting in meetings.played_out(results, round, drawn):
                _decide(meeting, scores, is_void=is_void)
        decided = [meeting for meeting in chain(*rounds.values()) if meeting.halves]
        totals, eligible = meetings.totals(decided), results.entrants.eligible
        counted = Points({pk: n for pk, n in totals.whole.items() if pk in eligible}, totals.unit)
        return Tally(totals, scoring.buchholz((m.pair for m in decided), counted), rounds=rounds)

    def draw(self, round: Round, by_seeding: list[int], so_far: Tally) -> list[Match]:
        booked = round.event.entrants.exclude(next_bye_halves=None)
        resting = dict(booked.values_list("pk", "next_bye_halves"))
        booked.update(next_bye_halves=None)
        late = round.event.entrants.filter(joined_at__gte=round.event.opens_at)
        field = [pk for pk in by_seeding if pk not in resting]
        contenders = _contenders(field, so_far, set(late.values_list("pk", flat=True)))
        rounds_left = round.event.round_count - round.number + 1
        pairs = pairing.pair_round(list(contenders.values()), rounds_left)
        matches = [
            Match(
                round=round,
                slot=slot,
                first_id=first,
                second_id=second,
                is_repeat=second in contenders[first].met,
            )
            for slot, (first, second) in enumerate(pairs)
        ]
        byes = enumerate((pk for pk in by_seeding if pk in resting), start=len(matches))
        return matches + [
            Match(round=round, slot=slot, first_id=pk, bye_halves=resting[pk], is_changed=True)
            for slot, pk in byes
        ]


def _decide(meeting: Meeting, scores: Sequence[Scores], *, is_void: bool) -> None:
    first, second = meeting.pair
    meeting.scores = scores
    if is_void:
        meeting.winner_id = None
    elif second is None:
        meeting.halves = (WIN_HALVES if meeting.bye_halves is None else meeting.bye_halves,)
    else:
        meeting.halves = mine, theirs = scoring.swiss_halves(scores, first, second)
        meeting.winner_id = first if mine > theirs else second if theirs > mine else None


def _contenders(
    by_seeding: list[int], so_far: Tally, latecomers: set[int]
) -> dict[int, pairing.Contender]:
    last_met: dict[int, dict[int, int]] = defaultdict(dict)
    byes: Counter[int] = Counter()
    for meeting in chain(*so_far.rounds.values()):
        first, second = meeting.pair
        if second is None:
            byes[first] += 1
        else:
            last_met[first][second] = last_met[second][first] = meeting.round.number
    # A latecomer has sat out a round already, and has come to play.
    for opening in list(so_far.rounds.values())[:1]:
        for pk in latecomers.difference(*(meeting.pair for meeting in opening)):
            byes[pk] += 1
    halves = {pk: int(2 * so_far.totals.get(pk, LOSS)) for pk in by_seeding}
    return {
        pk: pairing.Contender(pk, halves[pk], frozenset(last_met[pk]), byes[pk], last_met[pk])
        for pk in by_seeding
    }
