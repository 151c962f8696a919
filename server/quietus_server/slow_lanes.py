"""Threads for slow rules. Each busy one slows the event loop, so only a few run at once.

There are three lanes, for brief work, longer work and the rest, and each takes one piece at a time.
Work that outstays its lane moves on to the next. If that is taken, the work is broken off, and
waits to begin again there. So nothing waits long behind work that is much slower than itself.
"""

import asyncio
import ctypes
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from types import FrameType
from typing import Generic, TypeVar

from quietus_server.fair_queue import FairQueue

T = TypeVar("T")

_STAYS = {"brief": 0.025, "longer": 0.25, "last": float("inf")}
"""Seconds in each lane."""
_IMPORT_SECONDS = 0.02


class Overran(Exception):
    """The rules took longer than they may, and were stopped."""


class BrokenOff(BaseException):
    """Not an `Exception`, which the rules might catch."""


class SlowLanes:
    """`charge` is told the CPU seconds of each piece of work, in the context of its caller."""

    def __init__(self, charge: Callable[[float], None]) -> None:
        self._charge = charge
        self._lanes = FairQueue()

    async def run(self, work: Callable[[], T], limit: float, *, brief: bool) -> tuple[T, float]:
        """The result and its CPU seconds. Only work that may be `brief` tries the first lane."""
        thread: _Thread[T] | None = None
        try:
            for lane, stay in [*_STAYS.items()][0 if brief else 1 :]:
                if thread and self._lanes.is_wanted(lane):
                    if await thread.give_way(limit):
                        return thread.result(), thread.seconds
                    self._charge(thread.seconds)
                    thread = None
                async with self._lanes.of(lane):
                    thread = thread or _Thread(work)
                    if await thread.ends_within(min(stay, limit - thread.age)):
                        return thread.result(), thread.seconds
                if thread.age >= limit:
                    break
            raise Overran(f"the rules ran for more than {limit:g} s")
        finally:
            if thread:
                thread.stop()
                self._charge(thread.seconds)


def is_importing(frame: FrameType | None) -> bool:
    """An import that is broken off could be left holding its lock."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


def for_a_future(work: Callable[[], T]) -> T:
    """A future cannot hold a `StopIteration`, and whoever awaited it would wait for ever."""
    try:
        return work()
    except StopIteration as error:
        raise RuntimeError("the rules raised StopIteration") from error


class _Thread(Generic[T]):
    """Work has a thread of its own, since one that hangs outside Python can only be left behind."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.seconds = 0.0
        """Of CPU, or if it was stopped, all that it took."""
        self._began = time.monotonic()
        self._future: Future[T] = Future()
        self._future.set_running_or_notify_cancel()
        self._waiting = asyncio.wrap_future(self._future)
        self._thread = threading.Thread(target=self._run, args=(work,), name="rules", daemon=True)
        self._thread.start()

    @property
    def age(self) -> float:
        return time.monotonic() - self._began

    def result(self) -> T:
        return self._future.result()

    async def ends_within(self, seconds: float) -> bool:
        await asyncio.wait([self._waiting], timeout=seconds)
        return self._future.done()

    async def give_way(self, limit: float) -> bool:
        """Stop as soon as that is safe. Returns True if the work ended first."""
        while is_importing(sys._current_frames().get(self._thread.ident or 0)) and self.age < limit:
            if await self.ends_within(_IMPORT_SECONDS):
                return True
        self.stop()
        return False

    def stop(self) -> None:
        if not self._waiting.cancel() and not self._waiting.cancelled():
            self._waiting.exception()  # Or else asyncio would log it as unheard of.
        if not self._future.done():
            self.seconds = self.age
            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
            stop(ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(BrokenOff))

    def _run(self, work: Callable[[], T]) -> None:
        with suppress(BrokenOff):
            try:
                try:
                    result = for_a_future(work)
                finally:
                    self.seconds = time.thread_time()
            except Exception as error:
                self._future.set_exception(error)
            else:
                self._future.set_result(result)
