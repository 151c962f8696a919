"""Lets a game put people's names into its sentences, and keep its secrets off a shared screen."""

from collections.abc import Mapping
from typing import Any

from quietus_client.games.registry import hooks_of
from quietus_client.sdk.client import Client, choice_from
from quietus_core.game import Choice, Move, Role, View

_TABLES_OWN = ("chat", "chat_deleted", "table")
"""These hold what users wrote, which no game may reword."""


def named(text: str, view: View) -> str:
    """One of the game's own sentences or labels."""
    return hooks_of(view).named(text, view)


def role_name(view: View, role: Role) -> str:
    return named(str(view["table"]["role_info"].get(role, {}).get("label", role)), view)


async def hint(client: Client, move: Move) -> tuple[str, str]:
    """The move as its choice is labelled, with who makes it; and the reason."""
    return _advice(move, await client.choices(move.role), client.view)


async def past_hint(client: Client, seq: int) -> tuple[Move, str, str]:
    """What a bot would have done after this update, and its words as `hint` gives them."""
    reply = await client.request("hint", seq=seq)
    move = Move(reply["role"], reply["command"], reply["reason"])
    offered = (await client.request("choices", role=move.role, seq=seq))["choices"]
    return move, *_advice(move, list(map(choice_from, offered)), client.view)


def _advice(move: Move, choices: list[Choice], view: View) -> tuple[str, str]:
    labels = {choice.command: choice.label for choice in choices}
    # A bot may spell out a route where the choice names only its end.
    verb, end = move.command.partition(" ")[0], move.command.rpartition(" ")[2]
    label = labels.get(move.command) or hooks_of(view).label(move.command, choices, view)
    label = named(label or labels.get(f"{verb} {end}") or move.command, view)
    return f"{role_name(view, move.role)}: {label.rstrip('.')}", named(move.reason, view)


def is_secret(event: Mapping[str, Any], view: View) -> bool:
    return bool(hooks_of(view).folded(event))


def told(event: Mapping[str, Any], view: View, *, secrets: bool = False) -> str:
    """The event's sentence; or, unless `secrets` are asked for, what stands in for a secret."""
    if event["type"] in _TABLES_OWN:
        return str(event["text"])
    if stand_in := hooks_of(view).folded(event):
        return hooks_of(view).unfolded(event) if secrets else stand_in
    return named(event["text"], view)
