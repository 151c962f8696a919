"""Makes the pictures of the terminal UI in docs/images, from a real game on a real server.

`make pictures` runs it. It needs Chromium on the PATH.
"""

import asyncio
import html
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from pathlib import Path

from playwright.async_api import async_playwright
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.app import App

from quietus_client import Client
from quietus_client.games.assassins.renderer import AssassinsRenderer
from quietus_client.tui import styled_text
from quietus_client.tui.app import PlayApp
from quietus_server.app import running
from quietus_server.journal.opening import open_journal
from quietus_server.settings import Settings

IMAGES = Path("docs/images")
SEED = "gallery"
ROUND = 4
PAGE = f"""
<style>
  body {{ margin: 0; }}
  main {{ display: inline-block; padding: 8px; background: {styled_text.NIGHT}; }}
  div {{ display: flex; height: 18px; font: 15px/18px "DejaVu Sans Mono", monospace; }}
  span {{ white-space: pre; }}
</style>
"""


async def photograph(screens: dict[Path, Iterable[Iterable[Segment]]]) -> None:
    """Each character gets a box of its own, as in a terminal."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page()
        for path, lines in screens.items():
            rows = "".join(f"<div>{''.join(map(boxes, line))}</div>" for line in lines)
            await page.set_content(f"{PAGE}<main>{rows}</main>")
            await page.locator("main").screenshot(path=path)


def boxes(segment: Segment) -> str:
    style = segment.style or Style()
    front = style.color.get_truecolor().hex if style.color else styled_text.PAPER
    back = style.bgcolor.get_truecolor().hex if style.bgcolor else styled_text.NIGHT
    if style.reverse:
        front, back = back, front
    css = f"color:{front}{'99' if style.dim else ''};background:{back};"
    css += "font-weight:bold;" * bool(style.bold) + "font-style:italic;" * bool(style.italic)
    css += "text-decoration:underline;" * bool(style.underline)
    return "".join(
        f'<span style="{css}width:{9 * cell_len(shape)}px">{html.escape(shape)}</span>'
        for shape in segment.text
    )


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.05)


async def screen_of(client: Client, size: tuple[int, int], keys: str = "") -> list[list[Segment]]:
    """The table as this player sees it, pointing at the riskiest walk, or after the keys."""
    app: App[None] = PlayApp(client)
    async with app.run_test(size=size) as pilot:
        await until(lambda: app.screen.query(AssassinsRenderer))
        renderer = app.screen.query_one(AssassinsRenderer)
        await until(lambda: renderer.table.ready)
        if keys:
            await pilot.press(*keys)
        else:
            walks = [choice.data for choice in renderer.offers("move")]
            risks = ("reactions", "spotted_by", "route")
            renderer.point(max(walks, key=lambda walk: [len(walk[key]) for key in risks])["to"])
        await pilot.pause(0.5)
        return [list(strip) for strip in app.screen._compositor.render_strips()]


async def play(url: str, stack: AsyncExitStack) -> dict[Path, Iterable[Iterable[Segment]]]:
    ada = await stack.enter_async_context(Client(url, "Ada"))
    created = await ada.create("assassins", seed=SEED)
    bo = await stack.enter_async_context(Client(created.invite, "Bo"))
    await ada.join(table=created.table)
    await bo.join()
    await ada.claim("vindicare", "callidus")
    await bo.claim("eversor", "culexus")
    await ada.start()
    while ada.view["game"]["round"] < ROUND:
        player = ada if ada.awaited else bo
        await player.until(lambda _: bo.seq >= ada.seq)
        move = await player.hint()
        await player.act(move.role, move.command)
        await ada.until(lambda _: ada.seq >= bo.seq)
    await bo.chat("I'll take the rooms to the east. Mind the patrols.")
    walk = [each for each in await bo.choices("eversor") if each.data["kind"] == "move"][-1]
    pointer = {"role": "eversor", "board": "sanctum", "route": walk.data["route"]}

    async def consider() -> None:
        while True:
            await bo.request("signal", kind="pointer", data=pointer)
            await asyncio.sleep(0.2)

    stack.callback(asyncio.create_task(consider()).cancel)
    large = await screen_of(ada, (120, 40))
    await ada.join(table=(await ada.create("assassins", {"mission": "tutorial"})).table)
    await ada.claim(*ada.view["table"]["roles"])
    await ada.start()
    small = await screen_of(ada, (80, 24), "2n")
    return {IMAGES / "terminal.png": large, IMAGES / "terminal-small.png": small}


async def main() -> None:
    os.environ.pop("NO_COLOR", None)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        journal = await open_journal(f"{folder}/games.db")
        stack.push_async_callback(journal.close)
        port = await stack.enter_async_context(running(Settings(port=0), journal))
        screens = await play(f"http://127.0.0.1:{port}/", stack)
    IMAGES.mkdir(exist_ok=True)
    await photograph(screens)


if __name__ == "__main__":
    asyncio.run(main())
