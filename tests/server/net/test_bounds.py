"""Nothing that one connection or address does makes the server grow without bound."""

import asyncio
import gc
import resource
import socket
import sys
import time
import weakref
from contextlib import suppress
from types import SimpleNamespace

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol

from quietus_server import collector
from quietus_server.fair_queue import FairQueue
from quietus_server.net.http import Http
from quietus_server.net.sockets import allow_many_files
from quietus_server.node import Node
from quietus_server.settings import Limits, Settings
from tests.support.http import metrics
from tests.support.servers import eventually

MEMORY = "process_resident_memory_bytes"


class Cycle:
    def __init__(self, size):
        self.itself, self.load = self, b"x" * size


@pytest.fixture
async def collecting(monkeypatch):
    """The collector at work on a large heap. Gives the generation of each pass."""
    passes, collect = [], gc.collect
    monkeypatch.setattr(collector, "_LOOK_SECONDS", 0.002)
    monkeypatch.setattr(collector, "_LEAST_BLOCKS", 10**9)
    monkeypatch.setattr(collector, "_BYTES_FOR_A_BLOCK", 0)
    monkeypatch.setattr(gc, "collect", lambda age=2: passes.append(age) or collect(age))
    task = asyncio.create_task(collector.collect_cycles())
    await eventually(lambda: 1 in passes)
    yield passes
    task.cancel()
    gc.unfreeze()
    gc.enable()


async def test_a_short_lived_cycle_is_freed_with_no_full_pass(collecting):
    cycle = weakref.ref(Cycle(250_000))
    await eventually(lambda: cycle() is None)
    assert 2 not in collecting


async def test_old_cycles_are_freed_once_memory_has_grown(collecting):
    held = Cycle(10)
    collecting.clear()
    await eventually(lambda: collecting.count(1) > 1)
    cycle = weakref.ref(held)
    held.load = b"x" * 64_000_000
    del held
    await eventually(lambda: cycle() is None)


@pytest.mark.parametrize("polite", [True, False])
async def test_a_connection_that_ends_leaves_no_cycle(server, polite):
    def connections():
        return sum(type(each) is ServerProtocol for each in gc.get_objects())

    gc.collect()
    before = connections()
    gc.disable()
    try:
        host = await server.open_table()
        assert connections() == before + 1
        await host.socket.close() if polite else host.abort()
        await eventually(lambda: connections() == before)
    finally:
        gc.enable()


async def test_refused_lines_leave_memory_flat(spawn_server):
    server = spawn_server("--no-rate-limits")
    host = await server.open_table()
    for _ in range(150):
        await host.ok("create", game="tally")
    before = (await metrics(server))[MEMORY]
    for _ in range(400):
        assert await host.refused("chat", text="x" * 250_000) == "bad_request"
    assert (await metrics(server))[MEMORY] - before < 30_000_000
    server.hang_up()


async def test_a_client_that_pings_and_never_reads_is_dropped(serve):
    server = await serve(limits=Limits(unsent_bytes=50_000))
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    small.connect(("127.0.0.1", server.port))
    wire = await server.connect(sock=small, ping_interval=None)
    wire.socket.transport.pause_reading()
    pings = (b"\x89\xfd\0\0\0\0" + b"p" * 125) * 2000
    for _ in range(100):
        if (await metrics(server))["quietus_connections"] == 0:
            break
        wire.socket.transport.write(pings)
    found = await metrics(server)
    assert (found["quietus_connections"], found["quietus_drops_total stalled"]) == (0, 1)


async def test_a_reader_that_pings_is_kept(serve):
    wire = await (await serve(limits=Limits(unsent_bytes=1000))).connect()
    for _ in range(50):
        await (await wire.socket.ping())
    await wire.ok("games")


async def test_a_message_of_endless_empty_fragments_is_cut_off(server):
    wire = await server.connect()
    wire.socket.transport.write(b"\x01\x80\0\0\0\0" + b"\0\x80\0\0\0\0" * 20_000)
    await asyncio.wait_for(wire.socket.wait_closed(), 30)
    await server.open_table()


async def is_hung_up_on(reader):
    with suppress(ConnectionError):
        return await asyncio.wait_for(reader.read(), 30) == b""
    return True


async def test_an_address_may_hold_only_so_many_unfinished_requests(serve):
    server = await serve(rate_limits=True, limits=Limits(handshakes_per_address=2))
    players = [await server.connect() for _ in range(3)]
    opened = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(3)]
    assert await is_hung_up_on(opened[2][0])
    await players[0].ok("games")
    for _, writer in opened:
        writer.close()

    async def counted():
        with suppress(ConnectionError, IndexError):
            return (await metrics(server))["quietus_drops_total handshakes"]

    await eventually(counted)


async def test_a_request_without_end_is_cut_off(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET / HTTP/1.1\r\n" + (b"Cookie: " + b"c" * 8000 + b"\r\n") * 10)
    assert await is_hung_up_on(reader)
    writer.close()
    assert (await metrics(server))["quietus_drops_total request_size"] == 1


async def test_health_checks_that_come_together_ask_the_store_once():
    answers = [False, True]

    async def healthy():
        await asyncio.sleep(0)
        return answers.pop()

    web = Http(Node(Settings(), SimpleNamespace(healthy=healthy), time.time))
    for status in (200, 503):
        asking = (web.respond(Request("/healthz", Headers())) for _ in range(20))
        assert {answer.status_code for answer in await asyncio.gather(*asking)} == {status}


async def test_one_callers_slow_work_waits_only_for_its_own():
    turns, order = FairQueue(), []

    async def work(name):
        async with turns.of(name):
            order.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*map(work, "aaab"))
    assert "".join(order) == "abaa"
    assert not turns._locks


@pytest.mark.parametrize("hard", [resource.RLIM_INFINITY, sys.maxsize])
def test_the_limit_on_files_rises_where_an_infinite_one_is_refused(monkeypatch, hard):
    limits = [256, hard]

    def as_macos_does(kind, wanted):
        if not 0 <= wanted[0] <= 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", as_macos_does)
    allow_many_files()
    assert limits[0] > 18_000
