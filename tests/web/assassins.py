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


async def click_out(page, role, command):
    """Gives a command with the mouse."""
    await select(page, role)
    match command.split():
        case ["move", square]:
            await page.mouse.click(*await pixel(page, square))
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
            await page.mouse.click(
                *await pixel(page, await token(page, target).get_attribute("data-at"))
            )
        case ["face", way]:
            await order(page, way).click()
        case ["primaris" | "omegon" as slot, *_]:
            await order(page, slot).click()
            option = forecast(page).locator(f"[data-key='{command}']")
            if await option.text_content() != "Confirm":
                await option.click()
            await button(page, "Confirm").click()
        case _:
            await order(page, command).click()


async def tap_out(page, command):
    """Gives the selected assassin's command with a finger, which confirms moves and attacks."""
    await expect(order(page, "end")).to_be_enabled()
    match command.split():
        case ["move", square]:
            await page.touchscreen.tap(*await pixel(page, square))
            await button(page, "Confirm").tap()
        case ["shoot" | "fight", _]:
            await order(page, command).tap()
            await button(page, "Confirm").tap()
        case words:
            # A quick second tap on one button is a double tap, which gives no second order.
            await page.locator(".roster [aria-pressed=true]").tap()
            await order(page, words[-1]).tap()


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
