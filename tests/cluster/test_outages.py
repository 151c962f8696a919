"""The database goes away or back in time, and nodes stop or die."""

import asyncio
import signal

import pytest
from websockets.exceptions import ConnectionClosed

from quietus_client import Client, Snapshot
from tests.cluster.tables import adders, history, moved, split_table
from tests.support.postgres import PASSWORD
from tests.support.servers import eventually

MOVE = {"id": "the-move", "role": "north", "command": "add 1"}


async def healthy(*nodes):
    async def all_are():
        return all([await node.health() == 200 for node in nodes])

    await eventually(all_are)


async def close_code(wire):
    with pytest.raises(ConnectionClosed) as closed:
        await wire.next(type="never sent")
    return closed.value.rcvd.code


async def test_requests_are_unavailable_while_the_database_is_away(nodes, postgres, spawn_server):
    host, guest = await split_table(*nodes)
    postgres.stop()
    late = spawn_server()
    assert await host.refused("act", **MOVE) == "unavailable"
    assert await guest.refused("tables") == "unavailable"
    assert await guest.refused("create", game="tally") == "unavailable"
    assert await (await late.connect()).refused("join", code=host.watch) == "unavailable"
    assert [await node.health() for node in (*nodes, late)] == [503] * 3

    postgres.start()
    await healthy(*nodes, late)
    await host.ok("act", **MOVE)
    await guest.reach(host.seq)
    watcher = await late.guest(host.watch)
    assert (watcher.view, watcher.epoch) == (guest.view, host.epoch)
    assert late.stop() == 0
    log = late.log.read_text()
    assert "database unavailable" in log and "database reached" in log and PASSWORD not in log


@pytest.mark.slow
async def test_a_move_sent_to_a_frozen_database_is_answered_and_counts_once(nodes, postgres):
    host, guest = await split_table(*nodes)
    with postgres.frozen():
        assert await host.refused("act", **MOVE) == "unavailable"
        assert await nodes[0].health() == 503
    await healthy(*nodes)
    await host.ok("act", **MOVE)
    await guest.reach(host.seq)
    assert adders(await history(guest)) == ["North"]


async def test_a_node_whose_listener_is_cut_reads_what_it_missed(nodes, postgres, spawn_server):
    host, guest = await split_table(spawn_server(), nodes[0])
    postgres.hang_up()
    async with asyncio.timeout(30):
        while (await host.request("act", **MOVE))["type"] != "ok":
            await asyncio.sleep(0.02)
    await guest.reach(host.seq)
    assert guest.view["game"]["total"] == 1


async def test_restoring_a_dump_under_running_nodes_starts_clients_afresh(
    nodes, postgres, tmp_path
):
    host, guest = await split_table(*nodes)
    dump = tmp_path / "games.dump"
    postgres.run("pg_dump", "--format=custom", "--schema=quietus", f"--file={dump}", postgres.url)
    await host.act("north", "add 1")
    await guest.reach(host.seq)
    async with Client(nodes[1].url, "Watcher") as watcher:
        await watcher.join(f"{nodes[1].url}#{host.watch}")
        notices = []
        with watcher.listening(notices.append):
            flags = ("--clean", "--if-exists", "--no-owner", "--single-transaction")
            # The nodes stand still meanwhile, and would never free a lock that they hold.
            postgres.hang_up("xact_start IS NOT NULL")
            postgres.run("pg_restore", *flags, f"--dbname={postgres.url}", dump)
            assert [await close_code(host), await close_code(guest)] == [1012, 1012]
            await healthy(*nodes)
            # Another history now takes the number that the guest has already seen.
            new_host = await moved(host, nodes[0])
            assert new_host.epoch != host.epoch and new_host.view["game"]["total"] == 0
            assert (await new_host.act("north", "add 2"))["seq"] == guest.seq
            assert (await moved(guest, nodes[1])).view["game"]["total"] == 2
            await watcher.until(lambda view: view["game"]["total"] == 2)
    assert any(isinstance(notice, Snapshot) for notice in notices)


@pytest.mark.slow
async def test_a_standby_is_unhealthy_and_its_promotion_changes_the_epoch(nodes, postgres):
    host, _ = await split_table(*nodes)
    postgres.stop()
    (postgres.folder / "data" / "standby.signal").touch()
    postgres.start()
    try:
        assert await host.refused("act", **MOVE) == "unavailable"
        assert await nodes[0].health() == 503
    finally:
        postgres.sql("SELECT pg_promote()")
    assert await close_code(host) == 1012
    again = await moved(host, nodes[0])
    assert again.epoch != host.epoch
    await again.ok("act", **MOVE)


async def test_a_move_judged_before_a_restore_is_not_stored_after_it(nodes, postgres):
    host, _ = await split_table(*nodes)
    postgres.sql("UPDATE quietus.store SET salt = gen_random_uuid()")
    await host.send("act", **MOVE)
    assert await close_code(host) == 1012
    again = await moved(host, nodes[0])
    assert (again.seq, again.view["game"]["total"]) == (host.seq, 0)


async def test_a_store_that_goes_back_with_the_same_epoch_is_noticed(serve, postgres):
    node = await serve(heartbeat=0.2)
    host, _ = await node.running_table()
    await host.act("north", "add 1")
    postgres.sql(
        f"DELETE FROM quietus.records WHERE seq = {host.seq};"
        "UPDATE quietus.tables SET head = head - 1"
    )
    assert await close_code(host) == 1012
    assert (await moved(host, node)).view["game"]["total"] == 0


async def test_on_sigterm_a_node_drains_and_its_clients_resume_elsewhere(spawn_server, serve):
    leaving, staying = spawn_server(), await serve()
    host, guest = await split_table(leaving, staying)
    await host.send("act", **MOVE)
    leaving.process.send_signal(signal.SIGTERM)
    assert await close_code(host) == 1001
    assert await asyncio.to_thread(leaving.process.wait, 30) == 0
    await guest.act("east", "add 2")
    host = await moved(host, staying)
    await host.ok("act", **MOVE)
    assert host.view["game"]["total"] == 3


async def test_timers_bots_and_presence_carry_on_when_a_node_dies(spawn_server, serve):
    doomed, survivor = spawn_server(), await serve(heartbeat=0.4)
    timed, _ = await doomed.running_table(settings={"timer": 60})
    busy = await doomed.open_table(options={"goal": 10**6})
    await busy.ok("seat_bot", roles=["north", "east"])
    await busy.ok("start")
    await busy.until(lambda view: view["game"]["total"] > 0)
    watcher = await survivor.guest(timed.watch)
    while len((await watcher.next(kind="presence"))["online"]) < 2:
        pass
    doomed.kill()
    await watcher.next(kind="presence", online=[])
    survivor.clock.ahead += 61
    await watcher.until(lambda view: view["table"]["resting"])
    busy = await moved(busy, survivor)
    await busy.reach(busy.seq + 10)
