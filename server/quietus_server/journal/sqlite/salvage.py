"""Examining a SQLite store's structure, and copying all that can be read into a sound file.

A copy is made row by row, so it holds no free page, and nothing that was ever erased.
"""

import glob
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from quietus_server.journal.interface import StoreError
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite.rows import UNREADABLE, copy_pages, folder_near, salvage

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
        with closing(salvage(db, source, target, damaged=bool(flaws))) as fresh:
            fresh.execute("DELETE FROM meta WHERE key IN ('epoch', 'probe')")
    return flaws


@contextmanager
def current_copy(source: Path) -> Iterator[tuple[Path, list[str]]]:
    """A temporary copy in the current format, and the original's flaws."""
    with folder_near(source) as folder:
        target = Path(folder) / "copy.db"
        flaws = copy(source, target)
        with closing(sqlite_file.connect(target, "rw")) as db:
            sqlite_file.migrate(db, sqlite_file.format_of(target))
        yield target, flaws


def keeping_place(path: Path) -> Path:
    """For a damaged store, as it was before its repair."""
    return path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}")


def kept_files(path: Path) -> list[Path]:
    """What repairs and restores have left beside a store."""
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.damaged-*"))


def rebuild(path: Path) -> Path:
    """Give a store a sound structure, in place and at a stroke. Returns where the old is kept."""
    kept = keeping_place(path)
    for _ in range(_ATTEMPTS):
        try:
            _rebuild(path, kept)
        except _Overtaken:
            continue
        return kept
    raise StoreError(f"{path} is too busy to be repaired. Stop its server, and try again.")


def _rebuild(path: Path, kept: Path) -> None:
    with (
        folder_near(path) as folder,
        closing(sqlite_file.connect_leniently(path, "rw")) as store,
        closing(sqlite_file.connect_leniently(path, "ro")) as old,
    ):
        old.execute("BEGIN")
        version = old.execute("PRAGMA data_version").fetchone()
        with closing(salvage(old, path, Path(folder) / "new.db", damaged=True)) as fresh:
            fresh.execute(sqlite_file.COUNT_EDIT)
            if not kept.exists():
                copy_pages(old, Path(folder) / "old.db")
                (Path(folder) / "old.db").rename(kept)
            old.execute("ROLLBACK")
            # Any writer would have turned the write-ahead log on.
            shared = old.execute("PRAGMA journal_mode").fetchone() == ("wal",)

            def require_unchanged(status: int, remaining: int, total: int) -> None:
                # From the first page on, the copying holds the store's write lock.
                first = status == sqlite3.SQLITE_OK and remaining == total - 1
                if shared and first and old.execute("PRAGMA data_version").fetchone() != version:
                    raise _Overtaken

            sqlite_file.make_durable(store)
            fresh.backup(store, pages=1, progress=require_unchanged)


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
    except UNREADABLE as error:
        if not sqlite_file.may_be_damage(error):
            raise
        flaws.append(str(error) or "a page makes no sense")
    # One bad page cuts off all those that it led to.
    causes = [flaw for flaw in flaws if not flaw.endswith("never used")]
    return (causes or flaws)[:_MOST_FLAWS]
