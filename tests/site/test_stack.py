"""The site gets by without Redis, so a run on the second stack could miss it and still pass."""

from django.db import connection
from redis import Redis

from fiweb.celery import enqueue
from fiweb.live import publish
from games.tasks import expire_overdue_games
from tests.servers import wait_until


def test_limits_tasks_and_live_updates_go_through_redis(transactional_db, client, settings):
    assert connection.vendor == "postgresql"
    with Redis.from_url(settings.REDIS_URL) as redis, redis.pubsub() as subscriber:
        assert redis.keys() == []
        client.get("/api/v1/challenges/")
        assert redis.keys("*requests*")

        enqueue(expire_overdue_games)
        assert b"expire_overdue_games" in redis.lindex("quick", 0)

        subscriber.psubscribe("fiweb:live:*")
        wait_until(subscriber.get_message, "the subscription")
        publish("lobby", "news-for-this-test")
        wait_until(lambda: "news-for-this-test" in str(subscriber.get_message()), "the news", 0.01)
