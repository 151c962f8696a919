"""A played campaign in the browser, from a battle's card to its mission and back."""

import asyncio

import pytest
from playwright.async_api import expect

from quietus_client import Client, play_bot
from quietus_client.games.campaign.steward import Steward
from quietus_core.assassins import GAME
from tests.support.campaigns import advance, in_phase
from tests.web import campaigns
from tests.web.campaigns import click, region
from tests.web.visitors import PHONE, button, status

war, sit = campaigns.war, campaigns.sit

PLAYED = {"battles": "played", "mission": "tutorial"}


def battle(view):
    return view["game"]["battles"]["t1b1"]


async def go_back(page):
    await page.get_by_role("button", name="campaign").last.click()
    await expect(region(page, "Battle t1b1")).to_be_visible()


@pytest.mark.slow
async def test_the_server_runs_the_mission_and_leads_its_player_there_and_back(war, sit, server):
    ada, bo = await war(**PLAYED)
    await advance([ada, bo], in_phase("battles"))
    page = await sit(ada, **PHONE)
    await expect(status(page)).to_contain_text("Your turn")
    await expect(button(page, "Play your mission")).to_be_visible()
    await click(page, "Play your mission")
    await expect(page.locator(".hex")).to_have_count(0)
    await expect(status(page)).to_contain_text("Your turn")

    await ada.until(lambda view: battle(view).get("invite"))
    async with Client(server.url, "Ada", token=ada.token) as laptop:
        await laptop.join(f"{server.url}#{battle(ada.view)['invite']}")
        await play_bot(laptop, GAME.info.bots["greedy"]())
    await expect(page.get_by_role("dialog")).to_be_visible()
    await expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
    await go_back(page)
    await ada.until(lambda view: battle(view).get("source") == "mission")
    await expect(region(page, "Battle t1b1")).to_contain_text(battle(ada.view)["text"])


@pytest.mark.slow
async def test_a_stewards_other_address_is_never_followed(war, sit, visit, server):
    ada, bo = await war(**PLAYED)
    elsewhere = server.url.replace("127.0.0.1", "localhost")
    async with Client(elsewhere, "Steward", bot=True) as clerk:
        await clerk.join(f"{elsewhere}#{ada.invite.code}")
        await ada.request("assign", roles=["steward"], player=clerk.player)
        await clerk.until(lambda _: clerk.roles)
        serving = asyncio.create_task(Steward(clerk).serve())
        try:
            await advance([ada, bo], in_phase("battles"))
            page, hall = await sit(ada), await visit(str(ada.watch), "Hall")
            link = hall.get_by_role("link", name="Watch the mission")
            await expect(link).to_be_visible()
            await bo.until(lambda view: battle(view).get("watch"))
            assert battle(bo.view)["watch"].startswith(elsewhere)
            assert (await link.evaluate("link => link.href")).startswith(f"{server.url}#")
            assert "localhost" not in await page.content() + await hall.content()

            await click(page, "Play your mission")
            await expect(page.locator(".hex")).to_have_count(0)
            await click(page, "Take all free seats")
            await expect(status(page)).to_contain_text("Your turn")
            assert page.url.startswith(server.url)

            await ada.act("referee", "settle t1b1 draw")
            await expect(page.get_by_role("dialog")).to_be_visible()
            await go_back(page)
            await expect(region(page, "Battle t1b1")).to_contain_text("Draw.")
        finally:
            serving.cancel()
            await asyncio.wait([serving])
