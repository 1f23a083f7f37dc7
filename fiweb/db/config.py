"""The database settings: PostgreSQL if there is a URL, otherwise SQLite in the data folder."""

import sqlite3
import warnings
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE = "django.db.backends.sqlite3"
OUR_SQLITE = "fiweb.db.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
OLDEST_SQLITE = (3, 33)  # for UPDATE FROM, without which no result can be recorded

OPTIONS: dict[str, dict[str, Any]] = {
    # SQLite has no row locks: taking the write lock at BEGIN does their job.
    SQLITE: {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Some builds of SQLite flush no commit to a write-ahead log unless they are told to.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
    POSTGRESQL: {"connect_timeout": 5},
}


def database_settings(url: str, folder: Path) -> dict[str, Any]:
    url = url.strip()
    embedded: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "fiweb.sqlite3"}
    database = _parse(url) if url else embedded
    if database["ENGINE"] == SQLITE and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and fiweb needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer. Upgrade it, or set DATABASE_URL."
        )
    # Every process has a fixed number of threads, and each thread keeps its connection.
    return {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        # Between transactions, a pooler may change the server's connection under a cursor.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        **database,
        "ENGINE": OUR_SQLITE if database["ENGINE"] == SQLITE else database["ENGINE"],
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
