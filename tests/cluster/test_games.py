"""The four games, with each player on another node than the next."""

import asyncio
from random import Random

import pytest

from tests.cluster.tables import moved
from tests.simulation.casts import GAMES, cast_of
from tests.support.past_games import fix_the_day

MOVES = 30


async def seated(nodes, game, random):
    """The players, and the holder of each role. The last also takes the role meant for a bot."""
    cast = cast_of(game, random)
    options = cast.options | ({"battles": "reported"} if game == "campaign" else {})
    host = await nodes[0].open_table(game, options, seed=game)
    wires = [host, *[await node.guest(host.invite) for node in reversed(nodes)]]
    holders = {}
    for wire, roles in zip(wires, cast.people, strict=True):
        roles = [*roles, cast.bot] if wire is wires[-1] else roles
        await wire.ok("claim", roles=roles)
        holders |= dict.fromkeys(roles, wire)
    await host.ok("start")
    return wires, holders


async def settle(wires):
    seq = max(wire.seq for wire in wires)
    await asyncio.gather(*(wire.reach(seq) for wire in wires))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_moves_raced_and_undone_across_nodes_leave_everyone_their_own_view(nodes, game):
    random = Random(game)
    wires, holders = await seated(nodes, game, random)
    homes = dict(zip(wires, (0, 1, 0), strict=True))
    twins = {wire: await moved(wire, nodes[1 - home]) for wire, home in homes.items()}
    everyone, undone = [*wires, *twins.values()], 0
    for move in range(MOVES):
        await settle(everyone)
        assert all(wire.view == twin.view for wire, twin in twins.items())
        awaited = [role for role, wire in holders.items() if role in wire.view["waiting"]]
        if not awaited:
            break
        wire, seq = holders[role := random.choice(awaited)], wires[0].seq
        before, both = wire.view["game"], (wire, twins[wire])
        offers = [(await each.ok("choices", role=role))["choices"] for each in both]
        assert offers[0] == offers[1]
        fields = {"role": role, "command": random.choice(offers[0])["command"], "at": seq}
        replies = await asyncio.gather(*(w.ok("act", id=f"move {move}", **fields) for w in both))
        assert [reply["seq"] for reply in replies] == [seq + 1] * 2
        await wire.reach(seq + 1)
        if wire.view.get("undo") == role and move % 2:
            await twins[wire].ok("undo")
            assert (await wire.reach(seq + 2))["game"] == before
            undone += 1
    assert undone
    await settle(everyone)
    views = [wire.view["game"] for wire in wires]
    assert (views[0] == views[1]) == (game == "assassins")

    host, twin = wires[0], twins[wires[0]]
    copies = [("again", {})] + [("fork", {"seq": host.seq - 1})] * (game != "campaign")
    opened = {host.table}
    for kind, fields in copies:
        fields = {"id": kind, "table": host.table, **fields}
        first, second = await asyncio.gather(host.ok(kind, **fields), twin.ok(kind, **fields))
        assert first == second
        opened.add(first["table"])
    await host.request("close")
    for wire in (host, twin):
        lists = await wire.ok("tables")
        assert [row["table"] for row in lists["finished"]] == [host.table]
        assert {row["table"] for row in lists["mine"]} == opened - {host.table}


async def test_orders_records_and_the_ladder_are_the_same_on_every_node(nodes):
    for node in nodes:
        fix_the_day(node)
    host = await nodes[0].open_table("assassins", {"mission": "daily"})
    await host.ok("claim", roles=host.view["table"]["roles"])
    await host.ok("start")
    twin = await moved(host, nodes[1])
    await host.ok("seat_bot", roles=["culexus"])
    await twin.ok("instruct", role="culexus", order="hold")
    await settle([host, twin])
    assert (await host.ok("intents"))["intents"]["culexus"]["order"] == "hold"
    await host.ok("claim", roles=["culexus"])
    while "outcome" not in host.view:
        await host.act(host.view["waiting"][0], "end")
    await twin.ok("enter_ladder")
    for kind, fields in [("record", {}), ("ladder", {"game": "assassins"})]:
        here, there = [await wire.ok(kind, id=kind, **fields) for wire in (host, twin)]
        assert here == there
    (row,) = there["ladders"][0]["rows"]
    assert (row["score"], row["bots"]) == (host.view["outcome"]["score"], 1)
    assert (await twin.ok("record"))["records"]["assassins"]["played"] == 1

    second = await nodes[1].connect("Host", host.token)
    await second.join(table=(await second.ok("again", table=host.table))["table"])
    assert "first attempt" in (await second.status())["daily"]["why"]
