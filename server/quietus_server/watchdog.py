"""Keeps one table's slow rules from holding up the others, and rules that hang from ending a node.

Rules run on the event loop, since nearly all take well under a millisecond. They are pure, so one
that takes longer can be broken off, and done again on a thread, beside which the loop keeps
turning. There it is broken off for good if it overruns its limit.
"""

import asyncio
import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from types import FrameType
from typing import Generic, TypeVar

from quietus_server.fair_queue import FairQueue

T = TypeVar("T")

_LOOP_SECONDS = 0.003
_SWITCH_SECONDS = 0.0002
"""For how long a busy thread may keep the loop from Python's interpreter."""
_TURN_SECONDS = 0.25
_REMEMBERED = 1024


class Overran(Exception):
    """The rules took longer than they may, and were stopped."""


class _BrokenOff(BaseException):
    """Not an `Exception`, which the rules might catch."""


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
    """Runs rules with no guard, for a server that shares its process and so its signals."""

    async def change(self, work: Callable[[], T]) -> T:
        """For work that a player's move waits on. `work` may be called twice."""
        return work()

    async def read(self, work: Callable[[], T], table: str) -> T:
        """For work that can wait behind other slow work. `work` may be called twice."""
        return work()

    async def aside(self, work: Callable[[], T], seconds: float) -> T:
        """For work that is known to be slow."""
        return await asyncio.to_thread(_for_a_future, work)


class Watchdog(Runner):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._began = 0.0
        """When the work that is on the loop began, or 0."""
        self._armed = False
        self._slow_tables: dict[str, None] = {}
        self._tables = FairQueue()
        self._turn = asyncio.Lock()

    async def change(self, work: Callable[[], T]) -> T:
        done = self._briefly(work)
        return done[0] if done else await _Thread(work).result(self._seconds)

    async def read(self, work: Callable[[], T], table: str) -> T:
        if table not in self._slow_tables and (done := self._briefly(work)):
            return done[0]
        self._slow_tables[table] = None
        if len(self._slow_tables) > _REMEMBERED:
            del self._slow_tables[next(iter(self._slow_tables))]
        thread = _Thread(work)
        async with self._tables.of(table):
            result = await self._in_turn(thread, self._seconds)
        if thread.seconds < _LOOP_SECONDS / 2:
            self._slow_tables.pop(table, None)
        return result

    async def aside(self, work: Callable[[], T], seconds: float) -> T:
        return await self._in_turn(_Thread(work), seconds)

    async def _in_turn(self, thread: "_Thread[T]", seconds: float) -> T:
        """Each busy thread slows the loop, so they go one by one, unless one is very long."""
        async with self._turn:
            running = asyncio.ensure_future(thread.result(seconds))
            try:
                await asyncio.wait([running], timeout=_TURN_SECONDS)
            except asyncio.CancelledError:
                running.cancel()
                raise
        return await running

    def _briefly(self, work: Callable[[], T]) -> tuple[T] | None:
        began = self._began = time.perf_counter()
        if not self._armed:
            self._arm(_LOOP_SECONDS)
        try:
            return (work(),)
        except _BrokenOff:
            return None
        finally:
            self._began = 0
            charge(time.perf_counter() - began)

    def _arm(self, seconds: float) -> None:
        self._armed = True
        signal.setitimer(signal.ITIMER_REAL, seconds)

    def ring(self, number: int, frame: FrameType | None) -> None:
        self._armed = False
        if not self._began:
            return
        left = self._began + _LOOP_SECONDS - time.perf_counter()
        self._arm(left if left > 0 else _LOOP_SECONDS)
        if left <= 0 and _may_break_off(frame):
            raise _BrokenOff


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


def _may_break_off(frame: FrameType | None) -> bool:
    """Not in this module's own steps, nor in an import, which could be left holding its lock."""
    if frame is None or frame.f_globals is globals():
        return False
    while frame and frame.f_globals is not globals():
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        frame = frame.f_back
    return True


def _for_a_future(work: Callable[[], T]) -> T:
    """A future cannot hold a `StopIteration`, and whoever awaited it would wait for ever."""
    try:
        return work()
    except StopIteration as error:
        raise RuntimeError("the rules raised StopIteration") from error


class _Thread(Generic[T]):
    """Work has a thread of its own, since one that hangs outside Python can only be left behind."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self.seconds = 0.0

    async def result(self, limit: float) -> T:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        thread = threading.Thread(target=self._run, args=(future,), name="rules", daemon=True)
        waiting = asyncio.wrap_future(future)
        thread.start()
        try:
            await asyncio.wait([waiting], timeout=limit)
        finally:
            if not future.done():
                waiting.cancel()
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_BrokenOff))
        charge(limit if waiting.cancelled() else self.seconds)
        if waiting.cancelled():
            raise Overran(f"the rules ran for more than {limit:g} s")
        return await waiting

    def _run(self, future: Future[T]) -> None:
        with suppress(_BrokenOff):
            try:
                try:
                    result = _for_a_future(self._work)
                finally:
                    self.seconds = time.thread_time()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)
