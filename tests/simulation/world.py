"""One seeded run: friends play on one node or several while everything goes wrong."""

import asyncio
import itertools
from collections import Counter
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random
from unittest import mock

import structlog

from quietus_client import Client, RequestError, Snapshot, Update
from quietus_server.app import running
from quietus_server.settings import Limits, Settings
from tests.simulation.casts import GAMES, cast_of, take_seats
from tests.simulation.disk import Disk, FlakyJournal
from tests.simulation.ledger import Ledger
from tests.simulation.network import VirtualLoop
from tests.simulation.second_tab import SecondTab

URL = "http://127.0.0.1:1/"
EXPECTED = {"stale", "not_your_turn", "illegal", "forbidden"}
ALWAYS_STORED = ("act", "undo", "chat")


class InlinePool:
    load = 0

    async def think(self, job, *, attended, asker=""):
        # The published games' own bots would take most of the time.
        quick = job if job.game == "tally" else job._replace(bot="random")
        return await asyncio.to_thread(quick.solve)

    async def close(self):
        pass


class World:
    trouble_seconds, troubles_a_second, longest_outage = 20, 0.7, 2
    heartbeat = 2

    def __init__(self, seed, game=None):
        self.seed, self.random = seed, Random(seed)
        self.game = game or (GAMES[seed // 4 % len(GAMES)] if seed % 4 == 0 else "tally")
        self.played = Counter()
        """The requests that took effect, by kind, and the private views and prompts seen."""
        self.faults = Counter()
        self.size = self.random.choice([1, 1, 2, 3])
        self.disk = Disk(self.random, self.size > 1, self.faults)
        self.loop = VirtualLoop(self.random)
        self.nodes, self.ledgers = {}, {}
        self.outages = []
        self.calm = False
        self.wrong = Counter()
        """How far each node's clock is from the truth."""
        self._ids = itertools.count()

    def run(self):
        """Raises AssertionError if a promise is broken."""
        escaped = []
        self.loop.set_exception_handler(lambda loop, context: escaped.append(context))
        with (
            # Everything random in the server and the SDK comes from `secrets`.
            mock.patch("random._urandom", Random(self.seed).randbytes),
            structlog.testing.capture_logs([structlog.processors.format_exc_info]) as logs,
            asyncio.Runner(loop_factory=lambda: self.loop) as runner,
        ):
            runner.run(self._story())
        assert not escaped, escaped
        assert not (errors := [line for line in logs if line["log_level"] == "error"]), errors
        return self

    async def _story(self):
        async with AsyncExitStack() as stack, asyncio.timeout(1000):
            stack.push_async_callback(self._stop_all)
            for port in range(1, self.size + 1):
                await self._boot(port)
            players, watcher = await self._gather(stack)
            clients = [*players, watcher]
            host = Client(URL, "host", token=players[0].token)
            tab = SecondTab(self, await stack.enter_async_context(host), players[0].table)
            stack.enter_context(host.listening(partial(self._witness, host)))
            self.disk.flakiness = self.random.choice([0, 0.03, 0.1, 0.2])
            await asyncio.gather(self._make_trouble(), tab.wander(), *map(self._play, players))
            with suppress(RequestError):
                await players[0].request("close")
            await asyncio.sleep(40)
            for table in self.disk.listings:
                self.ledger_of(table).audit([each for each in clients if each.table == table])
            await tab.audit()

    def ledger_of(self, table):
        if table not in self.ledgers:
            self.ledgers[table] = Ledger(self.disk.records[table])
        return self.ledgers[table]

    async def request(self, client, kind, **fields):
        """The reply to a request that changes something, which is sometimes sent again."""
        request, table = f"request {next(self._ids)}", client.table
        reply = await client.request(kind, id=request, **fields)
        self.played[kind] += 1
        if kind in ALWAYS_STORED:
            self.ledger_of(table).accepted[request] = reply["seq"]
        # A request for what is already so leaves no receipt.
        if kind in (*ALWAYS_STORED, "fork", "again", "create") and self.random.random() < 0.2:
            self.faults["repeated request"] += 1
            try:
                assert await client.request(kind, id=request, **fields) == reply
            except RequestError as error:
                raise AssertionError(f"A repeated request was refused: {error}") from None
        return reply

    def _witness(self, client, notice):
        if isinstance(notice, Snapshot | Update):
            view = notice.view
            ledger = self.ledger_of(view["table"]["id"])
            ledger.witness(client.player, self.loop.time(), notice)
            self.played["prompt"] += "prompts" in view
            self.played["private view"] += ledger.differs_from_public(notice)

    async def _gather(self, stack):
        host, *guests, watcher = [
            await stack.enter_async_context(Client(URL, name, token=f"{name} {self.seed}"))
            for name in ("host", "guest", "other guest", "watcher")
        ]
        cast = cast_of(self.game, self.random)
        settings = {"timer": self.random.choice([0, 5]), "bots_wait": self.random.random() < 0.5}
        seed = f"dice {self.seed}"
        created = await host.create(self.game, cast.options, settings=settings, seed=seed)
        self.ledger = self.ledger_of(created.table)
        for client in (host, *guests, watcher):
            stack.enter_context(client.listening(partial(self._witness, client)))
            await client.join(created.watch if client is watcher else created.invite)
        await take_seats(cast, [host, *guests], "random")
        await host.start()
        return [host, *guests], watcher

    async def _play(self, client):
        random = self.random
        while not self.calm:
            await asyncio.sleep(random.expovariate(3))
            try:
                kind, fields = await self._idea(client)
                await self.request(client, kind, **fields)
            except RequestError as error:
                # An order may name an assassin who has just died.
                assert error.code in EXPECTED or str(error).endswith("is dead."), error

    async def _idea(self, client):
        random, table = self.random, client.view["table"]
        if kept := [role for role, player in table["covered"].items() if player == client.player]:
            return "claim", {"roles": kept}
        if client.view.get("undo") in client.roles and random.random() < 0.3:
            return "undo", {}
        if client.roles and table["game"] == "tally" and random.random() < 0.1:
            return "act", {"role": client.roles[0], "command": f"note {random.random()}"}
        if table["game"] == "assassins" and random.random() < 0.1:
            order = random.choice(["hold", "quiet", "follow vindicare", "free"])
            return "instruct", {"role": table["roles"][-1], "order": order}
        # Some games let a role act that is not awaited.
        for role in client.awaited or (client.roles if random.random() < 0.2 else []):
            at = random.choice([client.seq, None])
            if choices := await client.choices(role):
                return "act", {"role": role, "command": random.choice(choices).command, "at": at}
        await asyncio.sleep(random.random())
        return "chat", {"text": "Anyone there?"}

    async def _make_trouble(self):
        end = self.loop.time() + self.trouble_seconds
        troubles = [self._drop, self._drop_silently, self._stall, self._lose, self._crash]
        troubles += [self._set_clock, self._cut_store]
        # Each run leaves some troubles out, since one can hide the effects of another.
        troubles = self.random.sample(troubles, self.random.randint(2, len(troubles)))
        async with asyncio.TaskGroup() as group:
            while self.loop.time() < end:
                await asyncio.sleep(self.random.expovariate(self.troubles_a_second))
                if ends := self.loop.open_ends():
                    group.create_task(self.random.choice(troubles)(self.random.choice(ends)))
        self.calm, self.disk.flakiness = True, 0

    async def _drop(self, end):
        self.faults["dropped connection"] += 1
        end.abort()

    async def _drop_silently(self, end):
        self.faults["half-open connection"] += 1
        end.muted = end.other.muted = True

    async def _stall(self, end):
        self.faults["stalled reader"] += 1
        end.other.stalled = True
        await asyncio.sleep(self.random.uniform(0, 8))
        end.other.stalled = False
        end.wake()

    async def _lose(self, end):
        self.faults["lost frame"] += 1
        self.random.choice([end, end.other]).losses += 1

    async def _set_clock(self, end):
        self.faults["clock that jumps"] += 1
        jumps = [0, 120, -120, 400 * 86_400, -400 * 86_400]
        self.wrong[self.random.randint(1, self.size)] = self.random.choice(jumps)

    async def _cut_store(self, end):
        if not self.disk.away:
            self.faults["store outage"] += 1
            began, self.disk.away = self.loop.time(), True
            await asyncio.sleep(self.random.uniform(0, self.longest_outage))
            self.disk.away = False
            self.outages.append((began, self.loop.time()))

    async def _crash(self, end):
        port = next((port for port, on in self.loop.listeners.items() if end in on.ends), None)
        if port not in self.nodes:
            return
        self.faults["crash"] += 1
        # Cut off from the disk and the network, the node's last moments affect nothing.
        journal, stack = self.nodes.pop(port)
        journal.dead = True
        for each in self.loop.listeners.pop(port).ends:
            each.abort()
        began, down = self.loop.time(), self.random.uniform(0, self.longest_outage)
        await asyncio.gather(stack.aclose(), asyncio.sleep(down))
        await self._boot(port)
        if self.size == 1:
            self.outages.append((began, self.loop.time()))

    async def _boot(self, port):
        limits = Limits(unsent_bytes=self.random.choice([1000, 10**6]))
        settings = Settings(port=port, limits=limits, heartbeat=self.heartbeat, idle_seconds=1)
        journal, stack = FlakyJournal(self.disk), AsyncExitStack()
        clock = lambda: 1.8e9 + self.loop.time() + self.wrong[port]  # noqa: E731
        serving = running(settings, journal, clock=clock, bot_pool=InlinePool())
        await stack.enter_async_context(serving)
        self.nodes[port] = journal, stack

    async def _stop_all(self):
        for _, stack in self.nodes.values():
            await stack.aclose()
