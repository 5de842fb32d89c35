"""SQLite: one connection writes, and the others read without waiting for it."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gevent.monkey
from sqlalchemy import URL, Connection, TableClause, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import OperationalError

from wellplayed_server.store.database import Change
from wellplayed_server.store.schema import steps

_BUSY_SECONDS = 10
_POLL_SECONDS = 0.25
_ADD_STEP = steps.insert()
_WRITER_PRAGMAS = (
    "busy_timeout = 0",
    "page_size = 1024",  # Of a new file. A move writes four whole pages.
    "journal_mode = WAL",
    "wal_autocheckpoint = 16000",
    "synchronous = FULL",
    "fullfsync = ON",  # Or macOS leaves a commit in the drive's cache.
    "foreign_keys = ON",
)


class SQLite:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds every room's seed.
        url = URL.create("sqlite", database=str(path.absolute()))
        self.engine = create_engine(url, hide_parameters=True)
        self.insert: Callable[[TableClause], Any] = sqlite.insert  # It has ON CONFLICT.
        self._writer, self._write_lock = self.engine.connect(), threading.Lock()
        for pragma in _WRITER_PRAGMAS:
            self._run_when_free(f"PRAGMA {pragma}")

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """It ends once its changes are on the disk."""
        with self._write_lock:
            try:
                self._run_when_free("BEGIN IMMEDIATE")
                yield self._writer
                if gevent.monkey.is_module_patched("threading"):
                    # On a real thread, since waiting for the disk would stop every greenlet.
                    gevent.get_hub().threadpool.apply(self._writer.commit)
                else:
                    self._writer.commit()
            finally:
                self._writer.rollback()

    def add_steps(self, rows: list[dict[str, Any]]) -> set[int]:
        with self.transaction() as connection:
            connection.execute(_ADD_STEP, rows)
        return set()

    def notify(self, latest_steps: Mapping[int, int]) -> None:
        """Other processes poll."""

    def changes(self, stop: threading.Event) -> Iterator[Change]:
        seen = None
        while not stop.is_set():
            with self._write_lock:
                # It moves only when another connection commits.
                current = self._run_when_free("PRAGMA data_version")
            if current != seen:
                seen = current
                yield None
            stop.wait(_POLL_SECONDS)

    def close(self) -> None:
        self._writer.close()
        self.engine.dispose()

    def _run_when_free(self, sql: str) -> Any:
        """Wait here if another process is writing: SQLite's own wait would stop every greenlet."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                result = self._writer.exec_driver_sql(sql)
                return result.scalar() if result.returns_rows else None
            except OperationalError as error:
                busy = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.002)
