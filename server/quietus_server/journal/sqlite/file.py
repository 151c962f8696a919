"""What a store looks like in SQLite, and opening one."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from quietus_server.journal.interface import StoreError

_APPLICATION_ID = int.from_bytes(b"Qtus")
_OLDEST_SQLITE = (3, 34)
_SURROUNDINGS = frozenset(
    getattr(sqlite3, f"SQLITE_{name}")
    for name in ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "PROTOCOL")
)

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
    """
    -- Kept apart from the records, so that the loss of the last ones shows.
    CREATE TABLE heads (
        tbl TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        head INTEGER NOT NULL
    ) WITHOUT ROWID;
    INSERT INTO heads
    SELECT id, coalesce((SELECT max(seq) FROM records WHERE tbl = id), 1) FROM tables;
    CREATE TRIGGER records_head AFTER INSERT ON records BEGIN
        SELECT RAISE(ABORT, 'out of turn')
        WHERE new.seq != 1 + coalesce((SELECT head FROM heads WHERE tbl = new.tbl), 0);
        REPLACE INTO heads VALUES (new.tbl, new.seq);
    END;
    CREATE TABLE idle (
        tbl TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        head INTEGER NOT NULL,
        since REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE bans (who TEXT PRIMARY KEY, time REAL NOT NULL, reason TEXT NOT NULL);
    """,
)
"""Script n leads from format n to format n + 1. A released script never changes."""

EPOCH = "SELECT value FROM meta WHERE key = 'epoch'"
EDITS = "SELECT coalesce((SELECT CAST(value AS INTEGER) FROM meta WHERE key = 'edits'), 0)"
COUNT_EDIT = f"REPLACE INTO meta VALUES ('edits', 1 + ({EDITS}))"
_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master"


class FirstPageError(StoreError):
    """The file's first page makes no sense, so it is damaged, or no database at all."""


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def may_be_damage(error: Exception) -> bool:
    """Whether the file's content, and not its surroundings, may be to blame."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF not in _SURROUNDINGS


def require_usable_library() -> None:
    advice = "Use a Python with a newer SQLite, or give --db a postgresql:// URL."
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        oldest = ".".join(map(str, _OLDEST_SQLITE))
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise StoreError(f"Quietus needs SQLite {oldest} or later, and this is {found}. {advice}")
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT * FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise StoreError(f"This SQLite was built without JSON. {advice}") from None


def connect_leniently(path: Path, mode: str) -> sqlite3.Connection:
    """A connection that reads what it can of a file which is cut short or garbled."""
    db = connect(path, mode)
    db.text_factory = lambda data: data.decode(errors="replace")
    db.execute("PRAGMA writable_schema = ON")
    return db


def format_of(path: Path) -> int:
    """The store's format, found without writing to it. An empty or missing file has format 0."""
    if not path.exists():
        return 0
    if path.is_dir():
        raise StoreError(f"{path} is a folder. Name the store's file, such as games.db.")
    try:
        with closing(connect_leniently(path, "ro")) as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
            found: int = db.execute("PRAGMA user_version").fetchone()[0]
            ours = application == _APPLICATION_ID
            if ours and 0 < found <= len(MIGRATIONS):
                db.execute("SELECT tbl, seq, id FROM records, tables LIMIT 0")
            mislabelled = not ours and has_schema(db, 1)
    except (sqlite3.Error, UnicodeError) as error:
        kind = FirstPageError if may_be_damage(error) else StoreError
        raise kind(f"{path} cannot be read as a store of games: {error}.") from None
    if objects and not ours and not mislabelled:
        raise StoreError(f"{path} is some other program's database. It was left untouched.")
    if mislabelled or found < 0 or bool(found) != bool(objects):
        raise FirstPageError(f"{path} is damaged in its first page. Restore a backup.")
    if found > len(MIGRATIONS):
        raise StoreError(
            f"{path} has format {found}, from a newer Quietus; this one reads up to format "
            f"{len(MIGRATIONS)}. It was left untouched. Upgrade Quietus to open it."
        )
    return found


def make_durable(db: sqlite3.Connection) -> None:
    # On macOS an ordinary fsync leaves the data in the drive's cache.
    db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")


def open_writer(path: Path) -> sqlite3.Connection:
    db = connect(path, "rw")
    try:
        db.execute("PRAGMA journal_mode = WAL")
        make_durable(db)
        db.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
            "PRAGMA cell_size_check = ON"
        )
        # Each table in play keeps a page of the index hot.
        db.execute("PRAGMA cache_size = -4096")
    except BaseException:
        db.close()
        raise
    return db


def migrate(db: sqlite3.Connection, found: int, wanted: int = len(MIGRATIONS)) -> None:
    for version, script in enumerate(MIGRATIONS[found:wanted], found + 1):
        marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {version}"
        db.executescript(f"BEGIN; {script}; {marks}; COMMIT")


def epoch_of(db: sqlite3.Connection) -> str:
    """The store's epoch, which is made now if it has none."""
    db.execute("INSERT OR IGNORE INTO meta VALUES ('epoch', ?)", (secrets.token_hex(8),))
    return "".join(str(value) for (value,) in db.execute(EPOCH))


def has_schema(db: sqlite3.Connection, version: int) -> bool:
    return _schema_of(version) <= set(db.execute(_SCHEMA))


@cache
def _schema_of(version: int) -> frozenset[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db, 0, version)
        return frozenset(db.execute(_SCHEMA))


def create_private(path: Path) -> None:
    """A store holds seeds and invite codes, so only its owner may read it."""
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
