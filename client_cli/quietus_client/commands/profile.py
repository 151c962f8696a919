"""`quietus profile` and `quietus erase`: the players that this machine is on a server."""

import asyncio
from typing import Annotated

from typer import Argument, Option, Typer

from quietus_client.access import identity, profiles
from quietus_client.access.joining import read_link
from quietus_client.commands import flags
from quietus_client.failure import Failure
from quietus_client.plain.console import ask, on_terminal
from quietus_client.sdk.client import Client
from quietus_client.text import safe
from quietus_protocol.links import Link

app = Typer(help="See, recover and switch the players that this machine is on a server.")


@app.command("list")
def list_profiles(url: flags.ServerLink) -> None:
    """Name this machine's profiles on a server."""
    names = profiles.profiles_for(server := _server(url))
    print("\n".join(map(safe, names or [f"This machine has no player on {server}."])))


@app.command()
def link(url: flags.ServerLink, profile: flags.Profile = None) -> None:
    """Print your recovery link. Whoever opens it, here or in a browser, is you."""
    server = _server(url)
    print(safe(Link(server, token=identity.known_token(server, profile))))


@app.command()
def use(
    url: flags.ServerLink,
    profile: Annotated[str, Argument(metavar="PROFILE", help="One that `profile list` names.")],
) -> None:
    """Make a profile's player this machine's own. The two change places, so none is lost."""
    identity.known_token(server := _server(url), profile)
    had_one = profiles.existing_token(server, profiles.DEFAULT)
    if profile != profiles.DEFAULT:
        profiles.swap(server, profiles.DEFAULT, profile)
    print(safe(f"The player of {profile} is this machine's own on {server}."))
    if had_one and profile != profiles.DEFAULT:
        print(safe(f"The earlier one is now {profile}, so the same command changes back."))


def erase(
    url: flags.ServerLink,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    profile: flags.Profile = None,
) -> None:
    """Erase your names and chat from a server, and leave its tables."""
    target = read_link(url, to_table=False)
    token = target.token or identity.known_token(target.base, profile)
    if not yes:
        if not on_terminal():
            raise Failure(f"{identity.ERASURE} If you mean it, add --yes.")
        whom = "the player that this link carries" if target.token else "yourself"
        if ask(f"{identity.ERASURE}\nType yes to erase {whom}: ") != "yes":
            raise Failure("Nothing was erased.")

    async def run() -> str:
        async with Client(target.base, "Player", token=token) as client:
            return await identity.erase(client)

    print(asyncio.run(run()))


def _server(url: str) -> str:
    return read_link(url, to_table=False).base
