"""A thread that runs one call of a game's rules, and can be stopped between any two bytecodes."""

import asyncio
import ctypes
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Generic, TypeVar, cast

T = TypeVar("T")

_LOOK_SECONDS = 0.02


class BrokenOff(BaseException):
    """Not an `Exception`, which the rules might catch."""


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


class RulesThread(Generic[T]):
    """No pool, since a thread that hangs outside Python can only be left behind.

    It shares no lock with the loop, because it could be stopped while it held one.
    """

    def __init__(self, work: Callable[[], T]) -> None:
        self._began = time.monotonic()
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[None] = self._loop.create_future()
        self._outcome: list[T | Exception] = []
        self._clock: int | None = None
        self._seconds: float | None = None
        self._begun = self._done = self._stopped = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="rules", daemon=True)
        self._thread.start()

    @property
    def age(self) -> float:
        return time.monotonic() - self._began

    @property
    def seconds(self) -> float:
        """Of CPU. Where the system does not tell that of a running thread, its age."""
        if self._seconds is None and self._clock is not None:
            with suppress(OSError):
                return time.clock_gettime(self._clock)
        return self.age if self._seconds is None else self._seconds

    def result(self) -> T:
        # An error that was kept here would be in a cycle with its own traceback.
        if isinstance(self._outcome[0], Exception):
            raise cast(Exception, self._outcome.pop())
        return self._outcome[0]

    async def ends_within(self, seconds: float) -> bool:
        await asyncio.wait([self._ended], timeout=seconds)
        return self._done

    async def break_off(self, limit: float) -> bool:
        """Stop as soon as that is safe, or at that age. Returns False if the work ended first."""
        while self._is_importing() and self.age < limit:
            await self.ends_within(_LOOK_SECONDS)
        return self.stop()

    def stop(self) -> bool:
        """Returns False if the work had ended."""
        if self._done:
            return False
        again, self._stopped = self._stopped, True
        if self._begun and not again:
            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
            stop(ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(BrokenOff))
        return True

    def _is_importing(self) -> bool:
        return not self._done and is_importing(sys._current_frames().get(self._thread.ident or 0))

    def _run(self, work: Callable[[], T]) -> None:
        # The loop may have closed by the end.
        with suppress(BrokenOff, RuntimeError):
            if sys.platform == "linux":
                self._clock = time.pthread_getcpuclockid(threading.get_ident())
            self._begun = True
            if self._stopped:
                return
            try:
                self._outcome.append(for_a_future(work))
            except Exception as error:
                self._outcome.append(error)
            finally:
                self._seconds = time.thread_time()
            self._done = True
            self._loop.call_soon_threadsafe(self._ended.set_result, None)
