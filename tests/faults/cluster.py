"""A site whose processes a test starts one by one, so that it decides how long each is away."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from subprocess import PIPE

from tests.servers import ROOT, Server, Site, accepts_connections, free_port, wait_until

PLAYERS = 220


class Process(Server):
    def __init__(self, site, name, *arguments):
        self._site, self._name = site, name
        self._command = [sys.executable, "-m", "tests.faults.launcher", name, *arguments]
        self.lines = []

    def start(self):
        self.process = subprocess.Popen(
            self._command,
            env=self._site.environment,
            cwd=ROOT,
            stdout=PIPE,  # not a file, which a failing disk would keep it from writing
            stderr=subprocess.STDOUT,
            text=True,
        )
        threading.Thread(target=self._read, args=[self.process.stdout], daemon=True).start()

    def _read(self, output):
        with output:
            for line in output:
                self.lines.append(line)

    def count(self, text):
        return sum(text in line for line in self.lines)

    def doom(self, table, *, after_commit=False):
        """It will be killed when it has written to `table`, before the commit or right after."""
        draft = self._site.folder / "draft"
        draft.write_text(json.dumps({"table": table, "after_commit": after_commit}))
        draft.rename(self._site.folder / f"trap-{self._name}")

    def was_killed(self):
        assert self.process.poll() in (None, -signal.SIGKILL), "".join(self.lines)
        return not self.is_running


class Office(Server):
    """`office.NAME(...)` calls that function of tests/faults/office.py in the site's settings."""

    def __init__(self, environment):
        self._environment = environment

    def start(self):
        command = [sys.executable, "-m", "tests.faults.office"]
        self.process = subprocess.Popen(
            command, env=self._environment, cwd=ROOT, stdin=PIPE, stdout=PIPE, text=True
        )

    def __getattr__(self, name):
        def call(*arguments, **options):
            print(json.dumps([name, arguments, options]), file=self.process.stdin, flush=True)
            answer = json.loads(self.process.stdout.readline())
            assert "error" not in answer, answer["error"]
            return answer["result"]

        return call


class Cluster(Site):
    def __init__(self, folder, **variables):
        super().__init__(
            folder, DJANGO_SETTINGS_MODULE="fiweb.settings", FAULTS_FOLDER=str(folder), **variables
        )
        self.folder, self.port = folder, free_port()
        self.office = Office(self.environment)
        self.web = Process(self, "web", "web", "--port", str(self.port))
        self.quick = Process(self, "quick", "worker", "quick")
        self.slow = Process(self, "slow", "worker", "slow")
        self.scheduler = Process(self, "scheduler", "scheduler")
        self.processes = [self.web, self.quick, self.slow, self.scheduler]

    def __enter__(self):
        with ExitStack() as stack:
            self.tokens = stack.enter_context(self.office).install(PLAYERS)
            self.director = self.tokens.pop("harbourmaster")
            stack.callback(self._kill_all)
            self.start_the_dead()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def _kill_all(self):
        for process in self.processes:
            if process.is_running:
                process.kill()

    def start_the_dead(self):
        for process in self.processes:
            if not process.is_running:
                process.start()
        wait_until(lambda: accepts_connections(self.port), "the web server")

    @property
    def log(self):
        lines = (line for process in self.processes for line in process.lines)
        return "".join(line for line in lines if not line.startswith("Sending"))
