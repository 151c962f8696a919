"""Runs Python's cycle collector in short passes, for a process that only serves.

Play replaces objects about as fast as it makes them. Left to itself, the collector mistakes that
turnover for growth, and with thousands of tables each of its full passes stalls them all for most
of a second. It also counts objects and not bytes, so a few cycles that hold whole frames go unseen.

Here new objects are looked at by the clock, which is cheap, and all of them only after real growth.
The server leaves no old cycles itself, so a pass over a large heap can wait for a quiet moment.
"""

import asyncio
import ctypes
import gc
import itertools
import mmap
import sys
import time
from pathlib import Path

_LOOK_SECONDS = 0.1
_LOOKS_FOR_A_SURVEY = 5
_PASS_SECONDS, _MOST_PASSES = 0.001, 8
"""A look that takes longer is made in several passes the next time."""
_LEAST_BLOCKS = 20_000
_LEAST_BYTES = 16 * 1024 * 1024
_BYTES_FOR_A_BLOCK = 128
_LARGE_BLOCKS = 200_000
"""A pass over so many takes about 50 ms."""
_QUIET_SURVEYS, _QUIET_CPU = 10, 0.05
_MOST_BYTES_PUT_OFF = 512 * 1024 * 1024


async def collect_cycles() -> None:
    """For ever."""
    gc.disable()
    gc.freeze()
    start = blocks = sys.getallocatedblocks()
    resident = _resident_bytes()
    busy_at, quiet, took = time.process_time(), 0, 0.0
    for look in itertools.count(1):
        took = await _look_at_new_objects(min(_MOST_PASSES, 1 + int(took / _PASS_SECONDS)))
        if look % _LOOKS_FOR_A_SURVEY:
            continue
        busy, busy_at = time.process_time() - busy_at, time.process_time()
        quiet = quiet + 1 if busy < _QUIET_CPU * _LOOK_SECONDS * _LOOKS_FOR_A_SURVEY else 0
        # A full pass takes as long as the heap is large, so a large heap may grow by more.
        room, heap = max(blocks - start, _LEAST_BLOCKS), sys.getallocatedblocks()
        grown = _resident_bytes() - resident
        heavier = grown > max(room * _BYTES_FOR_A_BLOCK, _LEAST_BYTES)
        due = heavier or heap - blocks > room
        harmless = (heavier and heap - start < _LARGE_BLOCKS) or quiet >= _QUIET_SURVEYS
        if due and (harmless or grown > max(resident, _MOST_BYTES_PUT_OFF)):
            gc.collect()
            _give_back_free_memory()
            blocks, resident = sys.getallocatedblocks(), _resident_bytes()


async def _look_at_new_objects(passes: int) -> float:
    """Returns the seconds that the passes took."""
    seconds = 0.0
    for _ in range(passes):
        await asyncio.sleep(_LOOK_SECONDS / passes)
        began = time.thread_time()
        gc.collect(1)
        seconds += time.thread_time() - began
    return seconds


def _give_back_free_memory() -> None:
    """glibc would keep it, and each pass would then count from a higher mark than the last."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _resident_bytes() -> int:
    """Where the system does not tell, this is the peak so far, or 0."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    except OSError:
        if sys.platform == "win32":
            return 0
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
