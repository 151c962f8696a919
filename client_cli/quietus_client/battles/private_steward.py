"""The steward that `quietus play` runs for every campaign that its player visits."""

import asyncio

from quietus_client.battles.missions import STEWARD, is_played_campaign
from quietus_client.battles.steward import Steward
from quietus_client.racing import first
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Notice, Snapshot


async def seat_steward(owner: Client, table: str, token: str) -> None:
    """The owner acts on a connection of its own, since its player may be moving on."""
    base = owner.link.base
    async with Client(base, "Host", token=owner.token) as host, _clerk(owner, token) as clerk:
        view = await host.join(table=table)
        await clerk.join(host.invite)
        if "outcome" not in view and view["table"]["host"] == host.player:
            await host.request("assign", roles=[STEWARD], player=clerk.player)


async def follow_as_steward(owner: Client, token: str) -> None:
    """Until cancelled. A campaign keeps its steward while the player is away at a mission."""
    visited: set[str] = set()
    due: asyncio.Queue[str] = asyncio.Queue()

    def notice(news: Notice) -> None:
        campaign = isinstance(news, Snapshot) and is_played_campaign(news.view)
        if campaign and owner.table not in visited:
            visited.add(owner.table)
            due.put_nowait(owner.table)

    async def serve(table: str) -> None:
        await seat_steward(owner, table, token)
        async with _clerk(owner, token) as clerk:
            await clerk.join(table=table)
            await Steward(clerk).serve()
        await asyncio.Event().wait()

    async def serve_all() -> None:
        await first(serve(await due.get()), serve_all())

    notice(Snapshot(owner.seq, owner.view))
    with owner.listening(notice):
        await serve_all()


def _clerk(owner: Client, token: str) -> Client:
    return Client(owner.link.base, "Steward", token=token, bot=True)
