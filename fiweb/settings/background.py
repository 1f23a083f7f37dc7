"""Celery: the broker, the queues and the periodic tasks."""

from typing import Any

from fiweb.settings.base import DATA_DIR, REDIS_TIMEOUTS, REDIS_URL

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = "redis"  # for "rediss", kombu would turn certificate checks off
    CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}
else:
    CELERY_BROKER_URL = "embedded://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": DATA_DIR / "queue"}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis for ever
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CHANNEL_ERROR_RETRY = True  # also for one that refuses, as when its disk is full
CELERY_TASK_PUBLISH_RETRY = False  # but a request doesn't wait at all
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # stops a warning; none acks late
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_TIMER_PRECISION = 0.02  # or a short delay waits up to a second behind a longer one
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_TASK_DEFAULT_QUEUE = "quick"  # results, sweeps, and bots' moves at shared tables
# The slow worker takes from its queues in turn, so no backlog in one holds up another.
WORKER_QUEUES = {"quick": ["quick"], "slow": ["hints", "asked", "slow"]}
CELERY_TASK_ROUTES = {
    "accounts.notifications.tasks.prune": {"queue": "slow"},
    "games.coach.tasks.find_hint": {"queue": "hints"},
    "games.coach.tasks.review_game": {"queue": "asked"},
    "games.coach.tasks.review_in_spare_time": {"queue": "slow"},
    "games.puzzles.tasks.mine": {"queue": "slow"},
    "games.puzzles.tasks.prepare_mistake": {"queue": "asked"},
    "games.races.tasks.run_bot": {"queue": "asked"},
    "games.tasks.prune_guests": {"queue": "slow"},
    "games.tasks.prune_sessions": {"queue": "slow"},
    "games.tasks.share_search": {"queue": "slow"},
    "leaderboards.botladder.tasks.set_pace": {"queue": "slow"},
    "leaderboards.certification.tasks.prepare_dailies": {"queue": "slow"},
    "leaderboards.duels.tasks.prune": {"queue": "slow"},
    "leaderboards.events.tasks.play_board": {"queue": "slow"},
    "leaderboards.fairplay.tasks.screen": {"queue": "slow"},
    "leaderboards.ratings.tasks.rate_contests": {"queue": "slow"},
    "leaderboards.reviews.tasks.choose_games": {"queue": "slow"},
    "leaderboards.tasks.build_standings": {"queue": "slow"},
    "leaderboards.tasks.play_bot": {"queue": "slow"},
}
SLICE_SECONDS = 0.4  # of processor time, after which a long job goes to the back of its queue
REVIEWS_A_DAILY = 500  # at most, of games whose players have not asked for one
SEEDS_AT_SHORT_NOTICE = 300  # that mate tries for a day that has begun with no certified seed
PLANNED_SEARCH_SECONDS = 6  # at most, if staff chose that day's set-up: it may be hopeless
# Seconds between runs. One that still waits in its queue is not queued again.
PERIODIC_TASKS = {
    "accounts.notifications.tasks.prune": 3600,
    "accounts.notifications.tasks.sweep": 5,
    "games.coach.tasks.forget_old_hints": 3600,
    "games.coach.tasks.review_in_spare_time": 2,
    "games.coach.tasks.sweep": 10,
    "games.puzzles.tasks.mine": 60,
    "games.puzzles.tasks.sweep": 30,
    "games.races.tasks.sweep": 20,
    "games.tasks.expire_overdue_games": 30,
    "games.tasks.prune_guests": 3600,
    "games.tasks.prune_sessions": 3600,
    "games.tasks.share_search": 10,
    "games.together.tasks.sweep": 5,
    "leaderboards.botladder.tasks.set_pace": 3,
    "leaderboards.broadcasts.tasks.sweep": 20,
    "leaderboards.certification.tasks.prepare_dailies": 2,
    "leaderboards.duels.tasks.prune": 3600,
    "leaderboards.duels.tasks.sweep": 30,
    "leaderboards.events.tasks.sweep": 2,
    "leaderboards.events.tasks.withdraw_deactivated": 60,
    "leaderboards.fairplay.tasks.sweep": 60,
    "leaderboards.ratings.tasks.sweep": 30,
    "leaderboards.reviews.tasks.choose_games": 60,
    "leaderboards.tasks.sweep": 3,
}
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds} for task, seconds in PERIODIC_TASKS.items()
}
