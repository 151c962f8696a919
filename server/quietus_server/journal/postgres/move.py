"""Moves a SQLite store into PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from asyncpg import Connection

from quietus_server.journal.interface import StoreError, Unavailable
from quietus_server.journal.postgres import schema
from quietus_server.journal.postgres.database import connect, failures, mistakes
from quietus_server.journal.sqlite import file as sqlite_file
from quietus_server.journal.sqlite.first_page import is_lost, require_own_log
from quietus_server.journal.sqlite.lock import Lock
from quietus_server.journal.sqlite.salvage import current_copy
from quietus_server.journal.sqlite.upkeep import SERVED

_UPDATED = "coalesce((SELECT time FROM records WHERE tbl = id ORDER BY seq DESC LIMIT 1), 0)"
# SQLite lets a damaged body be of any type. It moves as it is, and stays one table's problem.
_ROWS = {
    "records": "SELECT tbl, seq, time, CAST(body AS BLOB) FROM records",
    "snapshots": "SELECT tbl, CAST(body AS BLOB) FROM snapshots",
    "members": "SELECT tbl, player FROM members",
    "idle": "SELECT tbl, head, since + :shift FROM idle",
}
_TABLES = f"""
    SELECT id, head, {_UPDATED}, due,
        over, public, damaged, CAST(summary AS BLOB)
    FROM tables JOIN heads ON heads.tbl = id
"""


class Moved(NamedTuple):
    tables: int
    records: int
    flaws: list[str]
    """What was wrong with the file's structure."""


async def move(source: Path, url: str) -> Moved:
    """Copy every table in one transaction, or raise `StoreError`. The file is left as it is."""
    source = source.resolve()
    require_own_log(source)
    if is_lost(source):
        raise StoreError(
            f"{source} is damaged in its first page. Run `quietus admin check --repair` on it."
        )
    if not sqlite_file.format_of(source):
        raise StoreError(f"There is no store of games at {source}.")
    try:
        with (
            closing(Lock(source)),
            current_copy(source) as (copy, flaws),
            closing(sqlite_file.connect(copy, "ro")) as db,
        ):
            connection = await connect(url)
            try:
                with failures(), mistakes():
                    await schema.upgrade(connection, await schema.format_of(connection))
                    async with connection.transaction():
                        return Moved(*await _copy(db, connection), flaws)
            finally:
                connection.terminate()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{source} cannot be read: {error}. Nothing was moved.") from None
    except Unavailable as error:
        raise StoreError(f"The database failed: {error}. It is safe to try again.") from None


async def _copy(db: sqlite3.Connection, connection: Connection) -> tuple[int, int]:
    await connection.execute("SET LOCAL statement_timeout = 0")
    ids = [table for (table,) in db.execute("SELECT id FROM tables")]
    clash = "SELECT id FROM quietus.tables WHERE id = ANY($1) ORDER BY id"
    if taken := await connection.fetch(clash, ids):
        raise StoreError(
            f"The database already has {len(taken)} of this store's {len(ids)} tables, such as "
            f"{taken[0][0]}. Has the store been moved before? Nothing was moved."
        )
    tables = (
        (*head, bool(over), bool(public), bool(damaged), summary)
        for *head, over, public, damaged, summary in db.execute(_TABLES)
    )
    await connection.copy_records_to_table("tables", records=tables, schema_name="quietus")
    (served,) = db.execute(f"SELECT {SERVED}").fetchone()
    shift = await connection.fetchval("SELECT served FROM quietus.store") - served
    for name, rows in _ROWS.items():
        await connection.copy_records_to_table(
            name, records=db.execute(rows, {"shift": shift}), schema_name="quietus"
        )
    await connection.executemany(
        "INSERT INTO quietus.bans VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        db.execute("SELECT who, time, CAST(reason AS BLOB) FROM bans").fetchall(),
    )
    await connection.execute("UPDATE quietus.store SET edits = edits + 1")
    return len(ids), db.execute("SELECT count(*) FROM records").fetchone()[0]
