"""How `quietus admin` prints. All of it may be users' text, so all of it is made safe."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len

from quietus_client.text import counted, safe

Data = dict[str, Any]


def emit(as_json: bool, data: object, lines: Iterable[str]) -> None:
    if as_json:
        print(json.dumps(data, indent=2, default=str))
    else:
        for line in lines:
            print(safe(line))


def columns(rows: Sequence[Data], keys: Sequence[str], empty: str) -> list[str]:
    if not rows:
        return [empty]
    cells = [[key.upper() for key in keys], *([_cell(row[key]) for key in keys] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    ]


def table_lines(tables: Sequence[Data]) -> list[str]:
    keys = ("table", "game", "status", "public", "updated", "records", "title", "players")
    return columns(tables, keys, "No tables.")


def details_lines(table: Data) -> list[str]:
    facts = {
        "Table": table["table"],
        "Title": table["title"],
        "Game": table["game"],
        "Status": table["status"],
        "Opened": table["opened"],
        "Updated": table["updated"],
        "Size": f"{counted(table['records'], 'record')}, {counted(table['bytes'], 'byte')}",
        "Damaged": table["lost_records"] and counted(table["lost_records"], "record"),
        "Settings": table.get("settings"),
        "Options": table.get("options"),
        "Watch code": table.get("watch"),
        "Played for": table.get("parent"),
        "Side tables": table.get("side_tables"),
    }
    return [
        *(f"{label + ':':<13}{_cell(fact)}" for label, fact in facts.items() if fact),
        "",
        *columns(table["players"], ("player", "host", "bot", "roles", "name"), "No players."),
        "",
        *columns(table["chat"], ("seq", "time", "player", "name", "message"), "No chat."),
    ]


def player_lines(players: Sequence[Data]) -> list[str]:
    rows = [
        each | {"tables": len(each["tables"]), "updated": each["tables"][0]["updated"]}
        for each in players
    ]
    return columns(rows, ("player", "banned", "tables", "updated", "names"), "No players.")


def seat_lines(player: Data) -> list[str]:
    keys = ("table", "game", "status", "updated", "member", "host", "roles", "name", "title")
    return [*player_lines([player]), "", *columns(player["tables"], keys, "No tables.")]


def data_lines(data: Data) -> list[str]:
    lines = [f"Player: {data['player']}", f"Names: {_cell(data['names'])}"]
    lines += [f"Banned since {ban['since']}. {ban['reason']}" for ban in data["bans"]]
    parts = {
        "chat": ("seq", "time", "name", "message"),
        "actions": ("seq", "time", "kind", "role", "command"),
        "mentions": ("seq", "time", "text"),
    }
    for table in data["tables"]:
        lines += ["", f"Table {table['table']}: {table['game']}, {table['status']}"]
        lines += [
            f"  {key.capitalize()}: {_cell(table[key])}"
            for key in ("title", "names", "member")
            if table[key]
        ]
        for part, keys in parts.items():
            if table[part]:
                lines.append(f"  {part.capitalize()}:")
                lines += [f"    {line}" for line in columns(table[part], keys, "")]
    return lines


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value)) or "-"
    if isinstance(value, dict):
        return "; ".join(f"{key} {_cell(each)}" for key, each in value.items())
    return safe(value) or "-"
