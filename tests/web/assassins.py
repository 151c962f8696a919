"""Plays the assassins' game as a person does: on the board's squares, and with its buttons."""

import re

from playwright.async_api import expect

from tests.web.visitors import button

_PIXEL_OF_SQUARE = r"""(board, square) => {
  const [, letters, row] = /([a-z]+)(\d+)/.exec(square);
  const column = [...letters].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
  const centre = new DOMPoint((column - 0.5) * 40, (row - 0.5) * 40);
  const { x, y } = centre.matrixTransform(board.getScreenCTM());
  return [x, y];
}"""

_SHARE_OF_SCREEN = """board => {
  const over = [...document.querySelectorAll(".forecast, .playback, .advice, .zoom, #toasts p")];
  const boxes = over.map((each) => each.getBoundingClientRect());
  const { left, top, right, bottom } = board.getBoundingClientRect();
  const overlap = (box) =>
    Math.max(0, Math.min(right, box.right) - Math.max(left, box.left)) *
    Math.max(0, Math.min(bottom, box.bottom) - Math.max(top, box.top));
  let area = overlap({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  for (const box of boxes) area -= overlap(box);
  const [across, down] = [(right - left) / 12, (bottom - top) / 12];
  for (let x = left + across / 2; x < right; x += across)
    for (let y = top + down / 2; y < bottom; y += down) {
      const hit = document.elementFromPoint(x, y);
      if (!board.contains(hit) && !over.some((each) => each.contains(hit))) area -= across * down;
    }
  return area / (innerWidth * innerHeight);
}"""


def touch(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


async def board_share(page):
    """How much of the screen is board that nothing covers."""
    return await page.locator("svg.camera").evaluate(_SHARE_OF_SCREEN)


async def is_shown(page, square):
    """Whether the middle of a square is on the screen, with nothing over it."""
    return await page.locator("svg.camera").evaluate(
        "(board, [x, y]) => board.contains(document.elementFromPoint(x, y))",
        await pixel(page, square),
    )


async def drag(page, square, x, y):
    """Pans the board with a finger, until the square is as near to that pixel as it will go."""
    box = await page.locator("svg.camera").bounding_box()
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    now_x, now_y = await pixel(page, square)
    end = {"x": start["x"] + x - now_x, "y": start["y"] + y - now_y}
    if abs(x - now_x) + abs(y - now_y) < 20:
        return
    finger = await page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await finger.detach()


async def tap_square(page, square):
    if not await is_shown(page, square):
        box = await page.locator("svg.camera").bounding_box()
        await drag(page, square, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await page.touchscreen.tap(*await pixel(page, square))


async def pixel(page, square):
    return await page.locator("svg.camera").evaluate(_PIXEL_OF_SQUARE, square)


def token(page, figure):
    return page.locator(f".camera .token[data-key={figure}]")


def card(page, role):
    return page.locator(f".roster [data-key={role}]")


def forecast(page):
    return page.locator(".forecast")


def order(page, key):
    return page.locator(f".orders [data-key='{key}']")


async def select(page, role):
    """Returns once the assassin's orders can be given."""
    if await card(page, role).get_attribute("aria-pressed") != "true":
        await card(page, role).click()
    await expect(page.locator(".orders [aria-disabled=false]").first).to_be_visible()


async def click_when_foreseen(page, square):
    await page.mouse.move(*await pixel(page, square))
    await expect(page.locator(".camera.clickable")).to_be_attached()
    await expect(forecast(page)).to_have_attribute("aria-busy", "false")
    await page.mouse.click(*await pixel(page, square))


async def press_when_foreseen(page, key):
    await order(page, key).hover()
    await expect(forecast(page)).to_have_attribute("aria-busy", "false")
    await order(page, key).click()


async def click_out(page, role, command):
    """Gives a command with the mouse."""
    await select(page, role)
    match command.split():
        case ["move", square]:
            await click_when_foreseen(page, square)
        case ["move", *squares]:
            await page.keyboard.down("Shift")
            for square in squares:
                await page.mouse.click(*await pixel(page, square))
                if await page.locator(f".camera .token[data-at={square}]").count():
                    await expect(page.locator(".camera .passing")).to_be_attached()
                    continue
                await expect(forecast(page).locator("h3")).to_have_text(f"Move to {square}")
                await expect(button(page, "Confirm")).to_have_attribute(
                    "data-key", re.compile(f"{square}$")
                )
            await page.keyboard.up("Shift")
            await button(page, "Confirm").click()
        case ["shoot" | "fight", target]:
            await click_when_foreseen(page, await token(page, target).get_attribute("data-at"))
        case ["face", way]:
            await press_when_foreseen(page, way)
        case ["primaris" | "omegon" as slot, *_]:
            await order(page, slot).click()
            await expect(button(page, "Confirm")).to_be_visible()
            if await button(page, "Confirm").get_attribute("data-key") != command:
                await forecast(page).locator(f"[data-key='pick {command}']").click()
            await button(page, "Confirm").click()
        case _:
            await press_when_foreseen(page, command)


async def tap_out(page, command):
    """Gives the selected assassin's command with a finger, which confirms everything."""
    await expect(order(page, "end")).to_be_enabled()
    match command.split():
        case ["move", square]:
            await tap_square(page, square)
        case ["face", way]:
            await order(page, way).tap()
        case ["primaris" | "omegon" as slot, *_]:
            await order(page, slot).tap()
            while await button(page, "Confirm").get_attribute("data-key") != command:
                await forecast(page).locator("[data-key=next]").tap()
        case _:
            await order(page, command).tap()
    await expect(button(page, "Confirm")).to_have_attribute("data-key", command)
    await button(page, "Confirm").tap()


async def solo_table(server, seed="browser", **options):
    """A host who plays all four assassins, at a game under way."""
    host = await server.open_table("assassins", options, seed=seed)
    await host.ok("claim", roles=host.view["table"]["roles"])
    await host.ok("start")
    return host


async def next_move(wire):
    """Waits for a command to be played, by anyone."""
    position = wire.view["game"]
    await wire.until(lambda view: view["game"] != position)
