"""Orders to bots, the enemy's move, the score and the replay, on the assassins' board."""

import re
import tomllib

import pytest
from playwright.async_api import expect

from tests.web.assassins import (
    board_share,
    card,
    forecast,
    order,
    pixel,
    solo_table,
    tap_square,
    token,
    touch,
)
from tests.web.test_touch import SIZES, assert_half_everywhere
from tests.web.visitors import Line, button, sit, toasts


async def with_bots(server):
    """The bots wait for the host, who plays Vindicare and Callidus."""
    wire = await solo_table(server)
    await wire.ok("seat_bot", roles=["eversor", "culexus"], bot="greedy")
    return wire


async def ordered(wire, role, given):
    await wire.until(lambda view: view["table"].get("orders", {}).get(role) == given)


def asked(line, question):
    return [each for each in line.requests("ask") if each["question"] == question]


async def test_two_taps_order_a_bot_and_move_nobody(server, visit):
    wire = await with_bots(server)
    game, line = wire.view["game"], Line()
    page = await sit(visit, server, wire, before=line.tap, **touch(360, 550))
    await expect(card(page, "eversor").locator(".intent")).to_contain_text("Heading")
    at = {name: figure["at"] for name, figure in game["figures"].items()}

    for square, given in [("e19", "go e19"), (at["vindicare"], "follow vindicare")]:
        await tap_square(page, at["eversor"])
        await expect(page.locator(".addressing")).to_contain_text("Order Eversor")
        await tap_square(page, square)
        await ordered(wire, "eversor", given)
        await expect(card(page, "vindicare")).to_have_attribute("aria-pressed", "true")
    await expect(card(page, "eversor").locator(".intent b")).to_have_text("Follow Vindicare")

    await card(page, "culexus").tap()
    await tap_square(page, "d18")
    await expect(toasts(page)).to_contain_text("d18 is not a floor square")
    await order(page, "hold").tap()
    await ordered(wire, "culexus", "hold")
    assert wire.view["game"] == game
    assert not line.requests("act")


@pytest.mark.slow
async def test_the_enemys_move_is_asked_for_only_while_it_is_shown(server, visit):
    wire, line = await solo_table(server), Line()
    page = await sit(visit, server, wire, before=line.tap)
    await expect(token(page, "r1")).to_have_text("Arrek")
    await expect(order(page, "end")).to_be_enabled()
    assert not asked(line, "threats")

    await page.keyboard.press("x")
    threats = (await wire.ok("ask", question="threats"))["answer"]
    await expect(forecast(page)).to_contain_text(threats["lines"][0]["text"])
    walked = {square for patrol in threats["patrols"] for square in patrol["squares"]}
    await expect(page.locator(".camera .footprints:not(.farther)")).to_have_count(len(walked))
    await button(page, "Decks").click()
    await expect(forecast(page)).to_contain_text("Room deck: 12 left")
    await button(page, "Hide").click()
    await wire.act("callidus", "end")
    await expect(card(page, "callidus")).to_contain_text("Done")
    await expect(page.locator(".camera .footprints")).to_have_count(0)

    score = wire.view["game"]["score"]
    await button(page, f"Score: {score['total']:,}").click()
    await expect(page.locator(".score-sheet td")).to_have_text(
        [f"{points:,}" for points in (*(item["points"] for item in score["items"]), score["total"])]
    )
    assert len(asked(line, "threats")) == 1


@pytest.mark.slow
async def test_a_bot_takes_an_order_out_of_turn_and_says_when_it_cannot_obey(server, visit):
    host = await server.open_table("assassins", {"mission": "tutorial"}, seed="browser")
    guest = await server.guest(host.invite, "Bo")
    await guest.ok("claim", roles=["callidus"])
    await host.ok("claim", roles=["vindicare"])
    await host.ok("seat_bot", roles=["eversor", "culexus"], bot="greedy")
    await host.ok("start")
    await host.act("vindicare", "end")
    page = await sit(visit, server, host)
    await expect(card(page, "eversor").locator(".intent")).not_to_be_empty()
    await page.keyboard.press("3")
    await guest.reach(host.seq)
    await guest.act("callidus", "move e3")
    await expect(token(page, "callidus")).to_have_attribute("data-at", "e3")
    await page.mouse.move(*await pixel(page, "e4"))
    await expect(forecast(page).locator("h3")).to_have_text("Order Eversor to attack Arrek")
    await page.keyboard.press("Enter")
    await ordered(guest, "eversor", "attack r1")
    await guest.act("callidus", "fight r1")
    await expect(card(page, "eversor").locator(".balks")).to_be_visible()
    await expect(page.locator(".assassins")).not_to_contain_text(re.compile(r"\br1\b"))


@pytest.mark.slow
async def test_the_board_has_half_of_the_screen_among_bots(server, visit):
    page = await sit(visit, server, await with_bots(server), **touch(*SIZES[0]))
    await expect(card(page, "eversor").locator(".intent")).not_to_be_empty()
    await card(page, "eversor").tap()
    await expect(order(page, "hold")).to_be_in_viewport(ratio=0.99)
    await assert_half_everywhere(page, "an order to a bot")
    await button(page, "Cancel").tap()
    await button(page, "The enemy's move").tap()
    await expect(button(page, "Decks")).to_be_in_viewport(ratio=0.99)
    assert await board_share(page) >= 0.5


@pytest.mark.slow
async def test_a_replay_has_the_overlays_and_saves_its_own_position(server, visit):
    wire = await solo_table(server, mission="tutorial")
    await wire.act("callidus", "move e3")
    past = wire.seq
    await wire.act("callidus", "fight r1")
    page = await sit(visit, server, wire)
    await expect(order(page, "end")).to_be_enabled()
    await expect(token(page, "r1")).to_have_count(0)
    await page.keyboard.press("[")
    await expect(token(page, "r1")).to_be_visible()
    await expect(page.locator(".camera .seen.patrol")).to_be_visible()
    await page.keyboard.press("h")
    await expect(forecast(page)).to_contain_text("100% to kill")
    await expect(button(page, "Confirm")).to_have_count(0)
    await page.keyboard.press("x")
    await expect(forecast(page)).to_contain_text("Arrek patrols")

    await page.keyboard.press("i")
    async with page.expect_download() as download:
        await button(page, "Save this position as a scenario").click()
    saved = (await (await download.value).path()).read_text("utf-8")
    assert saved == (await wire.ok("ask", question="scenario", seq=past))["answer"]["text"]
    assert tomllib.loads(saved)
