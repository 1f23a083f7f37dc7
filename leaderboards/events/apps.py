from django.apps import AppConfig
from django.db.models.signals import post_delete


class EventsConfig(AppConfig):
    name = "leaderboards.events"
    label = "events"

    def ready(self) -> None:
        from leaderboards.events import entries, receivers
        from leaderboards.events.models import Member
        from leaderboards.signals import attempt_starting, challenge_amended

        attempt_starting.connect(entries.vet_attempt)
        challenge_amended.connect(receivers.on_challenge_amended)
        post_delete.connect(receivers.on_member_deleted, sender=Member)
