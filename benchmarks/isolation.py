"""Ordinary play while its neighbours do their worst, with the rate limits on."""

import asyncio
from collections import Counter
from contextlib import closing
from itertools import count
from time import perf_counter

from benchmarks.figures import percentile, show
from benchmarks.load import Rig, running
from benchmarks.neighbours import INPUTS, Work
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus, request, screens_of
from benchmarks.table import Table
from benchmarks.transcripts import transcripts
from quietus_server.settings import Limits

_MOVES, _WARM_UP = 800, 10
_PACE_SECONDS = 0.025
_TABLES = 8
"""They take turns, so that each stays within the rate limits."""
_OPENING_SECONDS = 0.5


async def isolation(plan: Plan) -> None:
    print(f"Others' moves, {1 / _PACE_SECONDS:g} a second, from being due until all have them")
    count, moves = plan.scaled(_TABLES), plan.scaled(_MOVES)
    screens = screens_of("assassins", plan.screens)
    for name in plan.inputs or INPUTS:
        server = Quietus(transcripts("assassins", count + 1), screens, limited=True)
        async with running(server) as rig:
            works = await INPUTS[name](rig, plan)
            await _time(await rig.open_tables(1), plan.scaled(_WARM_UP), _PACE_SECONDS * _TABLES)
            tables, done = await rig.open_tables(count), Counter[Work]()
            began, cpu, openings = perf_counter(), rig.cpu_seconds(), list[float]()
            async with asyncio.TaskGroup() as group:
                repeating = [group.create_task(_repeat(work, done)) for work in works]
                repeating.append(group.create_task(_open(server, rig, openings)))
                shown, ready = await _time(tables, moves, _PACE_SECONDS)
                for task in repeating:
                    task.cancel()
            share = (rig.cpu_seconds() - cpu) / (perf_counter() - began)
        show(f"Beside {name}, p99", [percentile(shown, 99)], "ms", 10)
        print(
            f"      median {percentile(shown, 50):.1f} ms; with the screens' reads, p99"
            f" {percentile(ready, 99):.0f}; slowest new table {max(openings, default=0):.0f};"
            f" server {share:.0%} of a core"
            + f"; done {done.total():,} times by {len(works)} clients"
            * bool(works)
        )


async def _time(tables: list[Table], moves: int, pace: float) -> tuple[list[float], list[float]]:
    """Milliseconds until all had each move, and until they also had the answers to their reads."""
    shown, ready, began = list[float](), list[float](), perf_counter()

    async def play(table: Table, place: int) -> None:
        for number in range(place, moves + 1, len(tables))[: table.length]:
            due = began + number * pace
            await asyncio.sleep(due - perf_counter())
            # The loop's timers count whole milliseconds, and may fire a little early.
            due = min(due, perf_counter())
            await table.step()
            shown.append((table.shown - due) * 1000)
            ready.append((perf_counter() - due) * 1000)

    await asyncio.gather(*(play(table, place) for place, table in enumerate(tables, 1)))
    return shown, ready


async def _open(server: Quietus, rig: Rig, waits: list[float]) -> None:
    while True:
        with closing(await server.greet(rig.port)) as line:
            began = perf_counter()
            await request(line, "create", game="assassins")
            waits.append((perf_counter() - began) * 1000)
        await asyncio.sleep(_OPENING_SECONDS)


async def _repeat(work: Work, done: Counter[Work]) -> None:
    for number in count():
        began = perf_counter()
        await work(number)
        done[work] += 1
        await asyncio.sleep(began + 1 / Limits().requests_per_second - perf_counter())
