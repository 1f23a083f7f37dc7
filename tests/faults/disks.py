"""Two ways for writing to fail, neither of which touches the machine's own disk."""

import errno
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest


@contextmanager
def small_disk(megabytes):
    """A tmpfs where mounting is allowed, and elsewhere a plain folder, which is never filled."""
    with tempfile.TemporaryDirectory(prefix="fiweb-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=0700", "tmpfs", folder]
        with suppress(FileNotFoundError):
            subprocess.run(mount, capture_output=True)
        try:
            yield Path(folder)
        finally:
            if Path(folder).is_mount():
                subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full(disk):
    """Yields a function that takes whatever room has come free since."""
    if not disk.is_mount():
        pytest.skip("Filling a disk takes a tmpfs, and mounting one is not allowed here.")
    path = disk / "filler"
    with path.open("ab", buffering=0) as filler:

        def top_up():
            try:
                while True:
                    filler.write(bytes(1 << 20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

        try:
            top_up()
            yield top_up
        finally:
            path.unlink()


@contextmanager
def unable_to_write(*servers):
    """Every write to a file by these processes fails, as on a broken disk."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("This system can't limit another process.")

    def set_limit(lifted):
        for server in servers:
            for member in server.family() if server.is_running else ():
                with suppress(psutil.NoSuchProcess):
                    _, hard = member.rlimit(psutil.RLIMIT_FSIZE)
                    member.rlimit(psutil.RLIMIT_FSIZE, (hard if lifted else 0, hard))

    try:
        set_limit(lifted=False)
        yield
    finally:
        set_limit(lifted=True)
