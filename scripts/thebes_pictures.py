"""Makes the picture of The Seven Gates in docs/images, from a real game on a real server.

`make pictures` runs it. It needs Chromium on the PATH.
"""

import asyncio
from typing import Any

from scripts.browser_pictures import main, save
from tests.support.servers import LocalServer
from tests.support.wire import Wire
from tests.web.thebes.players import advised, asked, awaited, point_out, rivals
from tests.web.visitors import Visitors, sit

FIRST_ROUND = 5


async def long_walk(wires: dict[str, Wire]) -> tuple[Wire, dict[str, Any]]:
    """Plays on until an archon is about to cross a die, and says whose and how."""
    while True:
        role, wire = await awaited(wires)
        choice = await advised(wire, role)
        crosses = len(choice.get("path", ())) > 2 and choice.get("changes")
        if crosses and wire.view["game"]["round"] >= FIRST_ROUND:
            return wire, choice
        await wire.act(role, choice["command"])


async def photograph(server: LocalServer, visitors: Visitors) -> None:
    wire, choice = await long_walk(await rivals(server, "Ada", "Ben", "Cleo", seed="gallery"))
    page = await sit(visitors.visit, server, wire)
    await asked(page, wire)
    await point_out(page, choice)
    await save(page, "thebes.png")


if __name__ == "__main__":
    asyncio.run(main(photograph))
