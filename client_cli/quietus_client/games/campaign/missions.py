"""Finds the missions of a campaign's view, and the way to their tables."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from quietus_client.sdk.client import Client
from quietus_client.table.lookup import free_roles
from quietus_core.game import View
from quietus_protocol.links import Link

# The rules have these too, but a client loads a game's rules only when it needs them.
STEWARD = "steward"
MISSION_TITLE = "Battle "
"""How the title of a mission's table starts."""


def is_played_campaign(view: View) -> bool:
    table = view.get("table", {})
    return table.get("game") == "campaign" and STEWARD in table["roles"]


async def hand_to_server(host: Client) -> None:
    """Has the server be the steward of a saved campaign, in place of a program that is gone."""
    view = host.view
    if not is_played_campaign(view) or "outcome" in view or view["table"]["host"] != host.player:
        return
    if not view["table"]["seats"].get(STEWARD, "bot:").startswith("bot:"):
        await host.release(STEWARD)
        await host.seat_bot(STEWARD)


def battles(view: View, *statuses: str) -> dict[str, View]:
    """The battles that have one of these statuses, in order. None once the table is closed."""
    if not is_played_campaign(view) or view["table"]["status"] != "playing":
        return {}
    ordered = sorted(view["game"]["battles"].items(), key=lambda entry: entry[1]["number"])
    return {key: battle for key, battle in ordered if battle["status"] in statuses}


def own_battles(client: Client, *statuses: str) -> dict[str, View]:
    """Those whose missions are this client's to play."""
    found = battles(client.view, *statuses).items()
    return {key: each for key, each in found if each["players"]["imperium"] in client.roles}


def link_to(client: Client, given: str) -> Link:
    """A mission is on its campaign's server, by whatever address the steward knew that."""
    return Link(client.link.base, given.rpartition("#")[2])


@asynccontextmanager
async def second_client(campaign: Client) -> AsyncIterator[Client]:
    """The same program on another connection, since each follows one table."""
    name = campaign.view["table"]["players"][campaign.player]["name"]
    async with AsyncExitStack() as stack:
        # A new client gives up on a server that is away, which here is only restarting.
        while True:
            with suppress(ConnectionError):
                client = Client(
                    campaign.link.base, name, token=campaign.token, bot=True, key=campaign.key
                )
                await stack.enter_async_context(client)
                break
        yield client


async def sit_down(mission: Client) -> None:
    """Take the assassins that are free; or, if that leaves us none, those that bots play."""
    table = mission.view["table"]
    if table["status"] == "over":
        return
    minded = [role for role, holder in table["seats"].items() if holder.startswith("bot:")]
    if roles := free_roles(mission.view) or ([] if mission.roles else minded):
        await mission.claim(*roles)
