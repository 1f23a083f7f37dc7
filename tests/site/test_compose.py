"""docker-compose.yml's own commands, settings and health checks, run as plain processes.

Only the addresses differ: a container's name and port become a free port on loopback.
"""

import re
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest

from tests.fiweb.live.readers import game_stream, new_game
from tests.servers import FIWEB, ROOT, PostgreSQL, Redis, accepts_connections, free_port, wait_until
from tests.site import compose
from tests.site.parts import METRICS_TOKEN, Parts, has_ended
from tests.site.playing import attempt_today, move_once, play_out, ranked_row

SECRETS = {"FIWEB_SECRET_KEY": "the key of a test " * 4, "POSTGRES_PASSWORD": "a/b@c%d"}
SERVICES = compose.services({**SECRETS, "FIWEB_METRICS_TOKEN": METRICS_TOKEN})
LASTING = [name for name in SERVICES if name != "migrate"]
OURS = [name for name in LASTING if "build" in SERVICES[name]]


class Stack(Parts):
    def __init__(self, folder, postgres, redis):
        super().__init__(folder)
        self.postgres, self.redis, self.processes = postgres, redis, {}
        ports = {"5432": urlsplit(postgres.url).port, "6379": redis.port, "8000": self.port}
        self._places = {
            "0.0.0.0": "127.0.0.1",
            "postgres:5432": f"127.0.0.1:{ports['5432']}",
            "redis:6379": f"127.0.0.1:{ports['6379']}",
            **{inside: str(outside) for inside, outside in ports.items()},
        }
        for name, value in SERVICES["web"]["given"].items():
            self.environment[name] = self._moved(value)

    def _moved(self, text):
        return re.sub("|".join(self._places), lambda found: self._places[found[0]], text)

    def arguments(self, service):
        program, *arguments = self._moved(SERVICES[service]["command"]).split()
        assert program == "fiweb"
        return arguments

    def is_healthy(self, service):
        kind, program, *arguments = map(self._moved, SERVICES[service]["healthcheck"]["test"])
        assert kind == "CMD"
        command = [*(FIWEB if program == "fiweb" else [program]), *arguments]
        done = subprocess.run(command, env=self.environment, cwd=ROOT, capture_output=True)
        assert b"Traceback" not in done.stderr
        return done.returncode == 0

    def web_processes(self):
        return psutil.Process(self.processes["web"].pid).children()


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with ExitStack() as held:
        cluster = held.enter_context(tempfile.TemporaryDirectory(prefix="fiweb-postgresql-"))
        postgres = held.enter_context(PostgreSQL(cluster, "-F"))
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE fiweb")  # as the image does
        redis = held.enter_context(Redis(free_port()))
        stack = Stack(tmp_path_factory.mktemp("compose"), postgres, redis).sharing_files()
        stack.run(*stack.arguments("migrate"))
        stack.healthy_too_soon = [name for name in OURS if stack.is_healthy(name)]
        for name in OURS:
            stack.processes[name] = held.enter_context(stack.running(*stack.arguments(name)))
        wait_until(lambda: accepts_connections(stack.port), "the web server")
        wait_until(lambda: stack.readiness()[1]["status"] == "ok", "the workers")
        stack.token = stack.run("token", "ada")
        yield stack
    assert not [record for record in stack.records if record["level"] == "CRITICAL"]


@contextmanager
def paused(process):
    """Meanwhile the other web process takes every connection."""
    process.suspend()
    try:
        wait_until(lambda: process.status() == psutil.STATUS_STOPPED, "a pause")
        yield
    finally:
        process.resume()


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_has_no_default(secret):
    with pytest.raises(KeyError, match=secret):
        compose.services({name: "x" for name in SECRETS if name != secret})


def test_the_site_is_not_root_and_its_data_outlives_the_containers():
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["fiweb"]
    for service in SERVICES.values():
        assert "user" not in service
        assert service["volumes"]


