from typing import Any

from celery.signals import worker_ready

from fiweb.celery import app, carrying_on, enqueue
from fiweb.db import bulk
from games import services
from games.house_bots import thinking
from games.maintenance import expiry, pruning
from games.models import Game


@app.task
def expire_overdue_games() -> None:
    with carrying_on(give_up=_expire_one_by_one):
        if expiry.expire_some():
            bulk.give_way()
            enqueue(expire_overdue_games)


def _expire_one_by_one() -> None:
    for game_id in list(Game.objects.overdue().values_list("pk", flat=True)):
        with carrying_on():
            services.expire(game_id)


@app.task
def prune_sessions() -> None:
    if pruning.prune_sessions():
        bulk.give_way()
        enqueue(prune_sessions)


@app.task
def prune_guests(after: int = 0) -> None:
    if last := pruning.prune_guests(after):
        bulk.give_way()
        enqueue(prune_guests, last)


@worker_ready.connect
def compile_in_the_slow_worker(**details: Any) -> None:
    if "slow" in app.amqp.queues.consume_from:
        thinking.search.start_loading()


@worker_ready.connect
def read_the_cache_in_the_quick_worker(**details: Any) -> None:
    """The slow worker gives way to all others, so on a busy site its word is long in coming."""
    if "slow" not in app.amqp.queues.consume_from:
        thinking.search.load_if_compiled()


@app.task
def share_search() -> None:
    """Once the slow worker has filled the cache, let the quick one read it, for shared tables."""
    if thinking.search.is_ready:
        enqueue(load_search)


@app.task
def load_search() -> None:
    thinking.search.start_loading()
