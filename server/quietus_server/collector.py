"""Runs Python's cycle collector in short passes, for a process that only serves.

Play replaces objects about as fast as it makes them. Left to itself, the collector mistakes that
turnover for growth, and with thousands of tables each of its full passes stalls them all for most
of a second. It also counts objects and not bytes, so a few cycles that hold whole frames go unseen.

Here new objects are looked at by the clock, which is cheap, and all of them only after real growth.
"""

import asyncio
import ctypes
import gc
import itertools
import mmap
import sys
from pathlib import Path

_LOOK_SECONDS = 0.05
_LOOKS_AT_THE_YOUNGEST = 10
_LEAST_BLOCKS = 20_000
_LEAST_BYTES = 16 * 1024 * 1024
_BYTES_FOR_A_BLOCK = 128


async def collect_cycles() -> None:
    """For ever."""
    gc.disable()
    gc.freeze()
    start = blocks = sys.getallocatedblocks()
    resident = _resident_bytes()
    for look in itertools.count(1):
        await asyncio.sleep(_LOOK_SECONDS)
        if look % _LOOKS_AT_THE_YOUNGEST:
            gc.collect(0)
            continue
        gc.collect(1)
        # A full pass takes as long as the heap is large, so a large heap may grow by more.
        room = max(blocks - start, _LEAST_BLOCKS)
        doubled = sys.getallocatedblocks() - blocks > room
        if doubled or _resident_bytes() - resident > max(room * _BYTES_FOR_A_BLOCK, _LEAST_BYTES):
            gc.collect()
            _give_back_free_memory()
            blocks, resident = sys.getallocatedblocks(), _resident_bytes()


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
