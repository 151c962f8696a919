"""A server under load: its process, its tables, and what its commands cost."""

import asyncio
import os
import socket
import subprocess
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.contenders import Contender
from benchmarks.table import Table

_HERE = Path(__file__).parent
_LONGEST_SECONDS = 1200
_IN_FLIGHT = 100


class Rig:
    def __init__(self, contender: Contender, folder: Path) -> None:
        self.contender = contender
        self.tables: list[Table] = []
        self._folder = folder

    async def start(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        paths = os.pathsep.join([str(_HERE.parent), str(_HERE / "plugin")])
        with (log := self._folder / "log").open("a") as output:
            self.process = psutil.Popen(
                self.contender.program(self.port, self._folder),
                stdout=output,
                stderr=subprocess.STDOUT,
                env=os.environ | {"PYTHONPATH": paths, "NODE_ENV": "production"},
            )
        while self.process.poll() is None:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
            except ConnectionRefusedError:
                await asyncio.sleep(0.1)
            else:
                return
        raise RuntimeError(f"{self.contender.name} did not start:\n{log.read_text()}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        for table in self.tables:
            table.close()

    async def restart(self) -> None:
        self.stop()
        await self.start()

    async def open_tables(self, count: int) -> list[Table]:
        first = len(self.tables)
        for start in range(first, first + count, 20):
            numbers = range(start, min(start + 20, first + count))
            opening = (self.contender.open_table(self.port, number) for number in numbers)
            self.tables += await asyncio.gather(*opening)
        return self.tables[first:]

    async def add_spectators(self, table: Table, count: int) -> None:
        for _ in range(count // 20):
            watching = (self.contender.watch(self.port, table) for _ in range(20))
            table.lines += await asyncio.gather(*watching)

    async def play(self, tables: Iterable[Table], commands: Callable[[Table], int]) -> float:
        """The server's CPU seconds for a command, as each table plays so many or to its end.

        The tables take turns, and at most 100 have a command or its reads under way.
        """
        queue = deque((t, min(t.played + commands(t), t.length)) for t in tables)
        total, before = sum(end - table.played for table, end in queue), self.cpu_seconds()

        async def work() -> None:
            while queue:
                table, end = queue.popleft()
                if table.played < end:
                    await table.step()
                    queue.append((table, end))

        await asyncio.gather(*(work() for _ in range(_IN_FLIGHT)))
        return (self.cpu_seconds() - before) / max(1, total)

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@asynccontextmanager
async def running(contender: Contender, seconds: float = 0) -> AsyncIterator[Rig]:
    """`seconds` are those that the caller means to spend on top of the usual."""
    # Beside the checkout, since the system's temporary folder may be in memory.
    with TemporaryDirectory(prefix=".run-", dir=_HERE) as folder:
        rig = Rig(contender, Path(folder))
        await rig.start()
        try:
            async with asyncio.timeout(_LONGEST_SECONDS + seconds):
                yield rig
        finally:
            rig.stop()
