from collections import Counter

import pytest

from quietus_client import RequestError
from quietus_server.live import LiveTable
from quietus_server.table.table import Table
from tests.simulation.world import World


def test_nothing_is_lost_or_doubled_whatever_goes_wrong():
    faults = sum((World(seed).run().faults for seed in range(40)), Counter())
    assert set(faults) == {
        "append that lands late",
        "append with an unknown result",
        "crash",
        "dropped connection",
        "failed append",
        "failed read",
        "half-open connection",
        "lost frame",
        "lost race",
        "missed notification",
        "repeated request",
        "stalled reader",
        "unflushed append discarded",
    }


def test_a_seed_gives_the_same_run_again():
    first, again, other = (World(seed).run().ledger.story for seed in (7, 7, 8))
    assert first == again != other


def test_it_catches_a_server_that_sends_before_it_stores(monkeypatch):
    store = LiveTable._store

    async def send_first(live, verdict):
        live.audience.tell(verdict.record.update(live.id, frozenset()))
        return await store(live, verdict)

    monkeypatch.setattr(LiveTable, "_store", send_first)
    with pytest.raises(AssertionError, match="before it was stored"):
        World(1).run()


def test_it_catches_a_server_that_forgets_requests(monkeypatch):
    monkeypatch.setattr(Table, "receipt", lambda *arguments: None)
    with pytest.raises((AssertionError, RequestError)):
        World(1).run()
