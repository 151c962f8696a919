"""What the SDK makes of a quiet connection, on the virtual clock."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from quietus_client import Client, Connected
from quietus_protocol.codecs import MSGPACK
from quietus_server.net import session
from tests.simulation.world import URL, InlinePool, World
from tests.support.past_games import begin


class Quiet(World):
    """One node with the usual heartbeat, and a player at a game of tally."""

    heartbeat = 10

    def __init__(self, story):
        super().__init__(0)
        self.story, self.notices = story, []

    async def _story(self):
        async with AsyncExitStack() as stack, asyncio.timeout(1000):
            stack.push_async_callback(self._stop_all)
            await self._boot(1)
            self.client = await stack.enter_async_context(Client(URL, "Ann"))
            await begin(self.client, "tally", {})
            stack.enter_context(self.client.listening(self.notices.append))
            await self.story(self)

    @property
    def end(self):
        """The server's."""
        return self.loop.open_ends()[-1]

    @property
    def drops(self):
        return self.notices.count(Connected(False))

    async def seconds_of(self, work):
        began = self.loop.time()
        await work
        return self.loop.time() - began

    def overhear(self):
        """A list of all that the server writes from now on."""
        written, write = [], self.end.write
        self.end.write = lambda data: (written.append(data), write(data))
        return written


@pytest.fixture
def slow_hints(monkeypatch):
    think = InlinePool.think

    async def slowly(*arguments, **keywords):
        await asyncio.sleep(29)
        return await think(*arguments, **keywords)

    monkeypatch.setattr(InlinePool, "think", slowly)


def test_a_frozen_node_is_left_within_three_seconds_every_time():
    async def story(world):
        for drops, role in enumerate(["north", "east", "north"], 1):
            world.end.stalled = world.end.muted = True
            assert 2.5 < await world.seconds_of(world.client.act(role, "add 1")) < 3.5
            assert world.drops == drops
            await asyncio.sleep(1.3)

    Quiet(story).run()


def test_a_slow_reply_is_awaited_through_stalls_of_the_link(slow_hints):
    async def story(world):
        hint = asyncio.ensure_future(world.client.hint())
        for _ in range(8):
            world.end.other.stalled = True
            await asyncio.sleep(2)
            world.end.other.stalled = False
            world.end.wake()
            await asyncio.sleep(1.37)
        assert not hint.done() and (await hint).role == "north"
        assert not world.drops

    Quiet(story).run()


def test_large_frames_may_trickle_both_ways():
    line = asyncio.Lock()

    async def trickle(end, data):
        async with line:
            for start in range(0, len(data), 5000):
                await asyncio.sleep(min(len(data) - start, 5000) / 5000)
                type(end).write(end, data[start : start + 5000])

    async def story(world):
        for _ in range(30):
            await world.client.chat("Well, " * 80)
        await asyncio.sleep(1)
        for end in (world.end, world.end.other):
            end.write = lambda data, end=end: asyncio.ensure_future(trickle(end, data))
        assert await world.seconds_of(world.client.request("history", after=0, limit=500)) > 5
        assert await world.seconds_of(world.client.request("status", more="x" * 60_000)) > 11
        assert not world.drops

    Quiet(story).run()


def test_a_link_that_is_always_slow_gets_more_time(monkeypatch):
    async def story(world):
        later = world.loop.call_later
        write = type(world.end).write
        monkeypatch.setattr(
            type(world.end), "write", lambda end, data: later(2, write, end, bytes(data))
        )
        await world.client.act("north", "add 1")
        assert world.drops == 1

    Quiet(story).run()


def test_only_a_client_that_asks_and_waits_gets_a_pulse(slow_hints):
    pulse = MSGPACK.encode({"type": "pulse"})

    async def story(world):
        written = world.overhear()
        await asyncio.sleep(60)
        assert written and pulse not in b"".join(written)
        await world.client.hint()
        assert b"".join(written).count(pulse) in range(57, 61)

        older = Client(URL, "Ann", token=world.client.token)
        older._connection.hello["pulse"] = False
        async with older:
            written = world.overhear()
            await older.join(table=world.client.table)
            await older.hint()
            assert len((await older.request("rules", game="assassins"))["text"]) > 8192
            assert b"pulse" not in b"".join(written)

    Quiet(story).run()


def test_a_server_that_promises_no_pulse_is_given_longer(slow_hints, monkeypatch):
    hello = session.Session._hello
    monkeypatch.setattr(
        session.Session,
        "_hello",
        lambda self, request: hello(self, session.structs.replace(request, pulse=False)),
    )

    async def story(world):
        await world.client.hint()
        assert not world.drops
        world.end.stalled = world.end.muted = True
        assert 10 < await world.seconds_of(world.client.act("north", "add 1")) < 11

    Quiet(story).run()
