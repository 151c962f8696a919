"""Opens tables of The Champions, and plays at them by pointing."""

import re

from playwright.async_api import expect

from tests.web.visitors import button

SMALL_PHONE = {"viewport": {"width": 360, "height": 550}, "has_touch": True, "is_mobile": True}
SIDEWAYS = SMALL_PHONE | {"viewport": {"width": 550, "height": 360}}


async def solo(server, seed="solo", **options):
    wire = await server.open_table("champions", options, seed=seed)
    await wire.ok("claim", roles=["p1"])
    await wire.ok("start")
    return wire


def hero_that(preview, pattern):
    """A hero whose own card has such a text."""
    texts = {
        code: preview["faces"][hero["identity"][0]].get("text", "")
        for code, hero in preview["heroes"].items()
    }
    return next(code for code, text in texts.items() if re.search(pattern, text))


async def choices(wire, role="p1"):
    return (await wire.ok("choices", role=role))["choices"]


def question(wire, role="p1"):
    return wire.view["game"]["questions"].get(role, {}).get("kind")


async def decline(wire, role="p1"):
    await wire.act(role, wire.view["prompts"][role]["default"])


async def until_turn(wire):
    while question(wire) != "turn":
        await decline(wire)


def card(page, name):
    return page.locator(f'.spread-out [data-card="{name}"]')


def says(page):
    return page.locator(".champions .says")


def keys(page):
    return page.locator(".champions .keys")


def confirm(page):
    return keys(page).locator(".confirm")


async def asked(page, wire):
    """Waits until the page offers the choices of the wire's position."""
    await page.wait_for_function(
        "seq => Number(document.querySelector('.champions')?.dataset.decision || -1) >= seq",
        arg=wire.seq,
    )


async def select(page, choice):
    """Points at a choice as a player would, short of confirming it."""
    answer = says(page).locator(f'.answer[data-key="{choice["command"]}"]')
    if choice["kind"] == "end":
        await button(keys(page), "End turn").click()
    elif await answer.count():
        await answer.click()
    elif not await confirm(page).count():
        await card(page, choice["card"]).click()
        if not await confirm(page).count() and choice.get("target", "") not in ("", choice["card"]):
            await card(page, choice["target"]).click()
        if not await confirm(page).count():
            await answer.click()
    await expect(confirm(page)).to_be_enabled()


async def make(page, wire, choice):
    await asked(page, wire)
    seen = wire.seq
    if "for_phase" in choice:
        await button(keys(page), "Pass").click()
    else:
        await select(page, choice)
        if choice["kind"] == "choose" and "cards" in choice:
            for name in choice["cards"]:
                await card(page, name).click()
        await confirm(page).click()
    await wire.reach(seen + 1)
