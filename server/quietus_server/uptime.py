"""The clocks that play is timed by. Neither follows Unix time, which can be wrong and can jump."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from quietus_server.recent import Recent

_GRACE_SECONDS = 1.0
_MOST_STOPWATCHES = 100_000


class Uptime:
    """Seconds in which this node could take moves. It stands still unless it is kept confirmed."""

    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady = steady
        self._loop_time = asyncio.get_running_loop().time
        self._confirmed = self._loop_time()
        self._lost = 0.0

    def __call__(self) -> float:
        return self._steady() - self._lost - self._overdue()

    def confirm(self) -> None:
        """The node is running, and its store works."""
        self._lost += self._overdue()
        self._confirmed = self._loop_time()

    def _overdue(self) -> float:
        return max(0.0, self._loop_time() - self._confirmed - _GRACE_SECONDS)


class Stopwatch(NamedTuple):
    """Times the turn timer that record `seq` set, from the uptime at which it `began`.

    `ends` is the Unix time, by this node's clock, at which it then expected the timer to run out.
    """

    seq: int
    began: float
    ends: float


class Stopwatches(Recent[str, Stopwatch]):
    """One for each table with a running timer. They outlive a table's stay in memory."""

    def __init__(self) -> None:
        super().__init__(_MOST_STOPWATCHES)
