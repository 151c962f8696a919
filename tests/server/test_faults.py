"""Real faults against a real server process."""

import asyncio
import resource
import signal
import socket
from contextlib import suppress
from random import Random

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, ConnectionClosedOK

from tests.support.http import fetch, metric_reaches, metrics
from tests.support.wire import merged


async def history(wire):
    updates = []
    while page := (await wire.ok("history", after=len(updates), limit=500))["updates"]:
        updates += page
    return updates


class Survivor:
    """A table's one player, who remembers all that was seen and what was not answered."""

    def __init__(self, host):
        self.token, self.table = host.token, host.table
        self.seen, self.sent, self.answered = {}, 0, 0

    async def play(self, server, moves, progress):
        wire = await server.connect("Host", self.token)
        await wire.join(table=self.table)
        assert wire.seq >= max(self.seen, default=0)
        with suppress(ConnectionClosed):
            for _ in range(moves):
                self.sent = self.answered + 1
                await wire.act("north", "roll", id=f"move {self.sent}")
                self.answered = self.sent
                progress()
        self.seen |= {update["seq"]: update for update in wire.pushes("update")}
        return wire


@pytest.mark.parametrize("rounds", [3, pytest.param(100, marks=pytest.mark.slow)])
async def test_kill_9_under_load_loses_and_repeats_nothing(spawn_server, rounds):
    server, random, players = spawn_server("--no-rate-limits"), Random(rounds), []
    for _ in range(10):
        host = await server.open_table(options={"goal": 10**9, "players": 1})
        await host.ok("claim", roles=["north"])
        await host.ok("start")
        players.append(Survivor(host))

    async def kill_after(count):
        def progress():
            nonlocal count
            if (count := count - 1) == 0:
                asyncio.get_running_loop().call_later(random.random() / 200, server.process.kill)

        await asyncio.gather(*(player.play(server, 5000, progress) for player in players))

    for _ in range(rounds):
        await kill_after(random.randint(100, 200))
        assert server.process.wait(30) == -signal.SIGKILL
        server.start()

    for player in players:
        wire = await player.play(server, 1, lambda: None)
        updates, view = await history(wire), {}
        for update in updates:
            assert player.seen.get(update["seq"], update) == update
            view = merged(view, update["patch"])
        assert view == wire.view
        rolls = [e for update in updates for e in update["events"] if e["type"] == "add"]
        assert len(rolls) == player.answered > rounds
    server.hang_up()


@pytest.mark.sqlite
async def test_with_a_full_disk_moves_are_refused_and_play_resumes_when_there_is_room(spawn_server):
    server = spawn_server("--no-rate-limits")
    host, guest = await server.running_table()
    process, unlimited = psutil.Process(server.process.pid), resource.RLIM_INFINITY
    process.rlimit(resource.RLIMIT_FSIZE, (30_000, unlimited))
    before = host.seq
    assert await host.refused("act", id="move", role="north", command="roll") == "unavailable"
    assert await host.refused("create", game="tally") == "unavailable"
    assert (await fetch(server, "/healthz")).status == 503
    assert (await server.guest(host.watch)).seq == before

    process.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert (await fetch(server, "/healthz")).status == 200
    assert (await host.act("north", "roll", id="move"))["seq"] == before + 1
    await guest.reach(host.seq)
    server.kill()
    assert (await server.start().guest(host.watch)).view["game"] == guest.view["game"]


async def stalled_spectator(server, host):
    """One that has stopped reading, and whose socket holds little."""
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    small.connect(("127.0.0.1", server.port))
    watcher = await server.guest(host.watch, sock=small, ping_interval=None)
    watcher.socket.transport.pause_reading()
    return watcher


async def flood(host, pings):
    for _ in range(pings):
        await host.ok("signal", kind="ping", data={"square": "a" * 1900})


async def test_a_stalled_spectator_is_dropped_and_players_do_not_wait(spawn_server):
    server = spawn_server("--no-rate-limits")
    host = await server.open_table()
    watcher = await stalled_spectator(server, host)
    for _ in range(50):
        await flood(host, 200)
        host.bytes = b""
        if "quietus_drops_total stalled" in (found := await metrics(server)):
            break
    assert found["quietus_drops_total stalled"] == 1
    await host.ok("chat", text="On we go.")
    assert (await server.guest(host.watch, token=watcher.token)).seq == host.seq
    server.hang_up()


async def ask_for_more_than_a_socket_holds(watcher, host):
    size = len((await host.ok("rules", game="assassins"))["text"])
    for _ in range(6_000_000 // size):
        await watcher.send("rules", game="assassins")
    await watcher.send("chat", text="That is all.")
    await host.until(lambda _: b"That is all." in host.bytes)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_the_server_cleanly_whoever_is_connected(spawn_server, how):
    server = spawn_server("--no-rate-limits", "--limit=unsent_bytes=100000000")
    host = await server.open_table(settings={"spectator_chat": True})
    await host.ok("seat_bot", roles=["north", "east"], bot="stuck")
    await host.ok("start")
    await metric_reaches(server, "quietus_bot_queue", 1)
    await ask_for_more_than_a_socket_holds(await stalled_spectator(server, host), host)
    with socket.create_connection(("127.0.0.1", server.port)):
        children = psutil.Process(server.process.pid).children()
        assert await asyncio.to_thread(server.stop, how) == 0
    with pytest.raises(ConnectionClosedOK, match="1001"):
        await host.next(type="nothing")
    assert "Traceback" not in server.log.read_text()
    _, alive = psutil.wait_procs(children, 30)
    assert not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]
    server.hang_up()


@pytest.mark.slow
async def test_memory_and_tasks_level_off_over_10_000_tables(spawn_server):
    server = spawn_server("--no-rate-limits")

    async def visit(tables):
        for number in range(tables):
            if number % 10 == 0:
                host = await server.connect("Host")
            await host.join(table=(await host.ok("create", game="tally"))["table"])
            if number % 2:
                await host.ok("close")
            if number % 10 == 9:
                await host.socket.close()

    async def after(tables):
        await asyncio.gather(*(visit(tables // 20) for _ in range(20)))
        return await metric_reaches(server, "quietus_connections", 0)

    early, late = await after(3000), await after(7000)
    assert late["quietus_tables"] <= 256
    assert late["quietus_tasks"] <= early["quietus_tasks"] + 5
    memory = "process_resident_memory_bytes"
    assert late[memory] - early[memory] < 7000 * 500, "Each table leaves something behind."
