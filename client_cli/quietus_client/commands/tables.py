"""`quietus host`, `join` and `watch`: tables on a server."""

import asyncio
import json
import sys
from typing import Annotated

from typer import Argument, Option

from quietus_client.access.identity import NEEDS_KEY, WRONG_KEY, connect
from quietus_client.access.joining import (
    asked_roles,
    is_watch_link,
    on_trial,
    read_link,
    require_open,
    spectate,
)
from quietus_client.commands import flags
from quietus_client.default_game import DEFAULT_GAME
from quietus_client.failure import Failure
from quietus_client.game_options import fit_to_game, gather, with_map_seed
from quietus_client.screen import show_table
from quietus_client.text import safe
from quietus_protocol.errors import RequestError


def host(
    url: flags.ServerLink,
    game: flags.GameName = DEFAULT_GAME,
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
    key: flags.Key = None,
    name: flags.Name = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """Open a table on a server, print its links, and sit down."""
    server = read_link(url, to_table=False)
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
        notes: list[str] = []
        async with connect(server, name, profile, key, notes.append) as client:
            if not client.may_create:
                advice = "Give its key with --key, or use the club's link."
                raise Failure(WRONG_KEY if WRONG_KEY in notes else f"{NEEDS_KEY} {advice}")
            created = await client.create(
                game, await fit_to_game(client, game, options), settings=settings, seed=seed
            )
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
            if detach:
                sys.stderr.writelines(f"{safe(note)}\n" for note in notes)
            else:
                await show_table(client, plain=plain, notes=notes)

    asyncio.run(run())


def join(
    link: Annotated[
        str, Argument(metavar="LINK", help="An invite; or a server's link, to list your tables.")
    ],
    roles: flags.Roles = None,
    key: flags.Key = None,
    name: flags.Name = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """Play at a table."""
    target = read_link(link, to_table=roles is not None)

    async def run() -> None:
        notes: list[str] = []
        async with connect(target, name, profile, key, notes.append) as client:
            if roles is not None:
                member = await spectate(client)
                if is_watch_link(client):
                    raise Failure("That link is for watching. To take a role, ask for the invite.")
                require_open(client, wanted := asked_roles(roles, client))
                async with on_trial(client, member):
                    await client.claim(*wanted)
            elif target.code or target.table:
                await client.join()
            if name and client.access == "player":
                await client.request("rename", name=name)
            await show_table(client, plain=plain, notes=notes)

    asyncio.run(run())


def watch(
    link: flags.TableLink,
    name: flags.Name = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """Watch a table."""

    async def run() -> None:
        notes: list[str] = []
        async with connect(read_link(link), name, profile, say=notes.append) as client:
            await spectate(client)
            await show_table(client, plain=plain, notes=notes)

    asyncio.run(run())
