from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from fiweb.celery import app, carrying_on, enqueue, requeue_late
from games import bots, thinking
from games.autoplay import STAND_IN
from games.coach.decisions import Decision, Verdict, decisions_of
from games.coach.models import PENDING, Hint, Job, Review
from games.engine import Move, Position, Verb, replay
from games.engine.effects import perform
from games.engine.steps import steps_of

LATE = timedelta(minutes=1)
HINT_LATE = timedelta(seconds=10)  # someone is waiting for it
HINT_PATIENCE = 15.0  # seconds
HINTS_KEPT = timedelta(days=7)


@app.task
def find_hint(hint_id: int) -> None:
    owed = Hint.objects.filter(pk=hint_id, status__in=PENDING)
    # Only so many may be pending on the whole site, so one that crashes must not stay so.
    with carrying_on(give_up=owed.delete):
        _find_hint(owed)


@app.task
def review_game(game_id: str) -> None:
    """A slice of a review."""
    owed = Review.objects.filter(pk=game_id, status__in=PENDING)
    with carrying_on(give_up=partial(owed.update, status=Job.Status.FAILED)):
        _review_slice(owed)


@app.task
def sweep() -> None:
    requeue_late(Hint.objects.filter(status__in=PENDING), find_hint, HINT_LATE)
    requeue_late(Review.objects.filter(status__in=PENDING), review_game, LATE)


@app.task
def forget_old_hints() -> None:
    Hint.objects.filter(asked_at__lt=timezone.now() - HINTS_KEPT).delete()


def _find_hint(owed: QuerySet[Hint]) -> None:
    hint = owed.select_related("game").first()
    if hint is None:
        return
    position = replay(hint.game.setup, map(Move.parse, hint.played)).position
    try:
        best = thinking.search.ask(lambda: thinking.analysis().best_plan(position), HINT_PATIENCE)
        moves, chance = best.moves, best.chance
    except (thinking.NotReady, thinking.Failed):
        moves, chance = _stand_in_plan(position), None
    owed.update(status=Job.Status.DONE, plan=[str(move) for move in moves], chance=chance)


def _review_slice(owed: QuerySet[Review]) -> None:
    review = owed.select_related("game").first()
    if review is None:
        return
    is_spent, verdicts, delay = thinking.start_slice(), review.verdicts, None
    decisions = decisions_of(steps_of(review.game.setup, review.game.log()))
    try:
        for decision in decisions[len(verdicts) :]:
            verdicts.append(asdict(thinking.search.ask(partial(_judge, decision))))
            if is_spent():
                break
        status = Job.Status.DONE if len(verdicts) == len(decisions) else Job.Status.QUEUED
    except thinking.NotReady:
        status, delay = Job.Status.WARMING_UP, thinking.WAIT_FOR_LOAD
    except thinking.Failed:
        status = Job.Status.FAILED
    # Of two runs that started from the same place, only the first counts and goes on.
    unchanged = owed.filter(queued_at=review.queued_at)
    counts = unchanged.update(verdicts=verdicts, status=status, queued_at=timezone.now())
    if counts and status in PENDING:
        enqueue(review_game, review.pk, delay=delay)


def _judge(decision: Decision) -> Verdict:
    found = thinking.analysis().judge(decision.position, decision.played)
    return Verdict(
        at=decision.at,
        turn=decision.turn,
        best=float(found.best.chance),
        played=float(found.played_chance),
        noise=float(found.noise),
        plan=[str(move) for move in found.best.moves],
    )


def _stand_in_plan(position: Position) -> list[Move]:
    moves = []
    while not position.outcome:
        move = bots.choose(STAND_IN, position)
        if move.verb is Verb.DRAW:
            break
        moves.append(move)
        position = perform(position, move)
    return moves
