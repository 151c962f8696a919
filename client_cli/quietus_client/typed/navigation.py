"""The typed commands that lead from one table to another."""

from quietus_client.games.hooks import WayBack
from quietus_client.games.registry import all_hooks
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import refusal
from quietus_client.table.status import follow_rematch
from quietus_client.typed.command import Asked, command

_TO_THE_PARENT = WayBack("main table", "the main table")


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
