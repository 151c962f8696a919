"""The typed commands that lead from one table to another."""

from weakref import WeakKeyDictionary

from quietus_client.games.hooks import WayBack
from quietus_client.games.registry import all_hooks
from quietus_client.sdk.client import Client
from quietus_client.table import wording
from quietus_client.table.lookup import refusal
from quietus_client.table.status import follow_rematch
from quietus_client.typed.command import Asked, command
from quietus_protocol.links import Link

_TO_THE_PARENT = WayBack("main table", "the main table")
_listed: WeakKeyDictionary[Client, list[Link]] = WeakKeyDictionary()
"""The ways into the tables that a client was last shown, whose order changes with every move."""


@command("tables [NUMBER]", "List your tables and the public ones, or go to one.", "tableless")
async def _tables(asked: Asked) -> list[str] | None:
    client = asked.client
    if asked.rest:
        ways = {str(number): way for number, way in enumerate(_listed.get(client, []), 1)}
        if asked.rest not in ways:
            raise refusal("Type tables for the list, and then tables with a number from it.")
        await client.join(ways[asked.rest])
        return None
    reply = await client.request("tables")
    found = {each["table"]: wording.listed(each) for each in reply["mine"]}
    for each in reply["public"]:
        found.setdefault(each["table"], f"watch {wording.listed(each)}")
    _listed[client] = [Link(client.link.base, table=table) for table in found]
    lines = [f"  tables {number}: {words}" for number, words in enumerate(found.values(), 1)]
    return lines or ["You have no unfinished table here, and none is public."]


@command("rematch", "Once the game is over, go to a new one with the same group.", "anyone")
async def _rematch(asked: Asked) -> None:
    client = asked.client
    if "rematch" not in asked.table:
        await client.request("rematch")
    await follow_rematch(client)


def way_back(client: Client) -> WayBack | None:
    """How to return from a side table, if the client is at one."""
    known = next(filter(None, (hooks.way_back(client) for hooks in all_hooks())), None)
    return known or (_TO_THE_PARENT if "parent" in client.view.get("table", {}) else None)


@command("main table", "Go back from a side table.", lambda each: way_back(each) == _TO_THE_PARENT)
async def _main_table(asked: Asked) -> None:
    if "parent" not in asked.table:
        raise refusal("This is not a side table. Type tables to find another.")
    await asked.client.join(table=asked.table["parent"]["table"])
