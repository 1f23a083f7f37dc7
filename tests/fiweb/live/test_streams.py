"""Streams from a real web process, with Redis and without."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.fiweb.live.readers import Reader, game_stream, new_game, step
from tests.servers import IDLE_BOTS, Site, free_port, redis_server
from tests.site.parts import Parts

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["files", "redis"])
def live(request, tmp_path_factory):
    with ExitStack() as stack:
        url = stack.enter_context(redis_server(free_port())) if request.param == "redis" else ""
        site = Parts(tmp_path_factory.mktemp("live"), REDIS_URL=url).migrated()
        stack.enter_context(site.web())
        site.token = site.run("token", "anna")
        yield site
    assert "Traceback" not in site.log, site.log


def publish_elsewhere(site, *calls):
    site.python("\n".join(["from fiweb.live import publish", *calls]))


@pytest.mark.parametrize("accept", ["text/event-stream", "application/json"])
def test_the_version_comes_at_once_and_then_each_change(live, accept):
    game = new_game(live, live.token)
    with game_stream(
        live, game, live.token, Accept=accept, **{"Accept-Encoding": "gzip"}
    ) as stream:
        headers = stream.response.headers
        assert headers["Content-Type"] == "text/event-stream"
        assert headers["X-Accel-Buffering"] == "no"
        assert "Content-Encoding" not in headers
        assert stream.next() == ("0", {"version": 0, "status": "playing"})
        for _ in range(4):
            game = step(live, game, live.token)
            assert stream.version() == game["version"]
        live.api(f"games/{game['id']}/resign/", {}, live.token)
        assert stream.next() == ("5", {"version": 5, "status": "resigned"})


SUSPEND = """
from datetime import timedelta
from leaderboards.staff.suspensions import suspend
staff = User.objects.create_user("warden", is_staff=True)
suspend(staff, User.objects.get(username="bo").pk, "Rude", timedelta(days=1))
"""


def test_a_suspension_ends_that_accounts_idle_stream_and_no_other(live):
    game, token = new_game(live, live.token), live.run("token", "bo")
    with game_stream(live, game, token) as bos, game_stream(live, game, live.token) as annas:
        assert bos.version() == annas.version() == 0
        live.python(SUSPEND)
        assert bos.next() is None
        assert step(live, game, live.token)["version"] == annas.version()


def test_a_move_made_while_the_stream_opens_is_not_missed(live):
    game = new_game(live, live.token)
    with ThreadPoolExecutor(1) as mover:
        for _ in range(10):
            moving = mover.submit(step, live, game, live.token)
            with game_stream(live, game) as stream:
                game = moving.result()
                seen = [stream.version()]
                if seen != [game["version"]]:
                    assert [*seen, stream.version()] == [game["version"] - 1, game["version"]]


def test_events_from_another_process_reach_those_who_follow_their_topic(live):
    game = new_game(live, live.token)
    topic = f"game:{game['id']}"
    with Reader(live, f"/live/?topic={topic}&topic=lobby") as page, game_stream(live, game) as bot:
        assert page.next()[1] == {"topic": "", "kind": "open", "data": {"topics": [topic, "lobby"]}}
        publish_elsewhere(
            live,
            "publish('game:other', 'table')",
            f"publish('{topic}', 'table')",
            *(f"publish('{topic}', 'game', dict(version={version}))" for version in (7, 6, 7, 8)),
            "publish('lobby', 'lobby')",
        )
        heard = [page.news() for _ in range(4)]
        assert heard == [(topic, "table"), (topic, "game"), (topic, "game"), ("lobby", "lobby")]
        assert [bot.version() for _ in range(3)] == [0, 7, 8]


def test_a_change_that_nobody_announced_is_found(live):
    game = new_game(live, live.token)
    with game_stream(live, game) as stream:
        assert stream.version() == 0
        live.python(f"Game.objects.filter(pk='{game['id']}').update(version=3)")
        assert stream.version() == 3


def test_only_its_players_follow_a_sealed_game(live):
    game = new_game(live, live.token)
    live.python(f"Game.objects.filter(pk='{game['id']}').update(sealed_until='2999-01-01T00:00Z')")
    with game_stream(live, game, Accept="text/event-stream") as refused:
        assert refused.response.status == 403
        assert json.load(refused.response)["code"] == "sealed"
    with Reader(
        live, f"/live/?topic=game:{game['id']}&topic=game:gone&topic=x&topic=lobby"
    ) as page:
        assert page.next()[1]["data"] == {"topics": ["lobby"]}
    with game_stream(live, game, live.token) as own:
        assert own.version() == 0


def test_streams_outlast_redis_and_end_cleanly_with_the_site(tmp_path):
    port = free_port()
    with ExitStack() as redis:
        url = redis.enter_context(redis_server(port))
        with Site(tmp_path, REDIS_URL=url, **IDLE_BOTS).migrated() as site:
            token = site.run("token", "anna")
            game = new_game(site, token)
            stream, page = game_stream(site, game), Reader(site, "/live/?topic=lobby")
            assert stream.version() == 0
            redis.close()
            site.python(
                "from games.services import resign\n"
                f"resign(User.objects.get(username='anna'), '{game['id']}')"
            )
            assert stream.next() == ("1", {"version": 1, "status": "resigned"})

            redis.enter_context(redis_server(port))
            publish_elsewhere(
                site,
                "import time; from django.conf import settings; from redis import Redis",
                "while not Redis.from_url(settings.REDIS_URL).pubsub_channels('fiweb:*'):",
                "    time.sleep(0.05)",
                "publish('lobby', 'lobby')",
            )
            assert page.news() == ("lobby", "lobby")
    with stream, page:
        stream.response.read()  # raises if the stream was cut off, not ended
    assert "graceful shutdown" not in site.log
    assert site.log.count("Live updates are slower until Redis is back") == 1
