"""Reads whatever there is of tables' records, for work that damage must not stop."""

from collections.abc import Iterable, Iterator

from quietus_server.journal.interface import Journal
from quietus_server.table.records import Damaged, Record, unseal

Row = tuple[int, bytes]

_PAGE = 64
_TABLES_AT_ONCE = 20
"""Few, since everyone's reads wait for each search."""


async def rows_of(journal: Journal, table: str, after: int = 0) -> list[Row]:
    rows: list[Row] = []
    while True:
        page = await journal.upkeep.rows(table, rows[-1][0] if rows else after, _PAGE)
        rows += page
        if len(page) < _PAGE:
            return rows


def decoded(body: bytes) -> Record | None:
    try:
        return unseal(Record, body)
    except Damaged:
        return None


def readable(rows: Iterable[Row]) -> Iterator[Record]:
    return filter(None, (decoded(body) for _, body in rows))


async def tables_of(journal: Journal, player: str, among: list[str]) -> list[str]:
    """Those at which the player has ever sat or spoken."""
    found = []
    for start in range(0, len(among), _TABLES_AT_ONCE):
        some = among[start : start + _TABLES_AT_ONCE]
        found += await journal.upkeep.holding(player.encode(), some)
    return found
