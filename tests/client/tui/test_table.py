"""What every table offers, tried on a game that has no board of its own."""

from quietus_client.recording import Recording
from tests.support.terminal import LARGE, SMALL


async def test_a_game_without_a_renderer_plays_from_its_choices_to_a_rematch(pair, terminal):
    ada, bo = pair
    screen = await terminal(ada, SMALL)
    await screen.sees("YOUR TURN", "Add 2", "total: 0", "The total is 0.")
    await screen.press("down", "enter")
    await screen.sees("North adds 2.", "total: 2", "Waiting for Bo (East)")
    await screen.press("u")
    await screen.sees("total: 0", "Add 2")
    await screen.command("add 2")
    await screen.sees("total: 2")
    bells = screen.bells
    await bo.act("east", "add 2")
    await screen.until(lambda: screen.bells == bells + 1, "the bell")
    await screen.click("Add 2")
    await screen.sees("WON", "The goal is reached.")
    first = ada.table
    await screen.press("a")
    await screen.loses("WON")
    assert ada.table != first
    assert set(ada.view["table"]["players"]) == {ada.player, bo.player}


async def test_a_hint_gives_its_reason_and_can_be_played(pair, terminal):
    screen = await terminal(pair[0], SMALL)
    await screen.choose(("h hint", "h"))
    await screen.sees("Hint: North: Roll")
    await screen.choose(("A die is worth more than 1.", "y"))
    await screen.sees("North adds")


async def test_the_invite_is_hidden_until_asked_for_and_never_shown_to_spectators(
    host, connect, terminal
):
    ada = await host("tally")
    screen = await terminal(ada, SMALL)
    await screen.sees("Invite friends")
    assert ada.invite.code not in screen.text
    await screen.choose(("menu", "m"), ("Invite and watch links", "i"), ("copy the invite", "i"))
    await screen.sees(str(ada.invite))
    assert screen.app.clipboard == str(ada.invite)

    watcher = await terminal(await connect("Cy", ada.watch), SMALL)
    await watcher.choose(("watching", "m"), ("Watch link", "i"))
    await watcher.sees("copy the watch link")
    assert "invite" not in watcher.text.lower()


async def test_the_lobby_seats_people_and_bots(host, terminal):
    ada = await host("tally")
    screen = await terminal(ada, SMALL)
    await screen.choose(("Still free: North and East", "enter"), ("t Play North", "t"))
    await screen.sees("Still free: East")
    await screen.click("Start with 1 bot")
    await screen.sees("YOUR TURN", "g bots go")
    assert ada.view["table"]["seats"] == {"north": ada.player, "east": "bot:adder"}
    await screen.press("g")
    await screen.sees("East adds")


async def test_the_host_pauses_hands_over_a_seat_and_removes_a_player(pair, terminal):
    ada, bo = pair
    screen, other = await terminal(ada), await terminal(bo)
    await screen.choose(("menu", "m"), ("Pause", "w"))
    await other.sees("PAUSED")
    await screen.choose(("menu", "m"), ("Seats and bots", "s"), ("1 North", "1"))
    await screen.choose(("Hand North to", "h"), ("1 Bo", "1"))
    await bo.until(lambda _: bo.roles == ["north", "east"])
    await screen.choose(("menu", "m"), ("Players…", "p"), ("2 ● Bo", "2"))
    await screen.choose(("Remove Bo…", "x"), ("Remove Bo?", "y"))
    await other.sees("Join a table")
    assert bo.player not in ada.view["table"]["players"]


async def test_a_seat_that_a_bot_minds_is_taken_back(pair, terminal):
    _, bo = pair
    await bo.request("seat_bot", roles=["east"])
    screen = await terminal(bo, SMALL)
    await screen.choose(
        ("menu", "m"), ("Seats and bots", "s"), ("2 East", "2"), ("t Play East", "t")
    )
    await screen.sees("YOUR TURN")
    assert bo.roles == ["east"]


async def test_a_lost_connection_shows_and_mends(pair, terminal, server):
    ada, bo = pair
    screen = await terminal(ada, SMALL)
    await screen.sees("Add 1")
    await server.stop()
    await screen.sees("CONNECTION LOST")
    await server.start()
    await bo.act("east", "add 2")
    await screen.sees("East adds 2.", "YOUR TURN", "Add 1")
    await screen.press("enter")
    await screen.sees("total: 3")


async def test_a_game_is_stepped_through_both_ways_live_and_from_a_file(pair, terminal):
    ada, bo = pair
    await ada.act("north", "add 1")
    await bo.act("east", "add 2")
    screen = await terminal(ada, SMALL)
    await screen.choose(("total: 3", "z"), ("REPLAY 2/2", "left"))
    await screen.sees("REPLAY 1/2", "total: 1")
    assert "East adds" not in screen.text
    await screen.press("q")
    await screen.sees("YOUR TURN", "total: 3")

    replay = await terminal(Recording.decode((await Recording.fetch(ada)).encode()), SMALL)
    await replay.choose(("total: 0", "right"), ("total: 1", "home"), ("total: 0", "space"))
    await replay.sees("REPLAY 2/2", "total: 3")


async def test_the_rules_are_searched_and_typed_mistakes_explained(pair, terminal):
    screen = await terminal(pair[0], SMALL)
    await screen.choose(("r rules", "r"), ("everyone adds once", "x"))
    await screen.choose(("do not mention that", "escape"))
    await screen.command("add 9")
    await screen.sees("The commands are add 1")
    await screen.command("help")
    await screen.sees("List the game commands")


async def test_home_lists_my_games_and_public_ones(host, connect, terminal):
    ada = await host("tally", settings={"title": "Open house", "public": True})
    bo = await connect("Bo")
    await bo.create("tally", settings={"title": "My own"})
    screen = await terminal(bo, LARGE)
    await screen.sees("Carry on", "My own")
    await screen.click("Open house")
    await screen.sees("watching", "Still free: North and East")
    assert (bo.table, bo.access) == (ada.table, "spectator")
    await screen.choose(("leave", "q"), ("My games", "g"))
    await screen.click("Add up to the goal")
    await screen.choose(("Turn timer", "N"), ("Turn timer", "ctrl+s"))
    await screen.sees("Invite friends")
    assert bo.view["table"]["settings"]["title"] == "N"


async def test_a_game_that_only_the_server_has_is_headed_by_its_title(host, terminal, monkeypatch):
    ada = await host("thebes")
    for module in ("table.wording", "tui.screens.game_screen"):
        monkeypatch.setattr(f"quietus_client.{module}.game_names", list)
    screen = await terminal(ada)
    await screen.until(lambda: screen.app.screen.query("#headline"), "the top line")
    top = screen.app.screen.query_one("#headline")
    await screen.until(lambda: top.text.plain == "The Seven Gates", "the title")
