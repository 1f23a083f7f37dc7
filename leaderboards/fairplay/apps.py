from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "leaderboards.fairplay"
    label = "fairplay"

    def ready(self) -> None:
        from leaderboards.fairplay import tasks
        from leaderboards.signals import challenge_settled

        challenge_settled.connect(tasks.on_challenge_settled)
