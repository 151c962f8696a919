"""The promises of The Seven Gates' board."""

import re

import pytest
from playwright.async_api import expect

from tests.support.servers import eventually
from tests.web.pacing import paused, play_until
from tests.web.thebes.players import (
    SIDEWAYS,
    SMALL_PHONE,
    asked,
    awaited,
    choices,
    point_out,
    rivals,
    solo,
    spot,
    words,
)
from tests.web.visitors import Line, button, log, sit


async def picks_of(locator):
    return set(await locator.evaluate_all("spots => spots.map(spot => spot.dataset.pick)"))


async def test_a_move_is_lit_previewed_and_sent_only_when_confirmed(server, visit):
    wire, line = await solo(server), Line()
    page = await sit(visit, server, wire, before=line.tap)
    await asked(page, wire)
    legal = await choices(wire)
    places = {pick for choice in legal for pick in choice["picks"][1:]}
    assert await picks_of(page.locator(".field-of-play .lit")) == places
    await expect(page.locator(".stages [aria-current]")).to_have_text("Citizen")

    await spot(page, f"cell:{wire.view['game']['houses']['antigone']['archon']}").click()
    await expect(words(page)).to_contain_text("Antigone's archon stands here")
    await spot(page, "action:top2").click()
    await expect(words(page)).to_contain_text("A tile covers it")

    choice = next(each for each in legal if each.get("gain") and "citizen2" in each["command"])
    _, space, cell = choice["picks"]
    await spot(page, cell).hover()
    await expect(words(page)).to_contain_text(choice["summary"])
    await spot(page, cell).click()
    await spot(page, space).dblclick()
    await point_out(page, choice)
    await expect(page.locator(".overlay .ghost .level")).to_have_text("2")
    assert line.requests("act") == []

    seen = wire.seq
    await button(page, "Confirm").click()
    await expect(page.locator(".stages [aria-current]")).to_have_text("Archon")
    assert [(act["command"], act["at"]) for act in line.requests("act")] == [
        (choice["command"], seen)
    ]


async def test_a_phone_shows_each_rotation_and_path_on_half_its_screen(server, visit):
    wire = await solo(server)
    await wire.act("p1", "place citizen2 middle1")
    page = await sit(visit, server, wire, **SMALL_PHONE)
    await asked(page, wire)
    build = max(await choices(wire), key=lambda each: len(each.get("matches", ())))
    await point_out(page, build)
    turned = [each for each in await choices(wire) if each["picks"][:2] == build["picks"][:2]]
    await expect(page.locator(".variant")).to_have_text(
        [re.compile(f"{len(each.get('matches', ()))} match") for each in turned]
    )
    await expect(page.locator(".overlay .joint")).to_have_count(len(build["matches"]))

    for device in (SIDEWAYS, SMALL_PHONE):
        size = device["viewport"]
        await page.set_viewport_size(size)
        board = await page.locator(".field-of-play").bounding_box()
        assert board["width"] * board["height"] >= size["width"] * size["height"] / 2
        for part in (button(page, "Confirm"), page.locator(".step-line .purse")):
            await expect(part).to_be_in_viewport(ratio=1)

    await wire.act("p1", build["command"])
    while wire.view["game"]["step"]["kind"] != "archon":
        await wire.act("p1", (await choices(wire))[0]["command"])
    await asked(page, wire)
    await expect(button(page, "Confirm")).to_be_disabled()
    walk = next(each for each in await choices(wire) if each.get("pay"))
    await point_out(page, walk)
    await expect(page.locator(".overlay .tag")).to_contain_text([f"Pay {walk['pay']['drachma']}"])
    points = await page.locator(".route").first.get_attribute("points")
    assert len(points.split()) == len(walk["path"])


@pytest.mark.slow
async def test_a_guided_game_starts_from_the_front_page(server, visit):
    page = await visit(server.url, "Ann", **SMALL_PHONE)
    await button(page.get_by_role("article", name="The Seven Gates"), "Learn to play").click()
    await expect(page.get_by_label("Lesson")).to_contain_text("Lesson 1 of")
    await page.locator(".thebes:not([data-decision=''])").wait_for()
    await button(page, "Suggest a move").click()
    await button(page, "Confirm").click()
    await expect(page.get_by_label("Lesson")).to_contain_text("Lesson 2 of")


@pytest.mark.slow
async def test_antigones_turn_plays_out_and_extends_the_timer(server, visit):
    wire, line = await solo(server), Line()
    await wire.ok("configure", settings={"timer": 600})
    while wire.view["game"]["step"]["kind"] != "end":
        await wire.act("p1", (await choices(wire))[0]["command"])
    page = await sit(visit, server, wire, speed="Slow", before=line.tap)
    await asked(page, wire)
    await play_until(page, ".caption", "Antigone's card")
    await wire.act("p1", "end")
    await paused(page)
    await expect(page.locator(".caption")).to_contain_text("Antigone's card")
    await expect(page.locator(".rival li")).not_to_have_count(0)
    await expect(page.locator(".lit")).to_have_count(0)
    await eventually(lambda: line.requests("extend"))
    await button(page, "Skip").click()
    await asked(page, wire)


@pytest.mark.slow
async def test_a_spectator_sees_names_gates_and_scores_but_no_hand(server, visit):
    wires = await rivals(server, "Ann", "<b>Owl</b>", "Cy")
    first, host = await awaited(wires)
    game = host.view["game"]
    await host.act(first, "place citizen2 top1")
    page = await visit(f"{server.url}#{host.watch}", "Dee")
    name = host.view["table"]["players"][host.view["table"]["seats"][first]]["name"]
    await expect(words(page)).to_contain_text(f"{name} is deciding")
    await expect(log(page)).to_contain_text(f"{name} takes the action Pray")
    await expect(page.locator(".turn-order")).to_contain_text("<b>Owl</b>")
    await expect(page.locator(".hand .contract.back")).to_have_count(1)
    await expect(page.locator(".hand [data-pick], .lit, .verbs button")).to_have_count(0)
    totals = [str(game["scores"][role]["total"]) for role in game["order"]]
    await expect(page.locator(".thebes-score .total td")).to_have_text(totals)
    await expect(page.locator(".gate .chance")).to_have_text(["0 · 0%"] * 2)
    assert not re.search(r"\bp[1-4]\b", await page.locator("body").inner_text())

    await page.keyboard.press("[")
    await expect(page.locator(".replay")).to_be_visible()
    await expect(page.locator(".estate-row .small-die")).to_have_count(0)


@pytest.mark.slow
async def test_on_a_phone_a_hint_leaves_confirm_free_for_another_move(server, visit):
    wire = await solo(server)
    page = await sit(visit, server, wire, **SMALL_PHONE)
    await asked(page, wire)
    await button(page, "Hint").click()
    await expect(button(page, "Do it")).to_be_visible()
    hint = await page.locator(".advice").bounding_box()
    for below in (words(page), button(page, "Confirm")):
        assert (await below.bounding_box())["y"] >= hint["y"] + hint["height"]
    await expect(button(page, "Confirm")).to_be_in_viewport(ratio=1)
