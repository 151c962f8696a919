"""Three nodes, PostgreSQL and nginx on loopback. Give them the machine to themselves."""

import argparse
import asyncio
import os
import platform
import signal
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import psutil
import uvloop

from benchmarks.figures import show
from benchmarks.transcripts import Transcript, transcript
from quietus_client import Client, Connected, Notice
from tests.support.nginx import Nginx
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

ROUNDS = 3
TABLES = 50
COMMANDS = 60
"""Of each game."""
_PATIENCE = 40
_COUNTERS = """
    SELECT pg_current_wal_lsn() - '0/0', pg_snapshot_xmax(pg_current_snapshot()), (
        SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables
    )
"""


async def seat(stack: AsyncExitStack, url: str, game: Transcript) -> Client:
    """One player with every role, at a table where the transcript can be played."""
    player = await stack.enter_async_context(Client(url, "Player"))
    await player.join((await player.create(seed=game.seed)).invite)
    await player.claim(*game.roles)
    await player.start()
    return player


async def watch(stack: AsyncExitStack, url: str, player: Client) -> Client:
    watcher = await stack.enter_async_context(Client(url, "Watcher"))
    await watcher.join(player.watch)
    return watcher


async def reach(client: Client, seq: int) -> float:
    await client.until(lambda _: client.seq >= seq)
    return perf_counter()


async def latency(nodes: Sequence[ServerProcess], games: Sequence[Transcript]) -> None:
    print("From a command to its update, with one table in play")
    figures = defaultdict(list)
    for _ in range(ROUNDS):
        waits = defaultdict(list)
        for game in games:
            async with AsyncExitStack() as stack:
                player = await seat(stack, nodes[0].url, game)
                watcher = await watch(stack, nodes[1].url, player)
                for move in game.moves[:COMMANDS]:
                    seq, began = player.seq + 1, perf_counter()
                    here, there, _ = await asyncio.gather(
                        reach(player, seq), reach(watcher, seq), player.act(*move)
                    )
                    waits["on the same node"].append(1000 * (here - began))
                    waits["on another node"].append(1000 * (there - began))
        for where, values in waits.items():
            figures[f"{where}, median"].append(median(values))
            figures[f"{where}, 99th percentile"].append(quantiles(values, n=100)[-1])
    for label, values in figures.items():
        show(label, values, "ms")


def counters(postgres: Postgres, nodes: Sequence[ServerProcess]) -> list[float]:
    """CPU seconds of the database and two nodes; bytes of WAL, commits, and bytes stored."""
    stored = [float(value) for value in postgres.sql(_COUNTERS).split("|")]
    database = 0.0
    for process in postgres.processes():
        # A backend that has ended is counted among its parent's children.
        with suppress(psutil.NoSuchProcess):
            database += sum(process.cpu_times()[:4])
    own = [sum(psutil.Process(node.process.pid).cpu_times()[:2]) for node in nodes[:2]]
    return [database, *own, *stored]


async def cost(
    postgres: Postgres, nodes: Sequence[ServerProcess], games: Sequence[Transcript], at_once: int
) -> None:
    """Each table has a spectator on another node."""
    print(f"The cost of a command, with tables playing flat out, {at_once} at a time")
    figures = defaultdict(list)
    room = asyncio.Semaphore(at_once)

    async def play(player: Client, watcher: Client, game: Transcript) -> int:
        async with room:
            for move in game.moves[:COMMANDS]:
                await player.act(*move)
            await reach(watcher, player.seq)
        return len(game.moves[:COMMANDS])

    for _ in range(ROUNDS):
        async with AsyncExitStack() as stack:
            tables = []
            for number in range(max(at_once, len(games))):
                player = await seat(stack, nodes[0].url, game := games[number % len(games)])
                tables.append((player, await watch(stack, nodes[1].url, player), game))
            before = counters(postgres, nodes)
            count = sum(await asyncio.gather(*(play(*table) for table in tables)))
            after = counters(postgres, nodes)
        database, writer, reader, wal, commits, stored = (
            (new - old) / count for new, old in zip(after, before, strict=True)
        )
        figures["database CPU", "µs"].append(1e6 * database)
        figures["CPU of the node that judges it", "µs"].append(1e6 * writer)
        figures["CPU of a node that follows it", "µs"].append(1e6 * reader)
        figures["commands in a commit", ""].append(1 / commits)
        figures["WAL written", "bytes"].append(wal)
        figures["stored, with indexes", "bytes"].append(stored)
    for (label, unit), values in figures.items():
        show(label, values, unit)


async def resume(url: str, victim: ServerProcess, game: Transcript, how: int) -> list[float]:
    """Seconds from the signal until a move is acknowledged, for the players on that node.

    Everyone moves at once after the signal.
    """
    async with AsyncExitStack() as stack:
        players = [await seat(stack, url, game) for _ in range(TABLES)]
        waits = []

        async def move(player: Client) -> None:
            notices: list[Notice] = []
            with player.listening(notices.append):
                await player.act(*game.moves[0])
            if Connected(False) in notices:
                waits.append(perf_counter() - began)

        began = perf_counter()
        victim.process.send_signal(how)
        try:
            await asyncio.wait_for(asyncio.gather(*map(move, players)), _PATIENCE)
        finally:
            victim.kill()
    await asyncio.to_thread(victim.start)
    return waits


async def freeze(nodes: Sequence[ServerProcess], url: str) -> None:
    waits = await resume(url, nodes[0], transcript("benchmark 0"), signal.SIGSTOP)
    show("SIGSTOP, median player", [median(waits)], "s")
    show("SIGSTOP, slowest player", [max(waits)], "s", most=5)


async def measure(postgres: Postgres, nodes: Sequence[ServerProcess], url: str) -> None:
    games = [transcript(f"benchmark {number}") for number in range(5)]
    await latency(nodes, games)
    await cost(postgres, nodes, games, 1)
    await cost(postgres, nodes, games, TABLES)
    print(f"From a node's failure to a stored move, with {TABLES} tables behind nginx and TLS")
    deaths = [await resume(url, node, games[0], signal.SIGKILL) for node in nodes]
    show("kill -9, median player", [median(waits) for waits in deaths], "s")
    show("kill -9, slowest player", [max(waits) for waits in deaths], "s", most=3)
    await freeze(nodes, url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frozen", action="store_true", help="only leaving a frozen node")
    frozen = parser.parse_args().frozen
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(shared_buffers="128MB"))
        nodes = []
        for number in range(3):
            node = ServerProcess(postgres.url, folder / f"node{number}.log", "--no-rate-limits")
            nodes.append(node.start())
            stack.callback(node.kill)
        proxy = stack.enter_context(Nginx(folder / "nginx", [node.port for node in nodes]))
        os.environ["SSL_CERT_FILE"] = str(proxy.certificate)
        database = postgres.sql("SHOW server_version").split()[0]
        machine = f"{platform.machine()}, {os.cpu_count()} cores"
        print(f"Python {platform.python_version()}, PostgreSQL {database}, {machine}")
        uvloop.run(freeze(nodes, proxy.url) if frozen else measure(postgres, nodes, proxy.url))


if __name__ == "__main__":
    main()
