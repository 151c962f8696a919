"""Runs Python's cycle collector only when the heap has grown, for a process that only serves.

Play replaces objects about as fast as it makes them, and makes next to no cycles. Left to itself,
the collector mistakes that turnover for growth, and with thousands of tables each of its full
passes stalls them all for most of a second.
"""

import asyncio
import gc
import sys

_LOOK_SECONDS = 0.5
_LEAST_GROWTH = 20_000


async def collect_cycles() -> None:
    """For ever: collect whenever the heap has doubled, as closed connections will make it."""
    gc.disable()
    gc.freeze()
    start = kept = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        if sys.getallocatedblocks() - kept > max(kept - start, _LEAST_GROWTH):
            gc.collect()
            kept = sys.getallocatedblocks()
