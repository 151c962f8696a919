"""Quietus beside its peers and the floor. The servers take turns within each round."""

from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from statistics import fmean

from benchmarks.contenders import BoardgameIo, Colyseus, Contender, Floor
from benchmarks.figures import ratios, show
from benchmarks.load import Rig, running
from benchmarks.plan import Plan
from benchmarks.quietus import Quietus, screens_of, screens_of_release_1
from benchmarks.table import Table
from benchmarks.transcripts import transcripts

_TABLES = {"assassins": 100, "campaign": 40, "champions": 16, "thebes": 30}
_WARM_UP = 2
"""Whole games, before those that are timed."""


async def commands(plan: Plan) -> None:
    print(f"Server CPU for a command of the simple game, {plan.scaled(100)} tables of 4")
    costs: defaultdict[str, list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        contenders: list[Contender] = [Floor(), BoardgameIo(), Colyseus(), Quietus()]
        rigs = [await _warmed_up(stack, contender, plan) for contender in contenders]
        for _ in range(plan.rounds):
            for rig in rigs:
                costs[rig.contender.name].append(await rig.play(rig.tables, lambda _: 100) * 1e6)
        sizes = {rig.contender.name: _update_bytes(rig.tables) for rig in rigs}
    for name, values in costs.items():
        show(name, values, "µs")
    show("Quietus / boardgame.io", ratios(costs["Quietus"], costs["boardgame.io"]), "×", 0.9)
    show("Quietus / Colyseus", ratios(costs["Quietus"], costs["Colyseus"]), "×", 1.5)
    print("Mean update")
    for name, size in sizes.items():
        show(name, [size], "bytes")


async def games(plan: Plan) -> None:
    """Each table plays a game of its own, and each round the next part of it."""
    print(f"Server CPU for a command, over whole games. Screens: {' and '.join(plan.screens)}")
    today = partial(screens_of, names=plan.screens)
    rows = [
        ("Assassins, release 1's reads", "assassins", screens_of_release_1(plan.screens), 12),
        ("Assassins, with screens", "assassins", today("assassins"), 8),
        ("Assassins, alone", "assassins", [], 4.5),
        ("Champions, with screens", "champions", today("champions"), 12),
        ("Thebes, with screens", "thebes", today("thebes"), 12),
        ("Campaign, with screens", "campaign", today("campaign"), None),
    ]
    async with AsyncExitStack() as stack:
        floor = await _warmed_up(stack, Floor(), plan)
        for label, game, screens, target in rows:
            warm_up, count = plan.scaled(_WARM_UP), plan.scaled(_TABLES[game])
            async with running(Quietus(transcripts(game, warm_up + count), screens)) as rig:
                await rig.play(await rig.open_tables(warm_up), lambda table: table.length)
                tables, costs, floors = await rig.open_tables(count), [], []
                for left in range(plan.rounds, 0, -1):
                    floors.append(await floor.play(floor.tables, lambda _: 60) * 1e6)
                    costs.append(await rig.play(tables, partial(_share, left)) * 1e6)
            played = sum(table.played for table in tables)
            reads = sum(table.read for table in tables) / played
            show(f"{label} / floor", ratios(costs, floors), "×", target, fmean)
            print(
                f"      {fmean(costs):,.0f} µs against {fmean(floors):,.0f}; {count} tables,"
                f" {played:,} commands, each with {reads:.1f} reads and an update of"
                f" {_update_bytes(tables):,.0f} bytes"
            )


async def spectators(plan: Plan) -> None:
    print(f"Server CPU for a delivery, {plan.scaled(50) * 20:,} spectators")
    costs: defaultdict[str, list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        contenders: list[Contender] = [Floor(), Colyseus(), Quietus()]
        rigs = [await stack.enter_async_context(running(each)) for each in contenders]
        for rig in rigs:
            (table,) = await rig.open_tables(1)
            await rig.add_spectators(table, plan.scaled(50) * 20)
            await rig.play(rig.tables, lambda _: 50)
        for _ in range(plan.rounds):
            for rig in rigs:
                cost = await rig.play(rig.tables, lambda _: 100)
                costs[rig.contender.name].append(cost / len(rig.tables[0].lines) * 1e6)
    for name, values in costs.items():
        show(name, values, "µs")
    show("Quietus / Colyseus", ratios(costs["Quietus"], costs["Colyseus"]), "×", 1)


async def _warmed_up(stack: AsyncExitStack, contender: Contender, plan: Plan) -> Rig:
    rig = await stack.enter_async_context(running(contender))
    await rig.play(await rig.open_tables(plan.scaled(100)), lambda _: 50)
    return rig


def _share(rounds_left: int, table: Table) -> int:
    return (table.length - table.played) // rounds_left


def _update_bytes(tables: list[Table]) -> float:
    return sum(table.update_bytes for table in tables) / sum(table.played for table in tables)
