"""However much slow work there is, few threads run it, and all of it gets its answer."""

import asyncio
import threading
import time

import pytest

from quietus_server import slow_lanes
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


def start(lanes, work, limit=120):
    return asyncio.ensure_future(lanes.run(work, limit, brief=True))


async def test_slow_work_that_is_alone_is_begun_once(lanes):
    running = start(lanes, work := Gated())
    await eventually(lambda: work.running and lanes._lanes.is_wanted("last"))
    work.open.set()
    assert (await running)[0] is work and work.begun == 1


async def test_slow_work_shares_one_thread_and_quick_work_passes_it(lanes, monkeypatch):
    first, *others = works = [Gated() for _ in range(3)]
    running = [start(lanes, first)]
    await eventually(lambda: first.running and lanes._lanes.is_wanted("last"))
    running += [start(lanes, work) for work in others]
    await asyncio.sleep(0)
    await eventually(lambda: not any(map(lanes._lanes.is_wanted, ("brief", "longer"))))
    await eventually(lambda: not any(work.running for work in others))
    monkeypatch.setitem(slow_lanes._STAYS, "brief", 60)
    assert (await start(lanes, lambda: 7))[0] == 7 and len(first.running) == 1
    for work in works:
        work.open.set()
    assert [result for result, _ in await asyncio.gather(*running)] == works


async def test_work_that_overruns_or_is_given_up_is_stopped_and_frees_its_lane(lanes):
    hung, abandoned = Gated(), Gated()
    with pytest.raises(Overran):
        await start(lanes, hung, 0.3)
    running = start(lanes, abandoned)
    await eventually(lambda: abandoned.running)
    running.cancel()
    await eventually(lambda: not hung.running and not abandoned.running)
    assert not any(map(lanes._lanes.is_wanted, slow_lanes._STAYS))
