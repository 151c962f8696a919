"""Connects as the right player, with the club's key, and says when a link changes who that is."""

import shlex
import string
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count

from quietus_client.access import profiles
from quietus_client.failure import Failure
from quietus_client.sdk.client import Client
from quietus_client.text import safe
from quietus_protocol.links import Link

ERASURE = (
    "This erases your names and your chat from every table on this server, and gives up your "
    "seats. It cannot be undone."
)
NEEDS_KEY = "Only the club's members open tables on this server."
WRONG_KEY = "That is not this server's key."
_MARKS = f"{string.punctuation}”’»…。"


def _warn(note: str) -> None:
    print(safe(note), file=sys.stderr)


@asynccontextmanager
async def connect(
    link: Link,
    name: str | None,
    profile: str | None,
    key: str | None = None,
    say: Callable[[str], None] = _warn,
) -> AsyncIterator[Client]:
    """A client for a person. `say` is given whatever they should know about who they are."""
    wanted = profile or profiles.DEFAULT
    token = link.token or profiles.token_for(link.base, wanted)
    called = name or profiles.name_for(link.base, token) or profiles.default_name(profile)
    async with Client(link, called, token=token, key=profiles.key_for(link.base)) as client:
        if link.token and (note := _keep_linked_player(link, wanted)):
            say(note)
        if name:
            profiles.keep_name(link.base, token, name)
        if client.warning:
            say(client.warning)
        if (given := key or link.key) and not await present_key(client, given):
            say(WRONG_KEY)
        yield client


async def present_key(client: Client, key: str) -> bool:
    """Whether it lets the client open tables. It is then remembered, in place of an earlier one."""
    server = client.link.base
    # A key that came at the end of a sentence has brought its punctuation along.
    for attempt in dict.fromkeys([key, key[:-1] if key[-1] in _MARKS else key, key.rstrip(_MARKS)]):
        # A connection that has once given the right key may create whatever it gives later.
        async with Client(server, "Player", token=client.token, key=attempt) as fresh:
            if fresh.may_create:
                profiles.keep_key(server, attempt)
                return await client.use_key(attempt)
    return False


def recovery_link(client: Client) -> Link:
    return Link(client.link.base, token=client.token)


async def erase(client: Client) -> str:
    """Erases the player on the server and on this machine, and says so."""
    # A connection that follows a table may be closed before the reply comes.
    async with Client(client.link.base, "Player", token=client.token) as apart:
        tables = (await apart.request("erase"))["tables"]
    profiles.forget(client.token)
    return f"You are erased from {tables} table{'' if tables == 1 else 's'} on this server."


def known_token(server: str, profile: str | None) -> str:
    """For a command that means an existing player, and must not make a new one."""
    known = profiles.profiles_for(server)
    if token := profiles.existing_token(server, profile or profiles.DEFAULT):
        return token
    others = f" Its profiles there are: {', '.join(known)}." if known else ""
    raise Failure(
        f"This machine has no player {profile or profiles.DEFAULT!r} on {server}.{others}"
    )


def _keep_linked_player(link: Link, wanted: str) -> str:
    """No profile is ever overwritten: a second player gets a second profile."""
    server = link.base
    if not (own := profiles.existing_token(server, wanted)):
        profiles.token_for(server, wanted, first=link.token)
        return (
            "This link carries a player, who is now this machine's player on this server. "
            "If that is not you, quit, and join by an invite with --profile YOURNAME."
        )
    if own == link.token:
        return ""
    kept = next(
        name
        for name in (f"linked-{number}" for number in count(1))
        if profiles.token_for(server, name, first=link.token) == link.token
    )
    return (
        "This link carries another player than this machine's, and you are that player until you "
        "quit. Your own is untouched, and is used again with any other link. To be the link's "
        f"player again, add --profile {kept}; to make it this machine's player, run: "
        f"quietus profile use {shlex.quote(server)} {kept}"
    )
