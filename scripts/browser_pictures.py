"""Makes the pictures of the browser client in docs/images, from a real game on a real server.

`make pictures` runs it. It needs Chromium on the PATH.
"""

import asyncio
import io
import random
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.async_api import Page, async_playwright, expect

from quietus_core.assassins import GAME
from quietus_core.game import Turn
from tests.support.servers import LocalServer
from tests.support.wire import Wire
from tests.web.assassins import forecast, pixel, select
from tests.web.visitors import PHONE, Visitors, button, find_chromium

IMAGES = Path("docs/images")
SEED = "gallery"
FIRST_ROUND = 4
LAPTOP = {"viewport": {"width": 1366, "height": 850}}


async def play_one(wire: Wire) -> None:
    """Plays a command as the greedy bot would. It thinks from the view, and needs no choices."""
    roles = tuple(wire.view["waiting"])
    turn = Turn(wire.view["game"], roles, roles, lambda role: [], random.Random(wire.seq))
    move = GAME.info.bots["greedy"]().choose(turn)
    await wire.act(move.role, move.command)


async def risky_move(wire: Wire) -> tuple[str, str]:
    """Plays on until someone could walk into a reaction attack, and says who and where."""
    while True:
        for role in wire.view["waiting"] if wire.view["game"]["round"] >= FIRST_ROUND else ():
            choices: list[dict[str, Any]] = (await wire.ok("choices", role=role))["choices"]
            risky = [each for each in choices if each.get("reactions") and len(each["route"]) > 3]
            if risky and 2 * len(risky) < len(choices):
                return role, risky[0]["to"]
        await play_one(wire)


async def save(page: Page, name: str) -> None:
    picture = Image.open(io.BytesIO(await page.screenshot(animations="disabled"))).convert("RGB")
    few_colours = picture.quantize(256, Image.Quantize.MAXCOVERAGE, 4, dither=Image.Dither.NONE)
    few_colours.save(IMAGES / name, optimize=True)
    print(IMAGES / name)


async def photograph(server: LocalServer, visitors: Visitors) -> None:
    wire = await server.open_table("assassins", {}, seed=SEED)
    await wire.ok("claim", roles=wire.view["table"]["roles"])
    await wire.ok("start")
    role, square = await risky_move(wire)
    link = f"{server.url}#/{wire.table}"

    laptop = await visitors.visit(link, "Host", token=wire.token, **LAPTOP)
    await select(laptop, role)
    await laptop.mouse.move(*await pixel(laptop, square))
    await expect(forecast(laptop)).to_contain_text("% to ")
    await save(laptop, "browser.png")

    phone = await visitors.visit(link, "Host", token=wire.token, device_scale_factor=1.5, **PHONE)
    await select(phone, role)
    await phone.touchscreen.tap(*await pixel(phone, square))
    await expect(button(phone, "Confirm")).to_be_visible()
    await save(phone, "browser-phone.png")


async def main(scene: Callable[[LocalServer, Visitors], Awaitable[None]]) -> None:
    """Runs the scene with a server and a browser of its own."""
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        server = await LocalServer(f"{folder}/games.db").start()
        try:
            async with async_playwright() as playwright:
                await scene(server, await Visitors.launch(playwright, find_chromium()))
        finally:
            server.hang_up()
            await server.stop()


if __name__ == "__main__":
    asyncio.run(main(photograph))
