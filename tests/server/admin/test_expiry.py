"""Tables expire by the time that servers have counted, and never by what a clock says."""

import pytest

from quietus_server.live import expiry
from tests.support.servers import eventually

DAY = 86_400
MONTH = {"expire_finished": 30 * DAY, "expire_abandoned": 30 * DAY}


@pytest.fixture(autouse=True)
def watchful(monkeypatch):
    monkeypatch.setattr(expiry, "_GLANCE_SECONDS", 0.02)


async def left(server):
    return {stored.id for stored in await server.journal.upkeep.inventory()}


async def has_served(server, seconds):
    return (await server.journal.upkeep.calendar()).served >= seconds


async def days_pass(server, days, *others):
    """Returns once a sweep that began after them has ended."""
    begun = (await server.journal.upkeep.calendar()).served

    async def is_counting():
        """A server's first sweep is where its count starts."""
        server.clock.ahead += 60
        seen.add((await server.journal.upkeep.calendar()).served)
        return len(seen - {begun}) > 1

    seen = set()
    await eventually(is_counting)
    for step in (days * DAY, 3600):
        due = (await server.journal.upkeep.calendar()).served + step - 60
        for node in (server, *others):
            node.clock.ahead += step
        await eventually(lambda due=due: has_served(server, due))


async def deserted(server, *, close=False):
    host = await server.open_table()
    if close:
        await host.ok("close")
    host.abort()
    return host.table


@pytest.mark.parametrize("setting", MONTH)
async def test_tables_expire_only_as_the_operator_asks(server, setting):
    doomed = {"expire_finished": await deserted(server, close=True)}
    doomed["expire_abandoned"] = await deserted(server)
    attended, visited = await server.open_table(), await server.open_table()
    server.settings[setting] = 30 * DAY
    await server.restart()
    await server.guest(attended.watch)
    await days_pass(server, 29)
    assert len(await left(server)) == 4
    visitor = await server.guest(visited.invite)
    visitor.abort()
    await days_pass(server, 2)
    assert await left(server) == {*doomed.values(), attended.table, visited.table} - {
        doomed[setting]
    }


async def test_no_wrong_clock_deletes_a_table(serve):
    server = await serve(**MONTH)
    server.clock.wrong = -20_000 * DAY
    tables = {await deserted(server), await deserted(server, close=True)}
    for server.clock.wrong in (400 * DAY, 0, 400 * DAY):
        await server.restart()
        await days_pass(server, 1)
        assert await left(server) == tables
    await days_pass(server, 31)
    assert await left(server) == set()


@pytest.mark.slow
@pytest.mark.parametrize("store", ["postgres"], indirect=True)
async def test_a_cluster_counts_each_day_once_and_spares_a_table_in_use_anywhere(
    serve, long_roll_call
):
    keeper = await serve()
    table, attended = await deserted(keeper), await keeper.open_table()
    one, other = await serve(**MONTH), await serve(**MONTH)
    long_roll_call()
    await days_pass(one, 1, other)
    await days_pass(one, 20, other)
    assert await left(one) == {table, attended.table}
    await days_pass(one, 11, other)

    async def expired():
        return table not in await left(one)

    await eventually(expired)
    await days_pass(one, 1, other)
    await days_pass(one, 1, other)
    assert await left(one) == {attended.table}


async def test_the_time_that_the_store_takes_over_a_sweep_is_counted_too(serve, monkeypatch):
    server = await serve(**MONTH)
    await days_pass(server, 1)
    begun, kind = (await server.journal.upkeep.calendar()).served, type(server.journal.upkeep)
    advance, days = kind.advance, [DAY]

    async def slow_once(*arguments):
        calendar = await advance(*arguments)
        server.clock.ahead += days.pop() if days else 0
        return calendar

    monkeypatch.setattr(kind, "advance", slow_once)
    server.clock.ahead += 3600
    await eventually(lambda: has_served(server, begun + DAY))
