"""The one SQLite file, and the relay's own time, which is kept in it."""

import sqlite3
import time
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


def open_database(path: Path) -> sqlite3.Connection:
    """Open the file, or create it. One that is not ours, or is newer, is left as it is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    try:
        # Waiting for a lock would stop every game, so a locked file fails the one request.
        database = sqlite3.connect(path, timeout=0.1)
        _check_schema(database)
        # A commit reaches the operating system at once, so it outlives a killed process.
        database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error as error:
        raise CrownheadError(
            "bad_database", "cannot use {path}: {cause}", path=str(path), cause=str(error)
        ) from None
    database.execute("PRAGMA synchronous = NORMAL")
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
