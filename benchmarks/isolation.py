"""One table's moves while its neighbours do their worst, with the rate limits on."""

import asyncio
from collections import Counter
from itertools import count
from time import perf_counter

from benchmarks.figures import percentile, show
from benchmarks.load import Rig, running
from benchmarks.neighbours import INPUTS, Work
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus
from benchmarks.table import Table
from benchmarks.transcripts import transcripts
from quietus_server.settings import Limits

_MOVES = 400
_PACE_SECONDS = 0.025
_GAMES = 10


async def isolation(plan: Plan) -> None:
    print(f"One table's moves, {1 / _PACE_SECONDS:g} a second, from being due until all have them")
    games = transcripts("assassins", plan.scaled(_GAMES))
    for name in plan.inputs or INPUTS:
        async with running(Quietus(games, limited=True)) as rig:
            works = await INPUTS[name](rig, plan)
            tables, done = await _warm_tables(rig, plan.scaled(_MOVES)), Counter[Work]()
            began, cpu = perf_counter(), rig.cpu_seconds()
            async with asyncio.TaskGroup() as group:
                repeating = [group.create_task(_repeat(work, done)) for work in works]
                waits = await _time(tables, plan.scaled(_MOVES))
                for task in repeating:
                    task.cancel()
            share = (rig.cpu_seconds() - cpu) / (perf_counter() - began)
        show(f"Beside {name}, p99", [percentile(waits, 99)], "ms", 10)
        print(
            f"      median {percentile(waits, 50):.1f} ms, worst {max(waits):.1f};"
            f" server {share:.0%} of a core"
            + f"; done {done.total():,} times by {len(works)} clients"
            * bool(works)
        )


async def _warm_tables(rig: Rig, moves: int) -> list[Table]:
    """Enough games for that many moves, to be played one after another. One more warms up."""
    await rig.play(await rig.open_tables(1), lambda _: min(moves, 100))
    tables: list[Table] = []
    while sum(table.length for table in tables) < moves:
        tables += await rig.open_tables(1)
    return tables


async def _time(tables: list[Table], moves: int) -> list[float]:
    waits, began = [], perf_counter()
    for number in range(1, moves + 1):
        table = next(table for table in tables if table.played < table.length)
        due = began + number * _PACE_SECONDS
        await asyncio.sleep(due - perf_counter())
        # The loop's timers count whole milliseconds, and may fire a little early.
        sent = perf_counter()
        await table.step()
        waits.append((table.shown - min(due, sent)) * 1000)
    return waits


async def _repeat(work: Work, done: Counter[Work]) -> None:
    for number in count():
        began = perf_counter()
        await work(number)
        done[work] += 1
        await asyncio.sleep(began + 1 / Limits().requests_per_second - perf_counter())
