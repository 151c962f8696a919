"""Keeps a SQLite store to one server, and notices when its files are no longer the same ones."""

import os
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from quietus_server.journal.interface import StoreError
from quietus_server.journal.sqlite import file as sqlite_file

_Identity = tuple[int, int]
_held: set[_Identity] = set()
"""Closing any handle to a file drops the process's SQLite locks on it, so none is opened twice."""


class InUse(StoreError):
    """A server has the store."""


def is_held(path: Path) -> bool:
    """Whether this process serves it, and so must not open it by itself."""
    return _identity(path) in _held


class Lock:
    """Keeps other servers out until it is closed, or this process dies. Backups can still read.

    Close it after every connection to the store.
    """

    def __init__(self, named: Path) -> None:
        """Creates the store's file if there is none. Raises `StoreError` or `OSError`."""
        self.path = path = named.resolve()
        sqlite_file.create_private(path)
        identity = _identity(path)
        if identity in _held:
            raise self._in_use()
        with ExitStack() as taken:
            # Elsewhere, flock would get in the way of SQLite's own locks.
            if sys.platform == "linux":
                self._lock_store(taken)
            has_lock_file = self._lock_beside(taken)
            if not has_lock_file and sys.platform != "linux":
                raise StoreError(f"{self.beside('.lock')} cannot be written. Remove it.")
            _held.add(identity)
            taken.callback(_held.remove, identity)
            self._taken = taken.pop_all()
        self._files = {named.absolute(): identity, path: identity}
        if has_lock_file:
            self.watch(".lock")

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)

    def watch(self, suffix: str) -> None:
        self._files[self.beside(suffix)] = _identity(self.beside(suffix))

    def displaced(self) -> Path | None:
        """A file that has been replaced, moved or deleted."""
        for path, identity in self._files.items():
            try:
                if _identity(path) != identity:
                    return path
            except OSError:
                return path
        return None

    def put_aside(self, suffix: str) -> None:
        """Rename a watched file so that SQLite ignores it, unless it is another by now."""
        path = self.beside(suffix)
        if path.exists() and _identity(path) == self._files[path]:
            path.replace(self.beside(f".damaged{suffix}"))

    def close(self) -> None:
        self._taken.close()

    def _lock_store(self, taken: ExitStack) -> None:
        """This holds by whatever name the file is reached, and whatever becomes of the other."""
        import fcntl

        handle = os.open(self.path, os.O_RDONLY)
        taken.callback(os.close, handle)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise self._in_use() from None

    def _lock_beside(self, taken: ExitStack) -> bool:
        """The lock that every version knows: a transaction on a file beside the store."""
        try:
            guard = taken.enter_context(closing(sqlite_file.connect(self.beside(".lock"), "rwc")))
            # On a read-only file only the write fails, and the transaction would hold nobody off.
            guard.executescript(
                "PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE;"
                "PRAGMA user_version = 1"
            )
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise self._in_use() from None
            return False
        return True

    def _in_use(self) -> StoreError:
        return InUse(
            f"{self.path} is in use by another Quietus server. Stop that one, or give this one its "
            "own --db. Several nodes can share PostgreSQL, but not a file."
        )


def _identity(path: Path) -> _Identity:
    status = path.stat()
    return status.st_dev, status.st_ino
