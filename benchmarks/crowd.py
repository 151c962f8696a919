"""Many tables of the assassins with their screens' traffic, each at the pace of people."""

import asyncio
from dataclasses import dataclass, field
from itertools import count
from random import Random
from time import perf_counter, process_time

from benchmarks.figures import percentile, show
from benchmarks.load import Rig, running
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus, request, screens_of
from benchmarks.table import Table
from benchmarks.transcripts import transcripts

_PACE_SECONDS = 2
_STEP_SECONDS = 20
_PROBE_SECONDS = 0.02
_MOST_GAMES = 500
_TARGET_MS = 50


@dataclass
class Spell:
    """A stretch of play. Times are in milliseconds, and shares are of one core."""

    waits: list[float] = field(default_factory=list)
    """From each command being due until every player had its update."""
    pauses: list[float] = field(default_factory=list)
    """The times that the server took to answer a trifle."""
    lags: list[float] = field(default_factory=list)
    """How late the load itself woke up."""
    megabytes: float = 0
    replaced: int = 0
    server_share: float = 0
    load_share: float = 0

    @property
    def holds(self) -> bool:
        return percentile(self.waits, 99) <= _TARGET_MS

    def remark(self) -> str:
        lag = percentile(self.lags, 99)
        said = f"server {self.server_share:.0%} of a core; load {self.load_share:.0%}"
        limit = self.load_share > 0.85 or lag > _TARGET_MS / 5
        return f"{said}, p99 {lag:.1f} ms late" + ": THE LOAD ITSELF WAS A LIMIT" * limit


class Crowd:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._numbers, self._random = count(), Random(0)

    async def resize(self, size: int) -> None:
        """New tables are played to a random point, so that games end at a steady rate."""
        tables = self._rig.tables
        while len(tables) > size:
            tables.pop().close()
        while missing := min(size - len(tables), 100):
            tables += (new := await asyncio.gather(*(self._open() for _ in range(missing))))
            reads = [table.reads for table in new]
            for table in new:
                table.reads = None
            await self._rig.play(new, lambda table: self._random.randrange(table.length))
            for table, its_reads in zip(new, reads, strict=True):
                table.reads = its_reads

    async def play(self, seconds: float) -> Spell:
        rig, spell, began = self._rig, Spell(), perf_counter()
        server, load = rig.cpu_seconds(), process_time()
        pacing = (self._pace(place, began, seconds, spell) for place in range(len(rig.tables)))
        await asyncio.gather(self._probe(began + seconds, spell), *pacing)
        spell.server_share = (rig.cpu_seconds() - server) / (perf_counter() - began)
        spell.load_share = (process_time() - load) / (perf_counter() - began)
        return spell

    async def _open(self) -> Table:
        return await self._rig.contender.open_table(self._rig.port, next(self._numbers))

    async def _pace(self, place: int, began: float, seconds: float, spell: Spell) -> None:
        tables, end = self._rig.tables, began + seconds
        due = began + self._random.uniform(0, min(_PACE_SECONDS, seconds))
        overrun = False
        while due < end:
            if overrun:
                # An overloaded server need not work off its backlog, but the waits count.
                spell.waits.append((perf_counter() - due) * 1000)
            else:
                await asyncio.sleep(due - perf_counter())
                await (table := tables[place]).step()
                spell.waits.append((table.shown - due) * 1000)
                if table.played == table.length:
                    table.close()
                    tables[place] = await self._open()
                    spell.replaced += 1
                overrun = perf_counter() > end + _PACE_SECONDS
            due += _PACE_SECONDS

    async def _probe(self, end: float, spell: Spell) -> None:
        line, sampled = await Quietus().greet(self._rig.port), 0.0
        while (asleep := perf_counter()) < end or not spell.pauses:
            await asyncio.sleep(_PROBE_SECONDS)
            spell.lags.append(((asked := perf_counter()) - asleep - _PROBE_SECONDS) * 1000)
            await request(line, "rules", game="skirmish")
            spell.pauses.append((perf_counter() - asked) * 1000)
            if asked > sampled + 0.25:
                sampled, memory = asked, self._rig.process.memory_info().rss / 1e6
                spell.megabytes = max(spell.megabytes, memory)
        line.close()


async def crowd(plan: Plan) -> None:
    print(
        f"{plan.tables:,} tables of the assassins for {plan.minutes:g} minutes, each with a command"
        f" every {_PACE_SECONDS} s. Screens: {' and '.join(plan.screens)}"
    )
    games = transcripts("assassins", min(_MOST_GAMES, plan.tables * 2))
    server = Quietus(games, screens_of("assassins", plan.screens))
    async with running(server, plan.minutes * 60 + plan.steps * _STEP_SECONDS) as rig:
        await (players := Crowd(rig)).resize(plan.tables)
        spell = await players.play(plan.minutes * 60)
        show("Command to last update, median", [percentile(spell.waits, 50)], "ms")
        show("Command to last update, p99", [percentile(spell.waits, 99)], "ms", _TARGET_MS)
        show("Command to last update, worst", [max(spell.waits)], "ms")
        show("Longest pause", [max(spell.pauses)], "ms", 100)
        show("Longest pause of the load itself", [max(spell.lags)], "ms")
        show("Memory, at most", [spell.megabytes], "MB", 600)
        print(
            f"      {len(spell.waits):,} commands, {spell.replaced:,} new games; {spell.remark()}"
        )
        if plan.steps:
            await _search(players, plan, spell)


async def _search(players: Crowd, plan: Plan, spell: Spell) -> None:
    """Grows the crowd until it fails, and then halves the gap."""
    print(f"The most tables with 99% of moves shown within {_TARGET_MS} ms")
    size, held, failed = plan.tables, 0, 0
    for step in range(plan.steps + 1):
        held, failed = (size, failed) if spell.holds else (held, size)
        size = (held + failed) // 2 if failed else size + (size + 3) // 4
        if step == plan.steps or size == held:
            break
        await players.resize(size)
        spell = await players.play(_STEP_SECONDS * plan.scale)
        show(f"{size:,} tables, p99", [percentile(spell.waits, 99)], "ms", _TARGET_MS)
        print(f"      {spell.remark()}")
    print(f"  It held {held:,} tables, and " + (f"not {failed:,}." if failed else "may hold more."))
