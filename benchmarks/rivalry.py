"""Quietus beside its peers and the floor. Each round starts every server afresh, in turn."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from benchmarks.contenders import BoardgameIo, Colyseus, Floor, Quietus
from benchmarks.figures import ratios, show
from benchmarks.load import running
from benchmarks.transcripts import Transcript


async def commands(rounds: int, transcripts: Sequence[Transcript]) -> None:
    print("Server CPU for a command, 100 tables of 4")
    costs: defaultdict[str, list[float]] = defaultdict(list)
    sizes, real = {}, Quietus(transcripts)
    for _ in range(rounds):
        for contender in (Floor(), BoardgameIo(), Colyseus(), Quietus(), real):
            async with running(contender) as rig:
                await rig.play(await rig.open_tables(100), 50)
                # Whole games for the real one, so on new tables.
                tables = await rig.open_tables(100) if contender is real else rig.tables
                rig.sizes.clear()
                cost = await rig.play(tables, 10**6 if contender is real else 200)
                costs[contender.name].append(cost * 1e6)
                sizes[contender.name] = median(rig.sizes)
    for name, values in costs.items():
        show(name, values, "µs")
    show("Quietus / boardgame.io", ratios(costs["Quietus"], costs["boardgame.io"]), "×", 0.9)
    show("Quietus / Colyseus", ratios(costs["Quietus"], costs["Colyseus"]), "×")
    show("Quietus, real game / floor", ratios(costs[real.name], costs["Floor"]), "×", 8)
    print("Median update")
    for name, size in sizes.items():
        show(name, [size], "bytes", 400 if name == real.name else None)


async def spectators(rounds: int, transcripts: Sequence[Transcript]) -> None:
    print("Server CPU for a delivery, 1,000 spectators")
    costs: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(rounds):
        for contender in (Floor(), Colyseus(), Quietus()):
            async with running(contender) as rig:
                (table,) = await rig.open_tables(1)
                await rig.add_spectators(table, 1000)
                await rig.play([table], 100)
                costs[contender.name].append(await rig.play([table], 250) / len(table.lines) * 1e6)
    for name, values in costs.items():
        show(name, values, "µs")
    show("Quietus / Colyseus", ratios(costs["Quietus"], costs["Colyseus"]), "×", 1)
