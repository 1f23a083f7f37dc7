"""Our backend, on a database of its own that has a real site's settings."""

import errno
import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.db.utils import ConnectionHandler

from fiweb.db.config import database_settings
from fiweb.db.sqlite3 import base
from fiweb.outages import outage_behind


@pytest.fixture
def connect(tmp_path, monkeypatch, django_db_blocker):
    """It gives each thread its own connection, which `transaction` then uses."""
    handler = ConnectionHandler({"default": database_settings("", tmp_path)})
    monkeypatch.setattr(transaction, "connections", handler)
    with django_db_blocker.unblock():
        yield lambda: handler["default"]
        handler.close_all()


@pytest.fixture
def run(connect):
    def run(sql):
        with connect().cursor() as cursor:
            return [row[0] for row in cursor.execute(sql).fetchall()]

    run("CREATE TABLE notes (id PRIMARY KEY, about REFERENCES notes DEFERRABLE INITIALLY DEFERRED)")
    return run


@pytest.fixture
def flush(monkeypatch):
    monkeypatch.setattr(base, "flush", Mock(wraps=base.flush))
    return base.flush


@pytest.fixture
def queue(run, connect):
    with transaction.atomic():
        return connect()._queue


@contextmanager
def another_process_writing(tmp_path):
    """It fails at once if the write lock is held."""
    with closing(sqlite3.connect(tmp_path / "fiweb.sqlite3", timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_a_commit_is_flushed_without_the_lock_and_before_anyone_is_told(
    run, flush, queue, tmp_path
):
    events = []

    def flushing(descriptor):
        assert os.path.samestat(os.fstat(descriptor), (tmp_path / "fiweb.sqlite3-wal").stat())
        assert not queue.locked()
        with another_process_writing(tmp_path) as other:
            events.append(other.execute("SELECT id FROM notes").fetchall())

    flush.side_effect = flushing
    with transaction.atomic():
        run("INSERT INTO notes VALUES (1, NULL)")
        transaction.on_commit(lambda: events.append("told"))
        assert run("PRAGMA synchronous") == [base.NORMAL]
    assert events == [[(1,)], "told"]


def test_a_transaction_that_writes_nothing_does_not_wait_for_the_disk(run, flush):
    with transaction.atomic():
        run("SELECT id FROM notes")
    flush.assert_not_called()


def test_commits_are_flushed_whatever_the_default_of_the_build(run, connect, flush, monkeypatch):
    def lax(*arguments, **options):
        connection = sqlite3.connect(*arguments, **options)
        connection.execute("PRAGMA synchronous=NORMAL")
        return connection

    monkeypatch.setattr(sqlite3.dbapi2, "connect", lax)
    connect().close()
    with transaction.atomic():
        run("INSERT INTO notes VALUES (1, NULL)")
    flush.assert_called_once()


@pytest.mark.parametrize("pragma", ["synchronous=OFF", "synchronous=EXTRA", "journal_mode=DELETE"])
def test_other_settings_are_left_to_sqlite(run, connect, flush, pragma):
    connect().close()
    connect().settings_dict["OPTIONS"]["init_command"] += f"; PRAGMA {pragma}"
    usual = run("PRAGMA synchronous")
    with transaction.atomic():
        run("INSERT INTO notes VALUES (1, NULL)")
        assert run("PRAGMA synchronous") == usual
    assert run("PRAGMA synchronous") == usual
    flush.assert_not_called()


def test_a_flush_that_fails_is_an_outage_and_nobody_is_told(run, flush):
    flush.side_effect, tell = OSError(errno.EIO, "Input/output error"), Mock()

    @transaction.atomic
    def write():
        run("INSERT INTO notes VALUES (1, NULL)")
        transaction.on_commit(tell)

    with pytest.raises(OperationalError, match="flushed") as raised:
        write()
    assert outage_behind(raised.value)
    with transaction.atomic():
        pass
    tell.assert_not_called()


class TestHoweverATransactionEnds:
    @pytest.fixture(autouse=True)
    def the_queue_moves_on_and_lone_writes_are_flushed_by_sqlite(self, run, queue):
        yield
        assert not queue.locked()
        assert run("PRAGMA synchronous") == [base.FULL]

    def test_committed(self, run):
        with transaction.atomic():
            run("INSERT INTO notes VALUES (1, NULL)")
        assert run("SELECT id FROM notes") == [1]

    def test_rolled_back(self, run):
        with transaction.atomic():
            run("INSERT INTO notes VALUES (1, NULL)")
            transaction.set_rollback(True)
        assert run("SELECT id FROM notes") == []

    def test_refused_at_the_commit(self, run):
        with pytest.raises(IntegrityError), transaction.atomic():
            run("INSERT INTO notes VALUES (1, 2)")

    def test_closed_halfway(self, run, connect):
        with transaction.atomic():
            run("INSERT INTO notes VALUES (1, NULL)")
            connect().close()
        assert run("SELECT id FROM notes") == []

    def test_never_begun(self, run, tmp_path):
        run("PRAGMA busy_timeout=0")
        with another_process_writing(tmp_path), pytest.raises(OperationalError, match="locked"):
            transaction.atomic().__enter__()


@pytest.fixture
def write_on_a_thread(run, connect):
    def write():
        run("PRAGMA busy_timeout=0")  # so that it fails if SQLite has to make it wait
        with closing(connect()), transaction.atomic():
            run("INSERT INTO notes VALUES (2, NULL)")

    with ThreadPoolExecutor(1) as thread:
        yield lambda: thread.submit(write)


def test_a_thread_waits_in_the_queue_for_another(run, queue, write_on_a_thread, monkeypatch):
    has_come = threading.Event()

    def join(timeout):
        has_come.set()
        return queue.acquire()

    with transaction.atomic():
        for file in base._queues:
            monkeypatch.setitem(base._queues, file, Mock(acquire=join, release=queue.release))
        second = write_on_a_thread()
        assert has_come.wait(60)
        run("INSERT INTO notes VALUES (1, NULL)")
    second.result()
    assert run("SELECT id FROM notes ORDER BY rowid") == [1, 2]


def test_a_queue_that_stands_still_stops_no_writer(run, queue, write_on_a_thread, monkeypatch):
    monkeypatch.setattr(base, "QUEUE_SECONDS", 0)
    with queue:
        write_on_a_thread().result()
        assert queue.locked()
    assert run("SELECT id FROM notes") == [2]


def test_a_transaction_that_only_reads_holds_up_no_writer(run, connect, queue):
    connect().transaction_mode = "DEFERRED"  # as `one_moment` has it
    with transaction.atomic():
        run("SELECT id FROM notes")
        assert not queue.locked()
