"""The campaign on a projector and on a phone."""

import pytest
from playwright.async_api import expect

from tests.support.campaigns import advance, in_phase
from tests.web import campaigns
from tests.web.campaigns import click, region, tile
from tests.web.visitors import PHONE, button, resize

war, sit = campaigns.war, campaigns.sit

_HIDDEN = """elements => elements.filter(element => {
    const box = element.getBoundingClientRect();
    const at = y => document.elementFromPoint(box.left + box.width / 2, y);
    return ![box.top + 2, box.bottom - 2].every(y => element.contains(at(y)));
}).map(element => element.textContent)"""


async def out_of_sight(found):
    await expect(found.first).to_be_attached()
    return await found.evaluate_all(_HIDDEN)


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.slow
@pytest.mark.parametrize("players", [4, 12])
async def test_a_projector_shows_every_battle_and_player(war, visit, players):
    ada, bo = await war(players=players, map="")
    hall = await visit(str(ada.watch), "Hall")
    for phase, label in (("muster", "Muster"), ("battles", "Battles"), ("conquest", "Conquest")):
        await advance([ada, bo], in_phase(phase))
        await expect(hall.locator(".moment")).to_contain_text(label)
        await expect(hall.locator(".overview .player")).to_have_count(2 * players)
        await expect(hall.locator(".overview .verdict")).to_have_count(
            players * (phase != "muster")
        )
        for size in ((1920, 1080), (1280, 720), (1024, 768)):
            await resize(hall, *size)
            assert await out_of_sight(hall.locator(".overview > section")) == [], (phase, size)


async def test_a_phone_has_half_for_the_map_and_the_pass_in_reach(war, sit):
    ada, bo = await war(players=2, map="")
    await advance([ada, bo], in_phase("battles"))
    for command in ("settle t1b1 imperium-mission", "settle t1b2 imperium-mission", "tally"):
        await ada.act("referee", command)
    await ada.act("imperium", f"build {(at := 'b4')} bastion")
    page = await sit(bo, **PHONE)
    await expect(region(page, "Chaos: 3 CP to spend")).to_be_visible()
    seq = ada.seq
    for width, height in ((360, 550), (390, 720), (550, 360), (844, 390)):
        await resize(page, width, height)
        land = await page.locator(".continent").bounding_box()
        assert land["width"] * land["height"] >= width * height / 2
        tag = page.locator(f".marks [data-key={at}] .tag:visible")
        building = tile(page, at).locator(".building")
        assert not overlap(await tag.bounding_box(), await building.bounding_box())
        for spot in (at, await page.locator(".marks .open").first.get_attribute("data-key")):
            await tile(page, spot).tap()
            await expect(region(page, f"Hex {spot}")).to_be_visible()
        assert await out_of_sight(page.get_by_role("button", name="Conquer for").first) == []
        await page.locator(".dock").evaluate("dock => dock.scrollTop = dock.scrollHeight")
        assert await out_of_sight(button(page, "Pass…")) == []
    await button(page, "Pass…").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("A pass is final")
    await bo.chat("Nothing was played.")
    assert bo.seq == seq + 1
    await click(page, "Pass, and lose 3 CP")
    await ada.until(lambda view: view["game"]["queue"] == ["imperium"])
