"""The host's second tab, which opens other tables and reads lists while everything goes wrong."""

import asyncio

from quietus_client import RequestError


class SecondTab:
    def __init__(self, world, client, main):
        self.world, self.client, self.main = world, client, main
        self.opened, self.finished = {main}, set()
        self.wins = 0
        self.entered = None
        """The day and the score of the daily challenge, once it is on the ladder."""

    async def wander(self):
        world, random = self.world, self.world.random
        if world.game == "assassins" and random.random() < 0.5:
            await self._lose_the_daily_challenge()
        while not world.calm:
            await asyncio.sleep(random.expovariate(0.3))
            await random.choice([self._fork, self._again, self._win])()
            await self._check_lists()

    async def audit(self):
        self.finished.add(self.main)
        await self._check_lists()
        ledgers = self.world.ledgers
        stored = {table for table in ledgers if ledgers[table].records}
        stored -= {table for table in stored if ledgers[table].records[0].info.parent}
        assert stored == self.opened, "A request opened two tables, or none."

    async def _open(self, kind, **fields):
        table = (await self.world.request(self.client, kind, **fields))["table"]
        self.opened.add(table)
        return await self.client.join(table=table)

    async def _close(self):
        try:
            await self.client.request("close")
        except RequestError:
            assert "outcome" in await self.client.join(table=self.client.table)
        self.finished.add(self.client.table)

    async def _fork(self):
        records = self.world.ledger.records
        began = next(record.seq for record in records if record.kind == "start")
        seq = self.world.random.randint(began, len(records))
        try:
            view = await self._open("fork", table=self.main, seq=seq)
        except RequestError as error:
            ended = any("outcome" in record.view_patch for record in records[:seq])
            assert ended or self.world.game in ("campaign", "tally"), error
            return
        assert view["table"]["fork"] == {"table": self.main, "seq": seq}
        await asyncio.sleep(self.world.random.random())
        await self._close()

    async def _again(self):
        view = await self._open("again", table=self.main)
        assert view["table"]["status"] == "lobby" and self.client.roles
        if self.world.random.random() < 0.5:
            await self._close()

    async def _begin(self, game, options):
        view = await self._open("create", game=game, options=options)
        await self.client.claim(*view["table"]["roles"])
        await self.client.start()

    async def _win(self):
        await self._begin("tally", {"goal": 1})
        await self.world.request(self.client, "act", role="north", command="add 1")
        self.finished.add(self.client.table)
        self.wins += 1

    async def _lose_the_daily_challenge(self):
        client = self.client
        await self._begin("assassins", {"mission": "daily"})
        while "outcome" not in client.view:
            await self.world.request(client, "act", role=client.awaited[0], command="end")
        self.finished.add(client.table)
        daily = (await client.request("status"))["daily"]
        if daily["counts"]:
            await self.world.request(client, "enter_ladder")
            self.entered = daily["day"], client.view["outcome"]["score"]
        else:
            assert self.world.faults["clock that jumps"], daily["why"]

    async def _check_lists(self):
        """Whichever node answers, they hold all that this player has been told."""
        client, others = self.client, self.opened - {self.main}
        lists = await client.request("tables", limit=100)
        mine, finished = ({row["table"] for row in lists[key]} for key in ("mine", "finished"))
        assert self.finished <= finished and mine & others == others - self.finished
        records = (await client.request("record"))["records"]
        assert records.get("tally", {}).get("won", 0) == self.wins
        if self.entered:
            day, score = self.entered
            (ladder,) = (await client.request("ladder", game="assassins", day=day))["ladders"]
            assert [(row["score"], row["mine"]) for row in ladder["rows"]] == [(score, True)]
