"""Opening, migrating and copying a SQLite store."""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from quietus_server.journal.interface import StoreError

_APPLICATION_ID = int.from_bytes(b"Qtus")

MIGRATIONS = (
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        over INTEGER NOT NULL,
        public INTEGER NOT NULL,
        summary BLOB NOT NULL,
        due REAL,
        damaged INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
    CREATE INDEX tables_public ON tables (id) WHERE public AND NOT over;
    -- With a rowid, records are appended to one page, and only their small keys are scattered.
    CREATE TABLE records (
        tbl TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        time REAL NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (tbl, seq)
    );
    CREATE TABLE snapshots (
        tbl TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        body BLOB NOT NULL
    );
    CREATE TABLE members (
        tbl TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        player TEXT NOT NULL,
        PRIMARY KEY (tbl, player)
    ) WITHOUT ROWID;
    CREATE INDEX members_player ON members (player);
    """,
)
"""Script n leads from format n to format n + 1. A released script never changes."""


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )


def format_of(path: Path) -> int:
    """The store's format, found without writing to it. An empty or missing file has format 0."""
    if not path.exists():
        return 0
    try:
        with closing(connect(path, "ro")) as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
            found: int = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.Error as error:
        raise StoreError(f"{path} cannot be read as a store of games: {error}.") from None
    if objects and application != _APPLICATION_ID:
        raise StoreError(f"{path} is some other program's database. It was left untouched.")
    if found > len(MIGRATIONS):
        raise StoreError(
            f"{path} has format {found}, from a newer Quietus; this one reads up to format "
            f"{len(MIGRATIONS)}. It was left untouched. Upgrade Quietus to open it."
        )
    return found


def lock(path: Path) -> sqlite3.Connection:
    """Keep other servers out until the result is closed, or this process dies.

    The lock is a transaction on a file beside the store, so backups can still read the store.
    """
    guard = connect(path.with_name(f"{path.name}.lock"), "rwc")
    try:
        guard.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        guard.close()
        raise StoreError(
            f"{path} is in use by another Quietus server. Stop that one, or give this one its own "
            "--db. Several nodes can share PostgreSQL, but not a file."
        ) from None
    return guard


def open_writer(path: Path) -> tuple[sqlite3.Connection, str]:
    """A connection to the store, brought up to the current format, and the store's epoch."""
    found = format_of(path)
    _create_private(path)
    db = connect(path, "rw")
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
    # Each table in play keeps a page of the index hot.
    db.execute("PRAGMA cache_size = -4096")
    for version, script in enumerate(MIGRATIONS[found:], found + 1):
        marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {version}"
        db.executescript(f"BEGIN; {script}; {marks}; COMMIT")
    db.execute("INSERT OR IGNORE INTO meta VALUES ('epoch', ?)", (secrets.token_hex(8),))
    return db, db.execute("SELECT value FROM meta WHERE key = 'epoch'").fetchone()[0]


def backup(source: Path, target: Path) -> int:
    """Copy a store, live or not, as it stood at one moment. Returns the number of tables."""
    source, target = source.resolve(), target.resolve()
    if not format_of(source):
        raise StoreError(f"There is no store of games at {source}.")
    if target.exists():
        raise StoreError(f"{target} already exists. Give the backup a new name.")
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    try:
        _create_private(partial)
        with closing(connect(source, "ro")) as live, closing(connect(partial, "rw")) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            # A server that opens the copy makes a new epoch, which tells clients to start afresh.
            copy.execute("DELETE FROM meta WHERE key = 'epoch'")
            count: int = copy.execute("SELECT count(*) FROM tables").fetchone()[0]
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup to {target} failed: {error}.") from None
    finally:
        partial.unlink(missing_ok=True)
    return count


def _create_private(path: Path) -> None:
    """A store holds seeds and invite codes, so only its owner may read it."""
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
