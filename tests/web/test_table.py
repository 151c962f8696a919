"""What every game has around it, played with `tally`, which has no board of its own."""

import re
import time

import pytest
from playwright.async_api import expect

from tests.web.pacing import rest
from tests.web.visitors import (
    Line,
    button,
    choose,
    log,
    open_pane,
    read_link,
    say,
    seat,
    seconds_shown,
    shared_link,
    status,
    take,
    total,
)

HOSTILE = "<img src=x onerror=alert(1)>&amp;"


@pytest.mark.slow
async def test_a_game_with_no_board_is_played_from_the_front_page_to_a_rematch(server, visit):
    host = await visit(server.url)
    await button(host.get_by_role("article", name="Tally"), "New table").click()
    await host.get_by_label("Your name").fill("Host")
    await button(host, "Open the table").click()
    await take(host, "North")
    invite = await shared_link(host, "Invite link")
    code = invite.partition("#")[2]
    assert code not in await host.content() + host.url

    guest = await visit(invite)
    await guest.get_by_label("Your name").fill("x" * 41)
    assert code not in guest.url
    await button(guest, "Go to the table").click()
    await expect(guest.get_by_role("alert")).to_contain_text("40")
    await guest.reload()
    await guest.get_by_label("Your name").fill("Guest")
    await button(guest, "Go to the table").click()
    await take(guest, "East")
    assert code not in guest.url

    await button(host, "Start the game").click()
    await button(host, "Add 2").click()
    await expect(status(host)).to_have_text("Waiting for Guest (East).")
    await expect(guest).to_have_title(re.compile("Your turn"))
    await button(host, "Undo").click()
    await expect(total(guest)).to_have_text("0")

    await guest.get_by_label("Command").fill("add 7")
    await guest.keyboard.press("Enter")
    await expect(guest.locator("#toasts")).to_contain_text(
        "The commands are add 1, add 2 and roll."
    )
    await expect(guest.get_by_label("Command")).to_have_value("add 7")
    await button(guest, "Add 1").click()
    await button(host, "Hint").click()
    await expect(host.locator(".advice")).to_contain_text(
        "North: Roll. A die is worth more than 1."
    )
    await button(host, "Do it").click()
    await expect(log(guest)).to_contain_text("North adds")

    await button(guest, "Replay").click()
    for control, expected in [("Step forward", "2"), ("Step forward", "0"), ("Step back", "2")]:
        await button(guest, control).click()
        await expect(total(guest)).to_have_text(expected)
    await expect(log(guest)).not_to_contain_text("East adds")
    await button(guest, "Leave the replay").click()
    await expect(log(guest)).to_contain_text("East adds 1.")

    await open_pane(host, "Table")
    await open_pane(guest, "Table")
    await choose(guest, "Hand over East", "Pass to the adder bot")
    await choose(host, "Hand over North", "Pass to the adder bot")
    ending = host.get_by_role("dialog", name="Victory")
    await expect(ending).to_contain_text("The goal is reached.")
    await button(ending, "Rematch").click()
    await button(guest.get_by_role("dialog"), "Join the rematch").click()
    await expect(status(guest)).to_have_text("Waiting for the host, Host, to start.")
    await expect(host).to_have_url(guest.url)


async def test_names_titles_and_chat_stay_text(server, visit):
    host = await server.open_table(settings={"title": HOSTILE, "public": True})
    await host.ok("rename", name=HOSTILE)
    await host.ok("claim", roles=["north"])
    await host.ok("chat", text=f"<script>alert(2)</script>{HOSTILE}")
    page = await visit(server.url, "<b>Guest</b>")
    row = page.get_by_role("region", name="Public tables").get_by_role("link")
    await expect(row.locator("strong")).to_have_text(HOSTILE)
    await row.click()
    await expect(seat(page, "North")).to_contain_text(HOSTILE)
    await open_pane(page, "Chat")
    await expect(page.get_by_label("Message")).to_be_disabled()
    assert host.invite not in await page.content()

    await page.goto(f"{server.url}#{host.invite}")
    await expect(status(page)).to_have_text("Still free: East.")
    await say(page, "<i>hello</i>")
    said = page.get_by_role("region", name="Chat").locator("p")
    await expect(said).to_have_text([f"<script>alert(2)</script>{HOSTILE}", "<i>hello</i>"])
    await expect(log(page)).to_contain_text("<b>Guest</b> joins the table.")
    await expect(page.locator("h1")).to_have_text(HOSTILE)
    await expect(page.locator("body :is(img[src=x], script, i, b:text-is('Guest'))")).to_have_count(
        0
    )


@pytest.mark.slow
async def test_the_host_runs_the_table(server, visit):
    host, guest = await server.running_table({"players": 2})
    page = await visit(f"{server.url}#/{host.table}", "Host", token=host.token)
    await choose(page, "Menu", "Pause the game")
    await expect(status(page)).to_have_text("The game is paused.")
    await button(page, "Resume").click()

    await choose(page, "Menu", "Table settings")
    await page.get_by_label("Turn timer").select_option(label="5 minutes")
    began = time.monotonic()
    await button(page, "Save").click()
    shown = await seconds_shown(page)
    assert 299 - (time.monotonic() - began) <= shown <= 300

    await button(page, "Share").click()
    await button(page.get_by_role("region", name="Invite link"), "Renew").click()
    await button(page, "Renew the invite link").click()
    await expect(page.locator("#toasts")).to_contain_text("renewed")
    renewed = (await read_link(page, "Invite link")).partition("#")[2]
    assert renewed != host.invite
    third = await server.guest(renewed, "Third")

    await open_pane(page, "Table")
    await expect(page.get_by_role("list", name="People")).to_contain_text("Thirdonline")
    await choose(page, "Hand over North", "Hand to Third")
    await expect(seat(page, "North")).to_contain_text("Third")
    await choose(page, "Manage Guest", "Remove Guest")
    await button(page.get_by_role("dialog", name="Are you sure?"), "Remove Guest").click()
    await expect(page.get_by_role("list", name="People")).not_to_contain_text("Guest")
    assert (await guest.request("chat", text="Hello?"))["type"] == "error"

    await choose(page, "Manage Third", "Make Third the host")
    await button(page.get_by_role("dialog", name="Are you sure?"), "Make Third the host").click()
    await expect(button(page, "Manage Third")).to_have_count(0)
    await third.ok("remove", player=host.player)
    await expect(page.get_by_role("alert")).to_have_text(
        "You are no longer a player at this table."
    )


