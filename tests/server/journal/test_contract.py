"""One suite for both journals."""

import asyncio

import pytest

from quietus_server.journal.interface import Calendar, Conflict, Edit
from tests.support.entries import entry, listing


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").url
    return str(tmp_path / "games.db")


@pytest.fixture
async def journal(opened, location):
    return await opened(location)


async def listed(journal, player=None, limit=10):
    return [row.summary.decode() for row in await journal.unfinished(player, limit)]


async def test_records_come_back_in_order_and_in_pages(journal):
    for seq in range(1, 13):
        await journal.append(entry("a", seq))
    await journal.append(entry("b", 1))
    assert await journal.read("a", 8, 3) == [b"a/9", b"a/10", b"a/11"]
    assert await journal.read("a", 11, 100) == [b"a/12"]
    assert await journal.read("a", 12, 100) == await journal.read("c", 0, 100) == []
    assert await journal.heads(["a", "b", "c"]) == {"a": 12, "b": 1}
    assert await journal.heads([]) == {}
    assert await journal.healthy()


async def test_bytes_and_text_are_kept_exactly(journal):
    body, player = bytes(range(256)) * 4096, '\'); DROP TABLE "records"; --\\{ü}'
    await journal.append(
        entry("a", 1, body, snapshot=body[::-1], listing=listing(members=[player]))
    )
    assert await journal.read("a", 0, 1) == [body]
    assert await journal.snapshot("a") == body[::-1]
    assert await listed(journal, player) == ["summary"]


@pytest.mark.parametrize("seq", [1, 2])
async def test_a_taken_number_is_a_conflict_and_writes_nothing(journal, seq):
    await journal.append(entry("a", 1))
    await journal.append(entry("a", 2))
    extras = {"snapshot": b"lost", "due": 1, "listing": listing(public=True, members=["p"])}
    with pytest.raises(Conflict):
        await journal.append(entry("a", seq, b"lost", **extras))
    assert await journal.read("a", 0, 10) == [b"a/1", b"a/2"]
    assert await journal.snapshot("a") is None
    assert await listed(journal) == await listed(journal, "p") == []
    assert await journal.claim_due(2, 3, 10) == []


async def test_in_one_batch_each_number_has_one_winner_and_losers_harm_nobody(journal):
    tables = [f"t{number}" for number in range(30)]
    await asyncio.gather(*(journal.append(entry(table, 1)) for table in tables))
    rivals = [entry(table, 2, f"{rival}".encode()) for rival in range(3) for table in tables]
    results = await asyncio.gather(*map(journal.append, rivals), return_exceptions=True)
    winners = [rival for rival, result in zip(rivals, results, strict=True) if result is None]
    assert sorted(winner.table for winner in winners) == sorted(tables)
    assert sum(isinstance(result, Conflict) for result in results) == 60
    for winner in winners:
        assert await journal.read(winner.table, 1, 10) == [winner.record]


async def test_everything_and_the_epoch_outlast_a_restart(opened, location):
    journal = await opened(location)
    await journal.append(entry("a", 1, listing=listing(public=True)))
    await journal.append(entry("a", 2, snapshot=b"old", due=5))
    last = asyncio.ensure_future(journal.append(entry("a", 3, snapshot=b"new")))
    await asyncio.sleep(0)
    await opened.all.pop().close()
    await last
    again = await opened(location)
    assert again.epoch == journal.epoch != ""
    assert await again.read("a", 0, 10) == [b"a/1", b"a/2", b"a/3"]
    assert await again.snapshot("a") == b"new"
    assert await listed(again) == ["summary"]
    assert await again.claim_due(5, 6, 10) == ["a"]


async def test_lists_hold_unfinished_tables_latest_first(journal):
    await journal.append(entry("a", 1, time=1, listing=listing("a", public=True, members="pq")))
    await journal.append(entry("b", 1, time=2, listing=listing("b", public=True, members="q")))
    await journal.append(entry("c", 1, time=3, listing=listing("c", members="p")))
    assert await listed(journal) == ["b", "a"]
    await journal.append(entry("a", 2, time=4.5))
    assert await journal.unfinished(None, 1) == [(b"a", 4.5, "a")]
    assert await listed(journal, "p") == ["a", "c"]
    await journal.append(entry("a", 3, time=5, listing=listing("a2", members="q")))
    await journal.append(entry("b", 2, listing=listing("b", over=True, public=True, members="q")))
    assert await listed(journal) == []
    assert (await listed(journal, "p"), await listed(journal, "q")) == (["c"], ["a2"])


