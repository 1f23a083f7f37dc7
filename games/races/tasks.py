from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.utils import timezone

from fiweb.celery import app, requeue_late
from games.house_bots import fair_share, thinking
from games.house_bots.autoplay import play_privately
from games.races.models import Race

LATE = timedelta(minutes=2)


@app.task
def run_bot(game_id: str) -> None:
    fair_share.asked.take_turn(run_bot, game_id)


@app.task
def sweep() -> None:
    requeue_late(Race.objects.filter(bot_score=None), run_bot, LATE)


@fair_share.asked.source
def _waiting_races() -> Iterator[fair_share.Waiting]:
    pending = Race.objects.filter(bot_score=None)
    for row in pending.values_list("pk", "game__seats__user", "queued_at").distinct():
        yield fair_share.Waiting(run_bot, *row, work=_race_slice)


def _race_slice(game_id: str) -> timedelta | None:
    pending = Race.objects.filter(pk=game_id, bot_score=None)
    race = pending.select_related("game").first()
    if race is None:
        return None
    stand_in = partial(pending.update, had_stand_in=True)
    moves, score, delay, is_warming_up = race.bot_moves, None, timedelta(), False
    try:
        moves, position = play_privately(race.game.setup, moves, race.level, stand_in)
        score = position.score if position.outcome else None
    except thinking.NotReady:
        delay, is_warming_up = thinking.WAIT_FOR_LOAD, thinking.search.is_loading
    # Of two runs that started from the same place, only the first counts.
    unchanged = pending.filter(queued_at=race.queued_at)
    counts = unchanged.update(
        bot_moves=moves, bot_score=score, is_warming_up=is_warming_up, queued_at=timezone.now()
    )
    return None if counts and score is not None else delay
