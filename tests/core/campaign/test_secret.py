"""The Archaeological Site's table, traced through every byte that a real server sends."""

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_protocol.links import Link

TABLE = "collapse, points 7, points 7, points 7, points 7, points 7"
TRACES = [b"collapse", b"points 7", b"points 9", b"The team gets", b"site_rolled", b"site_edited"]
PLAYERS = ["imperium", "imperium-1", "chaos", "chaos-1"]


async def take_turn(wire, role):
    """Excavate when possible, and otherwise do as little as the rules allow."""
    commands = [choice["command"] for choice in (await wire.ok("choices", role=role))["choices"]]
    return await wire.act(role, min(commands, key=lambda c: (c != "excavate", c != "pass")))


async def test_the_referee_alone_receives_the_sites_table(server):
    options = {"battles": "rolled", "players": 1, "site": TABLE}
    referee = await server.open_table("campaign", options)
    player = await server.guest(referee.invite)
    spectator = await server.guest(referee.watch, codec="json")
    await referee.ok("claim", roles=["referee"])
    assert await player.refused("claim", roles=["referee"]) == "forbidden"
    await player.ok("claim", roles=PLAYERS)
    await referee.ok("start")
    await referee.act("referee", "site 2 points 9")
    await referee.ok("undo")
    await referee.act("referee", "site 3 points 9")
    assert await player.refused("act", role="chaos", command="site 1 nothing") == "not_your_turn"
    assert await player.refused("choices", role="referee") == "forbidden"

    while "outcome" not in referee.view:
        role = referee.view["waiting"][0]
        reply = await take_turn(referee if role == "referee" else player, role)
        await referee.reach(reply["seq"])

    latecomer = await server.guest(referee.invite)
    returning = await server.connect(token=player.token)
    await returning.join(table=referee.table, since=1, epoch=player.epoch)
    others = [player, spectator, latecomer, returning]
    for wire in others:
        await wire.reach(referee.seq)
        await wire.ok("ask", question="prices")
        await wire.ok("tables")
        after = 0
        while after < referee.seq:
            after = (await wire.ok("history", after=after, limit=100))["updates"][-1]["seq"]
    async with Client(server.url, "Guest") as client:
        await client.join(Link(server.url, referee.watch))
        exported = (await Recording.fetch(client)).encode()

    assert [trace for trace in TRACES if trace in referee.bytes] == TRACES
    for received in [*(wire.bytes for wire in others), exported]:
        assert b"excavates the Archaeological Site" in received
        assert [trace for trace in TRACES if trace in received] == []


async def test_the_table_follows_the_referees_seat(server):
    host = await server.open_table("campaign", {"players": 1, "site": TABLE})
    successor = await server.guest(host.invite)
    await host.ok("claim", roles=[*PLAYERS, "referee"])
    await host.ok("start")
    await host.ok("assign", roles=["referee"], player=successor.player)
    await successor.reach(host.seq)
    assert successor.view["game"]["site"]["table"][1]["effect"] == "points 7"
    assert "site" not in host.view["game"]
    await host.reach((await successor.act("referee", "site 1 nothing"))["seq"])
    assert b"site_edited" not in host.bytes
