from datetime import timedelta
from functools import partial

from django.utils import timezone

from fiweb.celery import app, enqueue, requeue_late
from games import thinking
from games.autoplay import play_privately
from games.races.models import Race

LATE = timedelta(minutes=2)


@app.task
def run_bot(game_id: str) -> None:
    """A slice of the bot's side of a race."""
    owed = Race.objects.filter(pk=game_id, bot_score=None)
    race = owed.select_related("game").first()
    if race is None:
        return
    stand_in = partial(owed.update, had_stand_in=True)
    moves, score, delay = race.bot_moves, None, None
    try:
        moves, position = play_privately(race.game.setup, moves, race.level, stand_in)
        score = position.score if position.outcome else None
    except thinking.NotReady:
        delay = thinking.WAIT_FOR_LOAD
    # Of two runs that started from the same place, only the first counts and goes on.
    unchanged = owed.filter(queued_at=race.queued_at)
    counts = unchanged.update(bot_moves=moves, bot_score=score, queued_at=timezone.now())
    if counts and score is None:
        enqueue(run_bot, game_id, delay=delay)


@app.task
def sweep() -> None:
    requeue_late(Race.objects.filter(bot_score=None), run_bot, LATE)
