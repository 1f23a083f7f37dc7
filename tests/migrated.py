"""An empty SQLite database, migrated once and then copied: migrating takes seconds."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parent.parent
NAME = "fiweb.sqlite3"
SOURCES = [
    "fiweb/settings/base.py",  # which apps there are
    *(f"{app}/**/migrations/*.py" for app in ("fiweb", "accounts", "games", "leaderboards")),
]
LIBRARIES = ["django", "django-allauth"]  # those that have migrations
FILLED_BY_MIGRATING = {"auth_permission", "django_content_type", "django_migrations"}


@cache
def migrated_database():
    """Its path. It is kept between runs, under a name that changes with any migration."""
    folder = user_cache_path("fiweb", ensure_exists=True) / "tests"
    kept = folder / f"{_digest()}.sqlite3"
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                _migrate(scratch)
                Path(scratch, NAME).replace(kept)
    return kept


def copy_migrated_database(target):
    target.parent.mkdir(mode=0o700, exist_ok=True)
    shutil.copyfile(migrated_database(), target)


def _digest():
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()[:16]


def _migrate(data_dir):
    variables = {
        "FIWEB_DATA_DIR": data_dir,
        "DJANGO_SETTINGS_MODULE": "fiweb.settings",
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    command = [sys.executable, "-m", "fiweb", "migrate", "--verbosity", "0"]
    subprocess.run(command, env=os.environ | variables, cwd=ROOT, check=True)
