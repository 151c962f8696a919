"""Ways into a table: as which player, with what access, and in which roles."""

from quietus_client.access import profiles
from quietus_client.failure import Failure
from quietus_client.naming import match_roles
from quietus_client.sdk.client import Client
from quietus_core.game import Role, View
from quietus_protocol.links import Link


def read_link(text: str, *, to_table: bool = True) -> Link:
    try:
        link = Link.parse(text)
    except ValueError as error:
        raise Failure(str(error)) from None
    if to_table and not (link.code or link.table):
        raise Failure("That link names no table: it needs its #CODE, so put it in quotes.")
    return link


def connect(link: Link, name: str | None, profile: str | None) -> Client:
    """A client for a person. A device link gives its player to a profile that is still unused."""
    token = profiles.token_for(link.base, profile or profiles.DEFAULT, first=link.token)
    return Client(link, name or profiles.default_name(profile), token=token)


async def spectate(client: Client) -> None:
    """Follow the table of the client's link as a spectator, whichever link it is."""
    mine = {table["table"] for table in (await client.request("tables"))["mine"]}
    await client.join()
    if client.access == "player":
        watch = client.watch
        # An invite has just made a stranger one of the players. The list may not be complete.
        table = client.view["table"]
        involved = {table["host"], *table["seats"].values(), *table["covered"].values()}
        if table["status"] != "over" and table["id"] not in mine and client.player not in involved:
            await client.request("remove", player=client.player)
        await client.join(watch)


def playable_roles(view: View) -> list[Role]:
    """Every role but those that only a program of the host's can fill, such as the steward."""
    info = view["table"]["role_info"]
    roles = view["table"]["roles"]
    return [role for role in roles if info[role]["bots"] or not info[role]["restricted"]]


def asked_roles(text: str, client: Client) -> list[Role]:
    """The roles that `--as` names. To a guest, `all` leaves out the restricted ones."""
    table = client.view["table"]
    if text.strip().casefold() == "all":
        host = table["host"] == client.player
        roles = playable_roles(client.view)
        return [role for role in roles if host or not table["role_info"][role]["restricted"]]
    if not (roles := match_roles(text, table["roles"])):
        raise Failure(f"--as needs a role. The roles are: {', '.join(table['roles'])}.")
    return roles


async def assign_as_host(client: Client, roles: list[Role]) -> bool:
    """Give the client these roles in the host's name, if the host is a profile on this machine."""
    for token in profiles.tokens_for(client.link.base):
        async with Client(client.link.base, "Host", token=token) as host:
            if host.player == client.view["table"]["host"]:
                await host.join(table=client.table)
                await host.request("assign", roles=roles, player=client.player)
                return True
    return False
