"""The operator's commands that find, ban and erase people."""

import time
from typing import Annotated

from typer import Argument, Option

from quietus_client.commands.admin import output
from quietus_client.commands.admin.arguments import DryRun, Json, PlayerId, Who, player_id
from quietus_client.commands.admin.output import emit
from quietus_client.commands.admin.store import on_store
from quietus_client.commands.stores import Database, chosen_store
from quietus_client.text import counted
from quietus_server.admin import access, history, reports
from quietus_server.admin.erasure import Erasure
from quietus_server.admin.rewriting import Erased
from quietus_server.connections.bans import is_player_id, network_of
from quietus_server.journal.interface import Ban, Journal

_SECONDS_TO_NOTICE = 1.5


def players(
    player: Annotated[
        str | None, Argument(callback=player_id, help="A player's id, to list their tables.")
    ] = None,
    db: Database = None,
    name: Annotated[str, Option(metavar="TEXT", help="Only players with this in a name.")] = "",
    as_json: Json = False,
) -> None:
    """List the players who are at any table, find anyone by name, or list one's tables."""
    found = on_store(db, lambda journal: reports.players(journal, player, name), change=False)
    lines = output.seat_lines(found[0]) if player and found else output.player_lines(found)
    emit(as_json, found, lines)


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

    doubts = on_store(db, work, change=not dry_run)
    result = reports.ban_line(entry) | {"dry_run": dry_run}
    emit(as_json, result, [f"{'Would ban' if dry_run else 'Banned'} {who}.", *doubts])


def unban(who: Who, db: Database = None, as_json: Json = False) -> None:
    """Lift a ban."""
    lifted = on_store(db, lambda journal: journal.upkeep.unban(who), change=True)
    said = f"Unbanned {who}." if lifted else f"{who} has no ban of its own. See: quietus admin bans"
    emit(as_json, {"who": who, "unbanned": lifted}, [said])


def bans(db: Database = None, as_json: Json = False) -> None:
    """List the bans."""
    found = [reports.ban_line(each) for each in on_store(db, lambda j: j.bans(), change=False)]
    emit(as_json, found, output.columns(found, ("who", "since", "reason"), "No bans."))


def data(player: PlayerId, db: Database = None, as_json: Json = False) -> None:
    """Print all that is stored about a person."""
    found = on_store(db, lambda journal: reports.personal_data(journal, player), change=False)
    nothing = not found["tables"] and not found["bans"]
    lines = [f"Nothing is stored about {player}."] if nothing else output.data_lines(found)
    emit(as_json, found, lines)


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

    erased = [each._asdict() for each in on_store(db, work, change=not dry_run)]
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


async def _doubts(journal: Journal, who: str) -> list[str]:
    """Why this ban may not be the one that was meant."""
    if is_player_id(who):
        everywhere = [stored.id for stored in await journal.upkeep.inventory()]
        if not await history.tables_of(journal, who, everywhere):
            return ["No table knows of this player, so check the id."]
    elif any(network_of(who).overlaps(network_of(own)) for own in ("127.0.0.1", "::1")):
        return ["That includes this machine, and so everyone behind a proxy that is not trusted."]
    return []
