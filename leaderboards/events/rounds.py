"""Opening, pairing and closing rounds. `advance` does what is due, and is safe to run twice."""

from collections.abc import Callable
from datetime import timedelta

from celery import signature
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from fiweb.celery import enqueue
from leaderboards.challenges import results
from leaderboards.events import boards, notices, unfinished
from leaderboards.events.access import lock
from leaderboards.events.boards import BoardPlan
from leaderboards.events.desk import planning
from leaderboards.events.entrants import entries, groups
from leaderboards.events.formats import format_of, seeding
from leaderboards.events.models import Entrant, Event, Match, Round
from leaderboards.events.standings import places
from leaderboards.events.standings.ordering import Standings
from leaderboards.events.telling import audience, entry_news, result_news, round_news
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


def pending() -> list[str]:
    """The events that have something to be done now. Asking takes no lock."""
    in_order = due().select_related("event").order_by("closes_at", "event")
    return [round.event_id for round in in_order if _next_step(round.event, round)]


def advance(event_id: str) -> None:
    # First, game by game, so that the event isn't locked while unfinished games are scored.
    for round in due().filter(event=event_id, closes_at__lte=timezone.now()):
        _settle(round)
    # `due` reads the clock, so it is asked afresh: a close can make the next round due.
    while (current := due().filter(event=event_id).first()) and _next_step(current.event, current):
        _take_step(event_id, _read_ahead(current.event, current))


def expected(standings: Standings, round: Round) -> list[Entrant]:
    """Those who have boards to play in this round."""
    if not standings.event.is_paired:
        return [entrant for entrant in standings.entrants.values() if entrant.is_active]
    pairs = [(m.first, m.second) for m in standings.meetings if m.round == round and m.second]
    return [entrant for pair in pairs for entrant in pair if entrant.is_active]


def has_field(standings: Standings, round: Round) -> bool:
    return unfinished.has_field(standings.event)


def _next_step(event: Event, round: Round) -> Callable[[Event, Round], None] | None:
    """What a round that is `due` needs, if anything."""
    now = timezone.now()
    if not round.opened_at:
        return _open
    if round.closes_at <= now:
        return _close if format_of(event).may_close(event) else None
    if round.bots_due_at and round.bots_due_at <= now:
        return _call_bots
    may_end_early = event.moves_on_early and format_of(event).has_boards
    if may_end_early and round.closes_at > now + boards.NOTICE:
        return _close_early if unfinished.everyone_has_finished(event, round) else None
    return None


def _read_ahead(event: Event, round: Round) -> Standings | None:
    """The standings take longer than the rest of pairing or closing, so not under the lock."""
    if _next_step(event, round) is _close and result_news.has_outcomes(event, round):
        _settle(round)
        return Standings(event)
    is_next = format_of(event).pairs_by_points and round.number > 1 and not round.opened_at
    return Standings(event) if is_next else None


@transaction.atomic
def _take_step(event_id: str, standings: Standings | None = None) -> None:
    unchanged = Event.objects.select_for_update(no_key=True).filter(pk=event_id)
    if standings and not unchanged.filter(edition=standings.event.edition).exists():
        standings = None
    event = lock(event_id)
    # Asked again under the lock, since another worker or the director may have come first.
    if (round := due().filter(event=event).first()) and (step := _next_step(event, round)):
        round.event = event
        if step is _open:
            _open(event, round, standings)
        elif step is _close:
            _close(event, round, standings)
        else:
            step(event, round)


def _open(event: Event, round: Round, standings: Standings | None = None) -> None:
    now = timezone.now()
    entries.withdraw_deactivated(event)
    if round.number == 1:
        planning.repeat(event)
        groups.enter_newcomers(event)
        entries.close_check_in(event)
    if event.is_paired:
        if not _pair(event, round, standings):
            _cut_short(event, round)
            return
        _start_clock(event, round)
        boards.schedule(round)
    elif round.closes_at <= now and _was_missed(event, round):
        # The site was down from start to end. The old seeds have been shown, so deal again.
        _start_clock(event, round)
        for board in boards.of_round(round):
            missed = board.challenge
            board.challenge = boards.island(event, board.number, BoardPlan.like(board))
            board.save(update_fields=["challenge"])
            if event.club_id:
                missed.delete()  # without its board, nothing would keep it private
        boards.schedule(round)
    round.opened_at = round.bots_due_at = now
    round.save()
    round_news.opened(event, round)


def _start_clock(event: Event, round: Round) -> None:
    """However late a round opens, it gets its whole length."""
    round.opens_at = timezone.now()
    round.closes_at = round.opens_at + event.round_length
    round.save(update_fields=["opens_at", "closes_at"])


def _was_missed(event: Event, round: Round) -> bool:
    played = Attempt.objects.filter(challenge__board__round=round)
    return format_of(event).has_boards and entries.playing(event).exists() and not played.exists()


def _pair(event: Event, round: Round, standings: Standings | None) -> bool:
    """Store the round's matches. False if too few entrants are left for any."""
    if round.number == 1:
        seeding.assign(event)
    else:
        seeding.add_latecomers(event)
    by_seeding = entries.playing(event).order_by("seeding", "pk").values_list("pk", flat=True)
    if len(field := list(by_seeding)) < 2:
        return False
    matches = format_of(event).draw(round, field, (standings or Standings(event)).tally)
    return bool(Match.objects.bulk_create(matches))


def _close_early(event: Event, round: Round) -> None:
    boards.close_soon(round)


def _close(event: Event, round: Round, standings: Standings | None = None) -> None:
    _settle(round)
    round.closed_at = timezone.now()
    round.save(update_fields=["closed_at"])
    round_news.stopped(event, round)
    if result_news.has_outcomes(event, round):
        result_news.round_closed(event, round, standings or Standings(event))
    if round.number >= event.round_count:
        entries.withdraw_deactivated(event)
        _finish(event, round)
        return
    opens_at = round.closed_at + timedelta(minutes=event.break_minutes)
    following = event.rounds.create(
        number=round.number + 1, opens_at=opens_at, closes_at=opens_at + event.round_length
    )
    boards.deal(following, [BoardPlan.like(board) for board in boards.of_round(round)])
    round_news.plan(event, following)


def _settle(round: Round) -> None:
    for board in round.boards.all():
        results.settle(board.challenge_id)


def _cut_short(event: Event, round: Round) -> None:
    event.cut_short = Event.Cut.TOO_FEW
    if round.number == 1:
        event.status = Event.Status.CANCELLED
        event.save()
        entry_news.cancelled(event)
        return
    for board in boards.of_round(round):
        board.challenge.delete()
    round.delete()
    _finish(event, event.current_round())


def _finish(event: Event, last: Round) -> None:
    # When play ended, not when a worker noticed: ratings go in this order.
    event.status, event.ended_at = Event.Status.FINISHED, last.closes_at
    event.save()
    audience.clear(event.pk, notices.LET_IN + notices.COMING)
    places.award(event.pk)
    planning.revive(event)


def _call_bots(event: Event, round: Round) -> None:
    """Queue the games that bots have yet to play, and look again later in case a task is lost."""
    late = list(unfinished.entrants(event, round).filter(is_bot=True))
    for entrant in late:
        for board in round.boards.all():
            # By name, because the tasks import this module.
            task = signature("leaderboards.events.tasks.play_board")
            enqueue(task, board.pk, entrant.pk)
    round.bots_due_at = timezone.now() + BOT_PATIENCE if late else None
    round.save(update_fields=["bots_due_at"])
