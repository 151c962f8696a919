"""Ways into a table: with what access, and in which roles."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from quietus_client.access import profiles
from quietus_client.failure import Failure
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import match_roles
from quietus_core.game import Role, View
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

_LEAVING_SECONDS = 2


def read_link(text: str, *, to_table: bool = True) -> Link:
    try:
        link = Link.parse(text)
    except ValueError as error:
        raise Failure(str(error)) from None
    if to_table and not (link.code or link.table):
        if link.token or link.key:
            raise Failure("That link names no table. Give it alone to `quietus join`.")
        raise Failure("That link names no table: it needs its #CODE, so put it in quotes.")
    return link


async def spectate(client: Client) -> bool:
    """Follow the table of the client's link as a spectator, which leaves no trace there.

    Returns whether the client is one of its players.
    """
    link = client.link
    reply = await client.request(
        "join", code=link.code or None, table=link.table or None, watching=True
    )
    if client.access == "player":
        # The server is older than `watching`.
        await client.join(client.watch)
    return bool(reply.get("member", True))


def is_watch_link(client: Client) -> bool:
    return client.link.code == client.watch.code


@asynccontextmanager
async def on_trial(client: Client, member: bool) -> AsyncIterator[None]:
    """Joins. A newcomer leaves again if the block fails, as after losing a race for a seat."""
    await client.join()
    try:
        yield
    except BaseException:
        if not member and client.access == "player":
            with suppress(RequestError, OSError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await client.request("remove", player=client.player)
        raise


def require_untaken(client: Client, roles: list[Role]) -> None:
    """Says before joining what the server would say after it."""
    table = client.view["table"]
    if "outcome" in client.view:
        raise Failure("That game is over, so no role can be taken.")
    for role in roles:
        owner = table["covered"].get(role) or table["seats"].get(role, client.player)
        if owner != client.player and not owner.startswith("bot:"):
            label, name = table["role_info"][role]["label"], table["players"][owner]["name"]
            raise Failure(f"{label} is taken by {name}.")


def require_open(client: Client, roles: list[Role]) -> None:
    require_untaken(client, roles)
    table = client.view["table"]
    for role in roles:
        allowed = (table["host"], table["seats"].get(role), table["covered"].get(role))
        if table["role_info"][role]["restricted"] and client.player not in allowed:
            raise Failure(
                f"Only the host hands out {table['role_info'][role]['label']}. "
                "Join without --as, and ask for it."
            )


def playable_roles(view: View) -> list[Role]:
    """Every role but those that the server or a program of the host's fills."""
    info = view["table"]["role_info"]
    roles = view["table"]["roles"]
    roles = [role for role in roles if not info[role].get("served")]
    return [role for role in roles if info[role]["bots"] or not info[role]["restricted"]]


def asked_roles(text: str, client: Client) -> list[Role]:
    """The roles that `--as` names. To a guest, `all` leaves out the restricted ones."""
    table = client.view["table"]
    if text.strip().casefold() == "all":
        host = table["host"] == client.player
        roles = playable_roles(client.view)
        return [role for role in roles if host or not table["role_info"][role]["restricted"]]
    if not (roles := match_roles(text, table)):
        raise Failure(f"--as needs a role. The roles are: {', '.join(table['roles'])}.")
    return roles


async def host_token(client: Client) -> str:
    """The token of the table's host, if that is a profile on this machine."""
    for token in profiles.tokens_for(client.link.base):
        # A profile may have been banned.
        with suppress(RequestError):
            async with Client(client.link.base, "Host", token=token) as candidate:
                if candidate.player == client.view["table"]["host"]:
                    return token
    return ""


async def assign_as_host(client: Client, roles: list[Role]) -> bool:
    """Give the client these roles in the host's name, if the host is a profile on this machine."""
    if token := await host_token(client):
        async with Client(client.link.base, "Host", token=token) as host:
            await host.join(table=client.table)
            await host.request("assign", roles=roles, player=client.player)
    return bool(token)
