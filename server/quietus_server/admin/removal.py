"""Closing and deleting tables, so that no game is left waiting for one."""

from quietus_server.journal.interface import Conflict, Edit, Journal, Unavailable
from quietus_server.logs import log
from quietus_server.settings import Settings
from quietus_server.stored.tables import entry_for, load_table
from quietus_server.table.draft import SERVER, Context, Draft
from quietus_server.table.info import TableInfo
from quietus_server.table.judge import conclude
from quietus_server.table.records import Damaged

ATTEMPTS = 100
"""How often a change is made afresh for a table that keeps moving on."""


async def close_table(journal: Journal, table_id: str, now: float) -> bool:
    """Returns False if it is over already, or gone. Raises `Damaged`."""
    for _ in range(ATTEMPTS):
        table = await load_table(journal, table_id)
        if table is None or table.info.status == "over":
            return False
        draft = Draft(table, SERVER, "close", Context(now, Settings()))
        draft.end({"result": "closed", "reason": "The server's operator closed the table."})
        draft.announce("The server's operator closes the table.")
        verdict = conclude(draft)
        assert verdict is not None
        try:
            entry = entry_for(verdict, table.state, lease=0)
            await journal.upkeep.edit(Edit(table_id, table.seq, entry=entry))
        except Conflict:
            continue
        await _tell_linked_tables(journal, table.info, now)
        return True
    raise Unavailable(f"table {table_id} never stands still")


async def delete_table(journal: Journal, table_id: str, now: float, head: int | None) -> bool:
    """Returns False if it is gone already, or has moved on from `head`."""
    try:
        table = await load_table(journal, table_id)
    except Damaged as damage:
        log.warning("deleting a damaged table", table=table_id, why=str(damage))
        table = None
    deleted = await journal.upkeep.delete(table_id, head)
    if deleted and table:
        await _tell_linked_tables(journal, table.info, now)
    return deleted


async def _tell_linked_tables(journal: Journal, info: TableInfo, now: float) -> None:
    for side in info.side_tables.values():
        try:
            await close_table(journal, side.table, now)
        except Damaged as damage:
            log.error("table damaged", table=side.table, why=str(damage))
    if info.parent and not info.parent.told:
        await journal.upkeep.make_due(info.parent.table)
