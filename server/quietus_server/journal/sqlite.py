"""The journal in one SQLite file, for one server."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from quietus_server.journal import sqlite_file
from quietus_server.journal.batches import GroupCommit
from quietus_server.journal.interface import Entry, Listed, Listener, StoreError, Unavailable

T = TypeVar("T")

_UPDATED = "(SELECT time FROM records WHERE tbl = tables.id ORDER BY seq DESC LIMIT 1)"


class _Thread:
    """A connection, and the one thread that uses it."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.db = db
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._executor, work, self.db, *arguments)
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def query(self, sql: str, *values: Any) -> list[Any]:
        rows: list[Any] = await self.run(lambda db: db.execute(sql, values).fetchall())
        return rows

    def close(self) -> None:
        self._executor.shutdown()
        self.db.close()


class SqliteJournal:
    shared = False

    def __init__(self, path: Path) -> None:
        """Open or create the store, or raise `StoreError`."""
        path = path.resolve()
        sqlite_file.format_of(path)
        with ExitStack() as opened:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                opened.enter_context(closing(sqlite_file.lock(path)))
                db, self.epoch = sqlite_file.open_writer(path)
                self._writer = opened.enter_context(closing(_Thread(db, "journal-writer")))
                reader = _Thread(sqlite_file.connect(path, "ro"), "journal-reader")
                self._reader = opened.enter_context(closing(reader))
            except (OSError, sqlite3.Error) as error:
                raise StoreError(f"The store {path} cannot be opened: {error}.") from None
            self._opened = opened.pop_all()
        self._commits = GroupCommit(self._write)
        self._failing = False

    async def append(self, entry: Entry) -> None:
        await self._commits.append(entry)

    async def _write(self, entries: list[Entry]) -> list[bool]:
        try:
            won = await self._writer.run(_store, entries)
        except Unavailable:
            self._failing = True
            raise
        self._failing = False
        return won

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        sql = "SELECT body FROM records WHERE tbl = ? AND seq > ? ORDER BY seq LIMIT ?"
        return [body for (body,) in await self._reader.query(sql, table, after, limit)]

    async def snapshot(self, table: str) -> bytes | None:
        rows = await self._reader.query("SELECT body FROM snapshots WHERE tbl = ?", table)
        return rows[0][0] if rows else None

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        sql = "SELECT value, (SELECT max(seq) FROM records WHERE tbl = value) FROM json_each(?)"
        rows = await self._reader.query(sql, json.dumps(list(tables)))
        return {table: seq for table, seq in rows if seq}

    async def unfinished(self, player: str | None, limit: int) -> list[Listed]:
        whose = "public" if player is None else "id IN (SELECT tbl FROM members WHERE player = ?2)"
        sql = (
            f"SELECT summary, {_UPDATED} AS updated FROM tables "
            f"WHERE {whose} AND NOT over AND NOT damaged ORDER BY updated DESC LIMIT ?1"
        )
        values = (limit,) if player is None else (limit, player)
        return [Listed(*row) for row in await self._reader.query(sql, *values)]

    async def claim_due(self, now: float, until: float, limit: int) -> list[str]:
        due = "SELECT id FROM tables WHERE due <= ? ORDER BY due LIMIT ?"
        if not await self._reader.query(due, now, 1):
            return []
        sql = f"UPDATE tables SET due = ? WHERE id IN ({due}) RETURNING id"
        return [table for (table,) in await self._writer.query(sql, until, now, limit)]

    async def renew(self, tables: Collection[str], until: float) -> None:
        sql = (
            "UPDATE tables SET due = ?1 WHERE id IN (SELECT value FROM json_each(?2)) AND due < ?1"
        )
        await self._writer.query(sql, until, json.dumps(list(tables)))

    async def set_aside(self, table: str) -> None:
        await self._writer.query("UPDATE tables SET damaged = 1, due = NULL WHERE id = ?", table)

    async def expire(self, *, over: bool, before: float) -> list[str]:
        old = f"over = ? AND NOT damaged AND {_UPDATED} < ?"
        expired = []
        # One table to a transaction, so that moves are never held up for long.
        for (table,) in await self._reader.query(
            f"SELECT id FROM tables WHERE {old}", over, before
        ):
            sql = f"DELETE FROM tables WHERE id = ? AND {old} RETURNING id"
            if await self._writer.query(sql, table, over, before):
                expired.append(table)
        return expired

    def listen(self, listener: Listener) -> None:
        """There are no other nodes to hear from."""

    def announce(self, table: str, signal: dict[str, Any]) -> None:
        """There are no other nodes to tell."""

    async def healthy(self) -> bool:
        if self._failing:
            try:
                await self._writer.query(
                    "REPLACE INTO meta VALUES ('probe', hex(randomblob(8192)))"
                )
            except Unavailable:
                return False
            self._failing = False
        return True

    async def close(self) -> None:
        await self._commits.finish()
        self._opened.close()


def _store(db: sqlite3.Connection, entries: list[Entry]) -> list[bool]:
    try:
        _store_all(db, entries)
    except sqlite3.IntegrityError:
        return [False] if len(entries) == 1 else [_store(db, [entry])[0] for entry in entries]
    return [True] * len(entries)


def _store_all(db: sqlite3.Connection, entries: list[Entry]) -> None:
    # Each statement gives up the interpreter's lock and must win it back from the event loop, so
    # all the records go in with one, and most batches need no other.
    insert = "INSERT INTO records VALUES " + ",".join(["(?,?,?,?)"] * len(entries))
    values = [value for e in entries for value in (e.table, e.seq, e.time, e.record)]
    laden = [e for e in entries if e.listing or e.snapshot or e.reschedule]
    if not laden:
        db.execute(insert, values)
        return
    with _transaction(db):
        for entry in laden:
            _store_extras(db, entry)
        db.execute(insert, values)


def _store_extras(db: sqlite3.Connection, entry: Entry) -> None:
    table = entry.table
    if listing := entry.listing:
        db.execute(
            "INSERT INTO tables (over, public, summary, id) VALUES (?, ?, ?, ?)"
            if entry.seq == 1
            else "UPDATE tables SET over = ?, public = ?, summary = ?, damaged = 0 WHERE id = ?",
            (listing.over, listing.public, listing.summary, table),
        )
        db.execute("DELETE FROM members WHERE tbl = ?", (table,))
        members = json.dumps(listing.members)
        db.execute("INSERT INTO members SELECT ?, value FROM json_each(?)", (table, members))
    if entry.snapshot:
        db.execute("REPLACE INTO snapshots VALUES (?, ?)", (table, entry.snapshot))
    if entry.reschedule:
        db.execute("UPDATE tables SET due = ? WHERE id = ?", (entry.due, table))


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
