"""The operator's, erasure's and expiry's statements, in PostgreSQL."""

from collections.abc import Collection
from typing import Any

from quietus_server.journal.interface import Ban, Calendar, Conflict, Edit, Listing, Stored
from quietus_server.journal.postgres.database import Pool, connect, failures
from quietus_server.journal.postgres.statements import columns_of, corruption
from quietus_server.table.records import Damaged

_PAGE = 2000
_EDIT = "quietus.edit($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)"
_EDIT_AND_APPEND = f"""
    SELECT CASE WHEN {_EDIT} THEN cardinality(quietus.append(
        quietus.epoch(), 'upkeep', $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21
    )) = 1 ELSE false END
"""
_COUNTED = "WITH counted AS (UPDATE quietus.store SET edits = edits + 1)"
_INVENTORY = """
    SELECT id, head, updated, damaged, over, public,
        ARRAY(SELECT player FROM quietus.members WHERE tbl = id), summary
    FROM quietus.tables
"""
_STRAYS = """
    SELECT tbl, max(seq) FROM quietus.records LEFT JOIN quietus.tables ON id = tbl
    WHERE id IS NULL OR seq > head GROUP BY tbl ORDER BY tbl
"""
_ADOPT = f"""
    INSERT INTO quietus.tables (id, head, updated, over, public, summary)
    SELECT tbl, max, 0, false, false, '' FROM ({_STRAYS}) AS strays
    ON CONFLICT (id) DO UPDATE SET head = excluded.head
"""
_PARTS = ("tables", "records", "snapshots", "members", "idle", "bans")


class PostgresUpkeep:
    def __init__(self, pool: Pool, url: str) -> None:
        self._pool = pool
        self._url = url

    async def inventory(self, table: str | None = None) -> list[Stored]:
        if table is not None:
            rows = await self._pool.fetch(f"{_INVENTORY} WHERE id = $1", table)
        else:
            rows, sql = [], f"{_INVENTORY} WHERE id > $1 ORDER BY id LIMIT {_PAGE}"
            while page := await self._pool.fetch(sql, rows[-1][0] if rows else ""):
                rows += page
        return [
            Stored(key, head, updated, damaged, Listing(*listing))
            for key, head, updated, damaged, *listing in rows
        ]

    async def size(self, table: str) -> int:
        sql = "SELECT coalesce(sum(octet_length(body)), 0) FROM quietus.{} WHERE tbl = $1"
        both = f"SELECT ({sql.format('records')}) + ({sql.format('snapshots')})"
        with corruption():
            return int(await self._value(both, table))

    async def rows(self, table: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        sql = "SELECT seq, body FROM quietus.records WHERE tbl = $1 AND seq > $2 ORDER BY seq"
        with corruption():
            return list(map(tuple, await self._pool.fetch(f"{sql} LIMIT $3", table, after, limit)))

    async def holding(self, text: bytes, tables: Collection[str]) -> list[str]:
        sql = """
            SELECT id FROM unnest($2::text[]) AS id WHERE EXISTS (
                SELECT FROM quietus.records WHERE tbl = id AND position($1::bytea IN body) > 0
            )
        """
        with corruption():
            return [table for (table,) in await self._pool.fetch(sql, text, list(tables))]

    async def edit(self, edit: Edit) -> None:
        records = [[record[column] for record in edit.records] for column in range(3)]
        values: list[Any] = [edit.table, edit.head, *records, edit.snapshot]
        if listing := edit.listing:
            values += [listing.summary, listing.over, listing.public, listing.members]
        else:
            values += [None] * 4
        if edit.entry:
            stored = await self._value(_EDIT_AND_APPEND, *values, *columns_of([edit.entry]))
        else:
            stored = await self._value(f"SELECT {_EDIT}", *values)
        if not stored:
            raise Conflict

    async def delete(self, table: str, head: int | None = None) -> bool:
        return bool(await self._value("SELECT quietus.remove($1, $2)", table, head))

    async def make_due(self, table: str) -> None:
        sql = "UPDATE quietus.tables SET due = 0 WHERE id = $1 AND NOT damaged"
        await self._pool.fetch(sql, table)

    async def ban(self, ban: Ban) -> None:
        sql = f"""
            {_COUNTED} INSERT INTO quietus.bans VALUES ($1, $2, $3)
            ON CONFLICT (who) DO UPDATE SET time = excluded.time, reason = excluded.reason
        """
        await self._pool.fetch(sql, ban.who, ban.time, ban.reason.encode())

    async def unban(self, who: str) -> bool:
        sql = f"{_COUNTED} DELETE FROM quietus.bans WHERE who = $1 RETURNING who"
        return bool(await self._pool.fetch(sql, who))

    async def calendar(self) -> Calendar:
        return Calendar(*await self._value("SELECT ARRAY[served, latest] FROM quietus.store"))

    async def advance(self, to: Calendar, in_use: Collection[str]) -> Calendar:
        return Calendar(*await self._value("SELECT quietus.advance($1, $2, $3)", *to, list(in_use)))

    async def idle(self, *, over: bool, since: float) -> dict[str, int]:
        sql = """
            SELECT id, t.head FROM quietus.tables t JOIN quietus.idle i ON tbl = id
            WHERE i.head = t.head AND over = $1 AND NOT damaged AND since <= $2
        """
        return dict(map(tuple, await self._pool.fetch(sql, over, since)))

    async def flaws(self) -> list[str]:
        flaws = []
        for part in _PARTS:
            try:
                await self._unhurried(f"SELECT sum(length(t::text)) FROM quietus.{part} t")
            except Damaged as damage:
                flaws.append(f"quietus.{part} cannot be read: {damage}")
        return flaws or [
            f"table {table} has records that the list of tables does not account for"
            for table, _ in await self._unhurried(_STRAYS)
        ]

    async def repair(self) -> None:
        await self._unhurried(_ADOPT)

    async def flush(self) -> None:
        """PostgreSQL's log and dead rows are its own to clear, and no dump holds them."""

    async def _value(self, sql: str, *values: Any) -> Any:
        return (await self._pool.fetch(sql, *values))[0][0]

    async def _unhurried(self, sql: str) -> list[Any]:
        """For a statement that reads the whole store, and so can have no deadline."""
        connection = await connect(self._url)
        try:
            with corruption(), failures():
                await connection.execute("SET statement_timeout = 0")
                return await connection.fetch(sql)
        finally:
            connection.terminate()
