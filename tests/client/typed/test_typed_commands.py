"""The table's features as typed commands, against a real server."""

import re

import pytest

from quietus_client import Client, RequestError, Signal
from quietus_client.typed import run_line
from tests.support.servers import eventually


@pytest.fixture
async def ada(server):
    async with Client(server.url, "Ada") as client:
        await client.join((await client.create("tally", {"goal": 6})).invite)
        yield client


@pytest.fixture
async def bo(ada):
    async with Client(ada.invite, "Bo Peep") as client:
        await client.join()
        await ada.until(lambda view: client.player in view["table"]["players"])
        yield client


@pytest.fixture
async def playing(ada, bo):
    await run_line(ada, "claim n")
    await run_line(bo, "claim EAST")
    await run_line(ada, "start")
    await bo.until(lambda view: "game" in view)


async def refusal(client, line):
    with pytest.raises(RequestError) as refused:
        await run_line(client, line)
    return str(refused.value)


async def test_roles_are_taken_given_released_and_passed_to_a_bot(ada, bo):
    await run_line(ada, "claim")
    assert ada.roles == ["north", "east"]
    await run_line(ada, "give east to bo")
    assert (await run_line(ada, "who")).startswith("north: Ada (you, host)\neast: Bo Peep")
    await run_line(ada, "release")
    await run_line(ada, "bot as random")
    assert ada.view["table"]["seats"] == {"north": "bot:random", "east": bo.player}
    assert "north, east" in await refusal(ada, "claim west")
    assert "Nobody here is called 'Cy'" in await refusal(ada, "give north to Cy")


async def test_a_player_looks_moves_and_takes_it_back(ada, playing):
    assert "  add 2: Add 2" in await run_line(ada, "choices")
    assert "add" not in await run_line(ada, "choices roll")
    assert (
        await run_line(ada, "hint") == "Try: north roll\nNorth: Roll. A die is worth more than 1."
    )
    await run_line(ada, "ADD 2")
    assert await run_line(ada, "ask left") == "left: 4"
    await run_line(ada, "undo")
    assert ada.view["game"]["total"] == 0
    assert "add 1, add 2 and roll" in await refusal(ada, "dance")
    assert "everyone adds once" in await run_line(ada, "rules round")


async def test_the_seed_is_shown_only_once_the_game_is_over(ada):
    commitment = ada.view["table"]["commitment"]
    assert f"{commitment}\nSeed: secret" in await run_line(ada, "dice")
    await run_line(ada, "close table")
    assert f"Seed: {ada.view['table']['seed']}" in await run_line(ada, "dice")


async def test_chat_and_pings_reach_the_others(ada, bo):
    notices = []
    with bo.listening(notices.append):
        await run_line(ada, "say start")
        await run_line(ada, "ping temple C4")
        pings = await eventually(
            lambda: [n.fields for n in notices if isinstance(n, Signal) and n.kind == "ping"]
        )
    assert pings[0]["data"] == {"board": "temple", "square": "c4"}
    assert [update async for update in bo.history()][-1]["events"][0]["message"] == "start"


async def test_the_host_configures_pauses_and_hands_over(ada, bo):
    await run_line(ada, 'settings timer=600 public=on "title=Friday night"')
    await run_line(ada, "options goal=9")
    shown = await run_line(ada, "settings")
    assert "title: Friday night" in shown and "timer: 10 minutes for each move" in shown
    assert "goal: 9" in await run_line(ada, "options")
    for line in ("claim", "start", "pause"):
        await run_line(ada, line)
    assert "paused" in await refusal(ada, "add 1")
    await run_line(ada, "resume")
    await run_line(ada, "add 1")
    await run_line(ada, "hand over Bo Peep")
    assert ada.view["table"]["host"] == bo.player
    assert "close table" not in await run_line(ada, "help")


async def test_the_host_renews_a_link_and_removes_a_player(ada, bo):
    old = str(ada.watch)
    await run_line(ada, "renew watch")
    await eventually(lambda: str(ada.watch) != old)
    assert await run_line(ada, "links") == f"Invite: {ada.invite}\nWatch:  {ada.watch}"
    await run_line(ada, "remove bo")
    await eventually(lambda: not bo.access)
    assert "not at a table" in await refusal(bo, "who")


async def test_every_offer_says_what_to_type_and_that_does_it(ada, bo):
    async def follow(client, label):
        listed = (await run_line(client, "menu")).splitlines()
        return await run_line(client, next(x for x in listed if label in x).split(": type ")[-1])

    await follow(ada, "Play North")
    await follow(bo, "Play East")
    await follow(ada, "Start the game")
    await follow(ada, "Pause")
    assert "Resume: type resume" in await run_line(ada, "status")
    await follow(ada, "Resume")
    await follow(bo, "Step away")
    assert bo.view["table"]["covered"] == {"east": bo.player}
    await follow(bo, "Take my seat back")
    assert bo.roles == ["east"]

    question = await follow(ada, "Close the table")
    assert "for good" in question and "outcome" not in ada.view
    await run_line(ada, question.split("type: ")[-1])
    assert ada.view["outcome"]["result"] == "closed"
    assert "not on offer" in await refusal(bo, "do close the table for sure")


