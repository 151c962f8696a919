"""Copies every row that can be read of a SQLite store, sound or damaged, into a new file."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from mmap import ACCESS_READ, mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from quietus_server.journal.interface import StoreError
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite.pages import leaf_records

UNREADABLE = (sqlite3.DatabaseError, MemoryError, UnicodeError)
_KINDS: dict[str, Any] = {"TEXT": str, "INTEGER": int, "REAL": int | float, "BLOB": bytes}


def folder_near(path: Path) -> TemporaryDirectory[str]:
    """The store's own disk is the likeliest to have room, and is as private as the store."""
    near = path.parent if os.access(path.parent, os.W_OK) else None
    return TemporaryDirectory(prefix=".quietus-", dir=near)


def salvage(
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
                _add_unreachable(old, fresh, target, page_size)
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


def _from_both_ends(db: sqlite3.Connection, sql: str, *order: str) -> Iterator[Any]:
    for direction in ("ASC", "DESC"):
        yield from _readable(db, f"{sql} ORDER BY " + ", ".join(f"{k} {direction}" for k in order))


def _readable(db: sqlite3.Connection, sql: str, *values: Any) -> Iterator[Any]:
    """The rows up to the first that is not. The caller has reported the damage already."""
    count = 0
    try:
        for row in db.execute(sql, values):
            count += 1
            yield row
        return
    except UNREADABLE as error:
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


def _add_unreachable(
    old: sqlite3.Connection, fresh: sqlite3.Connection, near: Path, page_size: int
) -> None:
    """The records that the index still knows of, and that SQLite could not get to."""
    has = "SELECT 1 FROM records WHERE tbl = ? AND seq = ?"
    indexed = _from_both_ends(old, "SELECT rowid, tbl, seq FROM records", "tbl", "seq")
    missing = {key for key in indexed if not fresh.execute(has, key[1:]).fetchone()}
    if not missing:
        return
    with folder_near(near) as folder:
        copy_pages(old, image := Path(folder) / "image.db")
        with image.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as pages:
            fresh.executemany(
                "INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?)",
                (row for key, row in leaf_records(pages, page_size) if (key, *row[:2]) in missing),
            )


def copy_pages(db: sqlite3.Connection, target: Path) -> None:
    sqlite_file.create_private(target)
    with closing(sqlite_file.connect(target, "rw")) as image:
        db.backup(image)


def _require_something(old: sqlite3.Connection, fresh: sqlite3.Connection, source: Path) -> None:
    try:
        old.execute("SELECT tbl, seq FROM records LIMIT 0")
        old.execute("SELECT id FROM tables LIMIT 0")
    except UNREADABLE:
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
