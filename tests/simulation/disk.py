"""A store that is slow, fails, lies about failing, and forgets what a crash interrupts."""

import asyncio
from collections import defaultdict

from quietus_server.journal.batches import GroupCommit
from quietus_server.journal.interface import Listed, Unavailable


class Disk:
    """What has been flushed."""

    def __init__(self, random, shared, faults):
        self.random, self.shared, self.faults = random, shared, faults
        self.records = defaultdict(list)
        self.snapshots, self.due, self.listings, self.updated = {}, {}, {}, {}
        self.journals = []
        self.flakiness = 0.0
        self.away = False
        self.flushed = {}
        """The true time at which each table's each record was stored."""

    def flush(self, entries, writer):
        won = []
        for entry in entries:
            records = self.records[entry.table]
            assert entry.seq <= len(records) + 1, "An append left a gap."
            won.append(entry.seq > len(records))
            if not won[-1]:
                self.faults["lost race"] += 1
                continue
            records.append(entry.record)
            self.flushed[entry.table, entry.seq] = asyncio.get_running_loop().time()
            self.updated[entry.table] = entry.time
            if entry.listing:
                self.listings[entry.table] = entry.listing
            if entry.snapshot:
                self.snapshots[entry.table] = entry.snapshot
            if entry.reschedule:
                self.due[entry.table] = entry.due
            self.notify(writer, "appended", entry.table, entry.seq)
        return won

    def listed(self, player, limit, *, over):
        rows = [
            Listed(listing.summary, self.updated[table], table)
            for table, listing in self.listings.items()
            if listing.over == over and (player in listing.members if player else listing.public)
        ]
        return sorted(rows, key=lambda row: -row.updated)[:limit]

    def notify(self, sender, what, *arguments):
        for journal in self.journals:
            if journal is not sender and not journal.dead and not self.fails("missed notification"):
                delay = self.random.expovariate(100)
                hear = getattr(journal.listener, what)
                asyncio.get_running_loop().call_later(delay, hear, *arguments)

    def fails(self, how):
        failing = self.random.random() < self.flakiness
        self.faults[how] += failing
        return failing


class FlakyJournal:
    """One node's way to the disk, with as much of `Journal` as a game in play needs."""

    epoch = "simulated"
    repairs = 0

    def __init__(self, disk):
        self.disk, self.shared = disk, disk.shared
        self.dead = False
        self._commits = GroupCommit(self._write)

    async def append(self, entry):
        await self._commits.append(entry)

    async def give_way(self):
        await self._commits.give_way()

    async def read(self, table, after, limit):
        return await self._query(lambda: self.disk.records[table][after : after + limit])

    async def snapshot(self, table):
        return await self._query(lambda: self.disk.snapshots.get(table))

    async def heads(self, tables):
        return await self._query(lambda: {table: len(self.disk.records[table]) for table in tables})

    async def unfinished(self, player, limit):
        return await self._query(lambda: self.disk.listed(player, limit, over=False))

    async def finished(self, player, limit):
        return await self._query(lambda: self.disk.listed(player, limit, over=True))

    async def claim_due(self, now, until, limit):
        def claim():
            claimed = [table for table, due in self.disk.due.items() if due and due <= now]
            self.disk.due |= dict.fromkeys(claimed, until)
            return claimed

        return await self._query(claim)

    async def renew(self, tables, until):
        def put_off():
            due = self.disk.due
            due |= {table: max(due[table], until) for table in tables if due.get(table)}

        await self._query(put_off)

    async def healthy(self):
        return not (self.dead or self.disk.away)

    async def edits(self):
        return 0

    async def bans(self):
        return []

    def listen(self, listener):
        self.listener = listener
        self.disk.journals.append(self)

    def announce(self, table, signal):
        if not self.dead:
            self.disk.notify(self, "signalled", table, signal)

    async def _travel(self):
        if not self.dead:
            await asyncio.sleep(self.disk.random.expovariate(50))
        if self.dead or self.disk.away:
            raise Unavailable("crashed" if self.dead else "the store is away")

    async def _query(self, answer):
        await self._travel()
        if self.disk.fails("failed read"):
            raise Unavailable("read failed")
        result = answer()
        await self._travel()
        return result

    async def _write(self, entries):
        disk = self.disk
        try:
            await self._travel()
        except Unavailable:
            disk.faults["unflushed append discarded"] += 1
            raise
        if disk.fails("failed append"):
            raise Unavailable("not written")
        if self.shared and disk.fails("append that lands late"):
            asyncio.get_running_loop().call_later(disk.random.random(), disk.flush, entries, self)
            raise Unavailable("timed out")
        won = disk.flush(entries, self)
        await self._travel()
        if disk.fails("append with an unknown result"):
            raise Unavailable("written, but not acknowledged")
        return won
