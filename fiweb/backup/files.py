"""Writing a file that is whole or absent, and that only its owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def drafted(path: Path, *, overwrite: bool) -> Iterator[IO[bytes]]:
    """A file that gets the name `path` once the block has succeeded and it is on the disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".fiweb-", suffix=".partial")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        if overwrite:
            draft.replace(path)
        else:
            _name_anew(draft, path)
        _sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _name_anew(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # which, unlike renaming, never overwrites
    except OSError:
        if os.path.lexists(path):
            raise
        draft.rename(path)  # a memory stick or a network share may have no links


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
