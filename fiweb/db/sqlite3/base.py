"""Django's SQLite backend, with a write lock that is held more briefly and handed on in order.

SQLite keeps its one write lock while a commit is flushed to the disk, which takes longer than the
rest of a move's transaction. Here the flush comes just after the lock is given up, and still before
the commit returns. A write outside a transaction is left to SQLite.
"""

import os
import sqlite3
import threading
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# Of `PRAGMA synchronous`. With a write-ahead log, they differ only in the flush after each commit.
NORMAL, FULL = 1, 2
QUEUE_SECONDS = 1  # after which a thread leaves the queue, and waits as SQLite has it wait

flush = getattr(os, "fdatasync", os.fsync)  # macOS and Windows have only the second
# SQLite's own waiters sleep ever longer between tries, so newcomers pass those who came first.
_queues: dict[str, threading.Lock] = {}  # of this process's threads, by database


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str | None
    _queue: "threading.Lock | None" = None  # while this connection is at its head
    _changes_before: int | None = None  # during a transaction that SQLite won't flush

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        self._file = connection.execute("PRAGMA database_list").fetchone()[2]
        self._has_log = connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        try:
            if self.transaction_mode == "IMMEDIATE":
                self._prepare_to_write()
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._after_writing()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        before = self._changes_before
        needs_flush = before is not None and before != self.connection.total_changes
        self._after_writing()
        if needs_flush:
            self._flush_log()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._after_writing()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._changes_before = None
            self._after_writing()

    def _prepare_to_write(self) -> None:
        if self._has_log and self._pragma("synchronous") == (FULL,):
            self._pragma(f"synchronous={NORMAL}")
            self._changes_before = self.connection.total_changes
        queue = _queues.setdefault(self._file, threading.Lock())
        if queue.acquire(timeout=QUEUE_SECONDS):
            self._queue = queue

    def _after_writing(self) -> None:
        if self._queue:
            self._queue.release()
            self._queue = None
        if self._changes_before is not None:
            self._pragma(f"synchronous={FULL}")
            self._changes_before = None

    def _pragma(self, text: str) -> Any:
        with self.wrap_database_errors:
            return self.connection.execute(f"PRAGMA {text}").fetchone()

    def _flush_log(self) -> None:
        """Closing a file drops the process's locks on it, but SQLite has none on this one."""
        try:
            with Path(f"{self._file}-wal").open("r+b", buffering=0) as log:
                flush(log.fileno())
        except OSError as error:
            raise OperationalError(f"A commit could not be flushed: {error}") from error
