"""The database says what is owed. These tasks do it, and the sweep queues whatever was lost."""

from typing import Any

from django.utils import timezone

from accounts.players import house_bot
from fiweb.celery import app, enqueue
from fiweb.refusals import Refusal
from games.autoplay import play_slice
from games.models import Game
from leaderboards import results, services, standings
from leaderboards.models import Attempt, Challenge

RESULTS_A_SWEEP = 200


@app.task
def record_result(game_id: str) -> None:
    results.record(game_id)


@app.task
def settle_challenge(challenge_id: str) -> None:
    results.settle(challenge_id)
    standings.build_stale()


@app.task
def build_standings() -> None:
    standings.build_stale()


@app.task
def play_bot(challenge_id: str, level: str) -> None:
    try:
        attempt, _ = services.start_attempt(house_bot(level), challenge_id)
    except (Refusal, Challenge.DoesNotExist):
        return  # it closed, or was deleted, while this task waited
    if (delay := play_slice(attempt.game_id, level)) is not None:
        enqueue(play_bot, challenge_id, level, delay=delay)


@app.task
def sweep() -> None:
    services.todays_daily()
    for game_id in list(
        Attempt.objects.unrecorded().values_list("game", flat=True)[:RESULTS_A_SWEEP]
    ):
        enqueue(record_result, game_id)
    unsettled = Challenge.objects.filter(settled_at=None).order_by("closes_at", "pk")
    for challenge in unsettled.closed():
        enqueue(settle_challenge, challenge.pk)
    for challenge in unsettled.open().filter(bots_due_at__lte=timezone.now()):
        services.call_bots(challenge.pk)
    if standings.stale_tables().exists():
        enqueue(build_standings)


def queue_result(game: Game, **kwargs: Any) -> None:
    # A game that ran to the close is recorded when its challenge is settled.
    if game.origin == Game.Origin.RANKED and game.ended_at != game.sealed_until:
        enqueue(record_result, game.pk)
