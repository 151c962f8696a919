"""Notices when the files under a running server stop being the store that it opened."""

import sqlite3
from contextlib import closing
from pathlib import Path

from quietus_server.journal.interface import Unavailable
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite.lock import Lock
from quietus_server.logs import log


class Watch:
    """Used by the writer's thread alone. Once the store is lost, it stays so until a restart."""

    def __init__(self, lock: Lock, db: sqlite3.Connection, epoch: str) -> None:
        self.lost = ""
        self.overwritten = False
        """Whether the file holds something else now, which the write-ahead log would corrupt."""
        self.last: tuple[str, int] = ("", 0)
        """The table and number of the latest append."""
        self._lock, self._db, self._epoch = lock, db, epoch
        self._edits = db.execute(sqlite_file.EDITS).fetchone()[0]
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        lock.watch("-wal")
        if lock.beside("-shm").exists():
            lock.watch("-shm")
        self._stamp = _stamp(lock.path)
        self._on_disk = self._epoch_on_disk()
        """A reader can keep a new epoch in the write-ahead log for a while."""

    def require_same(self) -> None:
        """Raises `Unavailable` if what is written might not be found after a restart."""
        self._require_in_place()
        stamp = _stamp(self._lock.path)
        # Only a checkpoint should write to the file, and those are rare.
        if stamp != self._stamp and not self._is_same_store(shrunk=stamp[0] < self._stamp[0]):
            self.overwritten = True
            self._lose(f"{self._lock.path} has been overwritten")
        self._stamp = stamp

    def _require_in_place(self) -> None:
        if self.lost:
            raise Unavailable(self.lost)
        if path := self._lock.displaced():
            try:
                # The open files are still the old ones. This completes the old store, wherever it
                # now is, and leaves no log to be applied to a new one.
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                log.error("the last changes stay in the write-ahead log", why=str(error))
            self._lose(f"{path} has been replaced, moved or deleted")

    def _lose(self, why: str) -> None:
        self.lost = why
        log.error("store lost; nothing more is stored until the server is restarted", why=why)
        raise Unavailable(why)

    def _epoch_on_disk(self) -> object:
        with closing(sqlite3.connect(f"{self._lock.path.as_uri()}?immutable=1", uri=True)) as bare:
            bare.execute("PRAGMA writable_schema = ON")
            if not bare.execute("SELECT 1 FROM sqlite_master WHERE name = 'meta'").fetchone():
                return None
            return (bare.execute(sqlite_file.EPOCH).fetchone() or ("",))[0]

    def _is_same_store(self, *, shrunk: bool) -> bool:
        db, (table, seq) = self._db, self.last
        db.execute("PRAGMA shrink_memory")
        try:
            if (on_disk := self._epoch_on_disk()) not in (self._epoch, self._on_disk):
                return False
            self._on_disk = on_disk
            if shrunk and db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                return False
            (edits,) = db.execute(sqlite_file.EDITS).fetchone()
            head = db.execute("SELECT head FROM heads WHERE tbl = ?", (table,)).fetchone()
        except sqlite3.Error as error:
            if not sqlite_file.may_be_damage(error):
                raise
            if not shrunk and getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB:
                # The log is still this file's, and has the latest moves for the next start.
                self._lose(f"the first page of {self._lock.path} is damaged")
            # A bad page is damage, and is repaired when it is met.
            return not shrunk and getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CORRUPT
        # Only an edit can have deleted the table.
        current = head[0] >= seq if head else not table or edits > self._edits
        same: bool = current and edits >= self._edits
        self._edits, self.last = edits, self.last if head else ("", 0)
        return same


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
