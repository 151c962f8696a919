"""Quietus against itself: many tables, and long histories."""

import asyncio
from collections.abc import Sequence
from random import Random
from statistics import median, quantiles
from time import perf_counter

from benchmarks.contenders import Quietus, Table, request
from benchmarks.figures import ratios, show
from benchmarks.load import Rig, running
from benchmarks.transcripts import Transcript

_PAUSE_SECONDS = 2
_PACED_COMMANDS = 15


async def crowd(rounds: int, transcripts: Sequence[Transcript]) -> None:
    print("2,000 tables of the real game and 8,000 connections, a command every 2 s at each table")
    random = Random(0)
    async with running(Quietus(transcripts)) as rig:
        tables = await rig.open_tables(2000)
        # Spread the tables over the first rounds of the game.
        for skipped in range(0, 80, 10):
            await rig.play(tables[skipped // 10 :: 8], skipped)

        async def pace(table: Table) -> list[float]:
            first, waits = perf_counter() + random.uniform(0, _PAUSE_SECONDS), []
            for number in range(min(_PACED_COMMANDS, table.length - table.played)):
                due = first + number * _PAUSE_SECONDS
                await asyncio.sleep(due - perf_counter())
                await rig.step(table)
                waits.append((perf_counter() - due) * 1000)
            return waits

        windows, memory = [], []
        for _ in range(min(rounds, 3)):
            windows.append([w for waits in await asyncio.gather(*map(pace, tables)) for w in waits])
            memory.append(rig.process.memory_info().rss / 1e6)
    show("Command to last update, median", [median(waits) for waits in windows], "ms")
    show("Command to last update, p99", [quantiles(w, n=100)[-1] for w in windows], "ms", 50)
    show("Command to last update, worst", [max(waits) for waits in windows], "ms")
    show("Memory, at most", [max(memory)], "MB", 600)


async def growth(rounds: int, transcripts: Sequence[Transcript]) -> None:
    print("Ten times as much")
    async with running(Quietus()) as few, running(Quietus()) as many:
        await few.play(await few.open_tables(100), 70)
        await many.play(await many.open_tables(1000), 70)
        costs = [
            (await many.play(many.tables, 10), await few.play(few.tables, 100))
            for _ in range(rounds)
        ]
        show("Command: 1,000 tables / 100", [big / small for big, small in costs], "×", 1.3)
        loads = [await _load_seconds(rig, 100) for _ in range(rounds) for rig in (many, few)]
        show("Load: 1,000 tables / 100", ratios(loads[::2], loads[1::2]), "×", 1.3)
    async with running(Quietus()) as short, running(Quietus()) as long:
        await short.play(await short.open_tables(20), 500)
        await long.play(await long.open_tables(20), 5000)
        costs = [
            (await long.play(long.tables, 100), await short.play(short.tables, 100))
            for _ in range(rounds)
        ]
        show("Command: 5,000 moves / 500", [big / small for big, small in costs], "×", 1.3)
        loads = [await _load_seconds(rig, 20) for _ in range(rounds) for rig in (long, short)]
        show("Load: 5,000 moves / 500", ratios(loads[::2], loads[1::2]), "×", 1.3)
        show("Load: 5,000 moves", [seconds * 1000 for seconds in loads[::2]], "ms")


async def _load_seconds(rig: Rig, count: int) -> float:
    """The median time to join a table that a restarted server has not yet read."""
    rig.stop()
    await rig.start()
    line, times = await Quietus().greet(rig.port), []
    for table in rig.tables[:count]:
        began = perf_counter()
        await request(line, "join", code=table.key)
        times.append(perf_counter() - began)
    line.transport.abort()
    return median(times)
