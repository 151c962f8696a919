"""Opens tables of The Seven Gates, and plays at them by pointing."""

from playwright.async_api import expect

from tests.web.visitors import button

SMALL_PHONE = {"viewport": {"width": 360, "height": 550}, "has_touch": True, "is_mobile": True}
SIDEWAYS = SMALL_PHONE | {"viewport": {"width": 550, "height": 360}}


async def solo(server, seed="solo", **options):
    wire = await server.open_table("thebes", {"houses": "1", **options}, seed=seed)
    await wire.ok("claim", roles=["p1"])
    await wire.ok("start")
    return wire


async def rivals(server, first, *names, seed="rivals"):
    """People of these names, each in a seat. The wires are by role."""
    host = await server.connect(first)
    await host.join(table=(await host.ok("create", game="thebes", seed=seed))["table"])
    wires = [host, *[await server.guest(host.invite, name) for name in names]]
    for number, wire in enumerate(wires, 1):
        await wire.ok("claim", roles=[f"p{number}"])
    await host.ok("start")
    return {f"p{number}": wire for number, wire in enumerate(wires, 1)}


async def awaited(wires):
    """The role that must decide, and its wire, once all have seen the latest move."""
    latest = max(wire.seq for wire in wires.values())
    for wire in wires.values():
        await wire.reach(latest)
    role = wires["p1"].view["game"].get("step", {}).get("role")
    return role, wires.get(role)


async def choices(wire, role="p1"):
    return (await wire.ok("choices", role=role))["choices"]


async def advised(wire, role="p1"):
    """The choice that a hint names."""
    command = (await wire.ok("hint"))["command"]
    return next(each for each in await choices(wire, role) if each["command"] == command)


def words(page):
    return page.locator(".words")


def spot(page, pick):
    """A chip in the dock if there is one, and otherwise the thing on the board."""
    return page.locator(f'.thebes [data-pick="{pick}"]:visible').last


async def asked(page, wire):
    """Waits until the page offers the choices of the wire's position."""
    await page.wait_for_function(
        "seq => Number(document.querySelector('.thebes')?.dataset.decision || -1) >= seq",
        arg=wire.seq,
    )


async def turn_to(page, name):
    tab = button(page.locator(".pages"), name)
    if await tab.is_visible():
        await tab.click()


async def point_out(page, choice):
    """Picks a choice as a player would, short of confirming it."""
    picks = [pick for pick in choice["picks"] if not pick.startswith("turns:")]
    for pick in picks or [f"command:{choice['command']}"]:
        if not await spot(page, pick).count():
            await turn_to(page, "City")
        if await spot(page, pick).get_attribute("aria-pressed") != "true" or len(picks) == 1:
            await spot(page, pick).click()
    variant = page.locator(f'[data-command="{choice["command"]}"]')
    if await variant.count():
        await variant.click()
    await expect(button(page, "Confirm")).to_be_enabled()
    verb = choice["label"].split()[0]
    await expect(words(page).locator("strong")).to_contain_text(verb)


async def play(page, wire, choice):
    await asked(page, wire)
    await point_out(page, choice)
    seq = wire.seq
    await button(page, "Confirm").click()
    await wire.reach(seq + 1)
