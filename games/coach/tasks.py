from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from fiweb.celery import app, carrying_on, requeue_late
from games import bots
from games.coach.decisions import Decision, Verdict, accuracy_of, decisions_of
from games.coach.models import PENDING, Hint, Job, Review
from games.engine import Move, Position, Verb, replay
from games.engine.effects import perform
from games.engine.steps import steps_of
from games.house_bots import fair_share, thinking
from games.house_bots.autoplay import STAND_IN
from games.models import Game

LATE = timedelta(minutes=1)
HINT_LATE = timedelta(seconds=10)  # someone is waiting for it
HINT_PATIENCE = 15.0  # seconds
HINTS_KEPT = timedelta(days=7)


@app.task
def find_hint(hint_id: int) -> None:
    fair_share.hints.take_turn(find_hint, hint_id)


@app.task
def review_game(game_id: str) -> None:
    fair_share.asked.take_turn(review_game, game_id)


@app.task
def review_in_spare_time() -> None:
    """One slice of a review that nobody has asked for, unless someone waits for any thinking."""
    if not thinking.search.is_ready:
        return
    unasked = Review.objects.filter(status=Job.Status.UNASKED)
    game_id = unasked.order_by("-asked_at").values_list("pk", flat=True).first()
    if game_id and not fair_share.someone_waits():
        pending, is_spent = unasked.filter(pk=game_id), thinking.start_slice()
        with carrying_on(give_up=partial(pending.update, status=Job.Status.FAILED)):
            _review_slice(pending, lambda: is_spent() or fair_share.someone_waits())


@app.task
def sweep() -> None:
    requeue_late(Hint.objects.filter(status__in=PENDING), find_hint, HINT_LATE)
    requeue_late(Review.objects.filter(status__in=PENDING), review_game, LATE)


@app.task
def forget_old_hints() -> None:
    Hint.objects.filter(asked_at__lt=timezone.now() - HINTS_KEPT).delete()


@fair_share.hints.source
def _waiting_hints() -> Iterator[fair_share.Waiting]:
    # One that has mate's plan can get no better until the search has loaded. The sweep asks again.
    statuses = [Job.Status.QUEUED] if thinking.search.is_loading else PENDING
    for row in Hint.objects.filter(status__in=statuses).values_list("pk", "user", "queued_at"):
        yield fair_share.Waiting(find_hint, *row, work=_serve_hint)


@fair_share.asked.source
def _waiting_reviews() -> Iterator[fair_share.Waiting]:
    for row in Review.objects.filter(status__in=PENDING).values_list("pk", "user", "queued_at"):
        yield fair_share.Waiting(review_game, *row, work=_serve_review)


def _serve_hint(hint_id: int) -> None:
    pending = Hint.objects.filter(pk=hint_id, status__in=PENDING)
    # Only so many may be pending, so one that crashes must not stay so.
    with carrying_on(give_up=pending.delete):
        _find_hint(pending)


def _serve_review(game_id: str) -> timedelta | None:
    pending, delay = Review.objects.filter(pk=game_id, status__in=PENDING), None
    with carrying_on(give_up=partial(pending.update, status=Job.Status.FAILED)):
        delay = _review_slice(pending, thinking.start_slice())
    return delay


def _find_hint(pending: QuerySet[Hint]) -> None:
    hint, status = pending.select_related("game").first(), Job.Status.DONE
    if hint is None:
        return
    if hint.status == Job.Status.WARMING_UP and hint.game.version != hint.version:
        pending.update(status=status)  # the player has gone on, and may be following mate's plan
        return
    position = replay(hint.game.setup, map(Move.parse, hint.played)).position
    is_loading = thinking.search.is_loading
    try:
        best = thinking.search.ask(lambda: thinking.analysis().best_plan(position), HINT_PATIENCE)
        moves, chance, points = best.moves, best.chance, round(best.points)
    except (thinking.NotReady, thinking.Failed):
        moves, chance, points = _stand_in_plan(position), None, None
        status = Job.Status.WARMING_UP if is_loading else status
    pending.update(status=status, plan=[str(move) for move in moves], chance=chance, points=points)


def _review_slice(pending: QuerySet[Review], must_stop: Callable[[], bool]) -> timedelta | None:
    review = pending.select_related("game").first()
    if review is None:
        return None
    verdicts, delay = [] if review.is_in_chances else review.judged, timedelta()
    decisions = decisions_of(steps_of(review.game.setup, review.game.log()))
    is_asked, totals = review.is_pending, {}
    status = Job.Status.QUEUED if is_asked else Job.Status.UNASKED
    try:
        for decision in decisions[len(verdicts) :]:
            verdicts.append(thinking.search.ask(partial(_judge, decision)))
            if must_stop():
                break
        if len(verdicts) == len(decisions):
            totals = {"accuracy": accuracy_of(verdicts), "final_points": _final_points(review.game)}
            status = Job.Status.DONE
    except thinking.NotReady:
        status, delay = Job.Status.WARMING_UP if is_asked else status, thinking.WAIT_FOR_LOAD
    except thinking.Stuck:  # no fault of this game's, and spare time will come again
        status = Job.Status.FAILED if is_asked else status
    except thinking.Failed:
        status = Job.Status.FAILED
    # Of two runs that started from the same place, only the first counts.
    counts = pending.filter(queued_at=review.queued_at).update(
        verdicts=[asdict(verdict) for verdict in verdicts],
        decisions=len(decisions),
        status=status,
        queued_at=timezone.now(),
        **totals,
    )
    return None if counts and status not in PENDING else delay


def _judge(decision: Decision) -> Verdict:
    return Verdict.on(decision, thinking.analysis().appraise(decision.position, decision.played))


def _final_points(game: Game) -> int:
    """Of a game that stopped early, what it promised once its last card was known."""
    if game.outcome:
        return game.score
    position = replay(game.setup, game.log()[: game.fixed_moves]).position
    return round(thinking.search.ask(lambda: thinking.analysis().expected_score(position)))


def _stand_in_plan(position: Position) -> list[Move]:
    moves = []
    while not position.outcome:
        move = bots.choose(STAND_IN, position)
        if move.verb is Verb.DRAW:
            break
        moves.append(move)
        position = perform(position, move)
    return moves
