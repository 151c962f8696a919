"""The typed commands that help to play: choices, hints, undo, questions and rules."""

import re

from quietus_client.table import event_text
from quietus_client.table.lookup import (
    refusal,
    starting_with,
)
from quietus_client.table.outline import outline
from quietus_client.table.standing import help_warning
from quietus_client.table.status import read_status
from quietus_client.typed.choices import list_choices
from quietus_client.typed.command import Asked, bare, command


@command("choices [ROLE] [VERB]", "List the game commands open to you, with risks and odds.")
async def _choices(asked: Asked) -> list[str]:
    client, words = asked.client, asked.rest.casefold().split()
    named = starting_with(words[0], client.roles) if words else []
    start = " ".join(words[bool(named) :])
    lines = []
    for role in named or ([asked.role] if asked.role else []):
        offered = [each for each in await client.choices(role) if each.command.startswith(start)]
        if offered:
            listed = list_choices(asked.table["game"], offered, in_full=bool(start))
            lines.append(f"{event_text.named(role, client.view)} can:")
            lines += (event_text.named(line, client.view) for line in listed)
    return lines or [f"You have no such choice now. {(await read_status(client)).text}"]


async def unwarned(asked: Asked, verb: str) -> list[str]:
    """The warning that must come before this help, if any. A script cannot be asked."""
    client = asked.client
    if not asked.sight or asked.rest.casefold().endswith("anyway"):
        return []
    warning = help_warning(client.view, await read_status(client))
    line = " ".join(filter(None, [verb, asked.rest, "anyway"]))
    return [f"{warning} If you mean it, type: {line}"] if warning else []


@command("hint [ROLE]", "Ask what a bot would do, and why.")
async def _hint(asked: Asked) -> list[str]:
    if warning := await unwarned(asked, "hint"):
        return warning
    role = asked.rest.casefold().removesuffix("anyway").strip()
    move = await asked.client.hint(asked.roles(role, [])[0] if role else None)
    advice, reason = await event_text.hint(asked.client, move)
    return [f"Try: {move.role} {move.command}", f"{advice}. {reason}"]


@command("undo [turn]", "Take back your latest command, or all of this turn's.")
async def _undo(asked: Asked) -> None:
    if asked.rest.casefold() not in ("", "turn"):
        raise refusal("Type undo, or undo turn.")
    turn, sight = bool(asked.rest), asked.sight
    await (sight.undo(asked.seen, turn=turn) if sight else asked.client.undo(turn=turn))


bare("go ahead", "Let the bots move without waiting for people.", "player", "go_ahead")


@command("ask QUESTION", "Ask the game something, such as: ask sight.", "anyone")
async def _ask(asked: Asked) -> list[str]:
    return outline(await asked.client.ask(asked.rest))


@command("rules [WORD]", "Read the rules, or the sections that hold a word.", "anyone")
async def _rules(asked: Asked) -> list[str]:
    text: str = (await asked.client.request("rules", game=asked.table["game"]))["text"]
    word, sections = asked.rest.casefold(), re.split(r"(?m)^(?=#+ )", text)
    titled = [part for part in sections if word in part.partition("\n")[0].casefold()]
    found = titled or [part for part in sections if word in part.casefold()]
    return "".join(found).strip().splitlines() or [f"The rules never say {asked.rest!r}."]
