"""Keeps `fiweb` child processes running, and takes them along when it goes."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)

GRACE_SECONDS = 3  # between asking a child to stop and killing it
MAX_PAUSE_SECONDS = 30  # before restarting a child that keeps dying
SUPERVISED = "FIWEB_SUPERVISED"
SOURCE_ROOT = Path(__file__).resolve().parents[2]


class Child:
    def __init__(self, *arguments: str) -> None:
        self.arguments = arguments
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    def _start(self) -> None:
        environment = {**os.environ, SUPERVISED: "1", "PYTHONUNBUFFERED": "1"}
        if (SOURCE_ROOT / "manage.py").exists():  # a checkout, which may not be installed
            paths = [str(SOURCE_ROOT), os.environ.get("PYTHONPATH")]
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "fiweb", *self.arguments],
            env=environment,
            stdin=subprocess.PIPE,  # never written to: see end_with_supervisor
            start_new_session=True,  # so that Ctrl-C reaches the supervisor alone
        )
        self._started_at = time.monotonic()

    def restart_if_dead(self) -> None:
        if self.process.poll() is None:
            return
        now = time.monotonic()
        if self._restart_at is None:
            if now - self._started_at > MAX_PAUSE_SECONDS:
                self._pause = 0
            self._restart_at = now + self._pause
            self._pause = min(2 * self._pause + 1, MAX_PAUSE_SECONDS)
            name, status = " ".join(self.arguments), self.process.returncode
            logger.error("`fiweb %s` ended with status %s. Starting it again.", name, status)
        if now >= self._restart_at:
            self._restart_at = None
            self.process.communicate()  # closes the pipe
            self._start()


def stop(children: list[Child]) -> None:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(deadline - time.monotonic(), 0))
        child.process.kill()
        child.process.communicate()


def end_with_supervisor() -> None:
    """In a child: stop when the supervisor's pipe closes, as it does even after a SIGKILL."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    if os.environ.pop(SUPERVISED, None):
        threading.Thread(target=watch, daemon=True).start()
