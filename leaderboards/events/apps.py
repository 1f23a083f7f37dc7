from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "leaderboards.events"
    label = "events"
