from django.apps import AppConfig


class BotLadderConfig(AppConfig):
    name = "leaderboards.botladder"

    def ready(self) -> None:
        from games.signals import seat_wanted
        from leaderboards.botladder.accounts import refuse_seat

        seat_wanted.connect(refuse_seat)
