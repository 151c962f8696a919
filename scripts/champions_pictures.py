"""Makes the picture of The Champions in docs/images, from a real game on a real server.

`make pictures` runs it. It needs Chromium on the PATH.
"""

import asyncio
from typing import Any

from playwright.async_api import expect

from scripts.browser_pictures import main, save
from tests.support.servers import LocalServer
from tests.support.wire import Wire
from tests.web.champions.players import asked, card, choices, select
from tests.web.visitors import Visitors, sit

FIRST_ROUND = 3


async def paid_attack(wires: dict[str, Wire]) -> tuple[Wire, dict[str, Any]]:
    """Follows hints until a hero with a full hand could buy a blow at a minion."""
    while True:
        latest = max(wire.seq for wire in wires.values())
        for wire in wires.values():
            await wire.reach(latest)
        wire = wires[role := wire.view["waiting"][0]]
        game = wire.view["game"]
        minions = [each for player in game["players"].values() for each in player["minions"]]
        if game["round"] >= FIRST_ROUND and len(game["hands"][role]) > 4:
            for choice in await choices(wire, role):
                if choice.get("pay") and choice.get("target") in minions:
                    return wire, choice
        await wire.act(role, (await wire.ok("hint", role=role))["command"])


async def photograph(server: LocalServer, visitors: Visitors) -> None:
    ada = await server.connect("Ada")
    await ada.join(table=(await ada.ok("create", game="champions", seed="gallery"))["table"])
    wires = {"p1": ada, "p2": await server.guest(ada.invite, "Ben")}
    for role, wire in wires.items():
        await wire.ok("claim", roles=[role])
    await ada.ok("start")
    wire, choice = await paid_attack(wires)
    page = await sit(visitors.visit, server, wire)
    await asked(page, wire)
    await select(page, choice)
    await page.mouse.move(0, 0)
    await expect(card(page, "main").locator(".ribbon")).to_be_visible()
    await save(page, "champions.png")


if __name__ == "__main__":
    asyncio.run(main(photograph))
