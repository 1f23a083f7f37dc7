"""The database settings: PostgreSQL if there is a URL, otherwise SQLite in the data folder."""

import warnings
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"

OPTIONS: dict[str, dict[str, Any]] = {
    # SQLite has no row locks: taking the write lock at BEGIN does their job.
    SQLITE: {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    },
    POSTGRESQL: {"connect_timeout": 5},
}


def database_settings(url: str, folder: Path) -> dict[str, Any]:
    url = url.strip()
    embedded: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "fiweb.sqlite3"}
    database = _parse(url) if url else embedded
    # Every process has a fixed number of threads, and each thread keeps its connection.
    return {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        **database,
        "OPTIONS": OPTIONS[database["ENGINE"]] | database.get("OPTIONS", {}),
    }


def _parse(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            database: dict[str, Any] = environ.Env.db_url_config(url)
    except (ValueError, ImproperlyConfigured):
        database = {}
    if database.get("ENGINE") not in OPTIONS or not database.get("NAME"):
        # The URL is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, "
            "or be unset for SQLite."
        )
    return database
