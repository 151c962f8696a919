"""Examining a SQLite store's structure, and copying all that can be read into a sound file.

A copy is made row by row, so it holds no free page, and nothing that was ever erased.
"""

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from quietus_server.journal import sqlite_file
from quietus_server.journal.interface import StoreError

_UNREADABLE = (sqlite3.DatabaseError, MemoryError, UnicodeError)
_KINDS: dict[str, Any] = {"TEXT": str, "INTEGER": int, "REAL": int | float, "BLOB": bytes}
_MOST_FLAWS = 10
_ATTEMPTS = 5
_BEHIND = """
    SELECT id FROM tables LEFT JOIN heads ON heads.tbl = id WHERE typeof(head) != 'integer'
    OR head < coalesce((SELECT max(seq) FROM records WHERE records.tbl = id), 1)
"""


class _Overtaken(Exception):
    """Someone wrote to the store while it was being rebuilt."""


def flaws_of(path: Path) -> list[str]:
    """What is wrong with the file's structure. It reads every page."""
    with closing(sqlite_file.connect_leniently(path, "ro")) as db:
        db.execute("BEGIN")
        return _flaws(db)


def copy(source: Path, target: Path) -> list[str]:
    """Copy a store, live or not, as it stood at one moment, and return its flaws.

    The copy has the same format, and no epoch: a server that opens it makes a new one, which
    tells clients to start afresh.
    """
    with closing(sqlite_file.connect_leniently(source, "ro")) as db:
        db.execute("BEGIN")
        flaws = _flaws(db)
        with closing(_salvage(db, source, target, damaged=bool(flaws))) as fresh:
            fresh.execute("DELETE FROM meta WHERE key IN ('epoch', 'probe')")
    return flaws


@contextmanager
def current_copy(source: Path) -> Iterator[tuple[Path, list[str]]]:
    """A temporary copy in the current format, and the original's flaws."""
    with _folder_near(source) as folder:
        target = Path(folder) / "copy.db"
        flaws = copy(source, target)
        with closing(sqlite_file.connect(target, "rw")) as db:
            sqlite_file.migrate(db, sqlite_file.format_of(target))
        yield target, flaws


def rebuild(path: Path) -> Path:
    """Give a store a sound structure, in place and at a stroke. Returns where the old is kept."""
    kept = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}")
    for _ in range(_ATTEMPTS):
        try:
            _rebuild(path, kept)
        except _Overtaken:
            continue
        return kept
    raise StoreError(f"{path} is too busy to be repaired. Stop its server, and try again.")


def _rebuild(path: Path, kept: Path) -> None:
    with (
        _folder_near(path) as folder,
        closing(sqlite_file.connect_leniently(path, "rw")) as store,
        closing(sqlite_file.connect_leniently(path, "ro")) as old,
    ):
        old.execute("BEGIN")
        version = old.execute("PRAGMA data_version").fetchone()
        with closing(_salvage(old, path, Path(folder) / "new.db", damaged=True)) as fresh:
            fresh.execute(sqlite_file.COUNT_EDIT)
            if not kept.exists():
                sqlite_file.create_private(Path(folder) / "old.db")
                with closing(sqlite_file.connect(Path(folder) / "old.db", "rw")) as evidence:
                    old.backup(evidence)
                (Path(folder) / "old.db").rename(kept)
            old.execute("ROLLBACK")

            def require_unchanged(status: int, remaining: int, total: int) -> None:
                # From the first page on, the copying holds the store's write lock.
                first = status == sqlite3.SQLITE_OK and remaining == total - 1
                if first and old.execute("PRAGMA data_version").fetchone() != version:
                    raise _Overtaken

            sqlite_file.make_durable(store)
            fresh.backup(store, pages=1, progress=require_unchanged)


def _folder_near(path: Path) -> TemporaryDirectory[str]:
    """The store's own disk is the likeliest to have room, and is as private as the store."""
    near = path.parent if os.access(path.parent, os.W_OK) else None
    return TemporaryDirectory(prefix=".quietus-", dir=near)


def _flaws(db: sqlite3.Connection) -> list[str]:
    flaws = []
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if not sqlite_file.has_schema(db, version):
            flaws.append("its schema has been altered")
        for (report,) in db.execute(f"PRAGMA integrity_check({_MOST_FLAWS})"):
            flaws += [line for line in report.splitlines() if line != "ok" and line[:3] != "***"]
        strays = {part for part, *_ in db.execute("PRAGMA foreign_key_check")}
        flaws += [f"some {part} belong to no table" for part in sorted(strays)]
        if version > 1:
            flaws += [f"the length of table {table} is wrong" for (table,) in db.execute(_BEHIND)]
    except _UNREADABLE as error:
        if not sqlite_file.may_be_damage(error):
            raise
        flaws.append(str(error) or "a page makes no sense")
    return flaws[:_MOST_FLAWS]