async def test_a_due_table_is_claimed_once_for_each_lease(journal):
    for table, due in {"a": 30, "b": 10, "c": 20, "d": None}.items():
        await journal.append(entry(table, 1, due=due))
    assert await journal.claim_due(9, 50, 10) == []
    assert await journal.claim_due(20, 50, 1) == ["b"]
    claims = await asyncio.gather(*(journal.claim_due(30, 50, 10) for _ in range(4)))
    assert sorted(table for claim in claims for table in claim) == ["a", "c"]
    await journal.append(entry("a", 2))
    await journal.append(entry("b", 2, due=None))
    await journal.append(entry("c", 2, due=70))
    assert await journal.claim_due(50, 100, 10) == ["a"]
    assert await journal.claim_due(70, 100, 10) == ["c"]


async def test_renewing_a_claim_only_ever_puts_it_off(journal):
    for table, due in {"a": 10, "b": 90, "c": None, "d": 10}.items():
        await journal.append(entry(table, 1, due=due))
    await journal.renew(["a", "b", "c", "missing"], 50)
    assert await journal.claim_due(49, 200, 10) == ["d"]
    assert await journal.claim_due(50, 200, 10) == ["a"]
    assert await journal.claim_due(100, 200, 10) == ["b"]


async def test_a_table_set_aside_is_kept_but_never_listed_due_or_expired(journal):
    await journal.append(entry("a", 1, due=1, listing=listing(public=True, members="p")))
    await journal.set_aside("a")
    assert await listed(journal) == await listed(journal, "p") == []
    assert await journal.claim_due(2, 3, 10) == []
    await journal.upkeep.advance(Calendar(), [])
    assert await journal.upkeep.idle(over=False, since=10**10) == {}
    assert await journal.read("a", 0, 10) == [b"a/1"]


async def test_a_deleted_table_is_wholly_gone_and_takes_no_more_records(journal):
    await journal.append(entry("left", 1, snapshot=b"s", listing=listing(members="p")))
    await journal.append(entry("live", 1))
    await journal.append(entry("live", 2))
    edits = await journal.edits()
    assert await journal.upkeep.delete("left", 1)
    assert not await journal.upkeep.delete("live", 1)
    assert await journal.edits() != edits
    with pytest.raises(Conflict):
        await journal.append(entry("left", 2))
    assert await journal.heads(["left", "live"]) == {"live": 2}
    assert await journal.read("left", 0, 10) == await listed(journal, "p") == []
    assert await journal.snapshot("left") is None


async def test_an_append_can_leave_no_gap(journal):
    await journal.append(entry("a", 1))
    with pytest.raises(Conflict):
        await journal.append(entry("a", 3))


async def test_a_table_idles_from_its_last_record_or_visit_and_the_calendar_only_goes_on(journal):
    upkeep = journal.upkeep
    for table in ("done", "left", "played", "visited"):
        await journal.append(entry(table, 1, listing=listing(over=table == "done")))
    await upkeep.advance(Calendar(10, 500), [])
    await journal.append(entry("played", 2))
    assert await upkeep.idle(over=False, since=10) == {"left": 1, "visited": 1}
    assert await upkeep.advance(Calendar(20, 400), ["visited"]) == (20, 500)
    assert await upkeep.advance(Calendar(15, 600), []) == await upkeep.calendar() == (20, 600)
    assert await upkeep.idle(over=False, since=19) == {"left": 1}
    assert await upkeep.idle(over=True, since=10) == {"done": 1}
    assert await upkeep.idle(over=True, since=9) == {}


async def test_an_edit_is_stored_whole_or_not_at_all(journal):
    for seq in (1, 2):
        await journal.append(entry("a", seq))
    first, extras = (1, b"a/1", b"one"), {"snapshot": b"s", "entry": entry("a", 3)}
    for stale in (
        Edit("a", 1, [first], **extras),
        Edit("a", 2, [first, (2, b"other", b"two")], **extras),
        Edit("gone", None, snapshot=b"s"),
    ):
        with pytest.raises(Conflict):
            await journal.upkeep.edit(stale)
    assert (await journal.read("a", 0, 9), await journal.snapshot("a")) == ([b"a/1", b"a/2"], None)
    await journal.upkeep.edit(Edit("a", 2, [first], listing=listing("new", members="p"), **extras))
    assert await journal.read("a", 0, 9) == [b"one", b"a/2", b"a/3"]
    assert (await journal.snapshot("a"), await listed(journal, "p")) == (b"s", ["new"])
    assert await journal.upkeep.holding(b"ne", ["a", "b"]) == ["a"]
    assert await journal.upkeep.holding(b"a/1", ["a"]) == []
