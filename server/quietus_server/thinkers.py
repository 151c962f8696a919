"""A few low-priority worker processes, in which bots think without holding up the event loop."""

import asyncio
import heapq
import itertools
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Protocol

from quietus_core.game import Move, Role
from quietus_protocol.errors import RequestError
from quietus_server.settings import Settings
from quietus_server.table.table import Table
from quietus_server.thinking import Puzzle, become_worker, solve_within


def puzzle_for(
    table: Table, bot: str, held: list[Role], roles: list[Role], attempt: int = 0
) -> Puzzle:
    lobby, memory = table.lobby, table.memory
    salt = f"{lobby.commitment}:{memory.play_seq}:{attempt}"
    return Puzzle(lobby.id, lobby.game, bot, memory.content, memory.position, held, roles, salt)


class Thinkers(Protocol):
    @property
    def load(self) -> int:
        """Puzzles being solved or waiting."""

    async def think(self, puzzle: Puzzle, *, attended: bool) -> Move:
        """Puzzles that a person is waiting for are `attended`, and go first."""

    async def close(self) -> None: ...


class WorkerPool:
    def __init__(self, settings: Settings) -> None:
        self._limits = settings.limits
        # One executor for each worker, so that a worker's death fails only its own puzzle.
        self._executors: dict[int, ProcessPoolExecutor] = {}
        self._free = list(range(settings.bot_workers))
        self._queue: list[tuple[bool, int, asyncio.Future[int]]] = []
        self._tickets = itertools.count()
        self.load = 0

    async def think(self, puzzle: Puzzle, *, attended: bool) -> Move:
        # Unattended tables may fill only half of the queue.
        if self.load >= self._limits.bot_queue // (1 if attended else 2) + len(self._free):
            raise RequestError("rate_limited", "The server's bots are busy. Try again soon.", 1)
        self.load += 1
        try:
            slot = self._free.pop() if self._free else await self._wait(attended)
            try:
                return await self._solve(slot, puzzle)
            finally:
                self._pass_on(slot)
        finally:
            self.load -= 1

    async def close(self) -> None:
        for executor in self._executors.values():
            # Before Python 3.14 an executor has no public way to stop a busy worker.
            for worker in executor._processes.values():
                worker.kill()
            await asyncio.to_thread(executor.shutdown, cancel_futures=True)

    async def _wait(self, attended: bool) -> int:
        ticket: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (not attended, next(self._tickets), ticket))
        try:
            return await ticket
        except asyncio.CancelledError:
            if not ticket.cancelled():
                self._pass_on(ticket.result())
            raise

    def _pass_on(self, slot: int) -> None:
        while self._queue:
            if not (ticket := heapq.heappop(self._queue)[2]).cancelled():
                ticket.set_result(slot)
                return
        self._free.append(slot)

    async def _solve(self, slot: int, puzzle: Puzzle) -> Move:
        if slot not in self._executors:
            context = multiprocessing.get_context("spawn")
            self._executors[slot] = ProcessPoolExecutor(1, context, become_worker)
        try:
            solving = self._executors[slot].submit(solve_within, puzzle, self._limits.bot_seconds)
            return await asyncio.wrap_future(solving)
        except BrokenExecutor:
            self._executors.pop(slot).shutdown(wait=False)
            raise
