"""A bot that holds Imperial players' roles plays their missions itself."""

from collections.abc import Callable

from quietus_client.concurrency import first
from quietus_client.games.campaign.missions import link_to, own_battles, second_client, sit_down
from quietus_client.sdk.autoplay import play_bot
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import free_roles
from quietus_core.game import Bot


async def play_missions(
    campaign: Client, make_bot: Callable[[], Bot], say: Callable[[str], None]
) -> None:
    """One after another, until cancelled."""
    finished: set[str] = set()

    def due() -> list[str]:
        return [key for key in own_battles(campaign, "open") if key not in finished]

    async def until_not_due(key: str) -> None:
        await campaign.until(lambda _: key not in due())

    async def play(key: str, invite: str) -> None:
        async with second_client(campaign) as mission:
            await mission.join(link_to(campaign, invite))
            await first(play_bot(mission, make_bot()), _keep_seats_filled(mission))
        finished.add(key)

    while True:
        battles = (await campaign.until(lambda _: due()))["game"]["battles"]
        say(f"Playing the mission of battle {(key := due()[0])}.")
        await first(until_not_due(key), play(key, battles[key]["invite"]))


async def _keep_seats_filled(mission: Client) -> None:
    """The steward frees the seats of a player whom this bot has replaced."""
    while True:
        await sit_down(mission)
        await mission.until(lambda view: "outcome" not in view and free_roles(view))
