"""A table in words, for any game. What these return is not yet safe to print."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from quietus_client.sdk.client import Client
from quietus_client.table.lookup import members
from quietus_client.table.outline import inline, outline
from quietus_core.game import View


def who(client: Client) -> list[str]:
    table = client.view["table"]
    lines = [
        f"{role}: {_person(client, table['seats'][role]) if role in table['seats'] else 'free'}"
        + (f", for {_person(client, table['covered'][role])}" if role in table["covered"] else "")
        for role in table["roles"]
    ]
    seated = {*table["seats"].values(), *table["covered"].values()}
    if standing := [_person(client, key) for key in members(client.view) if key not in seated]:
        lines.append(f"Without a role: {', '.join(standing)}")
    if client.spectators:
        lines.append(f"Watching: {client.spectators}")
    return lines


def status(view: View) -> str:
    """What the table is waiting for."""
    table = view["table"]
    if "outcome" in view:
        return f"The game is over ({view['outcome']['result']}). {view['outcome']['reason']}"
    if table["status"] == "lobby":
        free = [role for role in table["roles"] if role not in table["seats"]]
        return f"Free roles: {', '.join(free)}." if free else "Waiting for the host to start."
    if table["paused"]:
        return "The game is paused."
    held: dict[str, list[str]] = {}
    for role in view["waiting"]:
        player = table["players"].get(table["seats"].get(role), {"name": "free"})
        held.setdefault(player["name"], []).append(role)
    awaited = (f"{', '.join(roles)} ({name})" for name, roles in held.items())
    return f"Waiting for {'; '.join(awaited)}."


def duration(seconds: int) -> str:
    """In its two largest units, such as `1 minute 30 seconds`."""
    parts = []
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(f"{count} {unit}{'' if count == 1 else 's'}")
    return " ".join(parts[:2]) or "0 seconds"


def settings(table: View) -> list[str]:
    """Under the names by which they are changed."""
    chosen = table["settings"]
    timer = f"{duration(chosen['timer'])} for each move" if chosen["timer"] else "off"
    return outline(chosen | {"timer": timer, "title": chosen["title"] or "none"})


def option_values(table: View, fields: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """The table's options in the words of the game's form."""
    options = table["options"]
    worded = {
        field["name"]: option_value(field, options[field["name"]])
        for field in fields
        if field["kind"] != "file" and isinstance(options.get(field["name"]), str | int)
    }
    named = {"mission": options["title"]} if {"mission", "title"} <= options.keys() else {}
    return dict(options) | worded | named


def option_value(field: Mapping[str, Any], value: object) -> str:
    """A value in the words of the game's form. Some choices take a seed after a colon."""
    labels = {str(choice): str(label) for choice, label in field.get("choices", ())}
    kind, _, seed = str(value).partition(":")
    if seed and kind in labels:
        return labels[kind]
    return labels.get(str(value)) or labels.get(inline(value)) or inline(value)


def listed(table: Mapping[str, Any]) -> str:
    """An entry of the protocol's `tables`."""
    title = f" ({table['title']})" if table["title"] else ""
    moved = datetime.fromtimestamp(table["updated"]).strftime("%d %b at %H:%M")
    return f"{table['game']}{title} with {', '.join(table['players'])}, last played {moved}"


def _person(client: Client, player: str) -> str:
    table = client.view["table"]
    notes = {
        "you": player == client.player,
        "host": player == table["host"],
        "offline": player not in {*client.online, client.player} and not player.startswith("bot:"),
    }
    said = ", ".join(note for note, holds in notes.items() if holds)
    return f"{table['players'][player]['name']}{f' ({said})' if said else ''}"


def how_many(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"