def _salvage(
    old: sqlite3.Connection, source: Path, target: Path, *, damaged: bool
) -> sqlite3.Connection:
    (version,) = old.execute("PRAGMA user_version").fetchone()
    (page_size,) = old.execute("PRAGMA page_size").fetchone()
    sqlite_file.create_private(target)
    fresh = sqlite_file.connect(target, "rw")
    try:
        fresh.execute(f"PRAGMA page_size = {page_size}")
        fresh.execute("PRAGMA secure_delete = ON")
        sqlite_file.make_durable(fresh)
        sqlite_file.migrate(fresh, 0, version)
        named = "SELECT name, sql FROM sqlite_master WHERE type = ?"
        triggers = fresh.execute(named, ("trigger",)).fetchall()
        parts = [name for name, _ in fresh.execute(named, ("table",))]
        with sqlite_file.transaction(fresh):
            for name, _ in triggers:
                fresh.execute(f"DROP TRIGGER {name}")
            for part in parts:
                columns = fresh.execute(f"PRAGMA table_info({part})").fetchall()
                fresh.executemany(
                    f"INSERT OR IGNORE INTO {part} VALUES ({','.join('?' * len(columns))})",
                    _typed(_rows(old, part, damaged=damaged), columns),
                )
            if damaged:
                _require_something(old, fresh, source)
                _reconcile(old, fresh, [part for part in parts if part not in ("meta", "bans")])
            for _, sql in triggers:
                fresh.execute(sql)
    except BaseException:
        fresh.close()
        raise
    return fresh


def _rows(db: sqlite3.Connection, part: str, *, damaged: bool) -> Iterator[Any]:
    """Every row that can be reached, some of them more than once."""
    everything = f"SELECT * FROM {part}"
    if not damaged:
        yield from db.execute(everything)
    elif part in ("heads", "idle", "members"):
        yield from _from_both_ends(db, everything, "1")
    else:
        yield from _from_both_ends(db, f"{everything} NOT INDEXED", "rowid")
        # An index leads to the rows that lie between two bad pages.
        key = {"meta": "key", "tables": "id", "bans": "who"}.get(part, "tbl")
        for (row,) in set(_from_both_ends(db, f"SELECT rowid FROM {part}", key)):
            yield from _readable(db, f"{everything} WHERE rowid = ?", row)


def _from_both_ends(db: sqlite3.Connection, sql: str, order: str) -> Iterator[Any]:
    for direction in ("ASC", "DESC"):
        yield from _readable(db, f"{sql} ORDER BY {order} {direction}")


def _readable(db: sqlite3.Connection, sql: str, *values: Any) -> Iterator[Any]:
    """The rows up to the first that is not. The caller has reported the damage already."""
    count = 0
    try:
        for row in db.execute(sql, values):
            count += 1
            yield row
        return
    except _UNREADABLE as error:
        if not sqlite_file.may_be_damage(error):
            raise
    # The driver reads one row ahead, and so loses the last good one.
    if "LIMIT" not in sql:
        yield from _readable(db, f"{sql} LIMIT 1 OFFSET {count}", *values)


def _typed(rows: Iterator[Any], columns: list[Any]) -> Iterator[Any]:
    """SQLite lets a damaged value be of any type. A body that is not bytes is kept as empty."""
    kinds = [
        _KINDS[kind] if required or key else _KINDS[kind] | None
        for _, _, kind, required, _, key in columns
    ]
    for row in rows:
        if len(row) != len(kinds):
            continue
        if not all(map(isinstance, row, kinds)):
            pairs = zip(row, kinds, strict=True)
            row = [b"" if kind is bytes and type(v) is not bytes else v for v, kind in pairs]
            if not all(map(isinstance, row, kinds)):
                continue
        yield row


def _require_something(old: sqlite3.Connection, fresh: sqlite3.Connection, source: Path) -> None:
    try:
        old.execute("SELECT tbl, seq FROM records LIMIT 0")
        old.execute("SELECT id FROM tables LIMIT 0")
    except _UNREADABLE:
        if not fresh.execute("SELECT 1 FROM records").fetchone():
            why = f"{source} is damaged in its first page. Restore a backup."
            raise StoreError(why) from None


def _reconcile(old: sqlite3.Connection, fresh: sqlite3.Connection, parts: list[str]) -> None:
    """Give each table a row and a length, and drop the rows that belong to none."""
    keys = {part: "id" if part == "tables" else "tbl" for part in parts}
    witnesses = Counter(
        table
        for part, key in keys.items()
        for (table,) in fresh.execute(f"SELECT DISTINCT {key} FROM {part}")
    )
    promised = dict(fresh.execute("SELECT tbl, head FROM heads")) if "heads" in parts else {}
    for table, count in witnesses.items():
        (last,) = fresh.execute("SELECT max(seq) FROM records WHERE tbl = ?", (table,)).fetchone()
        # An id that only one part of the store knows is a garbled one.
        if count == 1:
            for part, key in keys.items():
                fresh.execute(f"DELETE FROM {part} WHERE {key} = ?", (table,))
            continue
        fresh.execute("INSERT OR IGNORE INTO tables VALUES (?, 0, 0, x'', NULL, 0)", (table,))
        indexed = _readable(old, "SELECT max(seq) FROM records WHERE tbl = ?", table)
        known = [promised[table]] if table in promised else [seq for (seq,) in indexed]
        head = max(seq for seq in (1, last, *known) if isinstance(seq, int))
        if "heads" in parts:
            fresh.execute("REPLACE INTO heads VALUES (?, ?)", (table, head))
        elif head != last:
            # In format 1, only a record that cannot be read can show that the last ones are lost.
            fresh.execute("INSERT INTO records VALUES (?, ?, 0, x'')", (table, head))