@pytest.mark.slow
async def test_players_cover_for_an_absent_host_who_comes_back_on_another_device(server, visit):
    host, guest = await server.running_table()
    host.abort()
    page = await visit(f"{server.url}#/{host.table}", "Guest", token=guest.token)
    await open_pane(page, "Table")
    await expect(page.get_by_role("list", name="People")).to_contain_text("host, away")
    await expect(status(page)).to_contain_text("Host is away.")
    server.clock.ahead += 31
    await page.reload()
    await button(page, "Let a bot cover for Host").click()
    await open_pane(page, "Table")
    await expect(seat(page, "North")).to_contain_text("adder bot, for Host")
    await choose(page, "Menu", "Move to another device")
    assert await read_link(page, "Device link") == f"{server.url}#{host.table}~{guest.token}"

    own = await server.open_table(settings={"title": "My own"})
    link = f"{server.url}#{host.table}~{host.token}"
    device = await visit(link, "Host", token=own.token)
    await button(device, "Switch to the link's player").click()
    await button(device, "Take my seat back").click()
    await expect(status(device)).to_contain_text("Your turn: North.")
    assert host.token not in device.url
    await device.get_by_label("Quietus: front page").click()
    games = device.get_by_role("region", name="Your unfinished games").locator("strong")
    await expect(games).to_have_count(2)
    await games.get_by_text("Host's table").click()
    await expect(status(device)).to_contain_text("Your turn: North.")


@pytest.mark.slow
async def test_two_tabs_share_a_seat_and_keep_their_tables_apart(server, visit):
    host, _ = await server.running_table()
    other = await server.open_table()
    first = await visit(f"{server.url}#/{host.table}", "Host", token=host.token)
    second = await first.context.new_page()
    await second.goto(first.url)
    await button(second, "Add 2").click()
    await expect(total(first)).to_have_text("2")
    await button(first, "Undo").click()
    await expect(total(second)).to_have_text("0")

    await second.goto(f"{server.url}#{other.invite}")
    await take(second, "East")
    await say(second, "Over here")
    await button(first, "Add 1").click()
    await expect(total(first)).to_have_text("1")
    await expect(second.get_by_role("region", name="Chat")).to_contain_text("Over here")
    assert "Over here" not in await first.content()
    assert "North adds" not in await second.content()


@pytest.mark.slow
async def test_a_lost_connection_shows_and_mends_itself(serve, visit):
    server = await serve(heartbeat=1)
    host, guest = await server.running_table()
    line = Line(pulse=True)
    page = await visit(f"{server.url}#/{host.table}", "Host", token=host.token, before=line.tap)
    banner = page.get_by_text("Connection lost")
    await expect(button(page, "Add 2")).to_be_visible()

    await rest(page)
    line.loses = lambda frame: '"update"' in frame and not line.lost
    await guest.ok("act", role="east", command="add 1")
    await expect(total(page)).to_have_text("1")
    assert line.lost

    # The move is stored, but the socket falls silent before its reply.
    await rest(page)
    line.down = True
    await button(page, "Add 2").click()
    await guest.until(lambda view: view["game"]["total"] == 3)
    await expect(banner).to_be_visible()
    line.down = False
    await expect(banner).to_be_hidden()
    await expect(total(page)).to_have_text("3")
    await expect(log(page).get_by_text("adds")).to_have_text(["East adds 1.", "North adds 2."])

    await rest(page)
    await server.stop()
    await expect(banner).to_be_visible()
    await button(page, "Add 1").click()
    await server.start()
    await expect(total(page)).to_have_text("4")
    await expect(log(page).get_by_text("adds")).to_have_text(
        ["East adds 1.", "North adds 2.", "North adds 1."]
    )


@pytest.mark.slow
async def test_a_bad_link_says_why(server, visit):
    host = await server.open_table()
    page = await visit(f"{server.url}#{host.table}{'a' * 20}", "Guest")
    await expect(page.get_by_role("alert")).to_contain_text("This link is not valid.")
    await page.goto(f"{server.url}#/{host.table}")
    await expect(page.get_by_role("alert")).to_contain_text("Ask its host for a link.")
    await page.goto(f"{server.url}#%%%")
    await expect(page.get_by_role("alert")).to_have_text("That is not a link to a table.")
    for bad in ("%%%", "hello", f"{host.table}{'a' * 20}"):
        await page.goto(f"{server.url}#{bad}")
        await page.get_by_role("link", name="Go to the front page").click()
        await expect(page.get_by_role("article", name="Tally")).to_be_visible()
        await page.reload()
        await expect(page.get_by_role("article", name="Tally")).to_be_visible()
