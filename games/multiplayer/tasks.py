from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from fiweb.celery import app, carrying_on, enqueue
from fiweb.monitoring.queues import TABLES, Backlog, report
from fiweb.queue.side_thread import SideThread
from games import services
from games.bots import Effort
from games.house_bots import fair_share
from games.house_bots.load import Table, load
from games.models import Game, Seat
from games.multiplayer import bot_seats
from games.pacing import clock, telling

LATE = timedelta(seconds=5)
# Beyond this, a wait is left to the sweep rather than held in a worker's memory.
LONGEST_DELAY = timedelta(seconds=30)


# The tasks keep their released names, which messages that wait in a queue may carry.
@app.task(name="games.together.tasks.play_bots")
def play_bots(game_id: str, version: int) -> None:
    """A worker only wakes its bots' thread, which serves every table that is due, fairly."""
    if play_bots.request.called_directly or play_bots.request.is_eager:
        _step(Game.objects.filter(pk=game_id, version=version, status=Game.Status.PLAYING))
    else:
        _bots.wake()


@app.task(name="games.together.tasks.mail_turn")
def mail_turn(seat_id: int) -> None:
    """Nothing queues this any more. The mail that such a message stood for is a notification."""
    for game_id in Seat.objects.filter(pk=seat_id).values_list("game", flat=True):
        _review(Game.objects.shared_and_running().filter(pk=game_id))


@app.task(name="games.together.tasks.sweep")
def sweep() -> None:
    """Queue what a lost task left pending, tell whoever is now due, and end abandoned tables."""
    now = timezone.now()
    running = Game.objects.shared_and_running()
    due = _due_tables().aggregate(count=Count("pk"), since=Min("bots_due_at", default=now))
    report(TABLES, Backlog(due["count"], max((now - due["since"]).total_seconds(), 0)))
    # One message wakes the bots for all tables, however many wait.
    late = running.filter(bots_due_at__lt=now - LATE).order_by("-bots_due_at")
    for game_id, version in late.values_list("pk", "version")[:1]:
        running.filter(pk=game_id, version=version).update(bots_due_at=now)
        enqueue(play_bots, game_id, version)
    _review(running.filter(tell_at__lte=now, paused_at=None))
    for pace, patience in clock.ABANDONED_AFTER.items():
        # A table with a deadline, such as a team's on a challenge, ends at that instead.
        abandoned = running.filter(pace=pace, deadline=None, waiting_since__lt=now - patience)
        for game_id in list(abandoned.values_list("pk", flat=True)):
            with carrying_on(), transaction.atomic():
                game = abandoned.select_for_update().filter(pk=game_id).first()
                if game and not clock.is_running(game):
                    services.set_status(game, Game.Status.EXPIRED, now)


def _review(tables: QuerySet[Game]) -> None:
    for game_id in list(tables.values_list("pk", flat=True)):
        with carrying_on(), transaction.atomic():
            telling.review(services.lock(game_id))


def _due_tables() -> QuerySet[Game]:
    playing = Game.objects.shared_and_running().filter(status=Game.Status.PLAYING)
    return playing.filter(bots_due_at__lte=timezone.now())


@fair_share.tables.source
def _waiting_tables() -> Iterator[fair_share.Waiting]:
    """A table's thinking counts as its host's."""
    rows = list(_due_tables().values_list("pk", "host", "bots_due_at"))
    serve = partial(_serve_table, due={pk: Table(pk, host_id) for pk, host_id, _ in rows})
    for game_id, host_id, due_at in rows:
        assert due_at
        yield fair_share.Waiting(play_bots, game_id, host_id, due_at, serve)


def _serve_next_table() -> bool:
    served, _delay = fair_share.tables.serve_next(fair_share.tables.waiting())
    return served is not None


def _serve_table(game_id: str, due: dict[str, Table]) -> None:
    with load.serving(table := due[game_id]):
        _step(_due_tables().filter(pk=game_id), load.effort_for(table, due.values()))


def _step(table: QuerySet[Game], effort: Effort = Effort.FULL) -> None:
    game = table.first()
    if game is None:
        return
    later = bot_seats.step(game, effort)
    # A move, or a pause cut short, has set its own time. A refused move must not stay due.
    unchanged = Game.objects.filter(pk=game.pk, version=game.version, bots_due_at=game.bots_due_at)
    unchanged.update(bots_due_at=later or (game.bots_due_at and timezone.now() + LATE))
    if later and (delay := later - timezone.now()) <= LONGEST_DELAY:
        enqueue(play_bots, game.pk, game.version, delay=delay)


_bots = SideThread("bots", _serve_next_table)
