"""One web process on SQLite and the embedded queue, with the others started as a test needs."""

import json
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlencode

import psutil
import pytest

from tests.fiweb.live.readers import Reader, game_stream, new_game
from tests.servers import wait_until
from tests.site.parts import METRICS_TOKEN, Parts, has_ended
from tests.site.playing import attempt_today, move_once, sign_up

THREADS = 8  # Django's, in a web process
QUEUE_TASKS = """
from fiweb.celery import app
for number in range(20):
    app.send_task("meet", [number], queue="quick")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Parts(
        tmp_path_factory.mktemp("parts"),
        DJANGO_SETTINGS_MODULE="tests.site.rigged.settings",
        FIWEB_LOG_FORMAT="json",
    ).sharing_files()
    with site.web():
        site.before_migrating = site.readiness()
        site.token = site.run("token", "ada")
        wait_until(lambda: site.readiness()[0] == 200, "the site")
        yield site


def write(site, statement, *values):
    with closing(sqlite3.connect(site.data_dir / "fiweb.sqlite3")) as database, database:
        assert database.execute(statement, values).rowcount


def test_it_is_ready_once_migrated_even_without_workers(site):
    assert (site.before_migrating[0], site.before_migrating[1]["database"]) == (503, "unmigrated")
    absent = {"quick": "down", "slow": "down", "scheduler": "down"}
    assert site.readiness() == (200, {"status": "degraded", "database": "up", **absent})


def test_it_is_not_ready_while_no_page_can_be_made(site):
    mark = site.data_dir / "cache-is-broken"
    mark.touch()
    try:
        assert site.request("GET", "/")[0] == 500
        wait_until(lambda: site.readiness()[0] == 503, "a refusal")
        assert site.readiness()[1].items() >= {"pages": "down", "database": "up"}.items()
        assert site.metric("fiweb_up", part="pages") == 0
        assert '"pages": "down"' in site.attempt("health", "web", "--port", site.port).stderr
    finally:
        mark.unlink()
    wait_until(lambda: site.readiness()[0] == 200, "the site")
    assert site.metric("fiweb_up", part="pages") == 1


def test_the_operators_routes_answer_while_every_thread_is_busy(site):
    def marks():
        return list(site.data_dir.glob("stalled-*"))

    with ThreadPoolExecutor(THREADS) as pool:
        stalled = [pool.submit(site.request, "GET", f"/stall/{n}/") for n in range(THREADS)]
        wait_until(lambda: len(marks()) == THREADS, "the threads")
        assert site.request("GET", "/health")[0] == site.readiness()[0] == 200
        assert site.metric("fiweb_up", part="database") == 1
        assert not any(request.done() for request in stalled)
        for mark in marks():
            mark.unlink()
    assert [request.result()[0] for request in stalled] == [200] * THREADS


@pytest.mark.parametrize(
    ("parameter", "fields", "status"),
    [("charset=hex", 1, 200), ("name*=bogus'en'%41", 1, 200), ("charset=utf-8", 1001, 400)],
)
def test_no_parameter_of_a_content_type_crashes_a_request(site, parameter, fields, status):
    path = "/api/v1/challenges/?" + "&".join(["a=1"] * fields)
    headers = {"Content-Type": f"text/plain; {parameter}", "Authorization": f"Bearer {site.token}"}
    assert site.request("GET", path, headers=headers)[0] == status


def test_a_multipart_form_keeps_its_boundary(site):
    body = b'--Cut\r\nContent-Disposition: form-data; name="title"\r\n\r\nin parts\r\n--Cut--\r\n'
    headers = {"Content-Type": 'multipart/form-data; charset=utf-8; boundary="Cut"'}
    site.request("POST", "/crash/key/", body, headers)
    assert "'in parts'" in site.records[-1]["exception"]


@pytest.mark.parametrize("sent", ["", "Bearer ", "Bearer wrong", "Bearer ä", METRICS_TOKEN])
def test_metrics_need_their_token(site, sent):
    assert site.request("GET", "/metrics", headers={"Authorization": sent})[0] == 401


def test_metrics_are_off_by_default(site):
    closed = Parts(site.data_dir.parent, FIWEB_METRICS_TOKEN="", FIWEB_LOG_FORMAT="json")
    with closed.web():
        assert closed.request("GET", "/metrics", headers={"Authorization": "Bearer "})[0] == 404


def test_requests_are_counted_by_route_and_refused_moves_are_not_moves(site):
    game, route = new_game(site, site.token), "/api/v1/games/<slug:game_id>/moves/"
    moves = site.metric("fiweb_move_seconds_count") or 0
    move_once(site, game, site.token)
    site.api(f"games/{game['id']}/moves/", {"version": 99, "move": "pilot draw"}, site.token)
    site.request("PURGE", "/no/such/page/")
    assert site.metric("fiweb_move_seconds_count") == moves + 1
    assert site.metric("fiweb_requests_total", route=route, status="409") == 1
    assert site.metric("fiweb_request_seconds_sum", route=route) > 0
    assert site.metric("fiweb_requests_total", route="unrouted", method="OTHER") == 1


@pytest.mark.parametrize(
    ("encode", "kind"), [(urlencode, "x-www-form-urlencoded"), (json.dumps, "json")]
)
def test_a_crash_is_logged_without_what_the_request_kept_secret(site, encode, kind):
    fields = {"seed": "Secret Atoll", "password1": "secret tide", "title": f"plain {kind}"}
    headers = {
        "Content-Type": f"application/{kind}",
        "Authorization": "Bearer secret-token",
        "Cookie": "sessionid=secret-session",
    }
    path = "/crash/secret-key/?invite=secret-invite"
    assert site.request("POST", path, encode(fields), headers)[0] == 500
    record = site.records[-1]
    assert record["message"] == "Internal Server Error: /crash/<key>/"
    assert fields["title"] in record["exception"]
    assert len(record["request_id"]) == 16
    assert "secret" not in json.dumps(record).lower()


def test_a_stream_goes_on_while_access_lasts_and_ends_with_its_token(site):
    token = site.run("token", "bo")
    _, game = attempt_today(site, token)
    with game_stream(site, game, token) as stream:
        assert stream.version() == game["version"]
        game = move_once(site, game, token)
        assert stream.version() == game["version"]
        write(site, "DELETE FROM accounts_apitoken WHERE ending = ?", token[-4:])
        write(site, "UPDATE games_game SET version = version + 1 WHERE id = ?", game["id"])
        assert stream.next() is None


@pytest.mark.parametrize(
    ("name", "loss"),
    [
        ("cy", "DELETE FROM django_session WHERE ? != ''"),
        ("di", "UPDATE games_seat SET user_id = NULL WHERE game_id = ?"),
    ],
    ids=["signed out", "unseated"],
)
def test_a_page_stream_ends_when_one_of_its_games_is_lost(site, name, loss):
    token, cookie = sign_up(site, name)
    _, game = attempt_today(site, token)
    topic = f"game:{game['id']}"
    with Reader(site, f"/live/?topic=lobby&topic={topic}", Cookie=cookie) as stream:
        move_once(site, game, token)
        assert stream.news() == (topic, "game")
        write(site, loss, game["id"])
        write(site, "UPDATE games_game SET version = version + 1 WHERE id = ?", game["id"])
        assert [event for _, event in iter(stream.next, None) if event["kind"] != "open"] == []


def test_two_workers_share_a_queue_and_leave_a_sign_of_life(site):
    def runs():
        return [path.name.split("-") for path in site.data_dir.glob("met/*")]

    waiting = site.metric("fiweb_queue_length", queue="quick")
    site.python(QUEUE_TASKS)
    wait_until(lambda: site.metric("fiweb_queue_length", queue="quick") == waiting + 20, "tasks")
    assert 0 < site.metric("fiweb_queue_age_seconds", queue="quick") < 3600
    with site.running("worker", "quick", "--processes", 2) as supervisor:
        wait_until(lambda: site.metric("fiweb_queue_length", queue="quick") == 0, "the workers")
        wait_until(lambda: len(runs()) >= 20, "the tasks")
        assert site.metric("fiweb_queue_age_seconds", queue="quick") == 0
        assert site.run("health", "quick") == "ok"
        workers = psutil.Process(supervisor.pid).children()
    assert [has_ended(worker) for worker in workers] == [True, True]
    assert sorted(int(number) for _, number in runs()) == list(range(20))
    assert {int(pid) for pid, _ in runs()} == {worker.pid for worker in workers}

    for pulse in (site.data_dir / "pulses").iterdir():
        os.utime(pulse, (0, time.time() - 91))
    assert "No sign of life from quick" in site.attempt("health", "quick").stderr
    wait_until(lambda: site.readiness()[1]["quick"] == "down", "the news")
