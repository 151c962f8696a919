"""Games of The Champions, played by pointing."""

from contextlib import aclosing

import pytest
from playwright.async_api import expect

from tests.web.champions.players import (
    asked,
    card,
    choices,
    confirm,
    decline,
    hero_that,
    keys,
    make,
    question,
    says,
    solo,
    until_turn,
)
from tests.web.pacing import play_until
from tests.web.visitors import button, choose, sit


async def team(server, seed="team"):
    """Ann has the aspect that cares most for defending."""
    ann = await server.connect("Ann")
    await ann.join(table=(await ann.ok("create", game="champions", seed=seed))["table"])
    bo = await server.guest(ann.invite, "Bo")
    await ann.ok("claim", roles=["p2"])
    await bo.ok("claim", roles=["p1"])
    faces, aspects = ann.view["preview"]["faces"], ann.view["preview"]["aspects"]
    texts = {
        name: " ".join(faces[code].get("text", "") for code in aspect["cards"])
        for name, aspect in aspects.items()
    }
    aspect = max(texts, key=lambda name: texts[name].count("defend"))
    await ann.ok("configure", role="p2", options={"aspect": aspect})
    await ann.ok("start")
    return ann, bo


async def anns_moves(ann, bo):
    """Plays Bo's part, and yields each move that Ann should make."""
    played = 0
    while True:
        latest = max(ann.seq, bo.seq)
        await ann.reach(latest)
        await bo.reach(latest)
        if "outcome" in ann.view:
            return
        if "p2" in ann.view["waiting"]:
            choice = liked(ann, await choices(ann, "p2"), played)
            played += choice["kind"] == "play"
            yield choice
        elif question(bo) != "turn":
            await decline(bo)
        else:
            is_hero = bo.view["game"]["players"]["p1"]["form"] == "hero"
            stays = is_hero or all(each["kind"] != "form" for each in await choices(bo))
            await bo.act("p1", "end" if stays else "form")


def is_nested(ann):
    """Whether Ann is asked in a window, within an attack that she has defended against."""
    attack = ann.view["game"].get("activation", {})
    return question(ann, "p2") == "window" and attack.get("defender") == "p2"


async def seed_with_a_nested_window(server):
    """Rehearses first rounds without a browser, since the deal decides which windows open."""
    for number in range(45):
        ann, bo = await team(server, seed := f"team {number}")
        async with aclosing(anns_moves(ann, bo)) as moves:
            async for choice in moves:
                if is_nested(ann):
                    return seed
                if ann.view["game"]["round"] > 1:
                    break
                await ann.act("p2", choice["command"])
    raise AssertionError("No deal opens a window within an attack.")


def liked(wire, offered, played):
    """Becomes the hero, plays a card or two, defends for the teammate, and declines the rest."""
    game = wire.view["game"]
    kinds = ["end", "pass"]
    if question(wire, "p2") == "turn":
        kinds = ["form"] * (game["players"]["p2"]["form"] != "hero")
        kinds += ["play"] * (played < 2) + ["attack"] if game["round"] == 2 else []
        kinds += ["end"]
    elif question(wire, "p2") == "defend" and game["round"] == 1:
        kinds = ["defend", "pass"] if game["activation"]["player"] == "p1" else ["pass"]
    return next((each for kind in kinds for each in offered if each["kind"] == kind), offered[0])


@pytest.mark.slow
async def test_a_game_with_a_defence_for_a_teammate_and_a_reload_in_a_window(server, visit):
    ann, bo = await team(server, await seed_with_a_nested_window(server))
    page = await sit(visit, server, ann, "Ann")
    made, reloaded = [], False
    async for choice in anns_moves(ann, bo):
        if choice["kind"] == "defend":
            assert ann.view["game"]["activation"]["player"] == "p1"
            await asked(page, ann)
            await expect(says(page).locator(".answer .odds").first).to_be_visible()
        if is_nested(ann) and not reloaded:
            await page.reload()
            await expect(says(page)).to_contain_text(ann.view["prompts"]["p2"]["text"])
            choice, reloaded = (await choices(ann, "p2"))[0], True
        await make(page, ann, choice)
        made.append(choice["kind"])

    assert reloaded
    assert {"mulligan", "form", "play", "defend", "end"} <= set(made)
    ending = page.locator("dialog.ending")
    await expect(ending).to_contain_text(ann.view["outcome"]["reason"])
    await expect(ending.get_by_role("rowheader")).to_have_text(["Bo", "Ann"])
    await expect(page.locator("body")).not_to_contain_text("p2")


@pytest.mark.slow
async def test_marked_cards_outlast_a_teammates_mulligan(server, visit):
    ann, bo = await team(server)
    page = await sit(visit, server, ann, "Ann", speed="Fast")
    await asked(page, ann)
    marked = ann.view["game"]["hands"]["p2"][0]
    await card(page, marked).click()
    await bo.reach(ann.seq)
    await decline(bo)
    await asked(page, bo)
    await expect(confirm(page)).to_have_text("Swap 1 card")
    await confirm(page).click()
    await ann.until(lambda _: marked in ann.view["game"]["players"]["p2"]["discard"])


@pytest.mark.slow
async def test_a_card_is_told_never_to_ask_and_then_to_ask_again(server, visit):
    wire = await server.open_table("champions", seed="quiet")
    await wire.ok("claim", roles=["p1"])
    hero = hero_that(wire.view["preview"], r"Response: After you change to hero form")
    await wire.ok("configure", role="p1", options={"hero": hero})
    await wire.ok("start")
    await until_turn(wire)
    await wire.act("p1", "form")
    page = await sit(visit, server, wire)
    await expect(button(keys(page), "Pass")).to_be_visible()
    name = wire.view["game"]["cards"]["p1"]["name"]
    await choose(page, "Stop asking…", f"Never ask about {name}")
    await wire.until(lambda _: wire.view["game"]["settings"]["p1"]["muted"])
    await asked(page, wire)
    await card(page, "p1").click(button="right")
    await button(page, "Ask about this card again").click()
    await wire.until(lambda _: not wire.view["game"]["settings"]["p1"]["muted"])


@pytest.mark.slow
async def test_the_villain_phase_plays_out_step_by_step(server, visit):
    wire = await solo(server)
    await until_turn(wire)
    page = await sit(visit, server, wire, speed="Normal")
    await asked(page, wire)
    await page.evaluate("window.steps = []")
    await page.evaluate(
        """() => new MutationObserver(() => {
          const shown = document.querySelector('.banner, .held-up .ribbon')?.textContent;
          if (shown && shown !== window.steps.at(-1)) window.steps.push(shown);
        }).observe(document.querySelector('.stage-layer'), {childList: true})"""
    )
    await play_until(page)
    await wire.act("p1", "end")
    await until_turn(wire)
    await asked(page, wire)
    steps = await page.evaluate("window.steps")
    assert "villain phase" in steps[0]
    assert steps[1].startswith("Boost +")
    assert "Revealed" in steps[2:]
