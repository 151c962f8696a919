"""The assassins' board, played by mouse, finger and keyboard."""

import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.support.servers import eventually
from tests.web.assassins import (
    card,
    click_out,
    forecast,
    next_move,
    order,
    pixel,
    select,
    solo_table,
    tap_out,
    token,
)
from tests.web.pacing import paused, play_until, rest
from tests.web.visitors import (
    PHONE,
    Line,
    button,
    choose,
    learn,
    log,
    seat,
    shared_link,
    sit,
    status,
    take,
)

TUTORIAL = (files("quietus_core.assassins") / "content/missions/tutorial.toml").read_text("utf-8")


@pytest.mark.slow
async def test_two_players_a_bot_and_a_spectator_play_a_game_with_a_reload(server, visit):
    wire = await server.open_table("assassins", {"mission": "tutorial"}, seed="browser")
    host = await sit(visit, server, wire)
    await take(host, "Callidus")
    guest_wire = await server.connect("Guest")
    guest = await visit(await shared_link(host, "Invite link"), "Guest", token=guest_wire.token)
    await take(guest, "Eversor")
    await guest_wire.join(table=wire.table)
    await button(host, "Start with 2 bots").click()
    watcher = await visit(f"{server.url}#{wire.watch}", "Watcher")
    await expect(status(watcher)).to_contain_text("Host (Callidus)")

    await select(host, "callidus")
    await host.mouse.move(*await pixel(host, "e3"))
    await expect(guest.locator(".pointer .flag")).to_have_text("Host")
    await guest.mouse.click(*await pixel(guest, "g7"), button="right")
    await expect(watcher.locator(".ping .flag")).to_have_text("Guest")

    # The test's own connections only ask what to play. Every move is made by clicking.
    players = {"callidus": (host, wire), "eversor": (guest, guest_wire)}
    moves = 0
    while True:
        view = await wire.until(
            lambda view: "outcome" in view or set(view["waiting"]) & set(players)
        )
        if "outcome" in view:
            break
        role = next(role for role in players if role in view["waiting"])
        page, adviser = players[role]
        figure = view["game"]["figures"][role]
        await expect(status(page)).to_contain_text("Your turn")
        if (moves := moves + 1) == 6:
            await page.reload()
            await expect(token(page, role)).to_have_attribute("data-at", figure["at"])
            await expect(log(page)).to_contain_text("Round 1 begins.")
        await click_out(page, role, (await adviser.ok("hint", role=role))["command"])
        await next_move(wire)

    assert moves > 6
    for page in (host, guest, watcher):
        ending = page.get_by_role("dialog", name="Victory")
        await expect(ending).to_contain_text(view["outcome"]["reason"])
        kills = ending.locator(".totals div", has_text="Kills").locator("dd")
        await expect(kills).to_have_text(str(view["outcome"]["stats"]["kills"]))
    assert wire.invite not in await watcher.content()

    await button(watcher, "Look at the board").click()
    await button(watcher, "Replay").click()
    await expect(token(watcher, "callidus")).to_have_attribute("data-at", "b5")
    await button(watcher, "Last move").click()
    await expect(watcher.locator(".camera")).to_have_attribute("data-board", "temple")
    await expect(token(watcher, "drask")).to_have_count(0)
    await button(watcher, "Step back").click()
    await expect(token(watcher, "drask")).to_be_visible()
    await expect(token(watcher, "familiar").locator(".emblem")).to_have_css("stroke", "none")
    assert await watcher.locator("h1").evaluate("h1 => h1.scrollWidth <= h1.clientWidth")


