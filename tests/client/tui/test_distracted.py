"""The terminal UI for people who type, look away, lose their connection and come back."""

import asyncio
import time

import pytest
from textual import events

from quietus_client import Client
from quietus_client.access import profiles
from quietus_client.tui import typeahead, update_queue
from quietus_client.tui.preferences import Preferences
from quietus_client.tui.widgets import log
from tests.support.servers import eventually
from tests.support.terminal import SMALL


async def chat_of(client):
    told = [event async for update in client.history() for event in update["events"]]
    return [event["message"] for event in told if event["type"] == "chat"]


async def test_a_line_begun_in_the_lobby_outlives_the_start_and_the_end(host, connect, terminal):
    ada = await host("tally", {"goal": 2}, roles=["north", "east"])
    screen = await terminal(bo := await connect("Bo", ada.invite), SMALL)
    await screen.sees("Invite friends")
    await screen.press("c", *"wait ")
    await ada.start()
    await screen.sees("total: 0")
    await screen.press(*"and ")
    await ada.act("north", "add 2")
    await screen.sees("Game over")
    await screen.press(*"quiz", "enter")
    await screen.sees("WON", "Rematch")
    assert (await chat_of(ada), bo.table) == (["wait and quiz"], ada.table)


async def test_the_rest_of_a_line_does_not_reach_the_screen_that_replaces_it(pair, terminal):
    ada, bo = pair
    screen = await terminal(bo, SMALL)
    await screen.sees("total: 0")
    await screen.press("c", "a")
    await ada.request("remove", player=bo.player)
    await screen.until(lambda: len(screen.app.screen_stack) == 2, "the home screen")
    screen.app._typed_at = time.monotonic() + 60
    screen.burst("q", "enter", "r")
    await screen.sees("The rules of")


async def test_keys_for_a_menu_that_is_slow_to_open_do_not_reach_the_board(
    pair, terminal, monkeypatch
):
    screen = await terminal(ada := pair[0], SMALL)
    await screen.sees("Add 1")
    await screen.quiet()
    released, request = asyncio.Event(), ada.request

    async def request_slowly(kind, **fields):
        if fields.get("menus"):
            await released.wait()
        return await request(kind, **fields)

    monkeypatch.setattr(ada, "request", request_slowly)
    monkeypatch.setattr(typeahead, "_LONGEST_HOLD_SECONDS", 0)
    screen.burst("m", "enter")
    await screen.quiet()
    released.set()
    await screen.sees("Seats and bots")
    assert ada.view["game"]["total"] == 0


async def test_a_typed_command_is_for_the_position_in_which_it_was_begun(pair, terminal):
    ada, bo = pair
    screen = await terminal(ada, SMALL)
    await screen.sees("Add 1")
    await screen.press(":", *"add")
    await bo.act("east", "add 2")
    await screen.sees("total: 2")
    await screen.press(*" 1", "enter")
    await screen.sees("moved on")
    assert ada.view["game"]["total"] == 2
    screen.burst("colon", "up", "enter")
    await screen.sees("North adds 1.")


async def test_shortcuts_work_on_a_russian_layout_and_its_text_stays(pair, terminal):
    screen = await terminal(pair[0], SMALL)
    await screen.sees("Add 1")
    for letter in "спасибо":
        screen.app.post_message(events.Key(letter, letter))
    await screen.sees("say: пасибо")
    await screen.press("escape")
    await screen.choose(("m menu", "ь"), ("Players…", "з"))
    await screen.sees("Players, and 0 watching")


async def test_chat_waits_in_sight_while_the_connection_is_lost(pair, terminal, server):
    screen = await terminal(pair[0], SMALL)
    await screen.sees("Add 1")
    await server.stop()
    await screen.choose(("CONNECTION LOST", "c"))
    await screen.type("still there?")
    await screen.sees("Sending: still there?")
    await server.start()
    await screen.sees("Ada: still there?")
    await screen.loses("Sending")
    assert await chat_of(pair[1]) == ["still there?"]


