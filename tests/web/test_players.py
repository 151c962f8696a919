"""Who a browser plays as: recovery, device links, storage, erasure and the club's key."""

import asyncio
import subprocess
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.support.servers import QUIETUS
from tests.web.pacing import rest
from tests.web.visitors import (
    PHONE,
    Line,
    button,
    chat,
    choose,
    learn,
    read_link,
    say,
    seat,
    sit,
    status,
    take,
    toasts,
    total,
)

BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
});"""
FULL = """Storage.prototype.setItem = () => {
  throw new DOMException("Full", "QuotaExceededError");
};"""


def games(page):
    return page.get_by_role("region", name="Your unfinished games").get_by_role("link")


def you(page):
    return page.get_by_role("region", name="You", exact=True)


@pytest.mark.slow
async def test_a_recovery_link_is_offered_on_sitting_down_and_brings_a_player_back(server, visit):
    host = await server.open_table()
    spy = "navigator.storage.persist = async () => (window.persisted = true);"
    page = await visit(
        f"{server.url}#{host.invite}", "Ann", before=lambda p: p.add_init_script(spy)
    )
    offer = button(page, "Get my recovery link")
    await expect(seat(page, "East")).to_be_visible()
    await expect(offer).to_be_hidden()
    await take(page, "East")
    await offer.click()
    assert await page.evaluate("window.persisted")
    async with page.expect_download() as saving:
        await button(page, "Download").click()
    saved = (await (await saving.value).path()).read_text("utf-8")
    link = await read_link(page, "Recovery link")
    assert link.startswith(f"{server.url}#~") and link in saved.splitlines()
    await expect(offer).to_be_hidden()

    cleared = await visit(f"{link.replace('~', '%7E')}.")
    await games(cleared).click()
    await expect(seat(cleared, "East")).to_contain_text("You")
    await cleared.get_by_label("Quietus: front page").click()
    await expect(you(cleared)).to_contain_text("You play as Ann.")
    await button(cleared, "Recovery link").click()
    assert await read_link(cleared, "Recovery link") == link


@pytest.mark.slow
async def test_a_device_link_to_a_table_that_is_gone_still_brings_the_player(server, visit):
    host = await server.open_table()
    page = await visit(f"{server.url}#{'a' * 12}~{host.token}")
    await page.get_by_role("link", name="Go to the front page").click()
    await expect(games(page)).to_contain_text("Host's table")


@pytest.mark.slow
async def test_a_friends_device_link_warns_and_there_is_a_way_back(server, visit):
    host, guest = await server.running_table()
    link = f"{server.url}#{host.table}~{host.token}"
    page = await visit(link, "Guest", token=guest.token)
    await expect(page.get_by_role("alert")).to_contain_text("already plays as Guest")
    await button(page, "Stay Guest").click()
    await games(page).click()
    await expect(status(page)).to_contain_text("Your turn: East")

    await page.goto(link)
    await button(page, "Switch to the link's player").click()
    await expect(status(page)).to_contain_text("Your turn: North")
    await choose(page, "Menu", "Switch to Guest")
    await expect(status(page)).to_contain_text("Your turn: East")

    # The front page lists both players' games, and the shared one stays Guest's own.
    await page.get_by_label("Quietus: front page").click()
    await games(page).click()
    await expect(status(page)).to_contain_text("Your turn: East")
    await page.go_back()
    await button(page, "Forget Host").click()
    await button(page, "Forget").click()
    await expect(you(page)).not_to_contain_text("Host")
    assert host.token not in await page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.slow
@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
async def test_without_storage_a_player_is_warned_and_outlasts_a_reload(server, visit, fault):
    host = await server.open_table()
    page = await visit(f"{server.url}#{host.invite}", before=lambda p: p.add_init_script(fault))
    await page.get_by_label("Your name").fill("Ann")
    await button(page, "Go to the table").click()
    await take(page, "East")
    await expect(page.get_by_role("region", name="Keep your seat")).to_contain_text(
        "storage is blocked or full"
    )
    await page.reload()
    await expect(seat(page, "East")).to_contain_text("You")
    await page.get_by_label("Quietus: front page").click()
    await page.reload()
    await expect(games(page)).to_have_count(1)


async def test_a_watch_link_shows_the_game_and_asks_for_a_name_only_to_chat(server, visit):
    host, _ = await server.running_table(settings={"spectator_chat": True})
    page = await visit(f"{server.url}#{host.watch}")
    await expect(total(page)).to_have_text("0")
    await say(page, "Good luck")
    await page.get_by_label("Your name").fill("Wanda")
    await page.keyboard.press("Enter")
    await expect(chat(page).locator("ol li")).to_contain_text(["Wanda (watching)"])


@pytest.mark.slow
async def test_a_player_erases_themselves(server, visit):
    host, guest = await server.running_table()
    await guest.ok("rename", name="Zebedee")
    await guest.ok("chat", text="my address")
    await host.ok("chat", text="noted")
    other = await sit(visit, server, host)
    await expect(chat(other).locator("p")).to_have_text(["my address", "noted"])
    page = await visit(server.url, "Zebedee", token=guest.token)
    await button(page, "Erase me").click()
    await expect(page.get_by_role("dialog")).to_contain_text("cannot be undone")
    await button(page, "Cancel").click()
    await expect(games(page)).to_have_count(1)
    await choose(page, "Erase me", "Erase me for good")
    await expect(toasts(page)).to_contain_text("erased")
    await expect(games(page)).to_have_count(0)
    stored = await page.evaluate("JSON.stringify(localStorage)")
    assert guest.token not in stored and "Zebedee" not in stored
    await expect(chat(other).locator("p")).to_have_text(["noted"])
    await expect(other.locator(".table-screen")).not_to_contain_text("Zebedee")


@pytest.mark.slow
async def test_a_club_asks_members_for_its_key_once_and_guests_never(serve, visit):
    key = "öpen sesame & 100%"
    server = await serve(key=key, public_tables=False)
    page = await visit(server.url, "Ann")
    new_table = button(page.get_by_role("article", name="Tally"), "New table")
    await new_table.click()
    await expect(page.get_by_label("Spectators may chat")).to_have_count(1)
    await expect(page.get_by_label("Public")).to_have_count(0)
    await page.get_by_label("The club's key").fill("guess")
    await button(page, "Open the table").click()
    await expect(page.get_by_role("dialog")).to_contain_text("not this club's key")
    await page.get_by_label("The club's key").fill(key)
    await button(page, "Open the table").click()
    await button(page, "Share").click()
    guest = await visit(await read_link(page, "Invite link"), "Guest")
    await take(guest, "East")

    await page.goto(server.url)
    await new_table.click()
    await expect(page.get_by_label("The club's key")).to_have_count(0)

    await guest.goto(f"{server.url}#key={quote(key, safe='')}")
    await expect(toasts(guest)).to_contain_text("has the club's key")
    assert guest.url == server.url
    await guest.reload()
    await learn(guest).click()
    await expect(status(guest)).to_contain_text("Your turn")

    await guest.goto(f"{server.url}#key=outdated")
    await expect(toasts(guest)).to_contain_text("not this club's key")
    await learn(guest).click()
    await expect(status(guest)).to_contain_text("Your turn")


@pytest.mark.slow
async def test_erasing_from_a_tables_menu_forgets_the_token_too(server, visit):
    _, guest = await server.running_table()
    page = await sit(visit, server, guest, "Guest", **PHONE)
    await choose(page, "Menu", "Erase me from this server")
    await button(page, "Erase me for good").click()
    await expect(toasts(page)).to_contain_text("erased")
    await expect(page.get_by_role("article", name="Tally")).to_be_visible()
    assert guest.token not in await page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.slow
async def test_a_banned_player_is_told_and_stops_knocking(server, visit):
    _, guest = await server.running_table()
    line = Line()

    async def prepare(page):
        await line.tap(page)
        await page.clock.install()

    page = await sit(visit, server, guest, "Guest", before=prepare)
    await expect(total(page)).to_have_text("0")
    ban = [*QUIETUS, "admin", "ban", guest.player, "--db", server.store]
    await asyncio.to_thread(subprocess.run, ban, check=True, capture_output=True)
    told = page.get_by_text("banned you from this server")
    await expect(told).to_be_visible()
    await rest(page)
    greetings = len(line.requests("hello"))
    await page.clock.run_for(60_000)
    await expect(page.get_by_text("Connection lost")).to_be_hidden()
    await page.get_by_role("link", name="Go to the front page").click()
    await expect(page.get_by_role("link")).to_have_count(0)
    await expect(told).to_be_visible()
    assert len(line.requests("hello")) == greetings + 1
