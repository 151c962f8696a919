"""Time as a test's servers and clients see it."""

import asyncio
import time

_TICK_SECONDS = 0.05
_LONGEST_STEP = 0.1


class Clock:
    """The loop's time. With `ahead` a test lets time pass, and with `wrong` it sets the clock."""

    def __init__(self):
        self.ahead = self.wrong = 0
        self._loop_time = asyncio.get_running_loop().time
        self._origin = time.time() - self._loop_time()

    def __call__(self):
        return self._origin + self.steady() + self.wrong

    def steady(self):
        return self._loop_time() + self.ahead


def skip_stalls(loop):
    """From now on the loop's time stands still whenever the loop does.

    A busy machine, or a test that waits for a process, stops both ends of every connection on the
    loop. Neither could have answered, so no timeout may run out for that.
    """
    last = time.monotonic(), 0

    def now():
        nonlocal last
        # Threads ask too, so the two are only ever read and replaced together.
        (seen, skipped), real = last, time.monotonic()
        skipped += max(0, real - seen - _LONGEST_STEP)
        last = real, skipped
        return real - skipped

    def tick():
        loop.call_later(_TICK_SECONDS, tick)

    loop.time = now
    tick()
