"""A server under load: its process, its tables, and what its commands cost."""

import asyncio
import os
import socket
import subprocess
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.contenders import Contender, Table

_HERE = Path(__file__).parent
_LONGEST_SECONDS = 600
_IN_FLIGHT = 100


class Rig:
    def __init__(self, contender: Contender, folder: Path) -> None:
        self.contender = contender
        self.tables: list[Table] = []
        self.sizes: list[int] = []
        """The bytes of each update that has been delivered."""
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
            for line in table.lines:
                line.transport.abort()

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

    def step(self, table: Table) -> asyncio.Future[None]:
        """Send the table's next command. Done when every connection has had its update."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        missing, update = len(table.lines), self.contender.update

        def receive(payload: bytes) -> None:
            nonlocal missing
            if payload.startswith(update):
                if not (missing := missing - 1):
                    self.sizes.append(len(payload))
                    done.set_result(None)
            elif b"\xa4type\xa5error" in payload:
                done.set_exception(RuntimeError(payload))

        for line in table.lines:
            line.receive = receive
        seat, frame = table.command(table.played)
        table.played += 1
        table.lines[seat].send(frame)
        return done

    async def play(self, tables: Iterable[Table], commands: int) -> float:
        """The server's CPU seconds for a command, as each table plays this many or to its end.

        The tables take turns, and at most 100 have a command under way.
        """
        queue = deque((table, min(table.played + commands, table.length)) for table in tables)
        total, before = sum(end - table.played for table, end in queue), self._cpu()

        async def work() -> None:
            while queue:
                table, end = queue.popleft()
                if table.played < end:
                    await self.step(table)
                    queue.append((table, end))

        await asyncio.gather(*(work() for _ in range(_IN_FLIGHT)))
        return (self._cpu() - before) / max(1, total)

    def _cpu(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@asynccontextmanager
async def running(contender: Contender) -> AsyncIterator[Rig]:
    # Beside the checkout, since the system's temporary folder may be in memory.
    with TemporaryDirectory(prefix=".run-", dir=_HERE) as folder:
        rig = Rig(contender, Path(folder))
        await rig.start()
        try:
            async with asyncio.timeout(_LONGEST_SECONDS):
                yield rig
        finally:
            rig.stop()
