from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from fiweb.celery import app, carrying_on, requeue_late
from fiweb.db.ids import new_id
from games.bots.puzzles.collection import Found
from games.bots.puzzles.lines import Line, solves
from games.coach.decisions import decisions_of
from games.coach.models import Review
from games.engine import Move
from games.engine.steps import steps_of
from games.house_bots import fair_share, thinking
from games.puzzles import mining, stock
from games.puzzles.models import MinedGame, Mistake
from games.rating_method import NEWCOMER

LATE = timedelta(minutes=1)


@app.task
def mine() -> None:
    """One slice, and only when nobody is waiting for the search."""
    if not thinking.search.is_ready or fair_share.someone_waits():
        return
    if mined := mining.game_in_hand():
        give_up = partial(MinedGame.objects.filter(pk=mined.pk).update, next_turn=None)
        with carrying_on(give_up):
            try:
                mining.mine_slice(mined)
            except (thinking.NotReady, thinking.Stuck):
                return
            except thinking.Failed:
                give_up()


@app.task
def prepare_mistake(mistake_id: int) -> None:
    fair_share.asked.take_turn(prepare_mistake, mistake_id)


@app.task
def sweep() -> None:
    requeue_late(_queued(), prepare_mistake, LATE)


def _queued() -> QuerySet[Mistake]:
    return Mistake.objects.filter(status=Mistake.Status.QUEUED)


@fair_share.asked.source
def _waiting_mistakes() -> Iterator[fair_share.Waiting]:
    for row in _queued().values_list("pk", "user", "queued_at"):
        yield fair_share.Waiting(prepare_mistake, *row, work=_serve_mistake)


def _serve_mistake(mistake_id: int) -> timedelta | None:
    pending = _queued().filter(pk=mistake_id)
    with carrying_on(give_up=pending.delete):  # so that it can be asked for again
        try:
            _prepare(pending)
        except thinking.NotReady:
            return thinking.WAIT_FOR_LOAD
        except thinking.Failed:
            pending.delete()
    return None


def _prepare(pending: QuerySet[Mistake]) -> None:
    mistake = pending.select_related("game").first()
    if mistake is None:
        return
    decisions = decisions_of(steps_of(mistake.game.setup, mistake.game.log()))
    made = next(decision for decision in decisions if decision.at == mistake.at)
    lines = thinking.search.ask(lambda: mining.verifying().mend(made.position, made.played))
    status = Mistake.Status.READY if lines else Mistake.Status.DROPPED
    with transaction.atomic():
        if pending.update(status=status) and lines:
            advised = _advised(mistake)
            lines += [line for line in advised if not solves(made.position, lines, line)]
            found = Found(made.position, lines, NEWCOMER.value)
            stock.as_row(found, id=new_id(), mistake=mistake).save(force_insert=True)


def _advised(mistake: Mistake) -> list[Line]:
    """Whoever plays what their review told them to must not be told that it is wrong."""
    return [
        tuple(map(Move.parse, verdict.plan))
        for review in Review.objects.filter(game=mistake.game)
        for verdict in review.judged
        if verdict.at == mistake.at
    ]
