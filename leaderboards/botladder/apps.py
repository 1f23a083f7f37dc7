from django.apps import AppConfig


class BotLadderConfig(AppConfig):
    name = "leaderboards.botladder"

    def ready(self) -> None:
        from games.signals import seat_taking
        from leaderboards.botladder.accounts import refuse_seat

        seat_taking.connect(refuse_seat)
