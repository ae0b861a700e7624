"""A bounded cache in one SQLite file, which any number of processes can share."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from kernelfit_service.server.cache.store import StoreError

Result = TypeVar("Result")

# Losing power may damage the file, which costs only a cache. So nothing waits for the disk.
_SET_UP = """
PRAGMA synchronous = OFF;
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 4194304;
CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, used REAL NOT NULL, value BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS entries_by_use ON entries (used);
"""
_USED_BYTES = """
SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_EVICT = "DELETE FROM entries WHERE rowid = (SELECT rowid FROM entries ORDER BY used LIMIT 1)"
_LOCK_SECONDS = 2


class DiskStore:
    """Evicts the entries that were used longest ago. A hit is recorded at most once in `touch_seconds`."""

    def __init__(self, path: Path, max_bytes: int, touch_seconds: float = 600) -> None:
        self._path = path
        self._max_bytes = max_bytes
        self._touch_seconds = touch_seconds
        self._connection: sqlite3.Connection | None = None
        # Another process may hold the file's lock, and the event loop must not wait for that.
        self._thread = ThreadPoolExecutor(1)

    async def get(self, key: str) -> bytes | None:
        return await self._in_thread(lambda database: self._get(database, key))

    async def put(self, key: str, value: bytes) -> None:
        # One entry must not push out most of the others.
        if len(value) <= self._max_bytes // 4:
            await self._in_thread(lambda database: self._put(database, key, value))

    def close(self) -> None:
        self._thread.submit(self._disconnect)
        self._thread.shutdown()

    def _get(self, database: sqlite3.Connection, key: str) -> bytes | None:
        query = "SELECT used < ?, CAST(value AS BLOB) FROM entries WHERE key = ?"
        row = database.execute(query, (time.time() - self._touch_seconds, key)).fetchone()
        if not row:
            return None
        if row[0]:
            # A read-only or busy cache still gives hits.
            with contextlib.suppress(sqlite3.OperationalError), database:
                database.execute("UPDATE entries SET used = ? WHERE key = ?", (time.time(), key))
        value: bytes | None = row[1]
        return value

    def _put(self, database: sqlite3.Connection, key: str, value: bytes) -> None:
        with database:
            database.execute("REPLACE INTO entries VALUES (?, ?, ?)", (key, time.time(), value))
            while database.execute(_USED_BYTES).fetchone()[0] > self._max_bytes and database.execute(_EVICT).rowcount:
                pass

    async def _in_thread(self, action: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, action)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self._path}: {error}") from error

    def _run(self, action: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            return action(self._connection or self._connect())
        except sqlite3.Error as error:
            self._disconnect()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        for suffix in ("", "-wal", "-shm"):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        return action(self._connect())

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a descriptor drops SQLite's locks on the file, so an existing one is never opened here.
        with contextlib.suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        self._connection = sqlite3.connect(self._path, timeout=_LOCK_SECONDS, isolation_level="IMMEDIATE")
        give_up = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                self._connection.executescript(_SET_UP)
            except sqlite3.OperationalError as error:
                # Processes that turn a new file to WAL together fail at once, without SQLite's own wait.
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.005)
            else:
                return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