@pytest.mark.slow
async def test_the_bar_says_who_is_away_and_offers_the_way_on(host, connect, terminal):
    ada = await host("tally", {"goal": 30}, roles=["north"])
    async with Client(ada.invite, "Bo") as bo:
        await bo.join()
        await bo.claim("east")
        await ada.start()
        await ada.act("north", "add 1")
    screen = await terminal(ada, SMALL)
    await screen.choose(("Bo (East), who is away", "d"), ("b Let a bot cover for Bo", "b"))
    await screen.until(lambda: "Which bot" in screen.text or ada.view["table"]["covered"])
    if "Which bot" in screen.text:
        await screen.press("1")
    await screen.sees("East adds")

    async with Client(ada.invite, "Bo", token=bo.token) as back:
        await back.join()
        other = await terminal(back, SMALL)
        await other.choose(("d Take my seat back", "d"), ("t Take my seat back", "t"))
        await other.sees("YOUR TURN")
        assert back.roles == ["east"]


@pytest.mark.slow
async def test_a_newcomer_is_invited_to_a_free_seat(pair, connect, terminal):
    ada, bo = pair
    await bo.release("east")
    screen = await terminal(cy := await connect("Bo", ada.invite), SMALL)
    await screen.choose(("d Play East", "d"), ("t Play East", "t"))
    await screen.sees("YOUR TURN", "Bo (2) takes East")
    assert cy.roles == ["east"]


async def test_the_timer_ignores_this_machines_clock_and_stays_in_a_replay(host, terminal, server):
    server.clock.wrong = 7200
    ada = await host("tally", roles=["north", "east"], settings={"timer": 600})
    screen = await terminal(ada, SMALL)
    await screen.sees("Turn timer", "10 minutes")
    await ada.start()
    await screen.sees("YOUR TURN", " 9:5")
    await screen.press("z")
    await screen.sees("REPLAY", "YOUR TURN", " left")


async def test_playback_is_added_to_the_timer(host, connect, terminal, monkeypatch, server):
    Preferences(speed="normal").save()
    ada = await host("tally", {"goal": 30}, roles=["north"], settings={"timer": 600})
    await (bo := await connect("Bo", ada.invite)).claim("east")
    await ada.start()
    screen = await terminal(ada, SMALL)
    await screen.sees("Add 1")
    monkeypatch.setattr(screen.renderer, "duration", lambda event: 40)
    monkeypatch.setattr(
        screen.renderer, "animate_event", lambda event: iter([100] * bool(event["text"]))
    )

    async def left():
        return (await bo.request("status"))["seconds_left"]

    async def extended():
        return await left() > 610

    await bo.act("east", "add 1")
    await eventually(extended)
    server.clock.ahead += 100
    assert await left() < 560
    await screen.press("space")
    await screen.sees("total: 1", " 9:5")
    assert 570 < await left() <= 600


async def test_a_spectator_who_falls_behind_is_shown_moves_faster(
    host, connect, terminal, monkeypatch
):
    ada = await host("tally", {"goal": 30}, roles=["north", "east"])
    await ada.start()
    screen = await terminal(cy := await connect("Cy", ada.watch), SMALL)
    await screen.sees("total: 0")
    table, released, hastes = screen.app.screen, asyncio.Event(), []
    perform = table.perform

    async def perform_later(update, haste):
        hastes.append(haste)
        await released.wait()
        await perform(update, haste)

    monkeypatch.setattr(table, "perform", perform_later)
    for _ in range(7):
        await ada.act(ada.awaited[0], "add 1")
        await screen.until(lambda: hastes and cy.seq == ada.seq)
    released.set()
    await screen.sees("total: 7")
    assert hastes == [1, 6 / 3, 5 / 3, 4 / 3, 1, 1, 1]


@pytest.mark.slow
async def test_the_start_of_a_long_log_is_reached(pair, terminal, monkeypatch):
    monkeypatch.setattr(update_queue, "_UPDATES_RECALLED", 4)
    monkeypatch.setattr(log, "_LINES_A_PAGE", 10)
    ada, bo = pair
    await asyncio.gather(*(bo.chat(f"line {number}.") for number in range(25)))
    await ada.until(lambda _: ada.seq == bo.seq)
    screen = await terminal(ada, SMALL)
    await screen.choose(("line 24.", "l"), ("Log, page 4 of 4", "c"), ("Chat, page 3 of 3", "e"))
    await screen.choose(("line 5.", "f"))
    await screen.sees("Chat, page 1 of 3", "line 0.")


