"""Gets Django, the database and the static files ready for a command."""

import gc
import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import storages
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from fiweb.cli import Failure

UNUSED_STATIC_FILES = [
    "rest_framework",  # the API answers in JSON only
    # Of the 9 MB in drf-spectacular-sidecar, the docs use one script and one style sheet.
    "redoc",
    "swagger-ui*.map",
    "swagger-ui-standalone-preset.js",
    "oauth2-redirect.*",
    "favicon-32x32.png",
]


@contextmanager
def django_ready() -> Iterator[None]:
    """Set Django up, and report a wrong setting or an unusable database in a sentence."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fiweb.settings")
    try:
        _set_up()
        yield
    except ImproperlyConfigured as error:
        raise Failure(error) from error
    except DatabaseError as error:
        if settings.DEBUG:
            raise
        source = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "FIWEB_DATA_DIR"
        cause = str(error).partition("\n")[0]
        raise Failure(
            f"Can't use the database {connection.settings_dict['NAME']}: {cause}\n"
            f"Check {source}, and that `fiweb migrate` has been run."
        ) from error


def _set_up() -> None:
    """What it loads is there to stay, so looking through it for garbage would be time wasted."""
    if apps.ready:
        return
    gc.disable()
    try:
        django.setup()
        gc.freeze()
    finally:
        gc.enable()


def migrate() -> None:
    # Two commands may meet a new data folder at the same moment.
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)


def collect_static_files() -> None:
    """Collect and compress them, unless none has changed since the last time.

    Other processes may be doing the same, or serving the last version from the same folder. So
    each file appears whole, and the last version's files stay until the version after this one.
    """
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".collected"
    fingerprint = _static_fingerprint()
    with FileLock(settings.DATA_DIR / "static.lock"):
        last_fingerprint, *last_names = stamp.read_text().split("\n") if stamp.exists() else [""]
        if last_fingerprint != fingerprint:
            stamp.unlink(missing_ok=True)
            names = _collect_into(root)
            for name in _files_in(root) - names - set(last_names):
                (root / name).unlink()
            stamp.write_text("\n".join([fingerprint, *names]))
        storages["staticfiles"]  # reads the manifest, while it is sure to be this version's


def _collect_into(root: Path) -> set[str]:
    draft = root.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    command = collectstatic.Command()
    command.storage = storages.create_storage(
        {**settings.STORAGES["staticfiles"], "OPTIONS": {"location": draft}}
    )
    call_command(command, interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC_FILES)
    names = _files_in(draft)
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft / name, root / name)
    shutil.rmtree(draft)
    return names


def _files_in(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def _static_fingerprint() -> str:
    contents = {
        name: Path(storage.path(name)).read_bytes()
        for finder in get_finders()
        for name, storage in finder.list(UNUSED_STATIC_FILES)
    }
    digest = hashlib.sha256()
    for name in sorted(contents):
        digest.update(name.encode() + contents[name])
    return digest.hexdigest()
