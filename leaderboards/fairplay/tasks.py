import time
from typing import Any

from fiweb.celery import app, enqueue
from leaderboards.fairplay import screening
from leaderboards.fairplay.models import Screening
from leaderboards.models import Challenge

SECONDS_A_TASK = 3  # then the bots and the ratings get their turn on the queue


@app.task
def screen(challenge_id: str) -> None:
    began = time.monotonic()
    while screening.step(challenge_id):
        if time.monotonic() - began >= SECONDS_A_TASK:
            enqueue(screen, challenge_id)
            return


@app.task
def sweep() -> None:
    for challenge_id in Screening.objects.filter(is_done=False).values_list("pk", flat=True):
        enqueue(screen, challenge_id)


def on_challenge_settled(challenge: Challenge, **kwargs: Any) -> None:
    Screening.objects.get_or_create(challenge=challenge)
    enqueue(screen, challenge.pk)