def test_every_setting_is_passed_on_and_documented():
    source = "".join(path.read_text() for path in (ROOT / "fiweb/settings").glob("*.py"))
    variables = set(re.findall(r'(?:env\.\w+|getenv|_words)\(\s*"([A-Z_]+)"', source))
    assert {"DATABASE_URL", "FIWEB_ALLOWED_HOSTS"} < variables
    manual = (ROOT / "docs/running.md").read_text()
    assert {name for name in variables if f"| `{name}` |" not in manual} == set()
    for name in [*OURS, "migrate"]:
        assert variables - SERVICES[name]["environment"].keys() == set()
        assert SERVICES[name]["given"] == SERVICES["web"]["given"]


def test_health_checks_fail_before_their_process_runs_and_pass_after(stack):
    assert stack.healthy_too_soon == []
    assert [name for name in LASTING if not stack.is_healthy(name)] == []


def test_the_first_daily_is_certified(stack):
    assert b"Certified: this island can be won." in stack.request("GET", "/")[1]


def test_a_ranked_game_is_heard_and_counted_across_two_web_processes(stack):
    one, other = stack.web_processes()
    before = stack.metric("fiweb_move_seconds_count", via="api") or 0
    challenge, game = attempt_today(stack, stack.token)
    first_version = game["version"]
    with paused(other):
        stream = game_stream(stack, game, stack.token)
    with stream:
        assert stream.version() == game["version"]
        with paused(one):
            game = move_once(stack, game, stack.token)
        assert stream.version() == game["version"]
    with paused(other):
        game = play_out(stack, game, stack.token)
    assert ranked_row(stack, challenge, "ada") == {"rank": 1, "score": game["position"]["score"]}
    for process in (one, other):
        with paused(process):
            moves = stack.metric("fiweb_move_seconds_count", via="api") - before
            assert moves == game["version"] - first_version


def test_a_killed_web_process_is_replaced_and_its_streams_are_not_counted(stack):
    one, other = stack.web_processes()
    game = new_game(stack, stack.token)
    with ExitStack() as streams:
        for resting in (one, other, other):
            with paused(resting):
                streams.enter_context(game_stream(stack, game)).version()
        wait_until(lambda: stack.metric("fiweb_open_streams") == 3, "three streams")
        requests = stack.metric("fiweb_requests_total")
        one.kill()
        wait_until(lambda: stack.metric("fiweb_open_streams") == 1, "one stream")
        assert stack.metric("fiweb_requests_total") == requests
    with paused(other):
        move_once(stack, game, stack.token)  # which waits for the new process


def test_a_database_that_hangs_makes_it_unready_but_not_unhealthy(stack):
    with psycopg.connect(stack.environment["DATABASE_URL"]) as connection:
        connection.execute("LOCK TABLE django_migrations")
        wait_until(lambda: stack.readiness()[0] == 503, "a refusal")
        assert stack.request("GET", "/health")[0] == 200
        assert not stack.is_healthy("web")
        assert stack.metric("fiweb_up", part="database") == 0
    wait_until(lambda: stack.readiness()[0] == 200, "the site")


def test_a_queue_in_redis_has_a_length_and_an_age(stack):
    with paused(psutil.Process(stack.processes["quick-worker"].pid)):
        wait_until(lambda: stack.metric("fiweb_queue_age_seconds", queue="quick") > 1, "a backlog")
        assert stack.metric("fiweb_queue_age_seconds", queue="quick") < 600
        assert stack.metric("fiweb_queue_length", queue="quick") >= 1
    wait_until(lambda: stack.metric("fiweb_queue_length", queue="quick") == 0, "the worker")


def test_it_stays_ready_without_redis_and_the_workers_report_back(stack):
    stack.redis.freeze()
    wait_until(lambda: stack.readiness()[1]["redis"] == "down", "the news")
    assert stack.readiness()[0] == 200
    stack.redis.kill()
    assert not stack.is_healthy("quick-worker")
    stack.redis.start()  # empty, so every sign of life is a new one
    wait_until(lambda: stack.readiness()[1]["status"] == "ok", "the workers")


def test_no_web_process_survives_its_supervisor(stack):
    family = stack.web_processes()
    scratch = family[0].environ()["FIWEB_SUPERVISOR_SCRATCH"]
    stack.processes["web"].kill()
    wait_until(lambda: all(map(has_ended, family)), "the children to end")
    assert not (ROOT / scratch).exists()
