"""Real servers on loopback: in this process, or as a process of their own."""

import asyncio
import inspect
import os
import signal
import subprocess
import sys
import urllib.error
import urllib.request
import weakref
from contextlib import AsyncExitStack

import pytest

from quietus_client.commands.serve import STATIC
from quietus_server.app import running
from quietus_server.journal.opening import open_journal
from quietus_server.live import presence
from quietus_server.settings import Settings
from tests.support.clocks import Clock, skip_stalls
from tests.support.ports import reserved_port
from tests.support.wire import Wire

QUIETUS = [sys.executable, "-m", "quietus_client"]


class Reachable:
    def __init__(self):
        self._wires = []
        # Or else another test could be given the port during a restart.
        reservation, self.port = reserved_port()
        weakref.finalize(self, reservation.close)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    async def health(self):
        return (await http_get(f"{self.url}healthz"))[0]

    async def connect(self, name="Guest", token=None, **options):
        """A raw connection that has said hello, unless `name` is None."""
        wire = await Wire.open(f"ws://127.0.0.1:{self.port}/ws", **options)
        self._wires.append(wire)
        if name is not None:
            await wire.hello(name, token)
        return wire

    async def open_table(self, game="tally", options=None, **fields):
        """A host at a new table."""
        host = await self.connect("Host")
        created = await host.ok("create", game=game, options=options, **fields)
        await host.join(table=created["table"])
        return host

    async def guest(self, code, name="Guest", **options):
        wire = await self.connect(name, **options)
        await wire.join(code=code)
        return wire

    async def back(self, wire):
        """The same player at the same table, on a new connection."""
        again = await self.connect("Again", wire.token)
        await again.join(table=wire.table)
        return again

    async def running_table(self, options=None, **fields):
        """A host who plays north and a guest who plays east, at a game of tally under way."""
        host = await self.open_table("tally", options, **fields)
        guest = await self.guest(host.invite)
        await host.ok("claim", roles=["north"])
        await guest.ok("claim", roles=["east"])
        await host.ok("start")
        await guest.reach(host.seq)
        return host, guest

    def hang_up(self):
        for wire in self._wires:
            wire.abort()


class LocalServer(Reachable):
    """A server on this event loop. After a restart it has the same port and store."""

    def __init__(self, store, **settings):
        super().__init__()
        self.store = store
        self.clock = Clock()
        self.settings = {"rate_limits": False, "static": STATIC, "bot_workers": 1} | settings
        self._stack = AsyncExitStack()

    async def start(self):
        self.journal = await open_journal(self.store)
        self._stack.push_async_callback(self.journal.close)
        settings = Settings(port=self.port, **self.settings)
        serving = running(settings, self.journal, clock=self.clock, steady=self.clock.steady)
        await self._stack.enter_async_context(serving)
        return self

    async def stop(self):
        await self._stack.aclose()

    async def restart(self):
        await self.stop()
        await self.start()


class ServerProcess(Reachable):
    """`quietus serve`. After a restart it has the same port and store."""

    def __init__(self, store, log, *flags, **popen):
        super().__init__()
        self.store, self.log, self.flags, self._popen = store, log, flags, popen

    def start(self):
        command = [*QUIETUS, "serve", "--db", self.store, "--port", str(self.port), *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, **self._popen
            )
        with self.process.stdout as output:
            line = output.readline()
        assert "http://" in line and f":{self.port}/" in line, self.log.read_text()
        return self

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        return self.stop(signal.SIGKILL)


async def http_get(url, **headers):
    """The status and the text of the answer."""

    def get():
        try:
            answer = urllib.request.urlopen(urllib.request.Request(url, None, headers), timeout=30)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.read().decode()

    return await asyncio.to_thread(get)


async def eventually(condition, seconds=30):
    """Wait for something that no message announces. The condition may be a coroutine function."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if inspect.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.02)


def _on_postgres():
    kind = os.environ.get("QUIETUS_TEST_STORE", "sqlite")
    assert kind in ("sqlite", "postgres"), "QUIETUS_TEST_STORE is sqlite or postgres."
    return kind == "postgres"


def pytest_collection_modifyitems(config, items):
    """A run on PostgreSQL leaves out the tests that have no store."""
    if _on_postgres():
        config.hook.pytest_deselected(items=[i for i in items if "store" not in i.fixturenames])
        items[:] = [item for item in items if "store" in item.fixturenames]


@pytest.fixture
def store(tmp_path, request):
    """What `--db` is given: a SQLite file, unless QUIETUS_TEST_STORE is `postgres`.

    A test that is marked `sqlite` gets a file in any case.
    """
    if _on_postgres() and not request.node.get_closest_marker("sqlite"):
        return request.getfixturevalue("postgres").url
    return str(tmp_path / "games.db")


@pytest.fixture
async def stalls_skipped():
    skip_stalls(asyncio.get_running_loop())


@pytest.fixture
async def serve(store, stalls_skipped, request, monkeypatch):
    """Starts servers in this process, with the given settings."""
    started, roll_call = [], presence._ROLL_CALL_SECONDS

    async def start(store=store, **settings):
        # A node that is alone need not wait to hear from others.
        alone = not started and "spawn_server" not in request.fixturenames
        monkeypatch.setattr(presence, "_ROLL_CALL_SECONDS", 0 if alone else roll_call)
        started.append(LocalServer(store, **settings))
        return await started[-1].start()

    yield start
    for server in started:
        server.hang_up()
        await server.stop()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def long_roll_call(monkeypatch):
    """Call it once the last node has started, if the test rests on an answer to a roll call."""
    return lambda: monkeypatch.setattr(presence, "_ROLL_CALL_SECONDS", 3)


@pytest.fixture
def spawn_server(store, tmp_path):
    """Starts `quietus serve` processes, with the given flags."""
    started = []

    def start(*flags, **popen):
        started.append(
            ServerProcess(store, tmp_path / f"server{len(started)}.log", *flags, **popen)
        )
        return started[-1].start()

    yield start
    for server in started:
        server.kill()
