"""Threads for slow rules. Each busy one slows the event loop, so only a few run at once.

There are three lanes, for brief work, longer work and the rest, and each takes one piece at a time.
Work that outstays its lane moves on to the next. If that is taken, the work is broken off, and
waits to begin again there. Among those that wait, cheap work overtakes dear work.
"""

import asyncio
import heapq
import itertools
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import TypeVar

from quietus_server.recent import Recent
from quietus_server.rules_thread import RulesThread

T = TypeVar("T")

_STAYS = (0.025, 0.25, float("inf"))
"""Seconds in each lane."""
_PATIENCE = 10
"""Work can be overtaken for so many times what it is expected to cost."""
_REMEMBERED = 4096


class Overran(Exception):
    """The rules took longer than they may, and were stopped."""


class _Lane:
    def __init__(self, stay: float) -> None:
        self.stay = stay
        self.taken = False
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = itertools.count()

    @asynccontextmanager
    async def turn(self, expected: float) -> AsyncIterator[None]:
        if self.taken:
            loop = asyncio.get_running_loop()
            place = loop.time() + _PATIENCE * expected
            heapq.heappush(self._queue, (place, next(self._tickets), mine := loop.create_future()))
            try:
                await mine
            except asyncio.CancelledError:
                if not mine.cancelled():
                    self._pass_on()
                raise
        self.taken = True
        try:
            yield
        finally:
            self._pass_on()

    def _pass_on(self) -> None:
        while self._queue:
            if not (waiting := heapq.heappop(self._queue)[2]).cancelled():
                waiting.set_result(None)
                return
        self.taken = False


class SlowLanes:
    """`charge` is told the CPU seconds of each piece of work, in the context of its caller."""

    def __init__(self, charge: Callable[[float], None]) -> None:
        self.costs: Recent[Hashable, float] = Recent(_REMEMBERED)
        """The seconds that each kind of work last took."""
        self._charge = charge
        self._lanes = [_Lane(stay) for stay in _STAYS]

    async def run(self, work: Callable[[], T], kind: Hashable, limit: float, *, urgent: bool) -> T:
        """Work skips the lanes that its `kind` last outstayed, unless it is `urgent`."""
        expected = self.costs.get(kind, 0)
        thread: RulesThread[T] | None = None
        try:
            for lane in [each for each in self._lanes if urgent or each.stay > expected]:
                if thread and lane.taken:
                    if not await thread.break_off(limit):
                        return thread.result()
                    self._charge(thread.seconds)
                    expected, thread = max(expected, thread.seconds), None
                async with lane.turn(expected):
                    thread = thread or RulesThread(work)
                    if await thread.ends_within(min(lane.stay, limit - thread.age)):
                        return thread.result()
                if thread.age >= limit:
                    break
            raise Overran(f"the rules ran for more than {limit:g} s")
        finally:
            if thread:
                seconds = thread.age if thread.stop() else thread.seconds
                self._charge(self.costs.put(kind, seconds))
