"""Taps, keys and forms send what was meant, once."""

import pytest
from playwright.async_api import expect

from tests.web.pacing import rest
from tests.web.visitors import PHONE, Line, button, choose, learn, sit, status, toasts, total

KEY = """(init) => document.body.dispatchEvent(
  new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }))"""


async def centre(control):
    await control.hover()
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_a_double_tap_opens_one_table(server, visit):
    line = Line()
    page = await visit(server.url, "Ann", before=line.tap, **PHONE)
    await learn(page).dblclick()
    await expect(status(page)).to_contain_text("Your turn")
    assert len(line.requests("create")) == 1


@pytest.mark.slow
async def test_the_second_click_of_a_double_click_sends_nothing_however_late(server, visit):
    host = await server.open_table(options={"players": 1})
    await host.ok("claim", roles=["north"])
    await host.ok("start")
    line = Line()
    page = await sit(visit, server, host, before=line.tap)

    async def click(count):
        await page.mouse.down(click_count=count)
        await page.mouse.up(click_count=count)

    await page.mouse.move(*await centre(button(page, "Add 1")))
    await click(1)
    await expect(total(page)).to_have_text("1")
    await button(page, "Add 1").hover()
    await click(2)
    await button(page, "Add 2").click()
    await expect(total(page)).to_have_text("3")
    assert [sent["command"] for sent in line.requests("act")] == ["add 1", "add 2"]

    # The second click falls on the menu's backdrop, which must not shut it.
    await page.mouse.move(*await centre(button(page, "Menu")))
    await click(1)
    await expect(page.get_by_role("dialog")).to_be_visible()
    await click(2)
    await button(page, "Keys").click()


@pytest.mark.slow
async def test_a_button_that_replaces_another_ignores_a_tap_on_its_way(server, visit):
    host = await server.open_table(options={"players": 1})
    await host.ok("claim", roles=["north"])
    line = Line()
    page = await sit(visit, server, host, before=line.tap, **PHONE)
    await expect(page.locator(".turn .offer")).to_have_text("Start the game")
    await page.evaluate(
        """() => new MutationObserver(() => {
          const offer = document.querySelector(".turn .offer");
          if (!offer || offer.textContent === "Start the game" || "hit" in window) return;
          const { x, y, width, height } = offer.getBoundingClientRect();
          window.hit = document.elementFromPoint(x + width / 2, y + height / 2) === offer;
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    await host.ok("release", roles=["north"])
    await expect(page.locator(".turn .offer")).not_to_have_text("Start the game")
    assert await page.evaluate("window.hit") is False
    await page.locator(".turn .offer").tap(trial=True)


@pytest.mark.slow
async def test_a_command_from_a_stalled_screen_is_refused(server, visit):
    host, guest = await server.running_table()
    line = Line()
    page = await sit(visit, server, host, before=line.tap)
    await expect(button(page, "Add 1")).to_be_visible()
    seen = host.seq
    await rest(page)
    line.loses = lambda frame: '"update"' in frame or '"heartbeat"' in frame
    await guest.act("east", "add 2")
    await button(page, "Add 1").click()
    await expect(toasts(page).locator(".error")).to_be_visible()
    assert [sent["at"] for sent in line.requests("act")] == [seen]
    assert (await guest.ok("history", after=guest.seq, limit=9))["updates"] == []


@pytest.mark.slow
async def test_a_form_sends_only_what_was_changed_in_it(server, visit):
    host = await server.open_table(settings={"timer": 90})
    page = await sit(visit, server, host)
    await expect(page.locator(".seating")).to_contain_text("1 minute 30 seconds")
    await choose(page, "Menu", "Table settings")
    await page.get_by_label("Title").fill("Friday")
    await host.ok("configure", settings={"timer": 300, "public": True})
    await button(page, "Save").click()
    await host.until(lambda view: view["table"]["settings"]["title"] == "Friday")
    settings = host.view["table"]["settings"]
    assert (settings["timer"], settings["public"]) == (300, True)


@pytest.mark.slow
async def test_shortcuts_work_on_other_layouts(server, visit):
    host, _ = await server.running_table()
    await host.act("north", "add 2")
    page = await sit(visit, server, host)
    await expect(total(page)).to_have_text("2")
    option, alt_graph = {"altKey": True}, {"altKey": True, "ctrlKey": True}
    for press, expected in [
        ({"key": "[", "code": "Digit5", **option}, "0"),
        ({"key": "]", "code": "Digit9", **alt_graph}, "2"),
        ({"key": "х", "code": "BracketLeft"}, "0"),
    ]:
        await page.evaluate(KEY, press)
        await expect(total(page)).to_have_text(expected)
    await button(page, "Leave the replay").click()
    await expect(total(page)).to_have_text("2")
    assert await page.evaluate(KEY, {"key": "u", "code": "KeyU", "ctrlKey": True})
    await page.evaluate(KEY, {"key": "г", "code": "KeyU"})
    await expect(total(page)).to_have_text("0")
