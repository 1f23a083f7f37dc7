"""Real servers for tests: `fiweb serve`, Redis and PostgreSQL, on free ports and scratch data."""

import atexit
import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.migrated import NAME, ROOT, copy_migrated_database

INSTALLED = os.environ.get("FIWEB_UNDER_TEST")  # a `fiweb` command to try in the checkout's place
FIWEB = [INSTALLED] if INSTALLED else [sys.executable, "-m", "fiweb"]
STARTING_FOLDER = Path(INSTALLED).parent if INSTALLED else ROOT
IDLE_BOTS = {"DJANGO_SETTINGS_MODULE": "tests.site.rigged.idle_bots"}  # variables for a Site
PATIENCE_SECONDS = 180
PORTS = range(10_000, 32_768)  # below those that the system gives to port 0 and to clients
CHROMIUMS = [
    "chromium-headless-shell",  # first, since it opens a page in a third of the time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]


def require(*programs, how):
    """The path of the first of `programs` there is. Without one, skip, or in CI fail."""
    for program in programs:
        if found := shutil.which(program):
            return found
    if (pytest := sys.modules.get("pytest")) is None:  # in a benchmark
        sys.exit(f"{programs[0]} is missing. Get it with: {how}")
    stop = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
    stop(f"{programs[0]} is missing. Get it with: {how}")


def find_chromium():
    return require(*CHROMIUMS, how="apt install chromium-headless-shell, or install Google Chrome")


def wait_until(condition, what, every=0.05):
    """Poll `condition` and return its first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(every)
    return result


def _own_ports():
    """No two of pytest-xdist's workers share one."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    ports = list(PORTS[worker % workers :: workers])
    random.Random().shuffle(ports)  # unseeded, to keep clear of another run on this machine
    return ports


_unused_ports = _own_ports()


def free_port():
    """One that stays free while its server starts, or is dead."""
    while True:
        port = _unused_ports.pop()
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def accepts_connections(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@cache
def _shared_folder(name):
    folder = tempfile.mkdtemp(prefix=f"fiweb-{name}-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Site:
    """An installation in `folder`, with the real settings. `with site:` runs `fiweb serve`."""

    usual_options = ("--processes", "1")  # or a test would cost more on a larger machine

    def __init__(self, folder, *options, **variables):
        self.data_dir = folder / "data"
        self._log_file = folder / "serve.log"
        self._options = options
        ours = ("FIWEB_", "DJANGO_", "CELERY_", "DATABASE_URL", "REDIS_URL", "EMAIL_")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process compiles Django anew
        self.environment = {**inherited, "FIWEB_DATA_DIR": str(self.data_dir), **variables}

    def migrated(self):
        """This site, with an empty database. Where it can, it takes a copy, which is quicker."""
        if INSTALLED or "DATABASE_URL" in self.environment:
            self.run("migrate", "--skip-checks")
        else:
            copy_migrated_database(self.data_dir / NAME)
        return self if INSTALLED else self.sharing_files()

    def sharing_files(self):
        """This site, with the static files and translations that an earlier one has built."""
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        for name in ("static", "locale"):
            if not (place := self.data_dir / name).exists():
                place.symlink_to(_shared_folder(name))
        return self

    def __enter__(self):
        with self._log_file.open("w") as log:
            self.process = subprocess.Popen(
                [*FIWEB, "serve", "--port", "0", *self.usual_options, *self._options],
                env=self.environment,
                cwd=STARTING_FOLDER,
                stdout=log,
                stderr=log,
            )
        try:
            self.url, port = wait_until(self._announced, "fiweb serve").groups()
        except BaseException:
            self.__exit__()
            raise
        self.port = int(port)
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)

    def _announced(self):
        assert self.process.poll() is None, self.log
        return re.search(r"running at (http://\S+:(\d+))/", self.log)

    @property
    def log(self):
        """All that the site has printed, mail included."""
        return self._log_file.read_text()

    def attempt(self, *arguments, **options):
        """Run `fiweb ARGUMENTS` on this site's data, and return the finished process."""
        return subprocess.run(
            [*FIWEB, *map(str, arguments)],
            env=self.environment,
            cwd=STARTING_FOLDER,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            **options,
        )

    def run(self, *arguments):
        """What `fiweb ARGUMENTS` prints. It must succeed."""
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def python(self, code):
        """What `code` prints in this site's Django shell, where the models are imported."""
        return self.run("shell", "--verbosity", "0", "--command", code)

    def request(self, method, path, body=None, headers=None):
        """The status and the body of the site's answer."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def api(self, path, data=None, token=None):
        """GET /api/v1/PATH, or POST `data` to it. Returns the status and the JSON."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        method, body = ("GET", None) if data is None else ("POST", json.dumps(data))
        status, answer = self.request(method, f"/api/v1/{path}", body, headers)
        return status, json.loads(answer)


class DefaultSite(Site):
    """`fiweb serve` as it sizes itself."""

    usual_options = ()


class Server:
    """A process that `with` starts and stops, and that a test may kill or freeze in between."""

    stop_signal = signal.SIGTERM
    process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        if self.is_running:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            self.process.wait(PATIENCE_SECONDS)

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def freeze(self):
        """It keeps its sockets open, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)  # first, so that it starts no more children
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def kill(self):
        """SIGKILL, for its children too. `start` brings it back."""
        self.freeze()
        self._signal_all(signal.SIGKILL)
        self.process.wait(PATIENCE_SECONDS)

    def _signal_all(self, number):
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)


class Redis(Server):
    """It saves nothing, so it always starts empty."""

    def __init__(self, port, *options):
        self.port, self.url = port, f"redis://127.0.0.1:{port}/0"
        self._options = options

    def start(self):
        program = require("redis-server", how="apt install redis-server, or brew install redis")
        command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += ["--databases", "256"]  # one for each worker of the tests
        command += ["--dbfilename", f"fiweb-{self.port}.rdb"]  # or it would load any dump.rdb
        command += self._options
        self.process = subprocess.Popen(command, stdout=DEVNULL, cwd=tempfile.gettempdir())
        wait_until(lambda: accepts_connections(self.port), "Redis")


class PostgreSQL(Server):
    """A new cluster in `folder`, with PostgreSQL's own defaults but for `options`."""

    stop_signal = signal.SIGQUIT  # at once

    def __init__(self, folder, *options):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), reverse=True)
        how = "apt install postgresql, or brew install postgresql"
        programs = Path(require("pg_ctl", *debian, how=how)).resolve().parent
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)
        port = free_port()
        self.url = f"postgres://fiweb@127.0.0.1:{port}/postgres"
        self._log_file = Path(folder, "log")
        self._how = {"user": user, "cwd": folder, "stdout": DEVNULL}
        self._command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port)]
        self._command += ["-k", "", *options]
        settings = "--auth=trust --username=fiweb --encoding=UTF8 --no-sync"
        subprocess.run([programs / "initdb", *settings.split(), "data"], check=True, **self._how)

    def start(self):
        wait_until(self._is_up, "PostgreSQL")

    def _is_up(self):
        # It refuses to start until the last child of a killed server has gone.
        if not self.is_running:
            with self._log_file.open("a") as log:
                self.process = subprocess.Popen(self._command, stderr=log, **self._how)
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class PgBouncer(Server):
    """A pooler in transaction mode, which gives each transaction another connection."""

    SETTINGS = """\
[databases]
* = host=127.0.0.1 port={postgresql} user=fiweb
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_lifetime = 0
"""

    def __init__(self, folder, postgresql):
        how = "apt install pgbouncer, or brew install pgbouncer"
        program = require("pgbouncer", "/usr/sbin/pgbouncer", how=how)
        self.port, behind = free_port(), urlsplit(postgresql.url).port
        self.url = postgresql.url.replace(f":{behind}/", f":{self.port}/")
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(self.SETTINGS.format(postgresql=behind, port=self.port))
        self._command = [program, "--quiet", settings]

    def start(self):
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.process = subprocess.Popen(self._command, user=user)
        wait_until(lambda: accepts_connections(self.port), "PgBouncer")


@contextmanager
def redis_server(port):
    with Redis(port) as server:
        yield server.url


@contextmanager
def postgresql_server():
    """For tests that never kill it, so it does without fsync."""
    with (
        tempfile.TemporaryDirectory(prefix="fiweb-postgresql-") as folder,
        PostgreSQL(folder, "-F") as server,
    ):
        yield server.url
