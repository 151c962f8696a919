"""Carries out a line that a person typed, in either terminal client.

A line is a table command, or else a game command. Where a word could be either, the game has it
while it offers it; a role in front always means the game, and a `/` always means the table.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from quietus_client.games.registry import all_hooks
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import match_role, refusal, starting_with
from quietus_client.table.seen import Seen, SeenTracker
from quietus_client.text import safe
from quietus_client.typed import (  # noqa: F401 (they register commands)
    hosting,
    learning,
    my_games,
    offers,
    options,
    orders,
    personal,
    playing,
    seats,
    table,
)
from quietus_client.typed.command import ALIASES, COMMANDS, Asked, Command
from quietus_core.game import Role

_ORDER = ("player", "anyone", "host", "tableless")
_FINAL = ("close", "leave")
_WITHOUT_A_ROLE = {
    "": "You are not at a table",
    "spectator": "You are watching",
    "player": "You have not claimed a role",
}


class Typed(NamedTuple):
    """A table command's `verb` and its argument; or, with no verb, a game command."""

    verb: str
    rest: str
    role: Role | None = None


@cache
def commands() -> dict[str, Command]:
    """By verb: every table's commands, and then those that installed games add."""
    added = [each for hooks in all_hooks() for each in hooks.commands()]
    return COMMANDS | {each.verb: each for each in added if each.verb not in COMMANDS}


def parse(line: str, roles: Sequence[Role], held: Sequence[Role] = ()) -> Typed:
    """Raises `RequestError` for an unknown `/command` or an ambiguous role."""
    line = line.strip()
    if line.startswith("/"):
        if command := _table_command(line[1:]):
            return command
        raise refusal(f"There is no table command {line[:40]!r}. Type help for the list.")
    first, rest = _split(line)
    whole_name = first in [role.casefold() for role in roles]
    if not (whole_name and rest) and (command := _table_command(line)):
        return command
    if rest and starting_with(first, roles):
        mine = starting_with(first, held)
        return Typed("", rest, match_role(first, held if mine and not whole_name else roles))
    return Typed("", line)


async def run_line(
    client: Client,
    line: str,
    role: Role | None = None,
    sight: SeenTracker | None = None,
    seen: Seen | None = None,
) -> str:
    """The text to show, which is safe to print and may be empty or span several lines.

    A game command goes to the role that the line names, else to `role`, else to the first that
    is awaited. With a `sight`, it holds only for the position that was `seen`. A refusal raises
    `RequestError`, whose message is not yet safe to print.
    """
    seen = seen or (sight.shown if sight else None)
    typed = parse(line, client.view["table"]["roles"] if client.access else (), client.roles)
    if not typed.verb and not typed.rest:
        return ""
    role = typed.role or role or next(iter(client.awaited or client.roles), None)
    if typed.verb and not await _game_offers(client, role, line):
        if typed.verb == "help":
            return help_text(client)
        if not client.access and commands()[typed.verb].who != "tableless":
            raise refusal("You are not at a table. Type tables to find one.")
        lines = await commands()[typed.verb].run(Asked(client, typed.rest, role, sight, seen))
        return "\n".join(map(safe, lines or ()))
    if line.strip().casefold() in _FINAL and not await _game_offers(client, role, line):
        raise refusal(f"That cannot be undone. If you mean it, type: {typed.rest} table")
    if role is None:
        advice = _WITHOUT_A_ROLE[client.access]
        raise refusal(f"{advice}, so you cannot play. Type help for what you can do.")
    move = line.strip() if typed.verb else typed.rest
    await (sight.act(role, move, seen) if sight else client.act(role, move))
    return ""


def help_text(client: Client) -> str:
    """The table commands that this person can use, and how to give a game command."""
    player = client.access == "player"
    applies = {
        "tableless": True,
        "anyone": bool(client.access),
        "player": player,
        "host": player and client.view["table"]["host"] == client.player,
    }
    lines = []
    if player:
        example = safe(next(iter(client.roles or client.view["table"]["roles"])))
        lines += [
            "To play, type a game command; `choices` lists them, and `rules` explains them.",
            f"To say who acts, put a role or its first letters in front: {example} COMMAND.",
            "If the game has a command with one of the names below, put / before the table's.",
            "",
        ]
    usable = [
        command
        for command in commands().values()
        if (command.who(client) if callable(command.who) else applies[command.who])
    ]
    usable.sort(key=lambda command: _ORDER.index(command.who) if command.who in _ORDER else 0)
    width = max(len(command.usage) for command in usable)
    return "\n".join(lines + [f"  {command.usage:{width}}  {command.help}" for command in usable])


def _split(text: str) -> tuple[str, str]:
    first, rest, *_ = [*text.split(None, 1), "", ""]
    return first.casefold(), rest


def _table_command(text: str) -> Typed | None:
    first, rest = _split(text)
    second, after = _split(rest)
    for verb, argument in ((f"{first} {second}", after), (first, rest)):
        verb = ALIASES.get(verb, verb)
        if verb in commands() or verb == "help":
            return Typed(verb, argument)
    return None


async def _game_offers(client: Client, role: Role | None, line: str) -> bool:
    word = _split(line)[0]
    if role is None or role not in client.awaited or word.startswith("/"):
        return False
    return any(_split(choice.command)[0] == word for choice in await client.choices(role))
