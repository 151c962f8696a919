"""Bulk work lets a move be stored first, but does not wait for a store that has stalled."""

import asyncio

from quietus_server.journal import batches
from quietus_server.journal.batches import GroupCommit


async def test_bulk_work_gives_way_to_an_append_but_not_for_long(monkeypatch):
    disk = asyncio.Event()

    async def write(entries):
        await disk.wait()
        return [True] * len(entries)

    commits = GroupCommit(write)
    stored = commits.append(None)
    await commits.give_way()
    assert not stored.done()
    monkeypatch.setattr(batches, "_GIVE_WAY_SECONDS", 60)
    asyncio.get_running_loop().call_later(0.02, disk.set)
    await commits.give_way()
    assert stored.done()
    await commits.finish()
