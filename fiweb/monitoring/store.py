"""The Redis connection that monitoring uses."""

from functools import cache
from typing import Any

import redis
from django.conf import settings


@cache
def redis_client() -> Any:
    """Gives up at the first failure: whoever asks wants to know how things are now."""
    return redis.Redis.from_url(settings.REDIS_URL, retry=None, **settings.REDIS_TIMEOUTS)
