"""One seeded run of a distracted group: people dawdle, leave, come back, and try it on."""

import asyncio
from contextlib import AsyncExitStack, suppress

from quietus_client import Client, RequestError, Snapshot, Update
from tests.simulation.fairness import Fairness
from tests.simulation.world import EXPECTED, URL, World

PEOPLE = {"Ann": "north", "Bo": "east", "Cy": "south"}
TIMER = 10
WAYS_ON = ("take_back", "resume", "take_host", "cover", "go_ahead", "start", "rematch", "visit")


class Evening(World):
    trouble_seconds, troubles_a_second, longest_outage = 200, 0.06, 15

    async def _story(self):
        async with AsyncExitStack() as stack, asyncio.timeout(2000):
            stack.push_async_callback(self._stop_all)
            for port in range(1, self.size + 1):
                await self._boot(port)
            self.rivals = self.random.random() < 0.5
            self.fairness = Fairness(self, TIMER)
            self.first = await self._open_table()
            self.ledger = self.ledger_of(self.first)
            self.disk.flakiness = self.random.choice([0, 0.03])
            await asyncio.gather(self._make_trouble(), *map(self._attend, PEOPLE))
            await asyncio.sleep(self.longest_outage + 5)
            # With everyone back and attentive, the game must go on from wherever it was left.
            await asyncio.gather(*map(self._finish, PEOPLE))
            self.fairness.audit()

    def _client(self, name):
        return Client(URL, name, token=f"the token of {name} {self.seed}")

    async def _open_table(self):
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(self._client(name)) for name in PEOPLE]
            options = {"players": 4, "goal": self.random.choice([25, 80]), "rivals": self.rivals}
            settings = {"timer": TIMER, "autostart": self.random.random() < 0.5}
            created = await clients[0].create("tally", options, settings=settings)
            for client, role in zip(clients, PEOPLE.values(), strict=True):
                await client.join(created.invite)
                await client.claim(role)
                self.fairness.roles[client.player] = role
            await clients[0].seat_bot("west")
            return created.table

    async def _attend(self, name):
        table = self.first
        while not self.calm:
            self.fairness.stays.append(stay := [self.loop.time(), None])
            with suppress(ConnectionError):
                async with self._client(name) as client:
                    with client.listening(lambda notice: self._look(name, notice)):
                        await client.join(table=table)
                        leaves = self.loop.time() + self.random.uniform(5, 80)
                        while self.loop.time() < leaves and not self.calm:
                            await asyncio.sleep(self.random.choice([1, 1, 2, 3, 25]))
                            await self._take_a_turn(client, mischief=True)
                    table = client.table
                    self.faults["absent host"] += client.view["table"]["host"] == client.player
            stay[1] = self.loop.time()
            self.faults["absence"] += 1
            await asyncio.sleep(self.random.choice([1, 20, 50]))

    def _look(self, name, notice):
        if isinstance(notice, Snapshot | Update):
            self.fairness.look(PEOPLE[name], notice.view)

    async def _finish(self, name):
        self.fairness.stays.append([self.loop.time(), None])
        async with self._client(name) as client:
            await client.join(table=self.first)
            while "rematch" in client.view["table"]:
                await client.join(table=client.view["table"]["rematch"]["table"])
            while "outcome" not in client.view:
                await self._take_a_turn(client, mischief=False)
                await asyncio.sleep(0.5)

    async def _take_a_turn(self, client, *, mischief):
        try:
            if mischief and self.random.random() < 0.4:
                await self._try_it_on(client)
            offers = (await client.request("status"))["offers"]
            ways = WAYS_ON if mischief else WAYS_ON[:-2]
            if offers := [offer for offer in offers if offer["kind"] in ways]:
                request = dict(self.random.choice(offers)["request"])
                await client.request(request.pop("type"), **request)
            for role in client.awaited:
                await client.act(role, f"note {role}")
                await client.act(role, "roll")
        except RequestError as error:
            assert error.code in EXPECTED, error

    async def _try_it_on(self, client):
        others = [role for role in PEOPLE.values() if role != self.fairness.roles[client.player]]
        roles = [self.random.choice(others)]
        tries = [
            ("claim", {"roles": roles}),
            ("assign", {"roles": roles, "player": client.player}),
            ("hand_over", {"player": client.player}),
        ]
        if self.rivals:
            tries += [
                ("release", {"roles": roles}),
                ("seat_bot", {"roles": roles, "bot": "random"}),
            ]
        kind, fields = self.random.choice(tries)
        if client.view["table"]["status"] == "playing" or kind == "hand_over":
            await client.request(kind, **fields)
