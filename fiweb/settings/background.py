"""Celery: the broker, the queues and the periodic tasks."""

from typing import Any

from fiweb.settings.base import DATA_DIR, REDIS_TIMEOUTS, REDIS_URL

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}
else:
    CELERY_BROKER_URL = "embedded://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": DATA_DIR / "queue"}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis for ever
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False  # but a request doesn't wait at all
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_TASK_DEFAULT_QUEUE = "quick"  # standings, sweeps, and bots' moves at shared tables
# The slow worker takes from its queues in turn, so no backlog in one holds up another.
WORKER_QUEUES = {"quick": ["quick"], "slow": ["hints", "asked", "slow"]}
CELERY_TASK_ROUTES = {
    "games.coach.tasks.find_hint": {"queue": "hints"},
    "games.coach.tasks.review_game": {"queue": "asked"},
    "games.races.tasks.run_bot": {"queue": "asked"},
    "games.tasks.share_search": {"queue": "slow"},
    "games.together.tasks.mail_turn": {"queue": "slow"},
    "leaderboards.botladder.tasks.set_pace": {"queue": "slow"},
    "leaderboards.certification.tasks.prepare_dailies": {"queue": "slow"},
    "leaderboards.events.tasks.play_board": {"queue": "slow"},
    "leaderboards.fairplay.tasks.screen": {"queue": "slow"},
    "leaderboards.ratings.tasks.rate_contests": {"queue": "slow"},
    "leaderboards.tasks.play_bot": {"queue": "slow"},
}
SLICE_SECONDS = 0.4  # of processor time, after which a long job goes to the back of its queue
CELERY_BEAT_SCHEDULE = {
    "prepare-dailies": {
        "task": "leaderboards.certification.tasks.prepare_dailies",
        "schedule": 2,
        "options": {"expires": 2},
    },
    "set-ladder-pace": {
        "task": "leaderboards.botladder.tasks.set_pace",
        "schedule": 3,
        "options": {"expires": 3},
    },
    "sweep-coach": {
        "task": "games.coach.tasks.sweep",
        "schedule": 20,
        "options": {"expires": 20},
    },
    "sweep-races": {
        "task": "games.races.tasks.sweep",
        "schedule": 20,
        "options": {"expires": 20},
    },
    "share-search": {
        "task": "games.tasks.share_search",
        "schedule": 10,
        "options": {"expires": 10},
    },
    "sweep-challenges": {
        "task": "leaderboards.tasks.sweep",
        "schedule": 3,
        "options": {"expires": 3},
    },
    "sweep-events": {
        "task": "leaderboards.events.tasks.sweep",
        "schedule": 2,
        "options": {"expires": 2},
    },
    "sweep-ratings": {
        "task": "leaderboards.ratings.tasks.sweep",
        "schedule": 30,
        "options": {"expires": 30},
    },
    "sweep-fair-play": {
        "task": "leaderboards.fairplay.tasks.sweep",
        "schedule": 60,
        "options": {"expires": 60},
    },
    "sweep-tables": {
        "task": "games.together.tasks.sweep",
        "schedule": 5,
        "options": {"expires": 5},
    },
    "expire-overdue-games": {
        "task": "games.tasks.expire_overdue_games",
        "schedule": 30,
        "options": {"expires": 30},
    },
}
