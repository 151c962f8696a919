"""`quietus host`, `join` and `watch`: tables on a server."""

import asyncio
import json
from typing import Annotated

from typer import Argument, Option

from quietus_client.access.entering import asked_roles, connect, read_link, spectate
from quietus_client.commands import flags
from quietus_client.failure import Failure
from quietus_client.game_options import gather, with_map_seed
from quietus_client.screen import show_table
from quietus_client.text import safe
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link


def host(
    url: Annotated[str, Argument(metavar="URL", help="The link that `quietus serve` printed.")],
    game: flags.GameName = "assassins",
    mission: flags.Mission = None,
    difficulty: flags.Difficulty = None,
    seed: flags.Seed = None,
    option: flags.GameOptions = None,
    roles: flags.Roles = None,
    title: Annotated[str, Option(metavar="TEXT", help="Shown in lists of tables.")] = "",
    public: Annotated[bool, Option("--public", help="List it, and let anyone watch.")] = False,
    spectator_chat: Annotated[
        bool, Option("--spectator-chat", help="Let spectators chat.")
    ] = False,
    timer: Annotated[
        int, Option(min=0, metavar="SECONDS", help="Then a bot moves for whoever is awaited.")
    ] = 0,
    bots_wait: Annotated[bool, Option(help="Bots let people go first.")] = True,
    autostart: Annotated[
        bool, Option("--autostart", help="Start as soon as every role is taken.")
    ] = False,
    detach: Annotated[bool, Option("--detach", help="Print the links, and leave.")] = False,
    as_json: flags.Json = False,
    name: flags.Name = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """Open a table on a server, print its links, and sit down."""
    server = Link(read_link(url, to_table=False).base)
    options = with_map_seed(gather(option, mission, difficulty), seed)
    settings = {
        "title": title,
        "public": public,
        "spectator_chat": spectator_chat,
        "timer": timer,
        "bots_wait": bots_wait,
        "autostart": autostart,
    }

    async def run() -> None:
        async with connect(server, name, profile) as client:
            created = await client.create(game, options, settings=settings, seed=seed)
            await client.join(table=created.table)
            if roles is not None:
                try:
                    await client.claim(*asked_roles(roles, client))
                except (Failure, RequestError):
                    await client.request("close")
                    raise
            links = {"invite": str(created.invite), "watch": str(created.watch)}
            if as_json:
                about = {"game": game, "roles": client.view["table"]["roles"]}
                print(json.dumps({"table": created.table, **links, **about}))
            else:
                print(safe(f"Invite players with: {created.invite}"))
                print(safe(f"Let others watch at: {created.watch}"))
            if not detach:
                await show_table(client, plain=plain)

    asyncio.run(run())


def join(
    link: Annotated[
        str, Argument(metavar="LINK", help="An invite; or a server's link, to list your tables.")
    ],
    roles: flags.Roles = None,
    name: flags.Name = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """Play at a table."""
    target = read_link(link, to_table=roles is not None)

    async def run() -> None:
        async with connect(target, name, profile) as client:
            if target.code or target.table:
                await client.join()
            if name and client.access == "player":
                await client.request("rename", name=name)
            if roles is not None:
                await client.claim(*asked_roles(roles, client))
            await show_table(client, plain=plain)

    asyncio.run(run())


def watch(
    link: flags.TableLink,
    name: flags.Name = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """Watch a table."""

    async def run() -> None:
        async with connect(read_link(link), name, profile) as client:
            await spectate(client)
            await show_table(client, plain=plain)

    asyncio.run(run())
