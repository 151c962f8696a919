"""Lists of tables, in which one that is damaged spoils no other."""

from collections.abc import AsyncIterator, Iterable
from typing import Any, Literal, TypedDict, TypeVar

import msgspec

from quietus_server.journal.interface import Conflict, Edit, Journal
from quietus_server.logs import log
from quietus_server.node import Node
from quietus_server.stored.tables import listing_of, load_table
from quietus_server.table.info import TableInfo
from quietus_server.table.records import Damaged
from quietus_server.watchdog import charge

T = TypeVar("T")

_LINES_AT_ONCE = 40
_SECONDS_FOR_A_LINE = 4e-5
"""About what it costs to read one and make a row of it."""


class _Summary(TypedDict):
    table: str
    game: str
    title: str
    status: Literal["lobby", "playing", "over"]
    watch: str
    host: str
    players: list[str]
    free: list[str]


def read_summary(table: str, data: bytes) -> dict[str, Any]:
    """Raises `Damaged`."""
    try:
        summary = msgspec.msgpack.decode(data, type=dict[str, Any])
        if msgspec.convert(summary, _Summary)["table"] == table:
            return summary
    except (msgspec.DecodeError, UnicodeError, TypeError):
        raise Damaged("its line in lists cannot be read") from None
    raise Damaged("its line in lists names another table")


async def in_steps(journal: Journal, lines: Iterable[T]) -> AsyncIterator[T]:
    """For a long list, which must not hold up play."""
    for count, line in enumerate(lines, 1):
        if count % _LINES_AT_ONCE == 0:
            await journal.give_way()
        yield line


async def listed(
    node: Node, key: str | None, limit: int, *, over: bool = False
) -> list[dict[str, Any]]:
    """The unfinished, or finished, tables under one of `list_keys`; or else the public ones."""
    lines, journal = [], node.journal
    rows = await (journal.finished(key, limit) if key and over else journal.unfinished(key, limit))
    charge(len(rows) * _SECONDS_FOR_A_LINE)
    async for row in in_steps(journal, rows):
        try:
            summary = read_summary(row.table, row.summary)
        except Damaged as damage:
            log.error("table damaged", table=row.table, why=str(damage))
            node.metrics.damaged.inc()
            info = await _relist(node, row.table)
            if info is None or not _belongs(info, key) or over != (info.status == "over"):
                continue
            summary = info.summary()
        updated = int(row.updated) if abs(row.updated) < 2**53 else 0
        lines.append(summary | {"updated": updated, "stamp": row.updated})
    return lines


def _belongs(info: TableInfo, key: str | None) -> bool:
    return info.settings.public if key is None else key in info.list_keys()


async def _relist(node: Node, table_id: str) -> TableInfo | None:
    """Make the table's listing afresh from its records, or else set it aside."""
    try:
        if table := await load_table(node.journal, table_id):
            await node.journal.upkeep.edit(
                Edit(table_id, table.seq, listing=listing_of(table.info))
            )
    except Damaged as damage:
        log.error("table damaged; set aside", table=table_id, why=str(damage))
        await node.journal.set_aside(table_id)
        return None
    except Conflict:
        log.info("table moved on before it was listed afresh", table=table_id)
    return table.info if table else None
