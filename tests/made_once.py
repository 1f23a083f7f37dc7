"""Set-up that runs once in a process. Later tests get a copy of the rows that it made."""

import pickle
from functools import cache, wraps
from inspect import signature

import pytest
import time_machine
from django.conf import settings
from django.db import connection
from django.utils import timezone

from tests.migrated import FILLED_BY_MIGRATING
from tests.records import fix_secret_seeds

# A test that asks for one of these may be watching what its set-up does.
WATCHERS = {"caplog", "django_capture_on_commit_callbacks", "hear"}
_objections = []  # of the running test: each says whether it must do its own set-up now


def made_once(build):
    """For a function that only writes rows, and may move a `clock` that it is given.

    A copy stands in only where the same call would make the same again: on an empty database, at
    the same stopped time, with nothing patched. On PostgreSQL the function always runs.
    """
    made = {}

    @wraps(build)
    def make(*arguments, **options):
        if not _may_copy():
            return build(*arguments, **options)
        given = signature(build).bind(*arguments, **options).arguments
        clock = given.pop("clock", None)
        call = repr((build.__name__, timezone.now(), given))
        key = call, _type_ids()
        if key not in made:
            with pytest.MonkeyPatch.context() as patch:
                fix_secret_seeds(patch, call)  # whichever test happens to come first
                result = build(*arguments, **options)
            made[key] = pickle.dumps(result), _rows(), timezone.now()
            return result
        result, rows, ended_at = made[key]
        _insert(rows)
        if clock:
            clock.move_to(ended_at, tick=False)
        return pickle.loads(result)

    return make


@pytest.fixture(autouse=True)
def _no_copies_for_a_test_that_patches_or_watches(
    request, monkeypatch, _fresh_process_state, _same_secret_seeds_every_run
):
    def patches():
        return sum(len(undo) for undo in vars(monkeypatch).values() if isinstance(undo, list))

    usual = patches()
    _objections[:] = [lambda: patches() != usual, lambda: WATCHERS & {*request.fixturenames}]
    yield
    _objections.clear()


def _may_copy():
    return (
        connection.vendor == "sqlite"
        and connection.in_atomic_block  # or what waits for a commit would run
        and time_machine.escape_hatch.is_travelling()
        and settings.SETTINGS_MODULE  # which is None while a setting is overridden
        and not any(objects() for objects in _objections)
        and not _filled_tables()
    )


def _type_ids():
    """Rows may point at content types and permissions, to which a restore gives other ids."""
    with connection.cursor() as cursor:
        ask = "SELECT group_concat(id || ' ' || content_type_id || codename) FROM auth_permission"
        return cursor.execute(ask).fetchone()


@cache
def _columns():
    with connection.cursor() as cursor:
        return {
            table: [row[1] for row in cursor.execute(f"PRAGMA table_info({table})").fetchall()]
            for table in connection.introspection.table_names(cursor)
            if table not in FILLED_BY_MIGRATING
        }


def _filled_tables():
    asks = (f"SELECT '{table}' WHERE EXISTS (SELECT 1 FROM {table})" for table in _columns())
    with connection.cursor() as cursor:
        return [table for (table,) in cursor.execute(" UNION ALL ".join(asks)).fetchall()]


def _rows():
    rows = {}
    with connection.cursor() as cursor:
        for table in _filled_tables():
            # With a plus, a value comes as it is stored, and not as a date or a boolean.
            values = ", ".join(f'+"{column}"' for column in _columns()[table])
            rows[table] = cursor.execute(f"SELECT {values} FROM {table} ORDER BY rowid").fetchall()
    return rows


def _insert(rows):
    with connection.cursor() as cursor:
        for table, its_rows in rows.items():
            marks = ", ".join(["%s"] * len(_columns()[table]))
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", its_rows)