async def test_the_log_is_read_whole_and_the_host_deletes_a_line_of_it(ada, bo):
    await bo.chat("buy pills")
    await bo.chat("sorry")
    await ada.until(lambda _: ada.seq == bo.seq)
    assert "Bo Peep joins the table." in await run_line(ada, "log")
    number = re.match(r"\[chat (\d+)\] Bo Peep: buy pills", await run_line(ada, "log chat"))[1]
    assert "host" in await refusal(bo, f"delete chat {number}")
    await run_line(ada, f"delete chat {number}")
    assert re.fullmatch(r"\[chat \d+\] Bo Peep: sorry", await run_line(ada, "log chat"))


async def test_players_who_gave_the_same_name_are_told_apart(ada, bo):
    async with Client(ada.invite, "Bo Peep") as twin:
        await twin.join()
        await ada.until(lambda view: twin.player in view["table"]["players"])
        await run_line(ada, "give north to Bo Peep (2)")
        await run_line(ada, "give east to Bo Peep")
        assert ada.view["table"]["seats"] == {"north": twin.player, "east": bo.player}


async def test_closing_and_leaving_take_two_words(ada, bo):
    assert "close table" in await refusal(ada, "close")
    assert "leave table" in await refusal(bo, "leave")
    await run_line(bo, "leave table")
    await ada.until(lambda view: bo.player not in view["table"]["players"])
    await run_line(ada, "close table")
    assert ada.view["outcome"]["result"] == "closed"


async def test_a_spectator_never_gets_the_invite_and_cannot_play(ada, playing):
    async with Client(ada.watch, "Cy") as cy:
        await cy.join()
        assert await run_line(cy, "links") == f"Watch:  {ada.watch}"
        assert "You are watching" in await refusal(cy, "add 1")
        assert "You are watching" in await refusal(cy, "device link")


async def test_a_player_comes_back_by_the_list_or_by_a_device_link(server, ada, playing):
    async with Client((await run_line(ada, "device link")).split()[-1], "Phone") as phone:
        await phone.join()
        assert phone.roles == ["north"]
    async with Client(server.url, "Ada", token=ada.token) as later:
        assert "tables 1: Tally: " in await run_line(later, "tables")
        await run_line(later, "tables 1")
        assert later.roles == ["north"]


async def test_a_rematch_takes_the_group_to_one_new_table(ada, bo, playing):
    old = ada.table
    for client in (ada, bo, ada):
        await run_line(client, "add 2")
    await run_line(ada, "rematch")
    await run_line(bo, "rematch")
    assert ada.table == bo.table != old
    assert (ada.roles, bo.roles) == (["north"], ["east"])


async def test_an_assassins_choices_say_what_they_risk(server):
    async with Client(server.url, "Ada") as ada:
        await ada.join((await ada.create("assassins", {"mission": "tutorial"})).invite)
        for line in ("claim", "start"):
            await run_line(ada, line)
        moves = await run_line(ada, "choices callidus move")
        assert "  move e3: Move to e3. Nobody sees Callidus." in moves
        assert "  move e5: Move to e5. Alerts Autogun cultist Arrek, who sees Callidus." in moves
        assert "a dark room is revealed" in await run_line(ada, "choices vindicare move g")
        await run_line(ada, "callidus move e3")
        assert "100% to kill. Nobody goes on alert." in await run_line(ada, "choices fight")


async def test_a_commanders_choices_itemise_their_prices(server):
    async with Client(server.url, "Ada") as ada:
        options = {"battles": "rolled", "players": 1}
        await ada.join((await ada.create("campaign", options, seed="prices")).invite)
        await ada.claim(*ada.view["table"]["roles"])
        await ada.start()
        while not (move := await ada.hint()).command.startswith("conquer"):
            await ada.act(move.role, move.command)
        listed = (await run_line(ada, f"choices {move.role} conquer")).splitlines()[1:]
        assert listed
        for line in listed:
            price, items = re.search(r"for (\d+) CP.*?; ([^;]*)", line).groups()
            assert max(0, sum(map(int, re.findall(r"[+-]\d+", items)))) == int(price)
        assert "price " in await run_line(ada, "ask prices chaos a2")


async def test_a_referees_secrets_stay_folded_until_they_are_asked_for(server):
    async with Client(server.url, "Ada") as ada:
        await ada.join((await ada.create("campaign", {"players": 1})).invite)
        await ada.claim("referee")
        await ada.request("start", bots=True)
        await ada.act("referee", "site 2 points 7")
        assert "edits the Site's table" in (log := await run_line(ada, "log"))
        assert "7 CP" not in log and "7 CP" in await run_line(ada, "log secrets")