@pytest.mark.slow
async def test_a_newcomer_wins_the_guided_mission_on_a_phone(server, visit):
    wire = await server.connect("Guest")
    page = await visit(server.url, token=wire.token, **PHONE)
    await learn(page).tap()
    await expect(status(page)).to_contain_text("Your turn")
    await wire.join(table=page.url.rpartition("/")[2])
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    lessons = set()
    while guide := wire.view["game"].get("guide"):
        lessons.add(guide["title"])
        advice = guide["advice"]["text"]
        shown = page.get_by_role("region", name="Guide")
        await expect(shown).to_contain_text(f"{guide['text']} {advice}")
        match re.findall(r"\w+", advice)[1:]:
            case ["move", _, "to", square]:
                await tap_out(page, f"move {square}")
            case ["have", _, "face", way]:
                await tap_out(page, f"face {way[0]}")
            case ["have", _, "fight" | "shoot" as how, *_, name]:
                figures = wire.view["game"]["figures"]
                (target,) = (key for key in figures if figures[key].get("name") == name)
                await tap_out(page, f"{how} {target}")
            case ["have", _, *command]:
                await tap_out(page, " ".join(command).lower())
            case ["end", *_]:
                await tap_out(page, "end")
        await next_move(wire)
    assert {"Stay out of sight", "A silent kill", "Teleport"} <= lessons
    await expect(page.get_by_role("dialog", name="Victory")).to_be_visible()


async def test_a_phone_keeps_the_turn_and_every_order_in_sight(server, visit):
    host = await server.open_table("assassins", {"mission": "tutorial"}, settings={"timer": 300})
    guest = await server.guest(host.invite, "Guest")
    await guest.ok("claim", roles=["vindicare", "culexus"])
    await host.ok("claim", roles=["callidus", "eversor"])
    await host.ok("start")
    await guest.see_leave(host)
    await guest.ok("seat_bot", roles=["eversor"])
    page = await sit(visit, server, host, **PHONE | {"viewport": {"width": 340, "height": 780}})
    await expect(button(page, "Take my seat back")).to_be_visible()
    await expect(button(page, "Undo")).to_be_in_viewport(ratio=1)
    assert (await status(page).bounding_box())["width"] > 100

    await tap_out(page, "move e3")
    await expect(token(page, "callidus")).to_have_attribute("data-at", "e3")
    await tap_out(page, "face s")
    await expect(order(page, "fight r1")).to_be_visible()
    await expect(order(page, "omegon")).to_be_in_viewport(ratio=0.99)


async def test_a_phone_opens_a_game_with_squares_large_enough_to_tap(server, visit):
    page = await sit(visit, server, await solo_table(server), **PHONE)
    await expect(order(page, "end")).to_be_enabled()
    assert (await pixel(page, "d18"))[0] - (await pixel(page, "c18"))[0] >= 24