@pytest.mark.sqlite
async def test_a_restored_backup_takes_the_log_back(pair, terminal, server, beside, tmp_path):
    ada, bo = pair
    screen = await terminal(ada)
    (await beside("backup", tmp_path / "copy.db", "--db", server.store)).succeeded()
    await bo.act("east", "add 2")
    await screen.sees("East adds 2.")
    await server.stop()
    server.store = str(tmp_path / "copy.db")
    await server.start()
    await screen.sees("restored or edited", "Add 1")
    assert "East adds 2." not in screen.text
    await screen.press("enter")
    await ada.until(lambda view: view["game"]["total"] == 1)


@pytest.mark.slow
async def test_the_host_deletes_a_chat_line(pair, terminal):
    ada, bo = pair
    screen, other = await terminal(ada), await terminal(bo)
    for text in ("buy pills", "sorry"):
        await bo.chat(text)
    await other.sees("Bo: buy pills", "Bo: sorry")
    await screen.choose(("Bo: sorry", "m"), ("Delete a chat line", "c"), ("2 Bo: buy pills", "2"))
    await screen.choose(("Delete this for everyone?", "y"))
    await other.loses("buy pills")
    assert await chat_of(bo) == ["sorry"]


@pytest.mark.slow
async def test_a_player_erases_themselves_from_the_menu(pair, terminal):
    ada, bo = pair
    profiles.token_for(bo.link.base, "default", first=bo.token)
    await bo.chat("my address")
    watcher, screen = await terminal(ada), await terminal(bo, SMALL)
    await watcher.sees("Bo: my address")
    await screen.choose(("m menu", "m"), ("Erase me", "e"), ("cannot be undone", "y"))
    await eventually(lambda: screen.app.return_value)
    assert "erased from 1 table" in screen.app.return_value
    assert profiles.profiles_for(bo.link.base) == []
    await watcher.sees("restored or edited", "Erased player takes East")
    assert "my address" not in watcher.text and "Bo " not in watcher.text


@pytest.mark.slow
async def test_a_banned_player_is_told_and_stops_trying(pair, terminal, server, beside):
    screen = await terminal(bo := pair[1], SMALL)
    await screen.sees("total: 0")
    (await beside("admin", "ban", bo.player, "--db", server.store)).succeeded()
    await eventually(lambda: screen.app.failure)
    assert screen.app.failure.code == "forbidden"


@pytest.mark.slow
async def test_home_asks_for_the_clubs_key_once_and_opens_one_table(server, connect, terminal):
    server.settings["key"] = "sesame"
    await server.restart()
    screen = await terminal(bo := await connect("Bo"), SMALL)
    await screen.click("Tutorial")
    await screen.sees("Its key, or its link")
    await screen.type(f"{server.url}#key=sesame")
    await screen.sees("YOUR TURN")
    assert profiles.key_for(server.url) == "sesame"
    await screen.choose(("leave", "q"), ("My games", "g"))
    await screen.sees("Carry on")
    home = screen.app.screen.query_one("Entries")
    assert "A guided first game" in home.entries[home.highlighted].label.plain
    home.action_select()
    home.action_select()
    await screen.sees("YOUR TURN")
    assert len((await bo.request("tables"))["mine"]) == 2


@pytest.mark.slow
async def test_the_lobbys_cursor_stays_on_its_line_as_offers_change(host, connect, terminal):
    ada = await host("tally", roles=["north"])
    screen = await terminal(ada, SMALL)
    await screen.sees("Start with 1 bot")
    await screen.press("down", "down", "down", "down")
    await (await connect("Bo", ada.invite)).claim("east")
    await screen.sees("Start the game")
    await screen.press("enter")
    await screen.sees("Give up North")
    assert ada.view["table"]["status"] == "lobby"


@pytest.mark.slow
async def test_a_player_is_led_to_their_mission_and_back(host, terminal):
    options = {"battles": "played", "players": 1, "mission": "tutorial"}
    ada = await host("campaign", options, roles=["imperium-1"], settings={"bots_wait": False})
    screen, campaign = await terminal(ada), ada.table
    await ada.request("start", bots=True)
    await ada.act(*(await ada.hint())[:2])
    await screen.choose(
        ("d Play the mission of battle 1", "d"), ("v Play the mission of battle 1", "v")
    )
    await screen.sees("Round 1", "YOUR TURN")
    assert ada.view["table"]["parent"]["table"] == campaign
    await ada.seat_bot(*ada.roles, bot="greedy")
    await ada.until(lambda view: "outcome" in view)
    await screen.choose(("b Back to", "b"))
    await screen.sees("Imperium")
    assert ada.table == campaign
