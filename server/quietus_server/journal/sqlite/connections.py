"""A SQLite store's reader and writer, each on its thread, which repair it when they meet damage."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self, TypeVar

from quietus_server.journal.interface import Malformed, StoreError, Unavailable
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite import first_page
from quietus_server.journal.sqlite import salvage as sqlite_salvage
from quietus_server.journal.sqlite.lock import Lock
from quietus_server.journal.sqlite.watch import Watch
from quietus_server.logs import log

T = TypeVar("T")

_FAILURES = (OSError, sqlite3.Error, MemoryError, UnicodeError)
_SECONDS_BETWEEN_FAILED_REPAIRS = 60


class _Thread:
    """A connection, and the one thread that uses it."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.db = db
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._executor, work, self.db, *arguments)
        except _FAILURES as error:
            damage = not isinstance(error, OSError) and sqlite_file.may_be_damage(error)
            # An error in decoding goes on to quote the text.
            why = str(error).partition(" with text")[0] or type(error).__name__
            raise (Malformed if damage else Unavailable)(why) from error

    def finish(self) -> None:
        self._executor.shutdown()

    def close(self) -> None:
        self._executor.shutdown()
        self.db.close()


class Connections:
    """Made by `serving`, `editing` or `reading`, which raise `StoreError`."""

    def __init__(self, path: Path, db: sqlite3.Connection, *, repairing: bool) -> None:
        self.path = path
        self.epoch = ""
        self.repairs = 0
        self.watch: Watch | None = None
        self._lock: Lock | None = None
        self._writer = _Thread(db, "journal-writer")
        self._reader = _Thread(sqlite_file.connect(path, "ro"), "journal-reader")
        self._repairing = asyncio.Lock()
        self._next_repair = 0 if repairing else float("inf")

    @classmethod
    def serving(cls, named: Path) -> Self:
        """Open or create the store for its one server, and bring it up to the current format."""
        sqlite_file.require_usable_library()
        path = named.resolve()
        with ExitStack() as opened:
            try:
                stray_log = first_page.has_stray_log(path)
                headless = not stray_log and first_page.is_lost(path)
                path.parent.mkdir(parents=True, exist_ok=True)
                lock = opened.enter_context(closing(Lock(named)))
                if stray_log:
                    first_page.put_log_aside(path)
                if headless:
                    first_page.mend(path)
                db, epoch, repaired = _prepare(path)
                opened.callback(db.close)
                watch = Watch(lock, db, epoch)
                self = cls(path, db, repairing=True)
                # Until it has read, the reader would not keep the writer from being the last.
                self._reader.db.execute("PRAGMA user_version").fetchall()
            except _FAILURES as error:
                raise _cannot_open(path, error) from None
            opened.pop_all()
        self.epoch, self.watch, self._lock = epoch, watch, lock
        self.repairs = int(repaired or headless)
        return self

    @classmethod
    def editing(cls, path: Path) -> Self:
        """Open a store of the current format, beside its server if one is running."""
        try:
            try:
                db = sqlite_file.open_writer(path)
            except sqlite3.Error as error:
                if not sqlite_file.may_be_damage(error):
                    raise
                _rebuild(path, [str(error)])
                db = sqlite_file.open_writer(path)
            # The server takes a checkpoint that is not its own as a reason to look closely.
            db.execute("PRAGMA wal_autocheckpoint = 0")
            return cls(path, db, repairing=True)
        except _FAILURES as error:
            raise _cannot_open(path, error) from None

    @classmethod
    def reading(cls, path: Path) -> Self:
        try:
            return cls(path, sqlite_file.connect(path, "ro"), repairing=False)
        except _FAILURES as error:
            raise _cannot_open(path, error) from None

    async def read(self, work: Callable[..., T], *arguments: Any) -> T:
        if self.watch and self.watch.lost:
            raise Unavailable(self.watch.lost)
        return await self._run(self._reader, work, *arguments)

    async def write(self, work: Callable[..., T], *arguments: Any) -> T:
        return await self._run(self._writer, self._watched, work, *arguments)

    async def query(self, sql: str, *values: Any) -> list[Any]:
        return await self.read(lambda db: list(db.execute(sql, values)))

    async def change(self, sql: str, *values: Any) -> int:
        """Returns the number of rows changed."""
        return await self.write(lambda db: int(db.execute(sql, values).rowcount))

    async def require_in_place(self) -> None:
        """Raises `Unavailable` if the files are no longer the store that was opened."""
        await self.write(lambda db: None)

    async def flaws(self) -> list[str]:
        try:
            return await asyncio.to_thread(sqlite_salvage.flaws_of, self.path)
        except _FAILURES as error:
            raise Unavailable(str(error)) from error

    async def repair(self) -> bool:
        """Rebuild the store if its structure is damaged. Returns whether it has been."""
        before = self.repairs
        async with self._repairing:
            if self.repairs == before and time.monotonic() >= self._next_repair:
                # Damage that is really an overwritten file must not be made permanent.
                await self._writer.run(self._watched, lambda db: None)
                if flaws := await self.flaws():
                    await self._rebuild(flaws)
        return self.repairs > before

    def close(self) -> None:
        watch, lock = self.watch, self._lock
        with ExitStack() as closed:
            if watch and lock:
                closed.callback(lock.close)
                self._writer.finish()
                try:
                    watch.require_same()
                except (Unavailable, *_FAILURES) as error:
                    log.warning("closing a store that is not in order", why=str(error))
                if watch.overwritten:
                    # The last to close applies the log to the file, unless it can only read.
                    self._writer.close()
                    self._reader.close()
                    lock.put_aside("-wal")
                    return
            closed.callback(self._writer.close)
            self._reader.close()

    async def _rebuild(self, flaws: list[str]) -> None:
        def rebuild(db: sqlite3.Connection) -> None:
            _rebuild(self.path, flaws)
            if self.epoch:
                db.execute("REPLACE INTO meta VALUES ('epoch', ?)", (self.epoch,))
                db.execute("PRAGMA wal_checkpoint(PASSIVE)")

        try:
            await self._writer.run(self._watched, rebuild)
        except (Unavailable, StoreError) as error:
            self._put_off_repairs()
            log.error("store damaged, and cannot be repaired", why=str(error))
            raise Unavailable(str(error)) from error
        self.repairs += 1

    def _put_off_repairs(self) -> None:
        """Each attempt reads the whole file."""
        if self._next_repair <= (now := time.monotonic()):
            self._next_repair = now + _SECONDS_BETWEEN_FAILED_REPAIRS

    async def _run(self, thread: _Thread, work: Callable[..., T], *arguments: Any) -> T:
        before = self.repairs
        try:
            return await thread.run(work, *arguments)
        except Malformed:
            if self.repairs == before and not await self.repair():
                self._put_off_repairs()
                raise
        return await thread.run(work, *arguments)

    def _watched(self, db: sqlite3.Connection, work: Callable[..., T], *arguments: Any) -> T:
        if self.watch is None:
            return work(db, *arguments)
        self.watch.require_same()
        try:
            return work(db, *arguments)
        finally:
            self.watch.require_same()