async def test_the_keyboard_plays_and_the_live_region_tells_the_risks(server, visit):
    wire = await solo_table(server, mission="tutorial")
    page = await sit(visit, server, wire)
    heard = page.locator("#announcer p").last

    async def press(*keys):
        await expect(order(page, "end")).to_be_enabled()
        for key in keys:
            await page.keyboard.press(key)

    await press("1")
    await press("ArrowRight")
    await expect(heard).to_contain_text("Move to d5")
    await expect(heard).to_contain_text("Alerts Autogun cultist Arrek, who sees Vindicare.")
    await press("ArrowLeft", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight")
    await expect(heard).to_contain_text("Move to e3. Nobody sees Vindicare. 4 steps")
    await press("Enter")
    await expect(card(page, "vindicare")).to_contain_text("2 steps")
    await press("u")
    await expect(token(page, "vindicare")).to_have_attribute("data-at", "c5")

    await press("2")
    await press("h")
    await expect(page.locator(".advice")).not_to_be_empty()
    await wire.act("vindicare", "move e3")
    await expect(page.locator(".advice")).to_be_empty()
    await press("Shift+ArrowDown")
    await wire.until(lambda view: view["game"]["figures"]["vindicare"]["facing"] == "s")
    await expect(order(page, "s")).to_be_disabled()
    await press("t")
    offered = (await wire.ok("choices", role="vindicare"))["choices"]
    odds = next(choice["odds"] for choice in offered if choice["command"] == "fight r1")
    await expect(heard).to_contain_text(f"Fight Autogun cultist Arrek. {odds['kill']:.0%} to kill.")
    await press("p")
    await expect(forecast(page)).to_contain_text("Autogun cultist Arrek: 100% to stun.")
    await press("Enter")
    await expect(token(page, "r1")).to_have_class(re.compile("stunned"))
    await press("e")
    await expect(card(page, "vindicare")).to_contain_text("Done")

    await press("r")
    await page.get_by_label("Look up").fill("polymorphine")
    await expect(page.locator(".rules .found").first).to_contain_text("Polymorphine")
    await expect(page.locator(".rules section[hidden]").first).to_be_attached()


async def test_a_mouse_commits_only_to_what_it_has_seen_and_is_told_why_not(server, visit):
    wire = await solo_table(server, mission="tutorial")
    page = await sit(visit, server, wire)
    await select(page, "callidus")
    await page.mouse.click(*await pixel(page, "e4"))
    why = (await wire.ok("ask", question="why callidus attack r1"))["answer"]["why"]
    await expect(forecast(page).locator(".why")).to_have_text(why)

    await page.mouse.move(*await pixel(page, "c3"))
    await expect(forecast(page).locator("h3")).to_have_text("Move to c3")
    await wire.act("callidus", "move c4")
    await expect(token(page, "callidus")).to_have_attribute("data-at", "c4")
    await expect(order(page, "end")).to_be_enabled()
    await page.mouse.down()
    await page.mouse.up()
    await expect(forecast(page).locator("h3")).to_have_text("Move to c3")

    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await click_out(page, "callidus", "end")
    await wire.until(lambda view: view["game"]["assassins"]["callidus"]["activation"] == "done")
    assert wire.view["game"]["figures"]["callidus"]["at"] == "c4"


async def test_a_late_forecast_is_waited_for_and_one_that_is_overtaken_is_dropped(server, visit):
    wire, line = await solo_table(server, mission="tutorial"), Line()
    page = await sit(visit, server, wire, before=line.tap)
    await select(page, "callidus")
    await rest(page)
    line.loses = lambda frame: '"legal"' in frame

    def questions():
        return [request["question"] for request in line.requests("ask")]

    async def point_at_a_risk():
        await page.mouse.move(*await pixel(page, "d5"))
        await expect(forecast(page)).to_contain_text("Working out the forecast")
        await eventually(lambda: line.lost)

    await page.mouse.move(*await pixel(page, "c3"))
    await expect(forecast(page)).to_contain_text("Nobody sees Callidus.")
    await point_at_a_risk()
    await page.mouse.click(*await pixel(page, "d5"))
    await page.keyboard.press("Enter")
    await wire.act("callidus", "sprint")
    await expect(order(page, "sprint")).to_be_disabled()
    await expect(order(page, "end")).to_be_enabled()
    line.socket.send(line.lost.pop())

    await point_at_a_risk()
    await expect(forecast(page)).not_to_contain_text("Alerts")
    line.socket.send(line.lost.pop())
    await expect(forecast(page)).to_contain_text("Alerts Autogun cultist Arrek")
    assert not line.requests("act")
    assert all(request["brief"] for request in line.requests("choices"))
    assert questions() == ["sight", *["why callidus move d5"] * 2], "A sprint moves no figure."
    await page.mouse.click(*await pixel(page, "d5"))
    await expect(token(page, "callidus")).to_have_attribute("data-at", "d5")


FIT = """({viewBox: {baseVal: {x, y, width, height}}}) =>
    [Math.max(x, y), x + width / 2, y + height / 2].map(Math.round)"""
"""How much of the board's top or left is cut off, and the point in the middle of the view."""


async def test_the_chaos_phase_plays_out_and_can_be_skipped(server, visit):
    wire = await solo_table(server, chaos_order="manual")
    for role in ("vindicare", "callidus", "eversor"):
        await wire.act(role, "end")
    page = await sit(visit, server, wire, speed="Slow", reduced_motion="reduce")
    before = wire.view["game"]
    watched = (await wire.ok("ask", question="sight"))["answer"]["sanctum"]
    overlay = await page.locator(".camera .seen.patrol").get_attribute("d")
    assert overlay.count("M") == len(watched) > 0

    await play_until(page, ".event-card")
    await click_out(page, "culexus", "end")
    await next_move(wire)
    await paused(page)
    drawn = next(event["card"] for event in wire.events if event["type"] == "card")
    await expect(page.locator(".event-card h3")).to_have_text(
        before["content"]["cards"][drawn]["title"]
    )
    assert await page.evaluate("document.getAnimations().length") == 0
    await button(page, "Skip").click()
    await play_until(page, ".playback .die")
    await click_out(page, "vindicare", "auto")
    await paused(page)
    await expect(page.locator(".playback .die").first).to_be_visible()
    await expect(page.locator(".chaos-steps [aria-current=true]")).to_have_text("Patrols")
    await expect(log(page)).not_to_contain_text("Round 2 begins.")
    await expect(status(page)).to_have_text("Playing out… You are next.")
    await button(page, "Skip").click()
    await expect(log(page)).to_contain_text("Round 2 begins.")
    await next_move(wire)
    for name, figure in wire.view["game"]["figures"].items():
        if figure["board"] == "sanctum":
            await expect(token(page, name)).to_have_attribute("data-at", figure["at"])

    await expect(order(page, "end")).to_be_enabled()
    # The panels may still change the board's room, so only its place in the view is compared.
    whole = await page.locator(".camera").evaluate(FIT)
    x, y = await pixel(page, "q10")
    await page.mouse.move(x, y)
    await page.mouse.wheel(0, -400)
    await page.wait_for_function("() => document.querySelector('.camera').viewBox.baseVal.y > 0")
    await page.mouse.down()
    await page.mouse.move(x - 100, y)
    await page.mouse.up()
    assert abs((await pixel(page, "q10"))[0] - (x - 100)) < 3
    await button(page, "Show the whole board").click()
    assert await page.locator(".camera").evaluate(FIT) == whole and whole[0] == 0


FIXED_MISSION = """() => {
  const draw = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => (bytes.length === 4 ? bytes.fill(0xab) : draw(bytes));
}"""


@pytest.mark.slow
async def test_the_host_picks_the_mission_the_difficulty_and_the_starting_squares(server, visit):
    wire = await server.connect("Host")
    page = await visit(server.url, "Host", token=wire.token)
    await page.evaluate(FIXED_MISSION)
    await button(page.get_by_role("article", name="The Assassins"), "New table").click()
    await page.get_by_role("combobox", name="Mission").select_option("generated")
    await page.get_by_label("Difficulty").select_option("hard")
    await button(page, "Open the table").click()
    await expect(seat(page, "Eversor")).to_be_visible()
    await wire.join(table=page.url.rpartition("/")[2])
    options = wire.view["table"]["options"]
    assert options["mission"] == "generated:abababab"
    assert options["difficulty"] == "hard"

    await card(page, "eversor").click()
    await card(page, "culexus").click()
    await expect(token(page, "eversor")).to_have_attribute("data-at", options["start"]["culexus"])

    async def upload(data):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": data}
        await page.get_by_label("Your own mission").set_input_files(file)
        await button(page, "Save").click()

    await button(page, "Game options").click()
    for data, why in [
        (b"", "mine.toml is empty."),
        ('title = "Crypte brûlée"'.encode("cp1252"), "Save it as UTF-8."),
        (b"title = [", "TOML"),
        (b"#" * 300_000, "too large"),
    ]:
        await upload(data)
        await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(why)
    await button(page, "Close").click()
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
        await button(page, "Game options").click()
        mission = TUTORIAL.replace("First Contract", f"Brûlée in {encoding}").replace("\n", "\r\n")
        await upload(mission.encode(encoding))
        await expect(page.locator(".objective")).to_contain_text(f"Brûlée in {encoding}")
    await choose(page, "Menu", "Close the table")
    await button(page, "Close the table").click()
    await expect(page.get_by_role("dialog", name="Table closed")).to_be_visible()
