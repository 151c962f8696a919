"""The browser plays a game that it knows nothing of, with all that the interface lets one ask."""

import pytest
from playwright.async_api import expect

from tests.web.pacing import rest
from tests.web.visitors import (
    PHONE,
    Line,
    button,
    choose,
    learn,
    open_pane,
    seat,
    sit,
    status,
    take,
    toasts,
)


async def started(server, game="auction", options=None, host_plays=("p1",), guest_plays=("p2",)):
    host = await server.open_table(game, options, seed="any game")
    guest = await server.guest(host.invite, "Bo")
    await host.ok("claim", roles=list(host_plays))
    await guest.ok("claim", roles=list(guest_plays))
    await host.ok("start")
    await guest.reach(host.seq)
    return host, guest


def asked(page, label):
    return page.locator(".choices").get_by_role("region", name=label, exact=True)


def fact(page, name):
    return page.locator(f".position dt:text-is('{name}') + dd")


@pytest.mark.slow
async def test_two_open_prompts_are_both_answered_on_a_screen_that_lags(server, visit):
    host, guest = await started(server, guest_plays=("p2", "p3"))
    line = Line()
    page = await sit(visit, server, guest, "Bo", before=line.tap)
    await host.act("p1", "call")
    for label in ("P2", "P3"):
        await expect(asked(page, label)).to_contain_text("Match the call?")
    await expect(status(page)).to_contain_text("Match the call?")
    seen = host.seq

    await rest(page)
    line.loses = lambda frame: True
    await button(asked(page, "P2"), "Match").click()
    await button(asked(page, "P3"), "Match").click()
    await host.until(lambda view: view["game"]["pot"] == 2)
    await rest(page)
    acts = [(act["role"], act["at"]) for act in line.requests("act")]
    assert acts == [("p2", seen), ("p3", seen)]


@pytest.mark.slow
async def test_a_late_answer_never_hits_the_next_prompt(server, visit):
    host, guest = await started(server, host_plays=("p1", "p2"), guest_plays=("p3",))
    line = Line()
    page = await sit(visit, server, guest, "Bo", before=line.tap)

    await host.act("p1", "call")
    await expect(asked(page, "P3")).to_contain_text("Match the call?")
    await page.get_by_label("Command").fill("match")
    line.loses = lambda frame: '"type":"update"' in frame or '"type":"heartbeat"' in frame
    await guest.act("p3", "pass")
    for role, command in ("p2", "pass"), ("p2", "call"), ("p1", "pass"):
        await host.act(role, command)
    await button(asked(page, "P3"), "Match").click()
    await expect(toasts(page).locator(".error")).to_have_count(1)
    await rest(page, clearToasts=True)

    # The screen catches up, and what was typed for the first question is still in the line.
    line.loses = lambda frame: False
    await host.ok("chat", text="Well?")
    await expect(fact(page, "Calls")).to_have_text("2")
    await page.get_by_label("Command").press("Enter")
    await expect(toasts(page).locator(".error")).to_have_count(1)
    await expect(fact(page, "Pot")).to_have_text("0")
    await page.get_by_label("Command").press("Enter")
    await expect(fact(page, "Pot")).to_have_text("1")


