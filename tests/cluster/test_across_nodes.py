import asyncio

import pytest

from tests.cluster.tables import adders, history, moved, split_table
from tests.support.servers import eventually


def deafen(node):
    """From now on it misses every notification."""
    node.journal.listen(None)


async def test_a_game_and_its_chat_reach_players_and_spectators_on_every_node(nodes, serve):
    host, guest = await split_table(*nodes, goal=6)
    watcher = await (await serve(heartbeat=600)).guest(host.watch)
    await guest.ok("chat", text="hello")
    await guest.act("east", "note secret")
    for _ in range(2):
        await host.act("north", "add 1")
        await guest.act("east", "add 2")
    for wire in (host, guest, watcher):
        await wire.until(lambda view: "outcome" in view)
        assert adders(wire.pushes("update")) == ["North", "East"] * 2
        assert "hello" in [event.get("message") for event in wire.events]
        assert (b"secret" in wire.bytes) == (wire is guest)
    assert host.view == watcher.view


async def test_presence_and_pings_cross_nodes(nodes):
    host, guest = await split_table(*nodes)
    watcher = await nodes[1].guest(host.watch)
    everyone = sorted([host.player, guest.player])
    await host.next(kind="presence", online=everyone, spectators=1)
    await watcher.next(kind="presence", online=everyone, spectators=1)
    await host.ok("signal", kind="ping", data={"square": "c4 ü"})
    await watcher.next(kind="ping", player=host.player, data={"square": "c4 ü"})
    guest.abort()
    await host.next(kind="presence", online=[host.player], spectators=1)
    await nodes[1].stop()
    await host.next(kind="presence", online=[host.player], spectators=0)
    assert not [push for push in host.pushes("signal") if push["kind"] == "ping"]


async def test_a_host_on_another_node_is_not_taken_for_gone(nodes, serve, long_roll_call):
    host, guest = await split_table(*nodes)
    third = await serve(heartbeat=600)
    long_roll_call()
    guest = await moved(guest, third)
    assert await guest.refused("seat_bot", roles=["north"]) == "forbidden"
    await guest.see_leave(host)
    await guest.ok("seat_bot", roles=["north"])


async def test_lists_of_tables_are_the_same_on_every_node(nodes):
    host = await nodes[0].open_table(settings={"public": True, "title": "Open"})
    elsewhere = await nodes[1].connect("Host", host.token)
    lists = await elsewhere.ok("tables")
    assert lists["mine"] == lists["public"] == (await host.ok("tables"))["public"]
    assert [table["title"] for table in lists["mine"]] == ["Open"]
    await host.ok("close")
    assert (await elsewhere.ok("tables"))["public"] == []


async def test_a_removed_player_is_sent_away_on_every_node(nodes):
    host, guest = await split_table(*nodes)
    await host.ok("remove", player=guest.player)
    await guest.next(kind="dismissed")
    assert await guest.refused("join", table=host.table) == "forbidden"
    assert await guest.refused("join", code=guest.invite) == "not_found"


async def test_a_request_repeated_on_another_node_takes_effect_once(nodes):
    host, _ = await split_table(*nodes)
    twin = await moved(host, nodes[1])
    for request, fields in [
        ("act", {"role": "north", "command": "roll"}),
        ("create", {"game": "tally"}),
    ]:
        first, second = await asyncio.gather(
            *(wire.ok(request, id=f"same-{request}", **fields) for wire in (host, twin))
        )
        assert first == second
    assert adders(await history(host)) == ["North"]


async def test_a_node_that_missed_a_notification_catches_up_before_it_answers(nodes):
    host = await nodes[0].open_table()
    twin, guest = await moved(host, nodes[1]), await nodes[1].guest(host.invite)
    deafen(nodes[1])
    await host.ok("claim", roles=["north", "east"])
    await twin.ok("choices", role="north")
    await host.ok("start")
    await twin.act("north", "add 1")
    await host.act("east", "add 1")
    assert await twin.refused("act", role="east", command="add 1", at=twin.seq) == "stale"
    await host.ok("remove", player=guest.player)
    assert await guest.refused("chat", text="still here") == "forbidden"
    await host.ok("renew", code="watch")
    assert await (await nodes[1].connect()).refused("join", code=host.watch) == "not_found"


async def test_a_missed_notification_is_made_up_for_unasked(serve, postgres):
    host, guest = await split_table(await serve(), await serve(heartbeat=0.2))
    # The same append as a node makes, with no notification.
    postgres.sql(
        """DO $$ BEGIN EXECUTE replace(
            pg_get_functiondef('quietus.append'::regproc), 'quietus_appends', 'unheard'
        ); END $$"""
    )
    await host.act("north", "add 1")
    await guest.reach(host.seq)
    assert guest.view["game"]["total"] == 1


@pytest.mark.parametrize("lease", [0, 2], ids=["every node takes the work", "one node does"])
async def test_timers_and_bots_act_once(serve, lease):
    nodes = await serve(lease=lease), await serve(lease=lease)
    host, guest = await split_table(*nodes, goal=200, settings={"timer": 60})
    await host.act("north", "add 1")
    await guest.reach(host.seq)
    await guest.see_online(host)
    for node in nodes:
        node.clock.ahead += 61
    await host.until(lambda view: view["table"]["covered"])
    await guest.ok("seat_bot", roles=["east"], bot="random")
    await host.ok("seat_bot", roles=["north"])
    await guest.until(lambda view: "outcome" in view)
    await host.reach(guest.seq)
    updates = await history(host)
    moves = adders(updates)
    assert all(set(moves[n : n + 2]) == {"North", "East"} for n in range(0, len(moves) - 1, 2))
    assert sum("Time is up" in event["text"] for event in host.events) == 1
    assert updates[-20:] == guest.pushes("update")[-20:]


async def test_a_node_keeps_its_claim_while_its_bot_thinks(serve, postgres):
    host = await (await serve(lease=1000)).open_table()
    await host.ok("seat_bot", roles=["north", "east"], bot="stuck")
    await host.ok("start")
    due = "SELECT due FROM quietus.tables"
    first = float(postgres.sql(due))
    await eventually(lambda: float(postgres.sql(due)) > first)


async def test_expiry_spares_a_table_that_is_followed_on_another_node(serve, long_roll_call):
    node = await serve()
    followed, left = await node.open_table(), await node.open_table()
    left.abort()
    await serve(expire_abandoned=1)
    long_roll_call()
    again = await node.connect("Host", left.token)

    async def gone():
        if not (await again.ok("tables"))["mine"]:
            return (await again.request("join", table=left.table)).get("code") == "not_found"
        return False

    await eventually(gone)
    await followed.ok("chat", text="Still here.")


async def test_every_node_shows_the_same_time_left_whatever_its_clock_says(nodes, long_roll_call):
    nodes[1].clock.wrong = 400 * 86_400
    host, guest = await nodes[0].running_table(settings={"timer": 600})
    nodes[0].clock.ahead += 400
    long_roll_call()
    assert 150 < (await (await nodes[1].back(guest)).status())["seconds_left"] <= 200
    assert not host.view["table"]["resting"]
