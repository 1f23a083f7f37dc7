"""The folder in which a site keeps what it makes: database, queue, secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    chosen = os.environ.get("FIWEB_DATA_DIR") or platformdirs.user_data_dir("fiweb", False)
    path = Path(chosen).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise ImproperlyConfigured(
            f"Can't write to the data folder {path}: {cause}. Choose another with FIWEB_DATA_DIR."
        ) from error
    return path


def generated_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        # Linking never overwrites, so processes that start together agree on one whole key.
        with suppress(FileExistsError):
            os.link(draft, path)
        Path(draft).unlink()
    return path.read_text().strip()