async def test_a_phone_plays_from_the_lobby_to_the_scores_and_the_replay(server, visit):
    host = await server.open_table("auction", seed="any game")
    guest = await server.guest(host.invite, "Bo")
    await guest.ok("claim", roles=["p2"])
    page = await sit(visit, server, host, **PHONE)
    await take(page, "P1")
    await expect(seat(page, "P3")).to_contain_text("may stay empty")
    await expect(button(seat(page, "P2"), "Set up")).to_have_count(0)
    await button(seat(page, "P1"), "Set up").click()
    await page.get_by_label("Motto").fill("<b>all_in</b>")
    await button(page, "Save").click()
    await expect(seat(page, "P1")).to_contain_text("Motto: <b>all_in</b>")
    await button(page, "Start the game").click()

    for pot in "1", "2":
        await button(page, "Raise").click()
        await expect(fact(page, "Pot")).to_have_text(pot)
    await choose(page, "Menu", "Undo my whole turn")
    await expect(fact(page, "Pot")).to_have_text("0")
    await host.until(lambda view: "game" in view)
    assert host.view["table"]["roles"] == ["p1", "p2"]

    await choose(page, "Menu", "Replay")
    await expect(page.get_by_role("group", name="Replay")).to_contain_text("0 /")
    await expect(fact(page, "Stakes").locator("dt")).to_have_text(["P1"])
    await button(page, "Leave the replay").click()

    await button(page, "Call").click()
    await guest.until(lambda view: view["waiting"] == ["p2"])
    await guest.act("p2", "pass")
    await guest.act("p2", "call")
    await button(asked(page, "P1"), "Pass").click()
    await button(page, "Call").click()
    await guest.until(lambda view: view["game"]["calls"] == 3)
    await guest.act("p2", "pass")

    outcome, names = guest.view["outcome"], {"p1": "Host", "p2": "Bo"}
    ranked = sorted(outcome["scores"].items(), key=lambda pair: -pair[1])
    ending = page.get_by_role("dialog", name=f"{names[outcome['result']]} wins")
    await expect(ending.get_by_role("table", name="Scores").locator("tbody tr")).to_have_text(
        [f"{role.upper()}{names[role]}{score}" for role, score in ranked]
    )
    await button(page, "Look at the board").click()
    await choose(page, "Menu", "Replay")
    await expect(fact(page, "Stakes").locator("dd")).to_have_text(
        [str(outcome["scores"][role]) for role in names]
    )


async def test_an_installed_game_brings_its_cover_options_picker_and_board(server, visit):
    page = await visit(server.url, "Ada")
    card = page.get_by_role("article", name="Market")
    await expect(card.locator("img")).to_have_js_property("naturalWidth", 40)
    await button(card, "New table").click()
    await page.get_by_label("Copper counts double").check()
    await page.get_by_label("Gold").uncheck()
    await expect(page.locator("form:invalid")).to_contain_text("Pick at least 2.")
    await page.get_by_label("Copper", exact=True).check()
    await button(page, "Open the table").click()

    await take(page, "P1", "P2")
    await expect(page.locator(".seating .outline")).to_contain_text("YesCoinsSilver and Copper")
    await expect(page.locator(".pot")).to_have_css("font-size", "32px")
    await button(seat(page, "P2"), "Set up").click()
    await button(page.get_by_role("dialog"), "Wary").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(seat(page, "P2")).to_contain_text("Motto: Wary")
    await button(page, "Start the game").click()
    await button(page, "Raise with silver").click()
    await expect(page.locator(".pot")).to_have_text("Pot: 3")
    await open_pane(page, "Table")
    await expect(seat(page, "P3")).to_have_count(0)


@pytest.mark.slow
async def test_a_choice_is_varied_within_its_bounds_and_the_rules(server, visit):
    host, _ = await started(server, "market", {"coins": ["gold", "silver", "copper"]})
    page = await sit(visit, server, host, **PHONE)
    await button(page, "Change: Raise with gold").click()
    await expect(page.get_by_label("Gold", exact=True)).to_be_checked()
    for coin in "Silver", "Copper":
        await page.get_by_label(coin, exact=True).check()
    await expect(page.locator("dialog form:invalid")).to_contain_text("Pick 1 to 2.")
    for coin in "Gold", "Silver":
        await page.get_by_label(coin, exact=True).uncheck()
    await button(page, "Do it").click()
    await expect(toasts(page)).to_contain_text("not with copper alone")
    await page.get_by_label("Silver", exact=True).check()
    await button(page, "Do it").click()
    await expect(page.locator(".pot")).to_have_text("Pot: 4")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(toasts(page)).not_to_contain_text("withdrawn")

    await button(page, "Change: Raise with gold").click()
    await host.act("p1", "raise gold")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(toasts(page)).to_contain_text("withdrawn")


@pytest.mark.slow
async def test_a_game_whose_files_do_not_load_leaves_the_front_page_whole(server, visitors):
    async def block(page):
        await page.route("**/games/market/renderer.js", lambda route: route.abort())

    page = await visitors.visit(server.url, "Ada", before=block)
    await expect(button(page.get_by_role("article", name="Market"), "New table")).to_be_visible()
    await expect(learn(page)).to_be_visible()
    assert all("games/market/renderer.js" in fault for fault in visitors.faults)
    visitors.faults.clear()
