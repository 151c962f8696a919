"""A request that is sent again has no second effect."""

import asyncio

import pytest

from quietus_server.settings import Limits


@pytest.mark.parametrize("restarts", [False, True])
async def test_every_change_sent_twice_has_one_effect(server, restarts):
    host = await server.open_table()
    guest = await server.guest(host.invite)
    changes = [
        ("configure", {"options": {"goal": 50}}),
        ("rename", {"name": "Renamed"}),
        ("claim", {"roles": ["north", "east"]}),
        ("release", {"roles": ["east"]}),
        ("assign", {"roles": ["east"], "player": guest.player}),
        ("start", {}),
        ("act", {"role": "north", "command": "note one"}),
        ("act", {"role": "north", "command": "note two"}),
        ("undo", {}),
        ("chat", {"text": "Hello."}),
        ("pause", {}),
        ("seat_bot", {"roles": ["east"]}),
        ("renew", {"code": "watch"}),
        ("remove", {"player": guest.player}),
        ("close", {}),
        ("rematch", {}),
    ]
    await host.reach(guest.seq)
    replies = []
    for number, (kind, fields) in enumerate(changes):
        before = host.seq
        replies.append(await host.ok(kind, id=f"request {number}", **fields))
        if restarts:
            await server.restart()
            host, table = await server.connect("Host", host.token), host.table
            await host.join(table=table)
        assert await host.ok(kind, id=f"request {number}", **fields) == replies[-1]
        assert host.seq == replies[-1]["seq"] == before + 1
    for number, (kind, fields) in enumerate(changes):
        assert await host.ok(kind, id=f"request {number}", **fields) == replies[number]
    assert host.view["game"]["notes"] == {"north": "one"}


async def test_a_repeated_create_opens_one_table(server):
    host = await server.connect("Host")
    tab = await server.connect("Host", host.token)
    first, second = await asyncio.gather(
        *(wire.ok("create", id="once", game="tally") for wire in (host, tab))
    )
    await server.restart()
    host = await server.connect("Host", host.token)
    assert await host.ok("create", id="once", game="tally") == first == second
    assert len((await host.ok("tables"))["mine"]) == 1
    assert await host.refused("create", id="once", game="tally", seed="other") == "bad_request"


async def test_an_id_belongs_to_one_player_and_one_content(server):
    host, guest = await server.running_table()
    await host.act("north", "add 1", id="same")
    assert await host.refused("act", id="same", role="north", command="add 2") == "bad_request"
    await guest.act("east", "add 2", id="same")
    assert guest.view["game"]["total"] == 3


async def test_the_last_256_requests_are_remembered(server):
    host = await server.open_table()
    replies = [await host.ok("chat", id=f"line {n}", text="Hello.") for n in range(300)]
    await server.restart()
    again = await server.connect("Host", host.token)
    await again.join(table=host.table)
    assert await again.ok("chat", id="line 44", text="Hello.") == replies[44]
    assert again.seq == host.seq


async def test_a_repeat_is_answered_before_the_rate_limit_and_after_removal(serve):
    server = await serve(rate_limits=True, limits=Limits(requests_per_second=1, request_burst=8))
    host, guest = await server.running_table()
    reply = await guest.act("east", "roll", id="move")
    await host.ok("remove", player=guest.player)
    while (await guest.request("games"))["type"] == "ok":
        pass
    assert await guest.act("east", "roll", id="move") == reply