def _prepare(path: Path) -> tuple[sqlite3.Connection, str, bool]:
    """The writer, the epoch, and whether the store had to be rebuilt."""
    found = sqlite_file.format_of(path)
    # A migration would take what a damaged index says for the truth.
    flaws = sqlite_salvage.flaws_of(path) if 0 < found < len(sqlite_file.MIGRATIONS) else []
    if not flaws:
        try:
            return *_open_current(path, found), False
        except _FAILURES as error:
            if not found or not sqlite_file.may_be_damage(error):
                raise
            flaws = [str(error)]
    _rebuild(path, flaws)
    return *_open_current(path, sqlite_file.format_of(path)), True


def _open_current(path: Path, found: int) -> tuple[sqlite3.Connection, str]:
    db = sqlite_file.open_writer(path)
    try:
        if not sqlite_file.has_schema(db, found):
            raise sqlite3.DatabaseError("its schema has been altered")
        sqlite_file.migrate(db, found)
        db.execute(sqlite_file.EDITS).fetchall()
        return db, sqlite_file.epoch_of(db)
    except BaseException:
        db.close()
        raise


def _rebuild(path: Path, flaws: list[str]) -> None:
    kept = sqlite_salvage.rebuild(path)
    log.error("store damaged; rebuilt from all that could be read", flaws=flaws, kept=str(kept))


def _cannot_open(path: Path, error: Exception) -> StoreError:
    return StoreError(f"The store {path} cannot be opened: {error}.")
