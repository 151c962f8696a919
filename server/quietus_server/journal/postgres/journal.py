"""The journal's operations, each of which is one statement."""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import Any, Self

from quietus_server.journal.batches import GroupCommit
from quietus_server.journal.interface import (
    Ban,
    Entry,
    Listed,
    Listener,
    Unavailable,
    require_whole,
)
from quietus_server.journal.postgres.database import Pool
from quietus_server.journal.postgres.listener import ListenerConnection
from quietus_server.journal.postgres.notifications import Notifications
from quietus_server.journal.postgres.statements import append_call, corruption
from quietus_server.journal.postgres.upkeep import PostgresUpkeep
from quietus_server.table.records import Damaged

_READERS = 4
_READ = """
    SELECT t.head, r.seq, r.body
    FROM (SELECT (SELECT head FROM quietus.tables WHERE id = $1)) AS t (head) LEFT JOIN (
        SELECT seq, body FROM quietus.records WHERE tbl = $1 AND seq > $2 ORDER BY seq LIMIT $3
    ) AS r ON true ORDER BY r.seq
"""


class PostgresJournal:
    shared = True
    repairs = 0

    def __init__(self, url: str) -> None:
        self.epoch = ""
        self._writer, self._pool = Pool(url, 1), Pool(url, _READERS)
        self._notifications = Notifications(self._pool)
        self.upkeep = PostgresUpkeep(self._pool, url)
        self._listening = ListenerConnection(url, self._notifications, self._found, self._lost)
        self._commits = GroupCommit(partial(self._write, self.epoch))
        self._failing = False

    @classmethod
    async def open(cls, url: str) -> Self:
        """Raises `StoreError` for a mistake. A database that is merely away is waited for."""
        journal = cls(url)
        await journal._listening.start()
        return journal

    def _found(self, epoch: str) -> None:
        if epoch != self.epoch:
            # Whatever is still queued was judged in the old epoch, and must fail.
            self.epoch, self._commits = epoch, GroupCommit(partial(self._write, epoch))
        self._writer.open()
        self._pool.open()
        if self._notifications.listener:
            self._notifications.listener.reconnected()

    def _lost(self, why: str) -> None:
        self._writer.shut(why)
        self._pool.shut(why)

    async def append(self, entry: Entry) -> None:
        await self._commits.append(entry)

    async def give_way(self) -> None:
        await self._commits.give_way()

    async def _write(self, epoch: str, entries: list[Entry]) -> list[bool]:
        try:
            rows = await self._writer.fetch(
                *append_call(epoch, self._notifications.sender, entries)
            )
        except Unavailable:
            self._failing = True
            raise
        self._failing = False
        winners = set(rows[0][0])
        return [number in winners for number in range(1, len(entries) + 1)]

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        with corruption():
            rows = await self._pool.fetch(_READ, table, after, limit)
        found = [seq for _, seq, _ in rows if seq is not None]
        require_whole(found, rows[0][0] or 0, after, limit)
        return [body for _, seq, body in rows if seq is not None]

    async def snapshot(self, table: str) -> bytes | None:
        try:
            with corruption():
                sql = "SELECT body FROM quietus.snapshots WHERE tbl = $1"
                found = await self._column(sql, table)
        except Damaged:
            # Whoever unseals this reports it, and falls back on the records.
            return b"unreadable"
        return found[0] if found else None

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        sql = "SELECT id, head FROM quietus.tables WHERE id = ANY($1)"
        return dict(map(tuple, await self._pool.fetch(sql, list(tables))))

    async def unfinished(self, player: str | None, limit: int) -> list[Listed]:
        return await self._listed(player, "NOT over", limit)

    async def finished(self, player: str, limit: int) -> list[Listed]:
        return await self._listed(player, "over", limit)

    async def _listed(self, player: str | None, which: str, limit: int) -> list[Listed]:
        mine = "id IN (SELECT tbl FROM quietus.members WHERE player = $2)"
        sql = f"""
            SELECT summary, updated, id FROM quietus.tables
            WHERE {"public" if player is None else mine} AND {which} AND NOT damaged
            ORDER BY updated DESC LIMIT $1
        """
        values = (limit,) if player is None else (limit, player)
        return [Listed(*row) for row in await self._pool.fetch(sql, *values)]

    async def claim_due(self, now: float, until: float, limit: int) -> list[str]:
        sql = """
            UPDATE quietus.tables SET due = $2 WHERE id = ANY(ARRAY(
                SELECT id FROM quietus.tables WHERE due <= $1 ORDER BY due LIMIT $3
                FOR NO KEY UPDATE SKIP LOCKED
            )) RETURNING id
        """
        return await self._column(sql, now, until, limit)

    async def renew(self, tables: Collection[str], until: float) -> None:
        sql = """
            UPDATE quietus.tables SET due = $2 WHERE id = ANY(ARRAY(
                SELECT id FROM quietus.tables WHERE id = ANY($1) AND due < $2
                FOR NO KEY UPDATE SKIP LOCKED
            ))
        """
        await self._pool.fetch(sql, list(tables), until)

    async def set_aside(self, table: str) -> None:
        sql = "UPDATE quietus.tables SET damaged = true, due = NULL WHERE id = $1"
        await self._pool.fetch(sql, table)

    async def edits(self) -> int:
        return sum(await self._column("SELECT edits FROM quietus.store"))

    async def bans(self) -> list[Ban]:
        rows = await self._pool.fetch("SELECT who, time, reason FROM quietus.bans ORDER BY time")
        return [Ban(who, time, reason.decode(errors="replace")) for who, time, reason in rows]

    def listen(self, listener: Listener) -> None:
        self._notifications.listener = listener

    def announce(self, table: str, signal: dict[str, Any]) -> None:
        self._notifications.announce(table, signal)

    async def healthy(self) -> bool:
        try:
            if self._failing:
                await self._pool.fetch("UPDATE quietus.store SET format = format")
                self._failing = False
            return await self._column("SHOW transaction_read_only") == ["off"]
        except Unavailable:
            return False

    async def close(self) -> None:
        try:
            await asyncio.gather(self._commits.finish(), self._notifications.finish())
        finally:
            await self._listening.stop()

    async def _column(self, sql: str, *values: Any) -> list[Any]:
        return [row[0] for row in await self._pool.fetch(sql, *values)]
