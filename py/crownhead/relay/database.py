"""The one SQLite file, and the relay's own time, which is kept in it."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crownhead.errors import CrownheadError

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"CrHd")

SCHEMA = f"""
BEGIN;
CREATE TABLE uptime (seconds REAL NOT NULL);
INSERT INTO uptime VALUES (0);
CREATE TABLE rooms (id TEXT PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE
);
CREATE TABLE sessions (
    key TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires REAL NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account);
CREATE TABLE ratings (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    size INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (account, size)
);
CREATE INDEX ratings_in_order ON ratings (size, rating DESC);
-- One row is a request; with its reverse it is a friendship.
CREATE TABLE friends (
    asker INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    asked INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (asker, asked)
);
CREATE INDEX friends_by_asked ON friends (asked);
-- A row for each signed-in player of a finished game, so that deleting one spares the other's.
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    opponent INTEGER REFERENCES accounts ON DELETE SET NULL,
    finished INTEGER NOT NULL,
    size INTEGER NOT NULL,
    side TEXT NOT NULL,
    winner TEXT,
    reason TEXT NOT NULL,
    change INTEGER,
    fen TEXT NOT NULL,
    moves TEXT NOT NULL
);
CREATE INDEX history_by_account ON history (account, id);
CREATE INDEX history_by_opponent ON history (opponent);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep a second relay off a database: each would write over the other's games.

    The lock is on an empty file beside it, so backups can still read, and it ends with the process.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    lock_path = Path(f"{path.resolve()}-lock")
    if not lock_path.exists():
        lock_path.touch(mode=0o600)
    with closing(sqlite3.connect(lock_path, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise CrownheadError(
                "database_in_use",
                "another relay is using {path}: stop it, or choose another --database",
                path=str(path),
            ) from None
        yield


def open_database(path: Path) -> sqlite3.Connection:
    """Open the file, or create it. One that is not ours, or is newer, is left as it is."""
    if not path.exists():
        path.touch(mode=0o600)
    try:
        # Waiting for a lock would stop every game, so a locked file fails the one request.
        database = sqlite3.connect(path, timeout=0.1)
        _check_schema(database)
        database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error as error:
        raise CrownheadError(
            "bad_database", "cannot use {path}: {cause}", path=str(path), cause=str(error)
        ) from None
    database.execute("PRAGMA synchronous = NORMAL")  # `Disk` does the waiting, off the loop.
    database.execute("PRAGMA foreign_keys = ON")
    database.execute("PRAGMA secure_delete = ON")
    database.row_factory = sqlite3.Row
    return database


def _check_schema(database: sqlite3.Connection) -> None:
    if database.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
        database.executescript(SCHEMA)
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise sqlite3.DatabaseError("it belongs to another program")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError(f"a newer Crownhead wrote it (schema {version})")


class Disk:
    """Group commit. A commit only reaches the operating system, which outlives a killed process;
    one wait in a thread then puts all commits so far on the disk, which outlives a power cut.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("SELECT 1 FROM uptime").fetchall()  # The first read creates the log.
        path = database.execute("PRAGMA database_list").fetchone()["file"]
        self._log = Path(f"{path}-wal").open("r+b", buffering=0)  # noqa: SIM115
        self._synced_changes = 0
        self._syncing: asyncio.Task[None] | None = None

    async def caught_up(self) -> None:
        changes = self._database.total_changes
        while self._synced_changes < changes:
            if self._syncing is None or self._syncing.done():
                self._syncing = asyncio.create_task(self._sync())
            await asyncio.shield(self._syncing)

    def close(self) -> None:
        self._log.close()

    async def _sync(self) -> None:
        changes = self._database.total_changes
        await asyncio.to_thread(os.fsync, self._log)
        self._synced_changes = changes


class Uptime:
    """Seconds that the relay has run, over all its starts.

    Clocks, absences and idleness are all measured in these, so downtime counts for none of them.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        stored: float = database.execute("SELECT seconds FROM uptime").fetchone()[0]
        self._offset = stored - time.monotonic()

    def now(self) -> float:
        return self._offset + time.monotonic()

    def store(self) -> None:
        with self._database:
            self._database.execute("UPDATE uptime SET seconds = ?", (self.now(),))
