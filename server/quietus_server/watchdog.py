"""Keeps one table's slow rules from holding up the others, and rules that hang from ending a node.

Rules run on the event loop, since nearly all take well under a millisecond. They are pure, so one
that takes longer can be broken off, and done again on a thread, beside which the loop keeps
turning. There it is broken off for good if it overruns its limit.
"""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter, thread_time
from types import FrameType
from typing import TypeVar

from quietus_server.fair_queue import FairQueue
from quietus_server.rules_thread import BrokenOff, for_a_future, is_importing
from quietus_server.slow_lanes import SlowLanes

T = TypeVar("T")

_LOOP_SECONDS = 0.003
"""Of CPU, so that a busy machine does not make quick rules look slow."""
_BLOCKED_SECONDS = 0.05
"""For rules that wait for something, and so use no CPU."""
_SWITCH_SECONDS = 0.00002
"""For how long a busy thread may keep the loop from Python's interpreter."""


class Meter:
    """The seconds of CPU that one client's requests have taken."""

    __slots__ = ("seconds",)

    def __init__(self) -> None:
        self.seconds = 0.0


METER: ContextVar[Meter] = ContextVar("meter")
_NOBODYS = Meter()


def charge(seconds: float) -> None:
    """To the client whose request is being answered, if there is one."""
    METER.get(_NOBODYS).seconds += seconds


class Runner:
    """Runs rules with no guard, for a server that shares its process and so its signals.

    Under a guard, any `work` may be broken off and called again. That of one `kind` at one table,
    or for one asker, is expected to cost what it did the last time.
    """

    async def change(self, work: Callable[[], T], table: str, kind: str) -> T:
        """For work that a player's move waits on."""
        return work()

    async def read(self, work: Callable[[], T], table: str, kind: str) -> T:
        """For work that can wait behind other slow work."""
        return work()

    async def aside(self, work: Callable[[], T], asker: str, kind: str, seconds: float) -> T:
        """For work that is too often slow to try on the loop."""
        return await asyncio.to_thread(for_a_future, work)


class Watchdog(Runner):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._began = self._used = 0.0
        """When the work that is on the loop began, or 0; and its CPU time up to the last ring."""
        self._armed: tuple[float, float] | None = None
        """When the alarm was set, by the clock and by CPU time, which is dear to read."""
        self._tables = FairQueue()
        self._lanes = SlowLanes(charge)

    async def change(self, work: Callable[[], T], table: str, kind: str) -> T:
        if done := self._briefly(work, (table, kind)):
            return done[0]
        return await self._lanes.run(work, (table, kind), self._seconds, urgent=True)

    async def read(self, work: Callable[[], T], table: str, kind: str) -> T:
        if done := self._briefly(work, (table, kind)):
            return done[0]
        async with self._tables.of(table):
            return await self._lanes.run(work, (table, kind), self._seconds, urgent=False)

    async def aside(self, work: Callable[[], T], asker: str, kind: str, seconds: float) -> T:
        return await self._lanes.run(work, (asker, kind), seconds, urgent=False)

    def _briefly(self, work: Callable[[], T], kind: tuple[str, str]) -> tuple[T] | None:
        if self._lanes.costs.get(kind, 0) > _LOOP_SECONDS / 2:
            return None
        self._used = 0
        began = self._began = perf_counter()
        if not self._armed:
            self._arm(_LOOP_SECONDS)
        try:
            return (work(),)
        except BrokenOff:
            return None
        finally:
            self._began = 0
            charge(perf_counter() - began)

    def _arm(self, seconds: float) -> None:
        self._armed = perf_counter(), thread_time()
        signal.setitimer(signal.ITIMER_REAL, seconds)

    def ring(self, number: int, frame: FrameType | None) -> None:
        armed, self._armed, now = self._armed, None, perf_counter()
        if not (armed and self._began):
            return
        self._used += min(now - max(self._began, armed[0]), thread_time() - armed[1])
        left = min(_LOOP_SECONDS - self._used, self._began + _BLOCKED_SECONDS - now)
        self._arm(max(left, _LOOP_SECONDS / 4))
        # In this module's own steps, nothing would catch it.
        if left <= 0 and frame and frame.f_globals is not globals() and not is_importing(frame):
            raise BrokenOff


@contextmanager
def guarding(seconds: float) -> Iterator[Runner]:
    """Takes over SIGALRM, so it is for the main thread of a process that only serves."""
    if not hasattr(signal, "setitimer"):
        yield Runner()
        return
    watchdog, interval = Watchdog(seconds), sys.getswitchinterval()
    handler = signal.signal(signal.SIGALRM, watchdog.ring)
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield watchdog
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        sys.setswitchinterval(interval)
