"""The bar says what the table waits for and for how long, and offers what will work."""

import re
import time

import pytest
from playwright.async_api import expect

from tests.support.servers import eventually
from tests.web.assassins import solo_table
from tests.web.pacing import let_pass, paused, play_until
from tests.web.visitors import (
    PHONE,
    Line,
    button,
    choose,
    seconds_shown,
    sit,
    status,
    toasts,
    total,
)


async def seconds_left(wire):
    return (await wire.ok("status"))["seconds_left"]


@pytest.mark.slow
async def test_the_timer_ignores_the_devices_clock_and_stands_in_a_pause(server, visit):
    host, _ = await server.running_table(settings={"timer": 900})
    began, most = time.monotonic(), await seconds_left(host)
    page = await sit(
        visit, server, host, before=lambda page: page.clock.set_system_time(time.time() + 7200)
    )
    for error in (7200, -120):
        await page.clock.set_system_time(time.time() + error)
        before = await page.get_by_role("timer").inner_text()
        await expect(page.get_by_role("timer")).not_to_have_text(before)
        shown = await seconds_shown(page)
        assert most - (time.monotonic() - began) - 1 <= shown <= most + 1

    await host.ok("pause", paused=True)
    await expect(status(page)).to_contain_text("paused")
    frozen = await seconds_shown(page)
    await page.clock.run_for(5000)
    assert await seconds_shown(page) == frozen == pytest.approx(await seconds_left(host), abs=1)


@pytest.mark.slow
async def test_playback_takes_nothing_from_the_timer(server, visit):
    wire = await solo_table(server)
    await wire.ok("configure", settings={"timer": 60})
    for role in ("vindicare", "callidus", "eversor"):
        await wire.act(role, "end")
    line = Line()
    page = await sit(visit, server, wire, speed="Slow", before=line.tap)
    await expect(status(page)).to_contain_text("Your turn")
    assert line.requests("extend") == []

    await play_until(page, ".event-card")
    await wire.act("culexus", "end")
    await paused(page)
    await expect(status(page)).to_have_text("Playing out… You are next.")

    async def extended():
        return await seconds_left(wire) > 60

    await eventually(extended)
    assert line.requests("extend")[0]["seconds"] > 3
    skipped = time.monotonic()
    await button(page, "Skip").click()
    await eventually(lambda: line.requests("extend")[-1]["seconds"] == 0)
    await expect(status(page)).to_contain_text("Your turn")
    assert await seconds_left(wire) > 59 - (time.monotonic() - skipped)


async def test_a_newcomer_is_invited_to_sit_and_keeps_their_turn_in_a_replay(server, visit):
    host, guest = await server.running_table()
    await host.act("north", "add 1")
    await guest.ok("release", roles=["east"])
    page = await visit(f"{server.url}#{host.invite}", "Newcomer", **PHONE)
    await page.locator(".turn .offer").tap()
    await expect(status(page)).to_contain_text("Your turn: East")
    await expect(toasts(page)).to_contain_text("recovery link")
    await choose(page, "Menu", "Replay")
    await expect(total(page)).to_have_text("0")
    await expect(status(page)).to_contain_text("Your turn: East")
    await expect(page).to_have_title(re.compile("Your turn"))


@pytest.mark.slow
async def test_undo_says_why_it_cannot_be_done(server, visit):
    host, guest = await server.running_table()
    await host.act("north", "roll")
    page = await sit(visit, server, host)
    await expect(button(page, "Undo")).to_be_disabled()
    await button(page, "Undo").click(force=True)
    await expect(toasts(page)).to_contain_text("roll")
    await guest.act("east", "add 1")
    await expect(button(page, "Add 1")).to_be_visible()
    await page.keyboard.press("u")
    await expect(toasts(page)).to_contain_text("only they can take it back")


@pytest.mark.slow
async def test_a_lobby_whose_host_has_gone_gets_a_new_one(server, visit):
    host = await server.open_table()
    guest = await server.guest(host.invite)
    await guest.ok("claim", roles=["east"])
    page = await sit(visit, server, guest, "Guest")
    await expect(status(page)).to_have_text("Still free: North.")
    host.abort()
    await expect(status(page)).to_contain_text("is away")
    await expect(page.get_by_role("list", name="People")).to_contain_text("host, away")
    await expect(button(page, "Take over as host")).to_have_count(0)
    server.clock.ahead += 31
    await let_pass(page, 31)
    await button(page, "Take over as host").click()
    await button(page, "Start with 1 bot").click()
    await expect(status(page)).to_contain_text("Your turn: East")


@pytest.mark.slow
async def test_a_latecomer_and_a_spectator_are_led_to_the_rematch(server, visit):
    host, _ = await server.running_table({"goal": 2})
    await host.act("north", "add 2")
    await host.ok("rematch")
    rematch = host.view["table"]["rematch"]["table"]
    late = await visit(f"{server.url}#{host.invite}", "Late")
    await button(late.get_by_role("dialog"), "Join the rematch").click()
    await expect(late.get_by_role("list", name="People")).to_contain_text("Lateyou")
    await expect(late).to_have_url(f"{server.url}#/{rematch}")
    watcher = await visit(f"{server.url}#{host.watch}")
    await button(watcher.get_by_role("dialog"), "Watch the rematch").click()
    await expect(status(watcher)).to_contain_text("to start")
