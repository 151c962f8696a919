"""A few low-priority worker processes, in which bots think without holding up the event loop."""

import asyncio
import heapq
import itertools
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from quietus_core.dice import commitment
from quietus_core.game import Move, Role
from quietus_protocol.errors import RequestError
from quietus_server.bots.job import BotJob
from quietus_server.bots.worker import Absent, Crashed, Killed, Worker
from quietus_server.fair_queue import FairQueue
from quietus_server.logs import log
from quietus_server.recent import Recent
from quietus_server.settings import Settings
from quietus_server.table.table import Table

_KILLS = 4
_REST_SECONDS = 0.5


def job_for(
    table: Table, bot: str, held: list[Role], roles: list[Role], attempt: int = 0
) -> BotJob:
    info, state = table.info, table.state
    # A rival who knew a bot's chance could work its hand out from its moves.
    secret = info.commitment if info.chosen_seed else commitment(f"bots of {info.seed}")
    salt = f"{secret}:{state.play_seq}:{attempt}"
    orders = info.orders_of(held)
    return BotJob(info.id, info.game, bot, state.content, state.position, held, roles, salt, orders)


class BotPool(Protocol):
    @property
    def load(self) -> int:
        """Jobs being solved or waiting."""

    async def think(self, job: BotJob, *, attended: bool, asker: str = "") -> Move:
        """Jobs that a person is waiting for are `attended`, and go first. A hint has an `asker`.

        Raises `rate_limited` or `unavailable` when the trouble is the server's, and not the bot's.
        """

    async def close(self) -> None: ...


class WorkerPool:
    def __init__(self, settings: Settings) -> None:
        self._limits = settings.limits
        self._workers = [Worker() for _ in range(settings.bot_workers)]
        self._threads = ThreadPoolExecutor(settings.bot_workers, "bot")
        self._free = list(range(settings.bot_workers))
        self._queue: list[tuple[bool, int, asyncio.Future[int]]] = []
        self._tickets = itertools.count()
        self._askers = FairQueue()
        self._hints = 0
        self._kills: Recent[tuple[str, str], tuple[int, float]] = Recent(self._limits.bot_queue)
        """For a table's bot: how many workers in a row were killed under it, and since when."""
        self._rest_until = 0.0
        self.load = 0

    async def think(self, job: BotJob, *, attended: bool, asker: str = "") -> Move:
        if not asker:
            return await self._queue_up(job, attended)
        async with self._askers.of(asker):
            # Hints may fill only a quarter of the queue.
            if self._hints > self._limits.bot_queue // 4:
                raise _busy()
            self._hints += 1
            try:
                return await self._queue_up(job, attended)
            finally:
                self._hints -= 1

    async def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)
        for worker in self._workers:
            await asyncio.to_thread(worker.stop)

    async def _queue_up(self, job: BotJob, attended: bool) -> Move:
        # Unattended tables may fill only half of the queue.
        if self.load >= self._limits.bot_queue // (1 if attended else 2) + len(self._free):
            raise _busy()
        self.load += 1
        try:
            slot = self._free.pop() if self._free else await self._wait(attended)
            return await self._solve(slot, job)
        finally:
            self.load -= 1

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

    async def _solve(self, slot: int, job: BotJob) -> Move:
        """Passes the slot on once its worker is done, even if the caller has stopped waiting."""
        loop, seat = asyncio.get_running_loop(), (job.table, job.bot)
        if loop.time() < self._rest_until:
            self._pass_on(slot)
            raise _away()

        def done(solved: asyncio.Future[Move]) -> None:
            if solved.cancelled() or not isinstance(solved.exception(), Killed):
                self._kills.pop(seat, None)
            self._pass_on(slot)

        solve, seconds = self._workers[slot].solve, self._limits.bot_seconds
        solving = loop.run_in_executor(self._threads, solve, job, seconds)
        solving.add_done_callback(done)
        try:
            return await asyncio.shield(solving)
        except Absent as error:
            log.error("bot worker unavailable", why=str(error))
            self._kills.clear()
            self._rest_until = loop.time() + _REST_SECONDS
        except Killed as error:
            log.warning("bot worker killed", table=job.table, signal=str(error))
            if self._is_deadly(seat, loop.time()):
                raise Crashed("Every worker that runs this bot is killed.") from None
        raise _away()

    def _is_deadly(self, seat: tuple[str, str], now: float) -> bool:
        """One kill can be anyone's doing. A bot that eats all memory is killed time after time."""
        count, since = self._kills.get(seat, (0, now))
        self._kills.put(seat, (count + 1, since))
        return count + 1 >= _KILLS and now - since >= self._limits.bot_seconds


def _busy() -> RequestError:
    return RequestError("rate_limited", "The server's bots are busy. Try again soon.", 1)


def _away() -> RequestError:
    return RequestError("unavailable", "The server's bots are restarting. Try again soon.")
