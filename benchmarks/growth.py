"""Quietus against itself: ten times the tables, and ten times the moves."""

from statistics import median
from time import perf_counter

from benchmarks.figures import ratios, show
from benchmarks.load import Rig, running
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus, request


async def growth(plan: Plan) -> None:
    print("Ten times as much")
    tables, moves, rounds = plan.scaled(100), plan.scaled(500), range(plan.rounds)
    async with running(Quietus()) as few, running(Quietus()) as many:
        await few.play(await few.open_tables(tables), lambda _: 70)
        await many.play(await many.open_tables(tables * 10), lambda _: 70)
        costs = []
        for _ in rounds:
            costs.append(await many.play(many.tables, lambda _: 10))
            costs.append(await few.play(few.tables, lambda _: 100))
        _compare(f"Command: {tables * 10:,} tables / {tables}", costs)
        loads = [await _load_seconds(rig, tables) for _ in rounds for rig in (many, few)]
        _compare(f"Load: {tables * 10:,} tables / {tables}", loads)
    async with running(Quietus()) as short, running(Quietus()) as long:
        await short.play(await short.open_tables(20), lambda _: moves)
        await long.play(await long.open_tables(20), lambda _: moves * 10)
        costs = [await rig.play(rig.tables, lambda _: 100) for _ in rounds for rig in (long, short)]
        _compare(f"Command: {moves * 10:,} moves / {moves}", costs)
        loads = [await _load_seconds(rig, 20) for _ in rounds for rig in (long, short)]
        _compare(f"Load: {moves * 10:,} moves / {moves}", loads)
        show(f"Load: {moves * 10:,} moves", [seconds * 1000 for seconds in loads[::2]], "ms")


def _compare(label: str, big_then_small: list[float]) -> None:
    show(label, ratios(big_then_small[::2], big_then_small[1::2]), "×", 1.3)


async def _load_seconds(rig: Rig, count: int) -> float:
    """The median time to join a table that a restarted server has not yet read."""
    await rig.restart()
    line, times = await Quietus().greet(rig.port), []
    for table in rig.tables[:count]:
        began = perf_counter()
        await request(line, "join", code=table.key)
        times.append(perf_counter() - began)
    line.close()
    return median(times)
