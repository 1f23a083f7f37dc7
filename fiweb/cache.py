"""The cache holds only rate counters, so play goes on without it while Redis is down."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _or_else(name: str, answer: object) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return answer

    return method


class ForgivingRedisCache(RedisCache):
    add = _or_else("add", True)
    set = _or_else("set", None)
    incr = _or_else("incr", 1)
    delete = _or_else("delete", False)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        try:
            return super().get(key, default, version)
        except RedisError:
            return default
