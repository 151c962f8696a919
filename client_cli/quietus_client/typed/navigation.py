"""The typed commands that lead from one table to another."""

from weakref import WeakKeyDictionary

from quietus_client.games.campaign.missions import (
    MISSION_TITLE,
    STEWARD,
    battles,
    link_to,
    own_battles,
    sit_down,
)
from quietus_client.sdk.client import Client
from quietus_client.table import wording
from quietus_client.table.lookup import refusal
from quietus_client.table.status import follow_rematch
from quietus_client.typed.table import Asked, command
from quietus_core.game import View
from quietus_protocol.links import Link

_listed: WeakKeyDictionary[Client, list[Link]] = WeakKeyDictionary()
"""The ways into the tables that a client was last shown, whose order changes with every move."""
_campaigns: WeakKeyDictionary[Client, Link] = WeakKeyDictionary()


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


@command("mission [BATTLE]", "Go and play your battle's mission, or watch another's.", "campaign")
async def _mission(asked: Asked) -> list[str]:
    client, wanted = asked.client, asked.rest.casefold()
    statuses = ("open", "awaiting_steward")
    mine, every = own_battles(client, *statuses), battles(client.view, *statuses)
    if (key := wanted or next(iter(mine or every), "")) not in every:
        known = f" These have: {', '.join(every)}." if every else ""
        raise refusal(f"No {'such ' if wanted else ''}battle has a mission to play now.{known}")

    def opened_or_never(view: View) -> bool:
        table = view["table"]
        steward = table["seats"].get(STEWARD, "")
        attended = (steward in client.online or steward.startswith("bot:")) and not table["paused"]
        return key not in battles(view, "awaiting_steward") or not attended

    if not (battle := battles(await client.until(opened_or_never), "open").get(key)):
        raise refusal(f"Battle {key} has no mission yet: the steward has to open it.")
    player = client.access == "player"
    way_back = Link(client.link.base, table=client.table) if player else client.watch
    await client.join(link_to(client, battle["invite" if key in mine else "watch"]))
    _campaigns[client] = way_back
    if key in mine:
        await sit_down(client)
    return ["Type campaign to go back."]


@command("campaign", "Go back to the campaign.", "mission")
async def _campaign(asked: Asked) -> None:
    client = asked.client
    if client in _campaigns:
        await client.join(_campaigns.pop(client))
        return
    if client.access == "player" and (parent := asked.table.get("parent")):
        await client.join(table=parent["table"])
        return
    match [each for each in (await client.request("tables"))["mine"] if each["game"] == "campaign"]:
        case [campaign]:
            await client.join(table=campaign["table"])
        case _:
            raise refusal("You did not come here from a campaign. Type tables to find yours.")


def is_at_a_battle(client: Client) -> bool:
    if not client.access:
        return False
    table = client.view["table"]
    return (
        "parent" in table
        or table["settings"]["title"].startswith(MISSION_TITLE)
        or client in _campaigns
    )
