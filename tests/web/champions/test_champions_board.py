"""The card table's main promises. Nothing here knows a card's name or its numbers."""

import pytest
from playwright.async_api import expect

from tests.web.champions.players import (
    SIDEWAYS,
    SMALL_PHONE,
    asked,
    card,
    choices,
    confirm,
    keys,
    says,
    select,
    solo,
    until_turn,
)
from tests.web.visitors import DESKTOP, Line, button, sit, toasts


async def hero_with_a_card_to_pay_for(server):
    for seed in range(20):
        wire = await solo(server, f"deal {seed}")
        await until_turn(wire)
        await wire.act("p1", "form")
        await until_turn(wire)
        for choice in await choices(wire):
            spare = set(choice.get("gives", ())) - set(choice.get("pay", ()))
            if choice["kind"] == "play" and len(choice.get("pay", ())) == 1 and spare:
                others = [each for each in spare if len(choice["gives"][each]) == 1]
                if choice["price"] == ["any"] and others:
                    return wire, choice, min(others)
    raise AssertionError("No opening hand has a card that costs 1.")


async def test_a_turn_on_a_small_phone(server, visit):
    wire, choice, other = await hero_with_a_card_to_pay_for(server)
    line = Line()
    page = await sit(visit, server, wire, before=line.tap, **SMALL_PHONE)
    await asked(page, wire)
    lit = await page.locator(".lit").evaluate_all("all => all.map(each => each.dataset.card)")
    assert set(lit) == {each["card"] for each in await choices(wire) if "card" in each}

    await button(keys(page), "Change form").click(force=True)
    await expect(toasts(page)).to_contain_text("already changed form")
    await toasts(page).locator("p").dispatch_event("click")
    assert await toasts(page).locator("p").count() == 0

    await button(keys(page), "End turn").click()
    least, most = (await wire.ok("ask", question="forecast"))["answer"]["damage"]["p1"]
    await expect(says(page)).to_contain_text(f"{least}–{most} damage")
    await button(keys(page), "Back").click()

    await select(page, choice)
    await expect(card(page, choice["pay"][0])).to_contain_text("Pays")
    await button(keys(page), "Change payment").click()
    await card(page, choice["pay"][0]).click()
    await expect(says(page).locator(".why")).to_be_visible()
    await expect(confirm(page)).to_be_disabled()
    await card(page, other).click()
    assert line.requests("act") == []

    seen = wire.seq
    await confirm(page).click()
    await wire.reach(seen + 1)
    [sent] = line.requests("act")
    assert sent["command"] == f"{choice['vary']['stem']} {other}"


@pytest.mark.slow
async def test_the_lobby_picks_a_hero_an_aspect_and_a_villain(server, visit):
    wire = await server.open_table("champions")
    preview = wire.view["preview"]
    hero, aspect, villain = (list(preview[key])[-1] for key in ("heroes", "aspects", "villains"))
    page = await sit(visit, server, wire)
    await page.get_by_text("Sit here").first.click()
    await button(page, "Hero and aspect").click()
    for tab, about, code in (("Hero", "heroes", hero), ("Aspect", "aspects", aspect)):
        await page.locator("dialog nav button", has_text=tab).click()
        await page.locator(f'.pick[data-key="{code}"]').click()
        first = preview[about][code]["cards"][0]
        await expect(page.locator(f'dialog [data-card="{first}"]')).to_be_visible()
    await page.locator("dialog .primary").click()
    await page.locator(f'.pick[data-key="{villain}"]').click()
    await wire.until(lambda _: wire.view["table"]["options"]["villain"] == villain)
    assert wire.view["table"]["role_options"]["p1"] == {"hero": hero, "aspect": aspect}

    second = page.locator('.lobby-seat[data-key="p2"]')
    await second.get_by_text("Add a bot").click()
    await button(second, "Hero and aspect").click()
    await page.locator("dialog nav button", has_text="Aspect").click()
    await page.locator(f'.pick[data-key="{aspect}"]').click()
    await page.locator("dialog .primary").click()
    await expect(second.locator(".deck")).to_contain_text(preview["aspects"][aspect]["name"])
    await button(second, "Remove the bot").click()
    await expect(second).to_contain_text("Free")


@pytest.mark.slow
async def test_a_guided_game_starts_from_the_front_page(server, visit):
    page = await visit(server.url, "Ann")
    await button(page.locator(".game", has_text="The Champions"), "Learn to play").click()
    guide = page.get_by_label("Guide", exact=True)
    first = await guide.text_content()
    await button(page, "Keep hand").click()
    await expect(guide).not_to_have_text(first)
    await expect(page.locator(".allies header strong")).to_have_text("Ann")


@pytest.mark.slow
@pytest.mark.parametrize("device", [SMALL_PHONE, SIDEWAYS, DESKTOP], ids=["up", "side", "wide"])
async def test_both_sides_the_hand_and_the_keys_are_in_view(server, visit, device):
    wire = await solo(server)
    await until_turn(wire)
    page = await sit(visit, server, wire, **device)
    await asked(page, wire)
    for name in ("villain", "main", "p1", wire.view["game"]["hands"]["p1"][0]):
        await expect(card(page, name)).to_be_in_viewport(ratio=0.95)
    await expect(button(keys(page), "End turn")).to_be_in_viewport(ratio=0.95)


@pytest.mark.slow
async def test_a_card_that_cannot_be_played_says_why_and_a_hint_selects_a_move(server, visit):
    wire = await solo(server)
    await until_turn(wire)
    playable = {each.get("card") for each in await choices(wire)}
    dead = next(each for each in wire.view["game"]["hands"]["p1"] if each not in playable)
    page = await sit(visit, server, wire)
    await asked(page, wire)
    await card(page, dead).click()
    why = (await wire.ok("ask", question=f"why {dead}"))["answer"]["why"]
    await expect(says(page).locator(".why")).to_have_text(why)
    await says(page).locator(".enlarge").click()
    await expect(page.locator(f'dialog .large[data-card="{dead}"]')).to_be_visible()
    await button(page, "Close").click()

    await button(page, "Hint").click()
    await expect(page.locator("aside[aria-label=Hint]")).to_be_in_viewport(ratio=0.95)
    await expect(confirm(page)).to_be_enabled()
    await expect(page.locator(".advice")).to_be_empty()
