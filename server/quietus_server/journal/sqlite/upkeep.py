"""The operator's, erasure's and expiry's statements, in SQLite."""

import json
import sqlite3
from collections.abc import Collection
from typing import Any

from quietus_server.journal.interface import Ban, Calendar, Conflict, Edit, Listing, Stored
from quietus_server.journal.sqlite.appends import store_listing, store_within
from quietus_server.journal.sqlite.connections import Connections
from quietus_server.journal.sqlite.file import COUNT_EDIT, transaction

UPDATED = """coalesce((
    SELECT CAST(time AS REAL) FROM records WHERE records.tbl = tables.id ORDER BY seq DESC LIMIT 1
), 0)"""
_NUMBER = "coalesce((SELECT CAST(value AS REAL) FROM meta WHERE key = '{}'), 0)"
SERVED = _NUMBER.format("served")
_CALENDAR = f"SELECT {SERVED}, {_NUMBER.format('latest')}"
_HEAD = "(SELECT head FROM heads WHERE heads.tbl = tables.id)"
_INVENTORY = f"""
    SELECT id, coalesce({_HEAD}, 0), {UPDATED}, damaged, over, public,
        (SELECT group_concat(player, char(10)) FROM members WHERE tbl = id), CAST(summary AS BLOB)
    FROM tables
"""
_FLUSH_MILLISECONDS = 200


class SqliteUpkeep:
    def __init__(self, connections: Connections) -> None:
        self._db = connections

    async def inventory(self, table: str | None = None) -> list[Stored]:
        if table is None:
            rows = await self._db.query(f"{_INVENTORY} ORDER BY id")
        else:
            rows = await self._db.query(f"{_INVENTORY} WHERE id = ?", table)
        return [_stored(*row) for row in rows]

    async def size(self, table: str) -> int:
        sql = "SELECT total(length(body)) FROM {} WHERE tbl = ?1"
        both = f"SELECT ({sql.format('records')}) + ({sql.format('snapshots')})"
        return int((await self._db.query(both, table))[0][0])

    async def rows(self, table: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        sql = "SELECT seq, CAST(body AS BLOB) FROM records WHERE tbl = ? AND seq > ? ORDER BY seq"
        return await self._db.query(f"{sql} LIMIT ?", table, after, limit)

    async def holding(self, text: bytes, tables: Collection[str]) -> list[str]:
        sql = """
            SELECT value FROM json_each(?)
            WHERE EXISTS (SELECT 1 FROM records WHERE tbl = value AND instr(body, ?))
        """
        return [table for (table,) in await self._db.query(sql, json.dumps(list(tables)), text)]

    async def edit(self, edit: Edit) -> None:
        await self._db.write(_edit, edit)

    async def delete(self, table: str, head: int | None = None) -> bool:
        sql = f"DELETE FROM tables WHERE id = ?1 AND (?2 IS NULL OR ?2 = {_HEAD})"
        return await self._db.write(_counted, sql, table, head)

    async def make_due(self, table: str) -> None:
        await self._db.change("UPDATE tables SET due = 0 WHERE id = ? AND NOT damaged", table)

    async def ban(self, ban: Ban) -> None:
        await self._db.write(_counted, "REPLACE INTO bans VALUES (?, ?, ?)", *ban)

    async def unban(self, who: str) -> bool:
        return await self._db.write(_counted, "DELETE FROM bans WHERE who = ?", who)

    async def calendar(self) -> Calendar:
        return Calendar(*(await self._db.query(_CALENDAR))[0])

    async def advance(self, to: Calendar, in_use: Collection[str]) -> Calendar:
        return await self._db.write(_advance, to, json.dumps(list(in_use)))

    async def idle(self, *, over: bool, since: float) -> dict[str, int]:
        sql = f"""
            SELECT id, head FROM tables JOIN idle ON idle.tbl = id
            WHERE head = {_HEAD} AND over = ? AND NOT damaged AND since <= ?
        """
        return dict(await self._db.query(sql, over, since))

    async def flaws(self) -> list[str]:
        return await self._db.flaws()

    async def repair(self) -> None:
        await self._db.repair()

    async def flush(self) -> None:
        await self._db.write(_flush)


def _stored(
    table: str, head: int, updated: float, damaged: int, over: int, public: int, *rest: Any
) -> Stored:
    members, summary = rest
    listing = Listing(bool(over), bool(public), members.split("\n") if members else [], summary)
    return Stored(table, head, updated, bool(damaged), listing)


def _counted(db: sqlite3.Connection, sql: str, *values: Any) -> bool:
    with transaction(db):
        db.execute(COUNT_EDIT)
        return db.execute(sql, values).rowcount > 0


def _edit(db: sqlite3.Connection, edit: Edit) -> None:
    replace = "UPDATE records SET body = ? WHERE tbl = ? AND seq = ? AND CAST(body AS BLOB) = ?"
    with transaction(db):
        head = db.execute("SELECT head FROM heads WHERE tbl = ?", (edit.table,)).fetchone()
        if head is None or edit.head not in (None, head[0]):
            raise Conflict
        for seq, old, new in edit.records:
            if not db.execute(replace, (new, edit.table, seq, old)).rowcount:
                raise Conflict
        if edit.snapshot:
            db.execute("REPLACE INTO snapshots VALUES (?, ?)", (edit.table, edit.snapshot))
        if edit.listing:
            store_listing(db, edit.table, edit.listing, new=False)
        if edit.entry:
            store_within(db, edit.entry)
        db.execute(COUNT_EDIT)


def _advance(db: sqlite3.Connection, to: Calendar, in_use: str) -> Calendar:
    restart = """
        REPLACE INTO idle SELECT tbl, heads.head, ? FROM heads LEFT JOIN idle USING (tbl)
        WHERE idle.head IS NOT heads.head OR tbl IN (SELECT value FROM json_each(?))
    """
    with transaction(db):
        calendar = Calendar(*map(max, to, db.execute(_CALENDAR).fetchone()))
        db.executemany("REPLACE INTO meta VALUES (?, ?)", calendar._asdict().items())
        db.execute(restart, (calendar.served, in_use))
    return calendar


def _flush(db: sqlite3.Connection) -> None:
    """Appends wait while this waits for readers, so it soon gives up."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {_FLUSH_MILLISECONDS}")
    try:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")
