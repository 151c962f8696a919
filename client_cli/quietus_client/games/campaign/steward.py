"""The campaign's steward as a program of its own, for a host who wants more than the server's.

It keeps nothing. The campaign's view says what is left to do, the request that opens a mission
has an id that follows from its battle, and the rules refuse a second report.
"""

import asyncio
import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from quietus_client.concurrency import first
from quietus_client.game_options import with_map_seed
from quietus_client.games.campaign.missions import STEWARD, battles, link_to, second_client
from quietus_client.sdk.client import Client
from quietus_core.game import Service, SideTable, View
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link


def _service() -> Service:
    return find_game("campaign").info.services[STEWARD]


@dataclass(frozen=True)
class Steward:
    """`options` override the campaign's in every mission; `bot` plays for the server's bots."""

    campaign: Client
    options: Mapping[str, Any] = field(default_factory=dict)
    bot: str | None = None
    say: Callable[[str], None] = lambda _: None

    async def serve(self) -> None:
        """Run the campaign's battles side by side, until it is over."""
        running: dict[str, asyncio.Task[None]] = {}

        def due(view: View) -> dict[str, SideTable]:
            holding = STEWARD in self.campaign.roles and view["table"]["status"] == "playing"
            return {side.key: side for side in _service().tables(view["game"])} if holding else {}

        def news(view: View) -> bool:
            return "outcome" in view or not due(view).keys() <= running.keys()

        try:
            while "outcome" not in self.campaign.view:
                for key, side in due(self.campaign.view).items():
                    if key not in running:
                        running[key] = asyncio.create_task(self._run(side))
                await first(self.campaign.until(news), *map(_wait_for, running.values()))
                for key in [key for key, task in running.items() if task.done()]:
                    running.pop(key).result()
        finally:
            for task in running.values():
                task.cancel()
            await asyncio.gather(*running.values(), return_exceptions=True)

    async def _run(self, side: SideTable) -> None:
        key = side.key
        if not side.invite:
            invite, watch = await self._create(side)
            command = _service().opened(key, str(invite), str(watch))
            if await self._give(key, "awaiting_steward", command):
                self.say(f"Battle {key} has its mission: {watch}")
        if not self._is(key, "open"):
            return
        invite = link_to(self.campaign, self._battle(key)["invite"])
        async with second_client(self.campaign) as mission:
            try:
                await mission.join(invite)
                await first(self._attend(side, mission), mission.until(lambda v: "outcome" in v))
                await self._close_if_unwanted(key, mission)
            except RequestError as error:
                if error.code not in ("not_found", "damaged"):
                    raise
            command = _service().ended(key, mission.view)
        if await self._give(key, "open", command):
            self.say(f"Reported: {command}")

    async def _create(self, side: SideTable) -> tuple[Link, Link]:
        campaign = self.campaign
        origin = f"{campaign.table} {side.key} {json.dumps(self.options, sort_keys=True)}"
        reply = await campaign.request(
            "create",
            id=f"mission-{hashlib.sha256(origin.encode()).hexdigest()[:32]}",
            game=side.game,
            options=with_map_seed({**side.options, **self.options}, origin),
            settings={"title": side.title, "autostart": True},
        )
        return Link(campaign.link.base, reply["invite"]), Link(campaign.link.base, reply["watch"])

    async def _attend(self, side: SideTable, mission: Client) -> None:
        """Has our bot play for a bot of the server's, which itself keeps people's seats in step."""
        seated = ""

        def changed(view: View) -> bool:
            holder = view["table"]["seats"].get(side.role, "")
            return not self._is(side.key, "open") or holder != seated

        while await self.campaign.until(changed) and self._is(side.key, "open"):
            seated = self.campaign.view["table"]["seats"].get(side.role, "")
            try:
                if seated.startswith("bot:"):
                    await mission.seat_bot(*mission.view["table"]["roles"], bot=self.bot)
            except RequestError as error:
                # Only the steward that opened a mission may seat its bots.
                if error.code != "forbidden" and "outcome" not in mission.view:
                    raise

    async def _close_if_unwanted(self, key: str, mission: Client) -> None:
        """Nobody should play on for a battle that has been settled."""
        table = mission.view["table"]
        settled = key not in battles(self.campaign.view, "open")
        if settled and table["status"] != "over" and table["host"] == mission.player:
            try:
                await mission.request("close")
            except RequestError:
                if "outcome" not in mission.view:
                    raise

    async def _give(self, key: str, status: str, command: str) -> bool:
        """False if the battle has moved on without this command, as when the referee settles it."""
        campaign = self.campaign
        while True:
            await campaign.until(lambda v: not v["table"]["paused"] or not self._is(key, status))
            if not self._is(key, status):
                return False
            seq = campaign.seq
            try:
                await campaign.act(STEWARD, command)
            except RequestError:
                if campaign.seq == seq:
                    raise
            else:
                return True

    def _is(self, key: str, status: str) -> bool:
        return STEWARD in self.campaign.roles and key in battles(self.campaign.view, status)

    def _battle(self, key: str) -> View:
        battle: View = self.campaign.view["game"]["battles"][key]
        return battle


async def _wait_for(task: asyncio.Task[None]) -> None:
    """Cancelling this leaves the task running."""
    await asyncio.wait([task])
