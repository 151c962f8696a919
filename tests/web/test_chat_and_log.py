"""Nothing that was typed is lost or doubled, and all that happened can be read."""

import asyncio
import subprocess

import pytest
from playwright.async_api import expect

from tests.support.servers import QUIETUS
from tests.web.pacing import rest
from tests.web.visitors import (
    PHONE,
    Line,
    button,
    chat,
    log,
    open_pane,
    say,
    sit,
    status,
    toasts,
    total,
)


def pending(page):
    return page.get_by_role("list", name="Not sent yet")


async def test_unsent_chat_is_pending_survives_a_reload_and_is_sent_once(server, visit):
    host, _ = await server.running_table()
    line = Line()
    page = await sit(visit, server, host, before=line.tap)
    await expect(status(page)).to_contain_text("Your turn")
    await rest(page)
    line.down = True
    await say(page, "stored, but never answered")
    await rest(page)
    assert line.lost and line.requests("chat")
    line.mute = True
    await say(page, "never arrived")
    await page.keyboard.type("half a thou")
    await expect(pending(page).locator("div")).to_have_text(
        ["stored, but never answered", "never arrived"]
    )

    await rest(page)
    line.down = line.mute = False
    await page.reload()
    await open_pane(page, "Chat")
    await expect(pending(page)).to_be_hidden()
    await expect(chat(page).locator("p")).to_have_text(
        ["stored, but never answered", "never arrived"]
    )
    await expect(page.get_by_label("Message")).to_have_value("half a thou")

    await say(page, "x" * 501)
    await expect(toasts(page)).to_contain_text("500")
    await expect(page.get_by_label("Message")).to_have_value("x" * 501)


@pytest.mark.slow
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
async def test_typing_goes_on_through_the_start_and_the_end_of_a_game(server, visit, device):
    host = await server.open_table(options={"goal": 2, "players": 1})
    await host.ok("claim", roles=["north"])
    page = await sit(visit, server, host, **device)
    await open_pane(page, "Chat")
    await page.get_by_label("Message").press_sequentially("wait for ")
    await host.ok("start")
    await expect(status(page)).to_contain_text("Your turn")
    await page.keyboard.type("us, ")
    await host.act("north", "add 2")
    await expect(status(page)).to_contain_text("The goal is reached.")
    await page.keyboard.type("hurry up")
    await expect(page.get_by_label("Message")).to_have_value("wait for us, hurry up")


@pytest.mark.slow
async def test_the_host_deletes_a_line_for_everyone(server, visit):
    host, guest = await server.running_table()
    await guest.ok("chat", text="rude")
    await host.ok("chat", text="polite")
    page, other = await sit(visit, server, host), await sit(visit, server, guest, "Guest")
    for each in (page, other):
        await open_pane(each, "Chat")
        await expect(chat(each).locator("p")).to_have_text(["rude", "polite"])
    await expect(chat(other).get_by_role("button")).to_have_count(0)
    await button(page, "Delete this line of Guest").click()
    await button(page, "Delete").click()
    await expect(chat(other).locator("p")).to_have_text(["polite"])
    await page.reload()
    await expect(chat(page).locator("p")).to_have_text(["polite"])


@pytest.mark.slow
async def test_the_start_of_a_long_game_and_its_chat_can_be_reached(server, visit):
    host = await server.open_table(options={"goal": 9999, "players": 1})
    await host.ok("chat", text="first words")
    await host.ok("claim", roles=["north"])
    await host.ok("start")
    for _ in range(2100):
        await host.act("north", "add 1")
    page = await sit(visit, server, host)
    await open_pane(page, "Chat")
    await button(chat(page), "Show earlier lines").click()
    await expect(chat(page).locator("p")).to_have_text(["first words"])
    await open_pane(page, "Log")
    moves = log(page).locator("[data-type=add]")
    for count in (600, 1200, 1800):
        await expect(moves).to_have_count(count)
        await button(log(page), "Show earlier lines").click()
    await expect(moves).to_have_count(2100)
    await expect(log(page)).to_contain_text("The total is 0.")
    await expect(button(log(page), "Show earlier lines")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.sqlite
async def test_a_restored_store_takes_the_log_back_and_says_so(server, visit, tmp_path):
    host, guest = await server.running_table()
    await host.act("north", "add 1")
    copy = str(tmp_path / "copy.db")
    backup = [*QUIETUS, "backup", "--db", server.store, copy]
    await asyncio.to_thread(subprocess.run, backup, check=True, capture_output=True)
    await guest.act("east", "add 2")
    await guest.ok("chat", text="after the backup")
    page = await sit(visit, server, host)
    await button(page, "Replay").click()
    await button(page, "Last move").click()
    await expect(log(page)).to_contain_text("East adds 2.")

    await server.stop()
    server.store = copy
    await server.start()
    await expect(total(page)).to_have_text("1")
    await expect(log(page)).to_contain_text("was restored")
    await expect(log(page).get_by_text("adds")).to_have_text(["North adds 1."])
    await expect(chat(page)).not_to_contain_text("after the backup")
