"""Settings in which the workers look for puzzles all the time, and do nothing else unasked."""

from fiweb.settings import *  # noqa: F403

SEEDS_AT_SHORT_NOTICE = 0
CELERY_BEAT_SCHEDULE = {"mine": {**CELERY_BEAT_SCHEDULE["games.puzzles.tasks.mine"], "schedule": 1}}  # noqa: F405
