"""The operator's commands that list, close and remove tables."""

import time
from typing import Annotated

from typer import BadParameter, Option

from quietus_client.commands.admin import output
from quietus_client.commands.admin.arguments import (
    DryRun,
    Game,
    Host,
    Json,
    OlderThan,
    Status,
    Statuses,
    TableId,
    player_id,
)
from quietus_client.commands.admin.output import Data, emit
from quietus_client.commands.admin.store import on_store
from quietus_client.commands.stores import Database
from quietus_client.failure import Failure
from quietus_client.text import counted
from quietus_server.admin import removal, reports
from quietus_server.admin.selection import Selection
from quietus_server.journal.interface import Journal, Stored
from quietus_server.table.records import Damaged

_DAY = 86_400


def tables(
    db: Database = None,
    status: Statuses = None,
    older_than: OlderThan = None,
    game: Game = None,
    host: Host = None,
    player: Annotated[
        str | None, Option(metavar="ID", callback=player_id, help="Only this player's tables.")
    ] = None,
    public: Annotated[bool, Option("--public", help="Only public tables.")] = False,
    search: Annotated[
        str, Option(metavar="TEXT", help="Only tables with this in their title or a name.")
    ] = "",
    as_json: Json = False,
) -> None:
    """List tables, the latest first."""
    wanted = Selection(status or (), _before(older_than), game, host, player, public, search)
    lines = [reports.table_line(stored) for stored in on_store(db, wanted.tables, change=False)]
    emit(as_json, lines, output.table_lines(lines))


def show(
    table: TableId,
    db: Database = None,
    chat: Annotated[int, Option(min=0, metavar="N", help="How many chat lines to show.")] = 20,
    as_json: Json = False,
) -> None:
    """Show a table's players, settings, size and recent chat."""

    async def work(journal: Journal) -> Data:
        return await reports.table_details(journal, await _stored(journal, table), chat)

    details = on_store(db, work, change=False)
    emit(as_json, details, output.details_lines(details))


def close(
    table: TableId, db: Database = None, dry_run: DryRun = False, as_json: Json = False
) -> None:
    """End a table's game. It can still be watched and exported."""

    async def work(journal: Journal) -> bool:
        stored = await _stored(journal, table)
        if dry_run:
            return not stored.listing.over
        try:
            return await removal.close_table(journal, table, time.time())
        except Damaged as damage:
            raise Failure(
                f"Table {table} is damaged ({damage}), and can only be deleted."
            ) from None

    closed = on_store(db, work, change=not dry_run)
    said = f"{'Would close' if dry_run else 'Closed'} table {table}."
    result = {"table": table, "closed": closed, "dry_run": dry_run}
    emit(as_json, result, [said if closed else f"Table {table} is over already."])


def delete(
    table: TableId, db: Database = None, dry_run: DryRun = False, as_json: Json = False
) -> None:
    """Remove a table with all its history."""

    async def work(journal: Journal) -> list[Stored]:
        stored = await _stored(journal, table)
        if not dry_run:
            await removal.delete_table(journal, table, time.time(), None)
        return [stored]

    _report_deleted(on_store(db, work, change=not dry_run), dry_run, as_json)


def prune(
    db: Database = None,
    older_than: OlderThan = None,
    status: Statuses = None,
    game: Game = None,
    host: Host = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Remove tables by age, status or host. Without --status or --host, only finished ones.

    --host spares the tables that someone else opened.
    """
    if older_than is None and not status and not host:
        raise BadParameter("Say which tables, with --older-than, --status or --host.")
    usual = [Status.lobby, Status.playing, Status.over] if host else [Status.over]
    wanted = Selection(status or usual, _before(older_than), game, host, opened_by_host=True)

    async def work(journal: Journal) -> list[Stored]:
        return [
            stored
            for stored in await wanted.tables(journal)
            # One that is played on meanwhile is no longer old.
            if dry_run
            or await removal.delete_table(
                journal, stored.id, time.time(), stored.head if older_than else None
            )
        ]

    _report_deleted(on_store(db, work, change=not dry_run), dry_run, as_json)


def _before(days: float | None) -> float | None:
    return None if days is None else time.time() - days * _DAY


async def _stored(journal: Journal, table: str) -> Stored:
    if table.isascii() and (found := await journal.upkeep.inventory(table)):
        return found[0]
    raise Failure(f"There is no table {table}. List them with: quietus admin tables")


def _report_deleted(deleted: list[Stored], dry_run: bool, as_json: bool) -> None:
    lines = [reports.table_line(stored) for stored in deleted]
    said = f"{'Would delete' if dry_run else 'Deleted'} {counted(len(lines), 'table')}."
    listed = output.table_lines(lines) if lines else []
    emit(as_json, {"deleted": lines, "dry_run": dry_run}, [*listed, said])
