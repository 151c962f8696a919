"""However much slow work there is, few threads run it, and all of it gets its answer."""

import asyncio
import threading
import time
from functools import partial

import pytest

from quietus_server.slow_lanes import Overran, SlowLanes
from tests.support.servers import eventually


class Gated:
    """Work that goes on until it is let go."""

    def __init__(self):
        self.open, self.begun, self.running = threading.Event(), 0, set()

    def __call__(self):
        self.begun += 1
        try:
            self.running.add(threading.current_thread())
            while not self.open.is_set():
                time.sleep(0.001)
            return self
        finally:
            self.running.discard(threading.current_thread())


@pytest.fixture
def lanes():
    return SlowLanes(lambda seconds: None)


def start(lanes, work, kind="", limit=120):
    return asyncio.ensure_future(lanes.run(work, kind or work, limit, urgent=False))


def taken(lanes):
    return [lane.taken for lane in lanes._lanes]


async def test_slow_work_that_is_alone_is_begun_once(lanes):
    running = start(lanes, work := Gated())
    await eventually(lambda: work.running and taken(lanes) == [False, False, True])
    work.open.set()
    assert await running is work and work.begun == 1


async def test_slow_work_shares_one_thread_and_quick_work_passes_it(lanes):
    first, *others = works = [Gated() for _ in range(3)]
    running = [start(lanes, first)]
    await eventually(lambda: first.running and taken(lanes)[-1])
    running += [start(lanes, work) for work in others]
    await eventually(lambda: len(lanes._lanes[-1]._queue) == 2)
    await eventually(lambda: not any(work.running for work in others))
    lanes._lanes[0].stay = 60
    assert await start(lanes, lambda: 7) == 7 and len(first.running) == 1
    for work in works:
        work.open.set()
    assert await asyncio.gather(*running) == works


async def test_cheap_work_overtakes_dear_work_that_waits(lanes):
    order, costs = [], {"hung": 60, "gone": 1, "dear": 30, "cheap": 1}
    lanes.costs.update(costs, first=1)
    running = start(lanes, first := Gated(), "first")
    waiting = {kind: start(lanes, partial(order.append, kind), kind) for kind in costs}
    await eventually(lambda: first.running)
    waiting.pop("gone").cancel()
    first.open.set()
    await asyncio.gather(running, *waiting.values())
    assert order == ["cheap", "dear", "hung"] and lanes.costs["hung"] < 60


async def test_work_that_fails_overruns_or_is_given_up_frees_its_lane(lanes):
    hung, abandoned = Gated(), Gated()
    with pytest.raises(ZeroDivisionError):
        await start(lanes, lambda: 1 / 0)
    with pytest.raises(Overran):
        await start(lanes, hung, limit=0.3)
    running = start(lanes, abandoned)
    await eventually(lambda: abandoned.running)
    running.cancel()
    await eventually(lambda: not (hung.running or abandoned.running or any(taken(lanes))))
    assert lanes.costs[hung] >= 0.3
