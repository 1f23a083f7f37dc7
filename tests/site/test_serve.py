"""`fiweb serve` with real processes."""

import psutil
import pytest

from fiweb.serving import sizing
from fiweb.serving.processes import SLOW_NICENESS
from tests.servers import IDLE_BOTS, DefaultSite, Site, free_port, wait_until
from tests.site.parts import has_ended

LOWEST_PRIORITY = 19
QUEUE_A_TASK = """
from fiweb.celery import app
app.send_task("celery.accumulate", queue="slow", kwargs={"index": "ran by the worker"})
"""


def children(site):
    return psutil.Process(site.process.pid).children()


def see_a_task_fail_in_the_log(site):
    site.python(QUEUE_A_TASK)
    wait_until(lambda: "celery.accumulate" in site.log and "TypeError" in site.log, "the task")


def test_it_runs_tasks_restarts_a_child_and_stops_on_sigterm(tmp_path):
    with Site(tmp_path) as site:
        assert site.request("GET", "/", headers={"Host": "elsewhere.example"})[0] == 400
        assert site.request("POST", "/", b" " * 9_000_000)[0] == 413
        # Neither of these bodies ever ends, so the answer must not wait for that.
        assert site.request("POST", "/", headers={"Content-Length": "9000000"})[0] == 413
        unfinished = b"%x\r\n%s" % (10_000_000, b" " * 9_000_000)
        assert site.request("POST", "/", unfinished, {"Transfer-Encoding": "chunked"})[0] == 413
        assert f"Port {site.port} is in use" in site.attempt("serve", "--port", site.port).stderr
        next(child for child in children(site) if child.cmdline()[-1] == "slow").kill()
        see_a_task_fail_in_the_log(site)
        family = children(site)
        for child in family:
            step = SLOW_NICENESS if child.cmdline()[-1] == "slow" else 0
            assert child.nice() == min(psutil.Process().nice() + step, LOWEST_PRIORITY)
    assert site.process.returncode == 0
    assert [has_ended(child) for child in family] == [True] * 4


def test_it_runs_the_web_processes_that_fit_and_no_child_survives_a_sigkill(tmp_path, monkeypatch):
    monkeypatch.setattr(sizing, "_by_database", lambda: sizing.MOST_ON_SQLITE)
    count = sizing.fitting_web_processes()
    with DefaultSite(tmp_path, **IDLE_BOTS).migrated() as site:
        assert sum("web" in child.cmdline() for child in children(site)) == count
        assert f"Web processes: {count} " in site.log
        assert site.request("GET", "/")[0] == 200
        family = children(site)
        assert len(family) == count + 3
        site.process.kill()
        wait_until(lambda: all(map(has_ended, family)), "the children to end")


def test_queueing_gives_up_when_redis_is_down(tmp_path):
    site = Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0")
    code = "from games.tasks import *; from fiweb.celery import *; enqueue(expire_overdue_games)"
    assert "Could not queue" in site.attempt("shell", "-c", code).stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "postgres://fiweb@127.0.0.1:{port}/fiweb"),
        ("REDIS_URL", "nonsense"),
        ("FIWEB_DATA_DIR", __file__),
        ("FIWEB_LOG_FORMAT", "xml"),
        ("FORWARDED_ALLOW_IPS", "nginx"),
    ],
    ids=[
        "unreadable database",
        "absent database",
        "unreadable redis",
        "a file for a folder",
        "unknown format",
        "a name for an address",
    ],
)
def test_a_bad_setting_is_named(tmp_path, variable, value):
    site = Site(tmp_path, **{variable: value.replace("{port}", str(free_port()))})
    result = site.attempt("serve", "--port", "0")
    assert result.returncode == 1
    assert variable in result.stderr
    assert "Traceback" not in result.stderr
