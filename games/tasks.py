from fiweb.celery import app
from games import services
from games.models import Game


@app.task
def expire_overdue_games() -> None:
    for game_id in list(Game.objects.overdue().values_list("pk", flat=True)):
        services.expire(game_id)
