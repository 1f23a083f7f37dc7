from django.apps import AppConfig
from django.db.models.signals import pre_delete


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.signals import game_ended
        from leaderboards import results, tasks
        from leaderboards.models import Attempt

        game_ended.connect(tasks.queue_result)
        pre_delete.connect(results.strike_off, sender=Attempt)
