"""Keeps `fiweb` child processes running, and takes them along when it goes."""

import argparse
import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import psutil

from fiweb.cli import Failure

logger = logging.getLogger(__name__)

GRACE_SECONDS = 3  # between asking a child to stop and killing it
MAX_PAUSE_SECONDS = 30  # before restarting a child that keeps dying
MAX_PROCESSES = 64
TICK_SECONDS = 0.1
WATCH_SECONDS = 0.25  # between a child's looks at its supervisor
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
SOURCE_ROOT = Path(__file__).resolve().parents[2]
MEMORY_FOLDER = "/dev/shm"  # where there is one, a full disk can't hurt the scratch files

# What a child finds in its environment.
SCRATCH = "FIWEB_SUPERVISOR_SCRATCH"
LISTENER = "FIWEB_SUPERVISOR_LISTENER"
PID = "FIWEB_SUPERVISOR_PID"
UP_MARK = "FIWEB_SUPERVISOR_UP_MARK"


class Child:
    def __init__(
        self,
        arguments: tuple[str, ...],
        scratch: Path,
        listener: socket.socket | None,
        after_death: Callable[[int], None] | None,
    ) -> None:
        self.name = " ".join(["fiweb", *arguments])
        self._arguments = arguments
        self._scratch = scratch
        # Not named by its pid: on Windows, a virtual environment's Python is only a launcher.
        self._up_mark = scratch / f"{uuid.uuid4().hex}.up"
        self._listener = listener
        self._after_death = after_death
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    def _start(self) -> None:
        self._scratch.mkdir(0o700, exist_ok=True)  # some systems tidy such folders away
        environment = {**os.environ, SCRATCH: str(self._scratch), "PYTHONUNBUFFERED": "1"}
        environment |= {PID: str(os.getpid()), UP_MARK: str(self._up_mark)}
        if self._listener:
            environment[LISTENER] = str(self._listener.fileno())
        if (SOURCE_ROOT / "manage.py").exists():  # a checkout, which may not be installed
            paths = [str(SOURCE_ROOT), os.environ.get("PYTHONPATH")]
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "fiweb", *self._arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            pass_fds=[self._listener.fileno()] if self._listener else [],
            # So that Ctrl-C reaches the supervisor alone. Windows takes the second.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._started_at = time.monotonic()

    def wait_until_up(self) -> None:
        while not self._up_mark.exists():
            if self.process.poll() is not None:
                raise Failure(f"`{self.name}` could not start.")
            time.sleep(TICK_SECONDS)

    def restart_if_dead(self) -> None:
        if self.process.poll() is None:
            return
        now = time.monotonic()
        if self._restart_at is None:
            if now - self._started_at > MAX_PAUSE_SECONDS:
                self._pause = 0
            self._restart_at = now + self._pause
            self._pause = min(2 * self._pause + 1, MAX_PAUSE_SECONDS)
            status = self.process.returncode
            logger.error("`%s` ended with status %s. Starting it again.", self.name, status)
            if self._after_death:
                self._after_death(self.process.pid)
        if now >= self._restart_at:
            self._restart_at = None
            self._start()


class Supervisor:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch  # a folder that it shares with its children
        self._children: list[Child] = []

    def start(
        self,
        *arguments: str,
        listener: socket.socket | None = None,
        after_death: Callable[[int], None] | None = None,
    ) -> Child:
        self._children.append(Child(arguments, self.scratch, listener, after_death))
        return self._children[-1]

    def keep_running(self) -> NoReturn:
        while True:
            time.sleep(TICK_SECONDS)
            for child in self._children:
                child.restart_if_dead()

    def stop(self) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(deadline - time.monotonic(), 0))
            child.process.kill()
            child.process.wait()


@contextmanager
def supervising() -> Iterator[Supervisor]:
    """A signal to stop leaves the block, and leaving the block stops the children."""
    for number in STOP_SIGNALS:
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, _interrupt)
    parent = MEMORY_FOLDER if os.access(MEMORY_FOLDER, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="fiweb-", dir=parent) as scratch:
        supervisor = Supervisor(Path(scratch))
        try:
            with suppress(KeyboardInterrupt):
                yield supervisor
        finally:
            supervisor.stop()


def _interrupt(number: int, frame: object) -> None:
    for later in STOP_SIGNALS:
        signal.signal(later, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
    raise KeyboardInterrupt


def add_processes_option(
    parser: argparse.ArgumentParser, what: str, default: int | None = 1
) -> None:
    def count(text: str) -> int:
        if not text.strip().isdecimal() or not 1 <= int(text) <= MAX_PROCESSES:
            raise argparse.ArgumentTypeError(f'"{text}" is not a number from 1 to {MAX_PROCESSES}')
        return int(text)

    about = f"how many {what} (default: {default or 'as many as suit this machine'})"
    parser.add_argument("--processes", type=count, default=default, metavar="N", help=about)


# In a child


def end_with_supervisor() -> None:
    """Stop when the supervisor has gone, even by SIGKILL.

    It looks now and then. On Windows, a thread that waits on a pipe would hang NumPy's import.
    """

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            supervisor = psutil.Process(int(os.environ[PID]))
            while supervisor.status() != psutil.STATUS_ZOMBIE:
                time.sleep(WATCH_SECONDS)
        shutil.rmtree(os.environ[SCRATCH], ignore_errors=True)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    if PID in os.environ:
        threading.Thread(target=watch, daemon=True).start()


def shares_port() -> bool:
    return LISTENER in os.environ


def inherited_listener() -> socket.socket | None:
    return socket.socket(fileno=int(os.environ[LISTENER])) if shares_port() else None


def report_up() -> None:
    if UP_MARK in os.environ:
        with suppress(FileNotFoundError):  # the supervisor has gone
            Path(os.environ[UP_MARK]).touch()
