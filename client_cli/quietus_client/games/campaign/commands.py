"""The typed commands that lead from a campaign to a mission, and back."""

from weakref import WeakKeyDictionary

from quietus_client.games.campaign.missions import (
    MISSION_TITLE,
    STEWARD,
    battles,
    is_played_campaign,
    link_to,
    own_battles,
    sit_down,
)
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import refusal
from quietus_client.typed.command import Asked, Command
from quietus_core.game import View
from quietus_protocol.links import Link

_campaigns: WeakKeyDictionary[Client, Link] = WeakKeyDictionary()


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
    return table["settings"]["title"].startswith(MISSION_TITLE) or client in _campaigns


COMMANDS = (
    Command(
        "mission [BATTLE]",
        "Go and play your battle's mission, or watch another's.",
        lambda client: is_played_campaign(client.view),
        _mission,
    ),
    Command("campaign", "Go back to the campaign.", is_at_a_battle, _campaign),
)
