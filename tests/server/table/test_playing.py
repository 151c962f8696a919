import asyncio
import hashlib

import pytest

from quietus_core.dice import draw
from tests.support.wire import merged


@pytest.mark.parametrize("codec", ["msgpack", "json", None])
async def test_a_game_is_played_to_its_end_and_then_shows_its_seed(server, codec):
    host = await server.open_table(options={"goal": 3})
    guest = await server.guest(host.invite, codec=codec)
    assert guest.view["preview"] == {"goal": 3}
    await guest.ok("claim", roles=["north", "east"])
    await host.ok("start")
    await guest.act("north", "add 2")
    assert "seed" not in guest.view["table"]
    assert "preview" not in guest.view
    assert (await guest.act("east", " ADD  1 "))["seq"] == guest.seq
    table = guest.view["table"]
    assert (table["status"], guest.view["waiting"]) == ("over", [])
    assert guest.view["outcome"] == {"result": "won", "reason": "The goal is reached."}
    assert hashlib.sha256(table["seed"].encode()).hexdigest() == table["commitment"]
    assert await guest.refused("act", role="north", command="add 1") == "illegal"


async def test_a_refusal_changes_nothing_not_even_the_dice(server):
    host, _ = await server.running_table(seed="known")
    assert host.view["table"]["chosen_seed"]
    before = host.seq
    assert await host.refused("act", role="north", command="jump") == "illegal"
    assert await host.refused("act", role="north", command="crash") == "internal"
    assert await host.refused("act", role="east", command="roll") == "forbidden"
    assert await host.refused("act", role="up", command="roll") == "bad_request"
    assert (await host.act("north", "roll"))["seq"] == before + 1
    assert host.view["game"]["total"] == draw("known", 0, 6)
    assert await host.refused("act", role="north", command="roll") == "not_your_turn"


async def test_only_play_makes_a_command_stale_and_stale_is_judged_first(server):
    host, guest = await server.running_table()
    at = host.seq
    await guest.ok("chat", text="hello")
    await guest.ok("release", roles=["east"])
    await host.act("north", "add 1", at=at)
    assert await host.refused("act", role="north", command="jump", at=at) == "stale"
    assert await host.refused("undo", at=at) == "stale"


async def test_four_players_who_act_at_once_are_all_answered(server):
    host = await server.open_table(options={"players": 4})
    players = {role: await server.guest(host.invite) for role in host.view["table"]["roles"]}
    for role, wire in players.items():
        await wire.ok("claim", roles=[role])
    at = (await host.ok("start"))["seq"]
    replies = await asyncio.gather(*(wire.act(role, "add 1") for role, wire in players.items()))
    assert sorted(reply["seq"] for reply in replies) == [at + 1, at + 2, at + 3, at + 4]
    replies = await asyncio.gather(
        *(w.request("act", role=role, command="add 1", at=at + 4) for role, w in players.items())
    )
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale", "stale", "stale"]


async def test_undo_goes_back_command_by_command_for_whoever_gave_each(server):
    host, guest = await server.running_table()
    start = host.view["game"]
    await host.act("north", "note plan")
    await host.act("north", "add 2")
    await guest.act("east", "add 1")
    assert guest.view["undo"] == "east"
    assert await host.refused("undo") == "forbidden"
    await guest.ok("undo")
    assert guest.view["undo"] == "north"
    await server.restart()
    host = await server.connect("Host", host.token)
    await host.join(table=guest.table)
    await host.ok("undo")
    await host.ok("undo")
    assert (host.view["game"], host.view["waiting"]) == (start, ["north", "east"])
    assert "undo" not in host.view
    assert await host.refused("undo") == "illegal"


@pytest.mark.parametrize("command", ["roll", "shout"])
async def test_undo_stops_at_a_roll_or_an_irreversible_event(server, command):
    host, _ = await server.running_table()
    await host.act("north", "note before")
    await host.act("north", command)
    assert "undo" not in host.view
    assert await host.refused("undo") == "illegal"


async def test_private_views_and_events_follow_the_role(server):
    host, guest = await server.running_table()
    watcher = await server.guest(host.watch)
    await host.act("north", "note swordfish")
    assert host.view["game"]["notes"] == {"north": "swordfish"}
    for other in (guest, watcher):
        await other.reach(host.seq)
        await other.ok("history", after=0, limit=100)
        assert b"swordfish" not in other.bytes
    await host.ok("assign", roles=["north"], player=guest.player)
    assert host.view["game"]["notes"] == {}
    assert (await guest.reach(host.seq))["game"]["notes"] == {"north": "swordfish"}
    newcomer = await server.connect("Guest", guest.token)
    await newcomer.join(table=host.table)
    assert newcomer.view == guest.view


async def test_history_adds_up_to_the_view_and_holds_draws_only_at_the_end(server):
    host, guest = await server.running_table({"goal": 100}, seed="known")
    watcher = await server.guest(host.watch)
    await host.act("north", "roll")
    rolled = host.seq
    assert "draws" not in await watcher.ok("history", after=0, limit=100)
    await guest.ok("chat", text="well rolled")
    await watcher.reach((await host.ok("close"))["seq"])
    view, after, draws = {}, 0, {}
    while (page := await watcher.ok("history", after=after, limit=2))["updates"]:
        draws |= page["draws"]
        for update in page["updates"]:
            view, after = merged(view, update["patch"]), update["seq"]
    assert (view, after) == (watcher.view, watcher.seq)
    assert draws == {str(rolled): [[6, draw("known", 0, 6)]]}


async def test_choices_questions_and_hints_are_read_only(server):
    host, _ = await server.running_table()
    watcher, before = await server.guest(host.watch), host.seq
    offered = await host.ok("choices", role="north")
    assert offered["choices"][0] == {"command": "add 1", "label": "Add 1"}
    assert await host.refused("choices", role="east") == "forbidden"
    assert await watcher.refused("choices", role="north") == "forbidden"
    assert (await watcher.ok("ask", question="left"))["answer"] == {"left": 30}
    hint = await host.ok("hint")
    assert (hint["role"], hint["command"], hint["seq"]) == ("north", "roll", before)
    assert await watcher.refused("hint") == "forbidden"


async def test_the_catalogue_lists_a_third_partys_game(server):
    wire = await server.connect()
    games = {game["name"]: game for game in (await wire.ok("games"))["games"]}
    assert games["tally"]["default_bot"] == "adder"
    assert (await wire.ok("rules", game="tally"))["text"].startswith("# Tally")
    assert await wire.refused("create", game="chess") == "bad_request"
    assert await wire.refused("create", game="tally", options={"gaol": 1}) == "bad_request"
    assert await wire.refused("create", game="tally", settings={"timer": -1}) == "bad_request"
