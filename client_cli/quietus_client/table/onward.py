"""Opens the next table: the same again, a fork, the daily challenge, or an outcome's `next`."""

import asyncio
from pathlib import Path

from quietus_client.access.joining import playable_roles, spectate
from quietus_client.failure import Failure
from quietus_client.recording import Recording
from quietus_client.saving import save_here
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import refusal
from quietus_core.game import Role, View
from quietus_protocol.links import Link


async def play_again(client: Client, table: str) -> None:
    await client.join(table=(await client.request("again", table=table))["table"])


async def fork(client: Client, seq: int) -> None:
    await client.join(table=(await client.request("fork", seq=seq))["table"])


async def open_daily(client: Client, game: str, *, alone: bool) -> None:
    """Alone, it starts at once with the player in every seat."""
    await _open(client, game, {"mission": "daily"}, [] if alone else None)


async def go_to_next(client: Client) -> None:
    """Alone, the player keeps their seats and begins. A group meets in the lobby."""
    table, following = client.view["table"], client.view.get("outcome", {}).get("next")
    if not following:
        raise refusal("This game leads on to no other. Type rematch or tables.")
    alone = sum(not player.get("bot") for player in table["players"].values()) == 1
    await _open(client, table["game"], following["options"], client.roles if alone else None)


async def _open(client: Client, game: str, options: View, seats: list[Role] | None) -> None:
    """With `seats`, it starts: with bots in the others, or with none if the list is empty."""

    async def run() -> None:
        await client.join(table=(await client.create(game, options)).table)
        if seats is not None:
            playable = playable_roles(client.view)
            await client.claim(*([role for role in playable if role in seats] or playable))
            await client.request("start", bots=True)

    # A screen's tasks are cancelled when its client goes to another table.
    await asyncio.shield(run())


async def public_recording(client: Client, watch: str) -> Recording:
    """A game as its spectators saw it. The client stays at its own table."""
    async with Client(Link(client.link.base, watch), "Player", token=client.token) as apart:
        await spectate(apart)
        return await Recording.fetch(apart)


async def export(client: Client, watch: str) -> Path:
    """Saves the game with this watch code in the working folder."""
    recording = await public_recording(client, watch)
    table = recording[-1].view["table"]
    try:
        return save_here(f"{table['game']}-{table['id']}.jsonl", recording.encode())
    except Failure as failure:
        raise refusal(str(failure)) from None
