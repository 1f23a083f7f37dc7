from datetime import timedelta
from typing import Any

from django.utils import timezone

from fiweb.celery import app, enqueue, requeue_late
from games.house_bots import thinking
from leaderboards.fairplay import screening
from leaderboards.fairplay.models import Screening
from leaderboards.models import Challenge

LATE = timedelta(minutes=5)
WAIT_FOR_SEARCH = timedelta(seconds=10)


@app.task
def screen(challenge_id: str) -> None:
    """A slice of a screening."""
    is_spent = thinking.start_slice()
    try:
        while screening.step(challenge_id):
            if is_spent():
                _go_on_later(challenge_id)
                return
    except thinking.NotReady:
        _go_on_later(challenge_id, WAIT_FOR_SEARCH)


@app.task
def sweep() -> None:
    requeue_late(Screening.objects.filter(is_done=False), screen, LATE)


def on_challenge_settled(challenge: Challenge, **kwargs: Any) -> None:
    if challenge.is_duel:
        return
    Screening.objects.get_or_create(challenge=challenge)
    enqueue(screen, challenge.pk)


def _go_on_later(challenge_id: str, delay: timedelta | None = None) -> None:
    Screening.objects.filter(pk=challenge_id).update(queued_at=timezone.now())
    enqueue(screen, challenge_id, delay=delay)
