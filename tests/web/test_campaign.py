"""The campaign in the browser, by clicks alone."""

import pytest
from playwright.async_api import expect

from tests.support.campaigns import advance, in_phase
from tests.web import campaigns
from tests.web.campaigns import HOSTILE, click, region, rows, tile
from tests.web.pacing import rest
from tests.web.visitors import PHONE, Line, button, log, open_pane

war, sit = campaigns.war, campaigns.sit


@pytest.mark.slow
async def test_a_turn_with_a_disputed_report_is_played_by_clicking(war, sit):
    host, guest = await war()
    ada, bo = await sit(host), await sit(guest, **PHONE)
    await click(ada, "Sage", "Squats")
    await expect(region(ada, "Waiting for")).to_contain_text(f"{HOSTILE} to choose a trait")
    await click(bo, "Conqueror")
    await expect(bo.get_by_role("dialog")).to_contain_text("holds for the whole campaign")
    await click(bo, "Confirm", "Orks")
    for page, at in ((ada, "d1"), (bo, "b1")):
        await expect(page.get_by_text("Pick a marked hex")).to_be_visible()
        await tile(page, at).click()
        await click(page, "Place the character here")
    await click(ada, "Pair everyone", "Announce the battles")
    await click(bo, f"Ada v {HOSTILE}", "Capture.")

    await click(ada, "Report the result", "Imperial mission win")
    await expect(region(bo, "Battle t1b1")).to_contain_text("Ada reports: Imperial mission win")
    await expect(region(bo, "Battle t1b1")).to_contain_text("a waiver of the surcharge")
    await expect(log(ada)).to_contain_text(f"Battle 1: Ada against {HOSTILE}.")
    await expect(log(ada)).to_contain_text("Ada reports battle 1")
    await click(bo, "Dispute")
    await expect(bo.get_by_role("dialog")).to_contain_text("the referee will settle")
    await click(bo.get_by_role("dialog"), "Confirm")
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
    await click(bo, "Pass…", "Pass, and lose 4 CP")
    await click(ada, "Pass…", "Pass, and lose 2 CP")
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


@pytest.mark.slow
async def test_the_site_and_the_invite_are_kept_from_the_projector(war, sit, visit):
    host, guest = await war("steward", battles="played")
    await advance([host, guest], in_phase("battles"))
    ada, hall = await sit(host), await visit(str(host.watch), "Hall")
    await expect(region(hall, "Battle t1b1")).to_contain_text("Waiting for the steward")
    await host.act("steward", "open t1b1 https://elsewhere.example/#the-invite the-watch")
    await expect(button(ada, "Play your mission")).to_be_visible()
    await expect(hall.get_by_role("link", name="Watch the")).to_have_attribute("href", "#the-watch")

    await click(ada, "The Site's secret table")
    await ada.get_by_label("On a 2").select_option("points 7")
    await host.until(lambda view: view["game"]["site"]["table"][1]["effect"] == "points 7")
    await click(ada, "Close")
    await expect(log(ada)).to_contain_text("The referee edits the Site's table.")
    in_sight = await ada.locator(".table-screen").inner_text()
    assert "7 CP" not in in_sight
    assert "the-invite" not in in_sight
    for line in ("edits the Site's table", "The invite to a mission"):
        await log(ada).get_by_role("listitem").filter(has_text=line).get_by_role("button").click()
    await expect(log(ada)).to_contain_text("face 2 now reads: The team gets 7 CP")
    await expect(log(ada)).to_contain_text(f"{host.link.base}#the-invite")
    await tile(hall, "a1").press("ArrowDown")
    await expect(region(hall, "Hex a2")).to_contain_text("If Imperium attacked this hex")
    await expect(region(hall, "Hex a2")).to_contain_text("Imperium would pay")
    assert "the-invite" not in await hall.content()
    await expect(hall.locator(".orders button")).to_have_count(0)


async def stall(page, line):
    await rest(page)
    line.loses = lambda frame: True


async def test_only_a_change_to_what_was_shown_makes_a_decision_stale(war, sit):
    ada, bo = await war(players=2)
    await advance([ada, bo], in_phase("battles"))
    await ada.act("imperium-1", "report t1b1 chaos-mission")
    line = Line()
    page = await sit(bo, before=line.tap)
    card = region(page, "Battle t1b1")
    for name, changed in (("Confirm: Chaos mission win", "imperium-mission"), ("Dispute", "draw")):
        await expect(button(card, name)).to_be_visible()
        await stall(page, line)
        await ada.act("imperium-1", f"report t1b1 {changed}")
        await button(card, name).click()
        if name == "Dispute":
            await button(page.get_by_role("dialog"), "Confirm").click()
        await rest(page)
        line.catch_up()
        await expect(page.locator("#toasts")).to_contain_text("Look again")
        await expect(card).to_contain_text(ada.view["game"]["legend"]["results"][changed]["label"])
        await bo.until(lambda _: bo.seq >= ada.seq)
        assert bo.view["game"]["battles"]["t1b1"]["status"] == "reported"

    await stall(page, line)
    await ada.act("imperium-2", "report t1b2 draw")
    await button(card, "Confirm: Draw").click()
    await rest(page)
    line.catch_up()
    await expect(card).to_contain_text("Draw. 1 CP each")


@pytest.mark.slow
async def test_a_ruling_from_a_menu_does_not_overwrite_what_the_players_then_agreed(war, sit):
    ada, bo = await war()
    await advance([ada, bo], in_phase("battles"))
    await ada.act("imperium-1", "report t1b1 draw")
    await bo.act("chaos-1", "dispute t1b1")
    page = await sit(ada)
    await expect(region(page, "Battle t1b1")).to_contain_text("Disputed")
    await click(page, "Settle")
    await bo.act("chaos-1", "confirm t1b1")
    await expect(page.locator(".verdict")).to_contain_text("Draw")
    await button(page.get_by_role("dialog"), "Unplayed").click()
    await expect(page.locator("#toasts")).to_contain_text("Look again")
    await ada.request("status")
    assert ada.view["game"]["battles"]["t1b1"]["result"] == "draw"
