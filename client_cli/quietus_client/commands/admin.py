"""`quietus admin`: the operator's commands, which work on the store beside its servers."""

import time
from enum import StrEnum
from typing import Annotated

import typer
from typer import Argument, BadParameter, Option

from quietus_client.commands import admin_output as output
from quietus_client.commands.admin_output import Data, emit
from quietus_client.commands.stores import (
    DAMAGED,
    Database,
    chosen_store,
    damage_lines,
    run,
)
from quietus_client.failure import Failure
from quietus_client.text import counted
from quietus_protocol.links import Link
from quietus_server.admin import access, history, removal, reports
from quietus_server.admin.access import T, Work
from quietus_server.admin.checking import check_store
from quietus_server.admin.erasure import Erasure
from quietus_server.admin.rewriting import Erased
from quietus_server.admin.selection import Selection
from quietus_server.connections.bans import is_player_id, network_of
from quietus_server.journal.interface import Ban, Journal, Stored
from quietus_server.table import codes
from quietus_server.table.records import Damaged

_DAY = 86_400
_SECONDS_TO_NOTICE = 1.5
_LENGTHS_OF_IDS_AND_CODES = (12, 32)

app = typer.Typer(
    help="Look after a server's store, even while it is being served.", no_args_is_help=True
)


class Status(StrEnum):
    lobby = "lobby"
    playing = "playing"
    over = "over"
    damaged = "damaged"


def _player_id(text: str | None) -> str | None:
    if text is None or is_player_id(text):
        return text
    raise BadParameter("That is no player's id. Find one with: quietus admin players --name NAME")


def _bannable(text: str) -> str:
    try:
        return text if is_player_id(text) else str(network_of(text))
    except ValueError:
        why = "Give a player's id, an address, or a network such as 203.0.113.0/24."
        raise BadParameter(why) from None


def _table_id(text: str) -> str:
    """Whoever reports a table has its link, and every code starts with the id."""
    code = text
    if "#" in text:
        try:
            link = Link.parse(text)
        except ValueError as error:
            raise BadParameter(str(error)) from None
        code = link.code or link.table
    return codes.table_of(code).lower() if len(code) in _LENGTHS_OF_IDS_AND_CODES else code


def _days(days: float | None) -> float | None:
    if days is None or 0 <= days < float("inf"):
        return days
    raise BadParameter("Give a number of days, from 0 up.")


TableId = Annotated[
    str, Argument(metavar="TABLE", callback=_table_id, help="A table's id or link.")
]
PlayerId = Annotated[str, Argument(metavar="PLAYER", callback=_player_id, help="A player's id.")]
Who = Annotated[
    str, Argument(metavar="PLAYER", callback=_bannable, help="A player's id, address or network.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")]
Statuses = Annotated[list[Status] | None, Option(help="Only tables in this state. Repeatable.")]
OlderThan = Annotated[
    float | None,
    Option(metavar="DAYS", callback=_days, help="Only tables unchanged for this long."),
]
Game = Annotated[str | None, Option(help="Only tables of this game.")]
Host = Annotated[
    str | None, Option(metavar="PLAYER", callback=_player_id, help="Only this host's tables.")
]


@app.command()
def tables(
    db: Database = None,
    status: Statuses = None,
    older_than: OlderThan = None,
    game: Game = None,
    host: Host = None,
    player: Annotated[
        str | None, Option(metavar="ID", callback=_player_id, help="Only this player's tables.")
    ] = None,
    public: Annotated[bool, Option("--public", help="Only public tables.")] = False,
    search: Annotated[
        str, Option(metavar="TEXT", help="Only tables with this in their title or a name.")
    ] = "",
    as_json: Json = False,
) -> None:
    """List tables, the latest first."""
    wanted = Selection(status or (), _before(older_than), game, host, player, public, search)
    lines = [reports.table_line(stored) for stored in _do(db, wanted.tables, change=False)]
    emit(as_json, lines, output.table_lines(lines))


@app.command()
def show(
    table: TableId,
    db: Database = None,
    chat: Annotated[int, Option(min=0, metavar="N", help="How many chat lines to show.")] = 20,
    as_json: Json = False,
) -> None:
    """Show a table's players, settings, size and recent chat."""

    async def work(journal: Journal) -> Data:
        return await reports.table_details(journal, await _stored(journal, table), chat)

    details = _do(db, work, change=False)
    emit(as_json, details, output.details_lines(details))


@app.command()
def players(
    player: Annotated[
        str | None, Argument(callback=_player_id, help="A player's id, to list their tables.")
    ] = None,
    db: Database = None,
    name: Annotated[str, Option(metavar="TEXT", help="Only players with this in a name.")] = "",
    as_json: Json = False,
) -> None:
    """List the players who are at any table, find anyone by name, or list one's tables."""
    found = _do(db, lambda journal: reports.players(journal, player, name), change=False)
    lines = output.seat_lines(found[0]) if player and found else output.player_lines(found)
    emit(as_json, found, lines)


@app.command()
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

    closed = _do(db, work, change=not dry_run)
    said = f"{'Would close' if dry_run else 'Closed'} table {table}."
    result = {"table": table, "closed": closed, "dry_run": dry_run}
    emit(as_json, result, [said if closed else f"Table {table} is over already."])


