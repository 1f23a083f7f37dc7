"""Opening, pairing and closing rounds. `advance` does what is owed, and is safe to run twice."""

from collections import Counter, defaultdict
from datetime import timedelta

from celery import signature
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from fiweb.celery import enqueue
from leaderboards import results
from leaderboards.events import boards, entries, pairing, places, planning, seasons, seeding
from leaderboards.events.access import lock
from leaderboards.events.boards import BoardPlan
from leaderboards.events.models import Entrant, Event, Match, Round
from leaderboards.events.sheets import Sheet
from leaderboards.models import Attempt
from leaderboards.services import BOT_PATIENCE


def due() -> QuerySet[Round]:
    """Rounds that may need something done."""
    now = timezone.now()
    running = Round.objects.filter(
        event__status=Event.Status.PUBLISHED, event__paused_at=None, closed_at=None
    )
    return running.filter(
        Q(opened_at=None)
        | Q(closes_at__lte=now)
        | Q(bots_due_at__lte=now)
        | Q(event__moves_on_early=True),
        opens_at__lte=now,
    )


def advance(event_id: str) -> None:
    # First, game by game, so that the event isn't locked while unfinished games are scored.
    for round in due().filter(event=event_id, closes_at__lte=timezone.now()):
        _settle(round)
    while _step(event_id):
        pass


def expected(sheet: Sheet, round: Round) -> list[Entrant]:
    """Those who have boards to play in this round."""
    if not sheet.event.is_paired:
        return [entrant for entrant in sheet.entrants.values() if entrant.is_active]
    pairs = [(m.first, m.second) for m in sheet.meetings if m.round == round and m.second]
    return [entrant for pair in pairs for entrant in pair if entrant.is_active]


def has_field(sheet: Sheet, round: Round) -> bool:
    """Whether the round can end early. A duplicate that is still filling up waits for its clock."""
    people = [entrant for entrant in expected(sheet, round) if not entrant.is_bot]
    return sheet.event.is_paired or len(people) > 1


@transaction.atomic
def _step(event_id: str) -> bool:
    event = lock(event_id)
    round = due().filter(event=event).first()
    if round is None:
        return False
    round.event = event
    if not round.opened_at:
        _open(event, round)
        return True
    if round.closes_at <= timezone.now():
        return _close(event, round)
    if round.bots_due_at and round.bots_due_at <= timezone.now():
        _call_bots(event, round)
    if event.moves_on_early and _everyone_has_finished(event, round):
        boards.close_soon(round)
    return False


def _open(event: Event, round: Round) -> None:
    now = timezone.now()
    if round.number == 1:
        planning.repeat(event)
        entries.close_check_in(event)
    if event.is_paired:
        if cut := _pair(event, round):
            _cut_short(event, round, cut)
            return
        _start_clock(event, round)
    elif round.closes_at <= now and _was_missed(event, round):
        # The site was down from start to end. The old seeds have been shown, so deal again.
        for board in boards.of_round(round):
            board.challenge = boards.island(event, board.number, BoardPlan.like(board))
            board.save(update_fields=["challenge"])
        _start_clock(event, round)
    round.opened_at = round.bots_due_at = now
    round.save()


def _start_clock(event: Event, round: Round) -> None:
    """However late a round opens, it gets its whole length."""
    round.opens_at = timezone.now()
    round.closes_at = round.opens_at + event.round_length
    boards.schedule(round)


def _was_missed(event: Event, round: Round) -> bool:
    played = Attempt.objects.filter(challenge__board__round=round)
    return not event.is_season and entries.playing(event).exists() and not played.exists()


def _pair(event: Event, round: Round) -> str:
    """Store the round's matches, or say why there can be none."""
    if round.number == 1:
        seeding.assign(event)
    else:
        seeding.add_latecomers(event)
    sheet = Sheet(event)
    seeds = {pk: e.seeding or 0 for pk, e in sheet.entrants.items() if e.is_active}
    field = sorted(seeds, key=lambda pk: (seeds[pk], pk))
    if len(field) < 2:
        return Event.Cut.TOO_FEW
    if event.format == Event.Format.SWISS:
        pairs = dict(enumerate(pairing.pair_swiss(_contenders(sheet, field)) or []))
        if not pairs:
            return Event.Cut.NO_PAIRINGS
    elif round.number == 1:
        pairs = dict(enumerate(pairing.first_bracket_round(field)))
        event.round_count = pairing.knockout_rounds(len(field))
        event.save(update_fields=["round_count"])
    else:
        last = [m for m in sheet.meetings if m.round.number == round.number - 1]
        winners = {m.slot: m.winner.pk for m in last if m.winner and m.winner.is_active}
        if len(winners) < 2:
            return Event.Cut.TOO_FEW
        pairs = pairing.next_bracket_round(winners, seeds)
    Match.objects.bulk_create(
        Match(round=round, slot=slot, first_id=first, second_id=second)
        for slot, (first, second) in pairs.items()
    )
    return ""


def _contenders(sheet: Sheet, field: list[int]) -> list[pairing.Contender]:
    met: dict[int, set[int]] = defaultdict(set)
    byes: Counter[int] = Counter()
    for first, second in (meeting.pair for meeting in sheet.meetings):
        if second is None:
            byes[first] += 1
        else:
            met[first].add(second)
            met[second].add(first)
    halves = {row.entrant.pk: int(2 * row.points) for row in sheet.rows}
    return [pairing.Contender(pk, halves[pk], frozenset(met[pk]), byes[pk]) for pk in field]


def _close(event: Event, round: Round) -> bool:
    if event.is_season and not seasons.is_complete(event):
        return False
    _settle(round)
    round.closed_at = timezone.now()
    round.save(update_fields=["closed_at"])
    if round.number >= event.round_count:
        _finish(event, round)
        return False
    opens_at = round.closed_at + timedelta(minutes=event.break_minutes)
    following = event.rounds.create(
        number=round.number + 1, opens_at=opens_at, closes_at=opens_at + event.round_length
    )
    boards.deal(following, [BoardPlan.like(board) for board in boards.of_round(round)])
    return True


def _settle(round: Round) -> None:
    for board in round.boards.all():
        results.settle(board.challenge_id)


def _cut_short(event: Event, round: Round, cut: str) -> None:
    event.cut_short = cut
    if round.number == 1:
        event.status = Event.Status.CANCELLED
        event.save()
        return
    for board in boards.of_round(round):
        board.challenge.delete()
    round.delete()
    _finish(event, event.current_round())


def _finish(event: Event, last: Round) -> None:
    # When play ended, not when a worker noticed: ratings go in this order.
    event.status, event.ended_at = Event.Status.FINISHED, last.closes_at
    event.save()
    places.award(event.pk)


def _everyone_has_finished(event: Event, round: Round) -> bool:
    if event.is_season:
        return False
    sheet = Sheet(event)
    return has_field(sheet, round) and all(
        sheet.has_finished(entrant, round) for entrant in expected(sheet, round)
    )


def _call_bots(event: Event, round: Round) -> None:
    """Queue the games that bots still owe, and look again later in case a task is lost."""
    owing = []
    if event.entrants.filter(is_bot=True).exists():
        sheet = Sheet(event)
        owing = [e for e in expected(sheet, round) if e.is_bot and not sheet.has_finished(e, round)]
    for entrant in owing:
        for board in round.boards.all():
            # By name, because the tasks import this module.
            task = signature("leaderboards.events.tasks.play_board")
            enqueue(task, board.pk, entrant.pk)
    round.bots_due_at = timezone.now() + BOT_PATIENCE if owing else None
    round.save(update_fields=["bots_due_at"])
