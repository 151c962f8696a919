"""What all the parts of one running server share."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any

from quietus_server.journal.interface import Journal
from quietus_server.logs import log
from quietus_server.metrics import Metrics
from quietus_server.settings import Settings
from quietus_server.uptime import Stopwatches, Uptime
from quietus_server.watchdog import Runner


class Node:
    """`clock` gives Unix time, and only stamps things. `steady` measures every duration."""

    def __init__(
        self,
        settings: Settings,
        journal: Journal,
        clock: Callable[[], float],
        steady: Callable[[], float] | None = None,
        runner: Runner | None = None,
    ) -> None:
        self.name = secrets.token_hex(6)
        self.settings = settings
        self.journal = journal
        self.clock = clock
        self.steady = steady or asyncio.get_running_loop().time
        self.runner = runner or Runner()
        self.uptime = Uptime(self.steady)
        self.stopwatches = Stopwatches()
        self.metrics = Metrics()
        self.hear: Callable[[str, dict[str, Any]], None] = lambda table, signal: None
        """Passes a signal to a table on this node, as if another node had sent it."""
        self._tasks: dict[asyncio.Task[None], None] = {}
        self._stopped = False

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run background work until it ends or the node stops."""
        if self._stopped:
            work.close()
            return
        # Or else the client whose request led to the work would be charged for all of it.
        task = asyncio.get_running_loop().create_task(work, context=Context())
        self._tasks[task] = None
        task.add_done_callback(self._finished)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task]
        if not task.cancelled() and (error := task.exception()):
            log.error("background work failed", exc_info=error)
