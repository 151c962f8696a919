"""What the store holds about tables and people, as plain data. No seed or invite is in it."""

import unicodedata
from datetime import UTC, datetime
from typing import Any

import msgspec

from quietus_server.admin import history
from quietus_server.admin.scrubbing import Scrubber, chat_lines, names_in
from quietus_server.journal.interface import Ban, Journal, Stored
from quietus_server.stored.listings import read_summary
from quietus_server.stored.tables import load_table
from quietus_server.table.info import TableInfo
from quietus_server.table.records import Damaged, Record

Data = dict[str, Any]

_NO_STANDING: Data = {"bot": False, "host": False, "roles": []}


def moment(time: float) -> str:
    try:
        return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    except (ValueError, OverflowError, OSError):
        return "unknown"


def table_line(stored: Stored) -> Data:
    """It reads no record, so it knows only of damage that has been met before."""
    try:
        summary = read_summary(stored.id, stored.listing.summary)
    except Damaged:
        summary = {"game": "", "title": "", "status": "damaged", "host": "", "players": []}
    return {
        "table": stored.id,
        **{key: summary[key] for key in ("game", "title", "host", "players")},
        "status": "damaged" if stored.damaged else summary["status"],
        "public": stored.listing.public,
        "records": stored.head,
        "updated": moment(stored.updated),
    }


def ban_line(ban: Ban) -> Data:
    return {"who": ban.who, "since": moment(ban.time), "reason": ban.reason}


async def info_of(journal: Journal, table: str) -> TableInfo | None:
    """The last that can be read."""
    try:
        loaded = await load_table(journal, table)
    except Damaged:
        records = history.readable(reversed(await history.rows_of(journal, table)))
        return next((record.info for record in records if record.info), None)
    return loaded.info if loaded else None


async def table_details(journal: Journal, stored: Stored, lines: int) -> Data:
    records = await _records(journal, stored.id)
    chat = [line for record in records for line in _chat(record)]
    details = table_line(stored) | {
        "bytes": await journal.upkeep.size(stored.id),
        "lost_records": max(0, stored.head - len(records)),
        "opened": moment(records[0].time) if records else "unknown",
        "players": [],
        "chat": chat[max(0, len(chat) - lines) :],
    }
    if info := await info_of(journal, stored.id):
        details |= {
            "players": [{"player": key, **_standing(info, key)} for key in info.players],
            "seats": info.seats,
            "settings": msgspec.to_builtins(info.settings),
            "options": info.shown,
            "watch": info.watch,
            "parent": info.parent.table if info.parent else None,
            "side_tables": [side.table for side in info.side_tables.values()],
        }
    return details


async def players(journal: Journal, only: str | None = None, name: str = "") -> list[Data]:
    """Those who are at any table, the latest first.

    A search by id or name reads the histories, so it also finds former names, people who have
    left, and spectators who have chatted.
    """
    banned = {ban.who for ban in await journal.bans()}
    inventory = sorted(await journal.upkeep.inventory(), key=lambda each: -each.updated)
    if only:
        own = set(await history.tables_of(journal, only, [stored.id for stored in inventory]))
        inventory = [stored for stored in inventory if stored.id in own]
    found: dict[str, Data] = {}
    for stored in inventory:
        info = await info_of(journal, stored.id)
        present = {key: _standing(info, key) for key in info.players} if info else {}
        past = names_in(await _records(journal, stored.id)) if only or name else {}
        for key in present | past:
            names = sorted(past.get(key, ()))
            standing = present.get(key) or {"name": names[0], **_NO_STANDING}
            blank = {"player": key, "names": [], "banned": key in banned, "tables": []}
            line = found.setdefault(key, blank)
            line["names"] = [*dict.fromkeys([*line["names"], standing["name"], *names])]
            line["tables"].append(_brief(stored) | standing | {"member": key in present})
    return [
        line
        for key, line in found.items()
        if only in (None, key) and any(_folded(name) in _folded(each) for each in line["names"])
    ]


async def personal_data(journal: Journal, player: str) -> Data:
    inventory = {stored.id: stored for stored in await journal.upkeep.inventory()}
    own = await history.tables_of(journal, player, list(inventory))
    names: set[str] = set()
    for table in own:
        names |= names_in(await _records(journal, table)).get(player, set())
    tables = []
    for table in inventory if names else own:
        found = await _data_at(journal, table, player, names)
        if table in own or found["mentions"]:
            tables.append(_brief(inventory[table]) | found)
    bans = [ban_line(ban) for ban in await journal.bans() if ban.who == player]
    return {"player": player, "names": sorted(names), "bans": bans, "tables": tables}


async def _data_at(journal: Journal, table: str, player: str, names: set[str]) -> Data:
    records = await _records(journal, table)
    scrubber = Scrubber(player, names, records)
    chat, actions, mentions = [], [], []
    info = None
    for record in records:
        clean, info = scrubber.record(record), record.info or info
        stamp = {"seq": record.seq, "time": moment(record.time)}
        if record.player == player and record.kind == "chat":
            chat += _chat(record)
            continue
        if record.player == player:
            doing = {"kind": record.kind, "role": record.role, "command": record.command}
            actions.append(stamp | doing)
        texts = [event["text"] for event in record.events if event not in clean.events]
        if record.seq == 1 and info and clean.info and info.settings != clean.info.settings:
            texts.append(info.settings.title)
        mentions += [stamp | {"text": text} for text in texts]
    return {
        "names": sorted(names_in(records).get(player, ())),
        "member": _standing(info, player) if info and player in info.players else None,
        "chat": chat,
        "actions": actions,
        "mentions": mentions,
    }


async def _records(journal: Journal, table: str) -> list[Record]:
    return list(history.readable(await history.rows_of(journal, table)))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _brief(stored: Stored) -> Data:
    line = table_line(stored)
    return {key: line[key] for key in ("table", "game", "title", "status", "updated")}


def _standing(info: TableInfo, player: str) -> Data:
    member, roles = info.players[player], info.held_by(player) + info.kept_for(player)
    return {"name": member.name, "bot": member.bot, "host": info.host == player, "roles": roles}


def _chat(record: Record) -> list[Data]:
    stamp = {"seq": record.seq, "time": moment(record.time)}
    keys = ("player", "name", "spectator", "message")
    return [stamp | {key: line[key] for key in keys} for line in chat_lines(record)]
