"""The journal in one SQLite file, for one server."""

import json
import sqlite3
from collections.abc import Collection
from typing import Any

from quietus_server.journal.batches import GroupCommit
from quietus_server.journal.interface import (
    Ban,
    Entry,
    Listed,
    Listener,
    Unavailable,
    require_whole,
)
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite.appends import store
from quietus_server.journal.sqlite.connections import Connections
from quietus_server.journal.sqlite.upkeep import UPDATED, SqliteUpkeep
from quietus_server.logs import log
from quietus_server.table.records import Damaged

# A row is asked whose it is, since a damaged index can lead to another table's.
_READ = """
    SELECT NULL, head, NULL FROM heads WHERE tbl = ?1 UNION ALL SELECT * FROM (
        SELECT found.tbl = ?1, found.seq, CAST(found.body AS BLOB)
        FROM records AS sought CROSS JOIN records AS found ON found.rowid = sought.rowid
        WHERE sought.tbl = ?1 AND sought.seq > ?2 ORDER BY sought.seq LIMIT ?3
    )
"""
_SNAPSHOT = """
    SELECT CAST(found.body AS BLOB)
    FROM snapshots AS sought CROSS JOIN snapshots AS found ON found.rowid = sought.rowid
    WHERE sought.tbl = ?1 AND +found.tbl = ?1
"""


class SqliteJournal:
    shared = False

    def __init__(self, connections: Connections) -> None:
        self.epoch = connections.epoch
        self.upkeep = SqliteUpkeep(connections)
        self._db = connections
        self._commits = GroupCommit(self._write)
        self._failing = False
        self._examined: set[str] = set()
        """Tables whose damage is known not to be the index's."""

    @property
    def repairs(self) -> int:
        return self._db.repairs

    async def append(self, entry: Entry) -> None:
        await self._commits.append(entry)

    async def give_way(self) -> None:
        await self._commits.give_way()

    async def _write(self, entries: list[Entry]) -> list[bool]:
        try:
            won = await self._db.write(store, entries)
        except Unavailable:
            self._failing = True
            raise
        self._failing = False
        if self._db.watch and won[-1]:
            self._db.watch.last = entries[-1].table, entries[-1].seq
        return won

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        try:
            return await self._read(table, after, limit)
        except Damaged:
            if table in self._examined:
                raise
        await self._db.repair()
        self._examined.add(table)
        return await self._read(table, after, limit)

    async def _read(self, table: str, after: int, limit: int) -> list[bytes]:
        rows = await self._db.query(_READ, table, after, limit)
        head = rows.pop(0)[1] if rows and rows[0][0] is None else 0
        if not isinstance(head, int) or 0 < head < after:
            raise Damaged("its last records are missing")
        require_whole([seq if own else 0 for own, seq, _ in rows], head, after, limit)
        return [body for _, _, body in rows]

    async def snapshot(self, table: str) -> bytes | None:
        rows = await self._db.query(_SNAPSHOT, table)
        return rows[0][0] if rows else None

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        sql = "SELECT tbl, head FROM heads WHERE tbl IN (SELECT value FROM json_each(?))"
        return dict(await self._db.query(sql, json.dumps(list(tables))))

    async def unfinished(self, player: str | None, limit: int) -> list[Listed]:
        return await self._listed(player, "NOT over", limit)

    async def finished(self, player: str, limit: int) -> list[Listed]:
        return await self._listed(player, "over", limit)

    async def _listed(self, player: str | None, which: str, limit: int) -> list[Listed]:
        whose = "public" if player is None else "id IN (SELECT tbl FROM members WHERE player = ?2)"
        sql = (
            f"SELECT CAST(summary AS BLOB), {UPDATED} AS updated, id FROM tables "
            f"WHERE {whose} AND {which} AND NOT damaged ORDER BY updated DESC LIMIT ?1"
        )
        values = (limit,) if player is None else (limit, player)
        return [Listed(*row) for row in await self._db.query(sql, *values)]

    async def claim_due(self, now: float, until: float, limit: int) -> list[str]:
        due = "SELECT id FROM tables WHERE due <= ? ORDER BY due LIMIT ?"

        def claim(db: sqlite3.Connection) -> list[str]:
            with sqlite_file.transaction(db):
                tables = [table for (table,) in db.execute(due, (now, limit))]
                db.execute(f"UPDATE tables SET due = ? WHERE id IN ({due})", (until, now, limit))
            return tables

        return await self._db.write(claim) if await self._db.query(due, now, 1) else []

    async def renew(self, tables: Collection[str], until: float) -> None:
        sql = (
            "UPDATE tables SET due = ?1 WHERE id IN (SELECT value FROM json_each(?2)) AND due < ?1"
        )
        await self._db.change(sql, until, json.dumps(list(tables)))

    async def set_aside(self, table: str) -> None:
        await self._db.change("UPDATE tables SET damaged = 1, due = NULL WHERE id = ?", table)

    async def edits(self) -> int:
        await self._db.require_in_place()
        return int((await self._db.query(sqlite_file.EDITS))[0][0])

    async def bans(self) -> list[Ban]:
        sql = "SELECT CAST(who AS BLOB), CAST(time AS REAL), CAST(reason AS BLOB) FROM bans"
        return [
            Ban(who.decode(errors="replace"), time, reason.decode(errors="replace"))
            for who, time, reason in await self._db.query(f"{sql} ORDER BY time")
        ]

    def listen(self, listener: Listener) -> None:
        """There are no other nodes to hear from."""

    def announce(self, table: str, signal: dict[str, Any]) -> None:
        """There are no other nodes to tell."""

    async def healthy(self) -> bool:
        try:
            await self._db.require_in_place()
            if self._failing:
                await self._db.change("REPLACE INTO meta VALUES ('probe', hex(randomblob(8192)))")
        except Unavailable as error:
            log.warning("store unhealthy", why=str(error))
            return False
        self._failing = False
        return True

    async def close(self) -> None:
        await self._commits.finish()
        self._db.close()