@app.command()
def delete(
    table: TableId, db: Database = None, dry_run: DryRun = False, as_json: Json = False
) -> None:
    """Remove a table with all its history."""

    async def work(journal: Journal) -> list[Stored]:
        stored = await _stored(journal, table)
        if not dry_run:
            await removal.delete_table(journal, table, time.time(), None)
        return [stored]

    _report_deleted(_do(db, work, change=not dry_run), dry_run, as_json)


@app.command()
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

    _report_deleted(_do(db, work, change=not dry_run), dry_run, as_json)


@app.command()
def ban(
    who: Who,
    db: Database = None,
    reason: Annotated[str, Option(help="A note, which only operators see.")] = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Keep a player, an address or a network out, and disconnect them."""
    entry = Ban(who, time.time(), reason.encode(errors="replace").decode())

    async def work(journal: Journal) -> list[str]:
        if not dry_run:
            await journal.upkeep.ban(entry)
        return await _doubts(journal, who)

    doubts = _do(db, work, change=not dry_run)
    result = reports.ban_line(entry) | {"dry_run": dry_run}
    emit(as_json, result, [f"{'Would ban' if dry_run else 'Banned'} {who}.", *doubts])


@app.command()
def unban(who: Who, db: Database = None, as_json: Json = False) -> None:
    """Lift a ban."""
    lifted = _do(db, lambda journal: journal.upkeep.unban(who), change=True)
    said = f"Unbanned {who}." if lifted else f"{who} has no ban of its own. See: quietus admin bans"
    emit(as_json, {"who": who, "unbanned": lifted}, [said])


@app.command()
def bans(db: Database = None, as_json: Json = False) -> None:
    """List the bans."""
    found = [reports.ban_line(each) for each in _do(db, lambda j: j.bans(), change=False)]
    emit(as_json, found, output.columns(found, ("who", "since", "reason"), "No bans."))


@app.command()
def data(player: PlayerId, db: Database = None, as_json: Json = False) -> None:
    """Print all that is stored about a person."""
    found = _do(db, lambda journal: reports.personal_data(journal, player), change=False)
    nothing = not found["tables"] and not found["bans"]
    lines = [f"Nothing is stored about {player}."] if nothing else output.data_lines(found)
    emit(as_json, found, lines)


@app.command()
def erase(
    player: PlayerId,
    db: Database = None,
    leave: Annotated[
        bool, Option("--leave", help="Also take them off their tables, and free their seats.")
    ] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Remove a person's names and chat from every table. The games stay whole."""

    async def work(journal: Journal) -> list[Erased]:
        erasure = Erasure(journal, player, time.time(), leave=leave, everywhere=True)
        return await (erasure.preview() if dry_run else erasure.run(_SECONDS_TO_NOTICE))

    erased = [each._asdict() for each in _do(db, work, change=not dry_run)]
    lines = [f"There is nothing to erase of {player}."]
    if erased:
        lines = [
            f"{'Would erase' if dry_run else 'Erased'} {player} from "
            f"{counted(len(erased), 'table')}. Older backups are not changed.",
            *output.columns(erased, ("table", "records", "chat_lines"), ""),
        ]
    kept = access.kept_files(chosen_store(db))
    lines += [f"{path} is an older state of the store, and is not changed." for path in kept]
    result = {"player": player, "tables": erased, "unchanged_files": kept, "dry_run": dry_run}
    emit(as_json, result, lines)


@app.command()
def check(
    db: Database = None,
    repair: Annotated[
        bool, Option("--repair", help="Also mend what follows from the records that are left.")
    ] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Read the whole store, and name what is damaged."""
    report = run(check_store(chosen_store(db), repair=repair and not dry_run))
    read = f"{counted(report.tables, 'table')} and {counted(report.records, 'record')}"
    verdict = "The store is sound." if report.sound else "The store is damaged."
    result = {
        "sound": report.sound,
        "tables": report.tables,
        "records": report.records,
        "damaged": [each._asdict() for each in report.findings],
        "flaws": report.flaws,
    }
    emit(as_json, result, [*damage_lines(report), f"Read {read}. {verdict}"])
    if not report.sound:
        raise typer.Exit(DAMAGED)


def _do(db: str | None, work: Work[T], *, change: bool) -> T:
    return run((access.change if change else access.read)(chosen_store(db), work))


def _before(days: float | None) -> float | None:
    return None if days is None else time.time() - days * _DAY


async def _stored(journal: Journal, table: str) -> Stored:
    if table.isascii() and (found := await journal.upkeep.inventory(table)):
        return found[0]
    raise Failure(f"There is no table {table}. List them with: quietus admin tables")


async def _doubts(journal: Journal, who: str) -> list[str]:
    """Why this ban may not be the one that was meant."""
    if is_player_id(who):
        everywhere = [stored.id for stored in await journal.upkeep.inventory()]
        if not await history.tables_of(journal, who, everywhere):
            return ["No table knows of this player, so check the id."]
    elif any(network_of(who).overlaps(network_of(own)) for own in ("127.0.0.1", "::1")):
        return ["That includes this machine, and so everyone behind a proxy that is not trusted."]
    return []


def _report_deleted(deleted: list[Stored], dry_run: bool, as_json: bool) -> None:
    lines = [reports.table_line(stored) for stored in deleted]
    said = f"{'Would delete' if dry_run else 'Deleted'} {counted(len(lines), 'table')}."
    listed = output.table_lines(lines) if lines else []
    emit(as_json, {"deleted": lines, "dry_run": dry_run}, [*listed, said])
