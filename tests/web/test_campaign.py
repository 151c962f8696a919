"""The campaign in the browser, by clicks alone."""

from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from quietus_client import Client
from tests.support.campaigns import SEED, STRAIT, advance, in_phase
from tests.web.visitors import PHONE, button, open_pane

HOSTILE = "<i>Bo</i>"


@pytest.fixture
async def war(server):
    """Ada is the referee and all of the Imperium, and Bo is all of Chaos."""
    async with AsyncExitStack() as stack:

        async def war(**options):
            ada = await stack.enter_async_context(Client(server.url, "Ada"))
            created = await ada.create(
                "campaign", {"players": 1, "map": STRAIT} | options, seed=SEED
            )
            bo = await stack.enter_async_context(Client(created.invite, HOSTILE))
            await ada.join(table=created.table)
            await bo.join()
            await bo.claim("chaos", "chaos-1")
            await ada.claim(*(role for role in ada.view["table"]["roles"] if role not in bo.roles))
            await ada.start()
            return ada, bo

        yield war


@pytest.fixture
def sit(server, visit):
    """The page of the same player as an SDK client."""
    return lambda client, **how: visit(
        f"{server.url}#/{client.table}", "-", token=client.token, **how
    )


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def tile(page, at):
    return page.locator(f".hex[data-key={at}]")


async def click(page, *names):
    for name in names:
        await page.get_by_role("button", name=name).click()


async def rows(table):
    return [" ".join(row.split()) for row in await table.get_by_role("row").all_inner_texts()]


async def test_a_turn_with_a_disputed_report_is_played_by_clicking(war, sit):
    host, guest = await war()
    ada, bo = await sit(host), await sit(guest, **PHONE)
    await click(ada, "Sage", "Squats")
    await expect(region(ada, "Waiting for")).to_contain_text(f"{HOSTILE} to choose a trait")
    await click(bo, "Conqueror", "Orks")
    for page, at in ((ada, "d1"), (bo, "b1")):
        await expect(page.get_by_text("Pick a marked hex")).to_be_visible()
        await tile(page, at).click()
        await click(page, "Place the character here")
    await click(ada, "Pair everyone", "Announce the battles")
    await click(bo, f"Ada v {HOSTILE}", "Capture.")

    await click(ada, "Report the result", "Imperial mission win")
    await expect(region(bo, "Battle t1b1")).to_contain_text("Ada reports: Imperial mission win")
    await click(bo, "Dispute")
    await expect(region(ada, "Battle t1b1")).to_contain_text("Disputed")
    await click(ada, "Settle", "Draw", "Correct", "Chaos mission win")
    await expect(region(bo, "Battle t1b1")).to_contain_text("Chaos mission win. 3 CP")
    await click(ada, "Count income")

    await expect(region(bo, "Chaos: 6 CP to spend")).to_be_visible()
    await expect(bo.locator(".means").first).to_contain_text("Chaos")
    await tile(bo, "d1").tap()
    await expect(region(bo, "Hex d1")).to_contain_text("only be attacked from an adjacent hex")
    await tile(bo, "c1").tap()
    assert await rows(region(bo, "Hex c1")) == [
        "Enemy hex 3",
        "Very difficult: Cult Site +2",
        "Capture waiver −2",
        "Conqueror −3",
        "Chaos pays 0 CP",
    ]
    await button(bo, "Conquer for 2 CP, keeping the Capture waiver").click()
    await expect(tile(ada, "c1")).to_have_accessible_name("c1, Cult Site, Chaos")
    await tile(ada, "e2").click()
    await click(ada, "Build a Bastion")
    await click(bo, "Pass, and lose 4 CP")
    await click(ada, "Pass, and lose 2 CP")
    await expect(region(ada, "Imperium: activate a special hex")).to_be_visible()
    await tile(ada, "b1").click()
    await click(ada, "Bombard b1")

    await expect(bo.locator(".moment")).to_contain_text("Turn 2 of 5")
    await expect(tile(bo, "b1")).to_have_accessible_name("b1, Caprican Marsh, Neutral")
    await expect(tile(bo, "e2")).to_have_accessible_name("e2, Plain, Imperium, Bastion")
    chart = ada.get_by_role("img", name="Power by turn")
    await expect(chart).to_have_accessible_name("Power by turn: Imperium 6, 7; Chaos 2, 4")
    assert await bo.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await open_pane(bo, "Standings")
    assert (await bo.locator(".continent").bounding_box())["height"] > 250
    await click(bo, "Key to the map")
    await expect(region(bo, "Key to the map")).to_contain_text("Bastion")


async def test_the_site_and_the_invite_are_kept_from_the_projector(war, sit, visit):
    host, guest = await war(battles="played")
    await advance([host, guest], in_phase("battles"))
    ada, hall = await sit(host), await visit(str(host.watch), "Hall")
    await expect(region(hall, "Battle t1b1")).to_contain_text("Waiting for the steward")
    await host.act("steward", "open t1b1 https://elsewhere.example/#the-invite the-watch")
    await expect(ada.get_by_role("link", name="Play your")).to_have_attribute("href", "#the-invite")
    await expect(hall.get_by_role("link", name="Watch the")).to_have_attribute("href", "#the-watch")

    await click(ada, "The Site's secret table")
    await ada.get_by_label("On a 2").select_option("points 7")
    await host.until(lambda view: view["game"]["site"]["table"][1]["effect"] == "points 7")
    await tile(hall, "a1").press("ArrowDown")
    await expect(region(hall, "Hex a2")).to_contain_text("Imperium would pay")
    assert "the-invite" not in await hall.content()
    await expect(hall.locator(".orders button")).to_have_count(0)
