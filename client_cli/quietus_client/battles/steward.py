"""The campaign's steward: opens a mission for each battle, and reports how it ended.

It keeps nothing. The campaign's view says what is left to do, the request that opens a mission
has an id that follows from its battle, and the rules refuse a second report.
"""

import asyncio
import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from quietus_client.battles.missions import MISSION_TITLE, STEWARD, battles, link_to, second_client
from quietus_client.game_options import with_map_seed
from quietus_client.racing import first
from quietus_client.sdk.client import Client
from quietus_core.game import View
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

_ENDINGS = {"drask": "won", "ritual": "ritual", "wiped_out": "deaths"}


@dataclass(frozen=True)
class Steward:
    """`options` are those of every mission, and `bot` plays the missions of the server's bots."""

    campaign: Client
    options: Mapping[str, Any] = field(default_factory=dict)
    bot: str | None = None
    say: Callable[[str], None] = lambda _: None

    async def serve(self) -> None:
        """Run the campaign's battles side by side, until it is over."""
        running: dict[str, asyncio.Task[None]] = {}

        def due(view: View) -> set[str]:
            holding = STEWARD in self.campaign.roles
            return set(battles(view, "awaiting_steward", "open")) if holding else set()

        def news(view: View) -> bool:
            return "outcome" in view or not due(view) <= running.keys()

        try:
            while "outcome" not in self.campaign.view:
                for key in due(self.campaign.view) - running.keys():
                    running[key] = asyncio.create_task(self._run(key))
                await first(self.campaign.until(news), *map(_wait_for, running.values()))
                for key in [key for key, task in running.items() if task.done()]:
                    running.pop(key).result()
        finally:
            for task in running.values():
                task.cancel()
            await asyncio.gather(*running.values(), return_exceptions=True)

    async def _run(self, key: str) -> None:
        if key in battles(self.campaign.view, "awaiting_steward"):
            invite, watch = await self._create(key)
            if await self._give(key, "awaiting_steward", f"open {key} {invite} {watch}"):
                self.say(f"Battle {key} has its mission: {watch}")
        if not self._is(key, "open"):
            return
        invite = link_to(self.campaign, self._battle(key)["invite"])
        async with second_client(self.campaign) as mission:
            try:
                await mission.join(invite)
                await first(self._attend(key, mission), mission.until(lambda v: "outcome" in v))
                await self._close_if_unwanted(key, mission)
            except RequestError as error:
                if error.code not in ("not_found", "damaged"):
                    raise
            command = report(key, mission.view)
        if await self._give(key, "open", command):
            self.say(f"Reported: {command}")

    async def _create(self, key: str) -> tuple[Link, Link]:
        campaign = self.campaign
        origin = f"{campaign.table} {key} {json.dumps(self.options, sort_keys=True)}"
        reply = await campaign.request(
            "create",
            id=f"mission-{hashlib.sha256(origin.encode()).hexdigest()[:32]}",
            game="assassins",
            options=with_map_seed(dict(self.options), origin),
            settings={"title": MISSION_TITLE + key, "autostart": True},
        )
        return Link(campaign.link.base, reply["invite"]), Link(campaign.link.base, reply["watch"])

    async def _attend(self, key: str, mission: Client) -> None:
        """Keeps the mission's seats in step with the player's, while the battle is open."""
        role, seated = self._battle(key)["players"]["imperium"], ""

        def changed(view: View) -> bool:
            return not self._is(key, "open") or view["table"]["seats"].get(role, seated) != seated

        while await self.campaign.until(changed) and self._is(key, "open"):
            replaced, seated = seated, self.campaign.view["table"]["seats"][role]
            try:
                await self._reseat(mission, replaced, seated)
            except RequestError as error:
                # Only the steward that opened a mission may move its players.
                if error.code != "forbidden" and "outcome" not in mission.view:
                    raise

    async def _reseat(self, mission: Client, replaced: str, seated: str) -> None:
        table = mission.view["table"]
        if seated.startswith("bot:"):
            await mission.seat_bot(*table["roles"], bot=self.bot)
        elif left := [role for role, holder in table["seats"].items() if holder == replaced]:
            await mission.release(*left)

    async def _close_if_unwanted(self, key: str, mission: Client) -> None:
        """A mission under way is left to its players, even if its battle has been settled."""
        table = mission.view["table"]
        settled = key not in battles(self.campaign.view, "open")
        if settled and table["status"] == "lobby" and table["host"] == mission.player:
            await mission.request("close")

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


def report(key: str, mission: View) -> str:
    """The command that gives a mission's facts. One with no ending goes to the referee."""
    outcome = mission.get("outcome", {})
    if outcome.get("ending") not in _ENDINGS:
        return f"refer {key}"
    dead = len(mission["table"]["roles"]) - len(outcome["survivors"])
    drask = mission["game"]["figures"].get("drask")
    state = "wounded" if outcome["ending"] == "drask" or (drask and drask["wounds"]) else "unhurt"
    return f"finish {key} {_ENDINGS[outcome['ending']]} {dead} {state}"


async def _wait_for(task: asyncio.Task[None]) -> None:
    """Cancelling this leaves the task running."""
    await asyncio.wait([task])
