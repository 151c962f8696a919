"""Makes the pictures of the campaign in docs/images, from a real game on a real server.

`make pictures` runs it. It needs Chromium on the PATH.
"""

import asyncio
import os
import shutil
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from playwright.async_api import async_playwright
from rich.segment import Segment

from quietus_client import Client
from quietus_client.commands.serve import STATIC
from quietus_client.games.campaign.renderer import CampaignRenderer
from quietus_client.tui.app import PlayApp
from quietus_protocol.links import Link
from quietus_server.app import running
from quietus_server.journal.opening import open_journal
from quietus_server.settings import Settings
from scripts.terminal_pictures import IMAGES, photograph, until

SEED = "gallery"
TURN = 4
SEATS = {
    "Ada": ("imperium", "imperium-1", "referee"),
    "Bo": ("chaos", "chaos-1"),
    "Cy": ("imperium-2",),
    "Di": ("chaos-2",),
}
SCREENS = {"campaign.png": (1440, 810), "campaign-phone.png": (390, 780)}


async def play(url: str, stack: AsyncExitStack) -> Client:
    """Everyone follows the hints up to a conquest. Returns the commander who is to act."""
    clients = [await stack.enter_async_context(Client(url, name)) for name in SEATS]
    host = clients[0]
    created = await host.create("campaign", seed=SEED)
    for client, roles in zip(clients, SEATS.values(), strict=True):
        await client.join(created.invite)
        await client.claim(*roles)
    await host.start()
    while True:
        await until(lambda: len({client.seq for client in clients}) == 1)
        actor, game = next(client for client in clients if client.awaited), host.view["game"]
        if (game["turn"], game["phase"]) == (TURN, "conquest"):
            return actor
        move = await actor.hint()
        await actor.act(move.role, move.command)


async def in_the_browser(commander: Client, at: str) -> None:
    link = Link(commander.link.base, table=commander.table, token=commander.token)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (width, height) in SCREENS.items():
            page = await browser.new_page(viewport={"width": width, "height": height})
            await page.goto(str(link))
            await page.get_by_text("CP to spend").wait_for()
            await page.locator(f".hex[data-key={at}]").click()
            await page.get_by_role("button", name="Conquer for").first.wait_for()
            await page.screenshot(path=IMAGES / name)


async def in_the_terminal(commander: Client, at: str) -> list[list[Segment]]:
    app = PlayApp(commander)
    async with app.run_test(size=(120, 40)) as pilot:
        await until(lambda: app.screen.query(CampaignRenderer))
        renderer = app.screen.query_one(CampaignRenderer)
        await until(lambda: renderer.table.ready)
        renderer.cursor = at
        renderer.redraw()
        await pilot.pause(0.5)
        return [list(strip) for strip in app.screen._compositor.render_strips()]


async def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        journal = await open_journal(str(Path(folder, "games.db")))
        stack.push_async_callback(journal.close)
        port = await stack.enter_async_context(running(Settings(port=0, static=STATIC), journal))
        commander = await play(f"http://127.0.0.1:{port}/", stack)
        offers = [choice.data for choice in await commander.choices(commander.awaited[0])]
        at = max(offers, key=lambda offer: len(offer.get("items", ())))["hex"]
        await in_the_browser(commander, at)
        screen = await in_the_terminal(commander, at)
    await photograph({IMAGES / "campaign-terminal.png": screen})


if __name__ == "__main__":
    asyncio.run(main())
