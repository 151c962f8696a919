"""What only a shared database has: other nodes, notifications, migrations and a password."""

import asyncio
from urllib.parse import quote

import asyncpg
import pytest

from quietus_server.journal.interface import Conflict, StoreError, Unavailable
from quietus_server.journal.postgres import schema
from tests.support.entries import entry
from tests.support.postgres import PASSWORD
from tests.support.servers import eventually


class Ear:
    def __init__(self, journal):
        self.appends, self.signals, self.reconnections = [], [], 0
        journal.listen(self)

    def appended(self, table, seq):
        self.appends.append((table, seq))

    def signalled(self, table, signal):
        self.signals.append((table, signal))

    def reconnected(self):
        self.reconnections += 1


@pytest.fixture
async def payloads(postgres):
    """Every notification, as PostgreSQL delivers it."""
    heard, connection = [], await asyncpg.connect(postgres.url)
    for channel in ("quietus_appends", "quietus_signals"):
        await connection.add_listener(channel, lambda *call: heard.append(call[-1]))
    yield heard
    await connection.close()


async def test_appends_share_a_commit_and_notifications_stay_small(opened, postgres, payloads):
    one, other = await opened(postgres.url), await opened(postgres.url)
    own_ear, ear = Ear(one), Ear(other)
    tables = [f"{number:040}" for number in range(500)]
    await asyncio.gather(*(one.append(entry(table, 1)) for table in tables))
    await eventually(lambda: len(ear.appends) == 500 == "".join(payloads).count(":"))
    assert sorted(ear.appends) == [(table, 1) for table in tables]
    assert postgres.sql("SELECT count(DISTINCT xmin::text) FROM quietus.records") == "1"
    assert len(payloads) == 3 and max(map(len, payloads)) < 8000
    assert own_ear.appends == []


async def test_signals_are_batched_in_order_and_one_too_large_is_left_out(
    opened, postgres, payloads
):
    one, ear = await opened(postgres.url), Ear(await opened(postgres.url))
    signals = [{"text": "ü :'" * 350}] * 12 + [{"text": "last"}]
    for signal in [{"text": "x" * 8000}, *signals]:
        one.announce("a", signal)
    await eventually(lambda: len(ear.signals) >= 13 == "".join(payloads).count(":"))
    assert ear.signals == [("a", signal) for signal in signals]
    assert len(payloads) == 4 and max(map(len, payloads)) < 8000


async def test_a_notification_that_makes_no_sense_hides_no_other(opened, postgres):
    ear = Ear(await opened(postgres.url))
    postgres.sql("NOTIFY quietus_signals, 'x a:! b:MQ== c'; NOTIFY quietus_appends, 'x a:b a:2'")
    await eventually(lambda: ear.appends)
    assert (ear.appends, ear.signals) == ([("a", 2)], [])


async def test_batches_over_the_same_tables_neither_deadlock_nor_both_win(opened, postgres):
    one, other = await opened(postgres.url), await opened(postgres.url)
    tables = [f"t{number}" for number in range(100)]
    for seq in range(1, 11):
        results = await asyncio.gather(
            *(one.append(entry(table, seq)) for table in tables),
            *(other.append(entry(table, seq)) for table in reversed(tables)),
            return_exceptions=True,
        )
        for pair in zip(results[:100], reversed(results[100:]), strict=True):
            assert {type(result) for result in pair} == {type(None), Conflict}


async def test_nodes_that_start_together_migrate_once(opened, postgres, monkeypatch):
    async def start_together():
        journals = await asyncio.gather(*(opened(postgres.url) for _ in range(6)))
        assert all([await journal.healthy() for journal in journals])
        assert len({journal.epoch for journal in journals}) == 1
        return journals[0]

    await (await start_together()).append(entry("a", 1))
    change = "CREATE TABLE quietus.later AS SELECT pg_sleep(0.2)::text;"
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, change))
    assert await (await start_together()).read("a", 0, 10) == [b"a/1"]
    assert postgres.sql("SELECT format FROM quietus.store") == str(len(schema.MIGRATIONS))


async def test_a_migration_that_fails_changes_nothing(opened, postgres, monkeypatch):
    journal = await opened(postgres.url)
    change = "DROP TABLE quietus.members; DROP TABLE quietus.missing;"
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="missing"):
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, change))
        await opened(postgres.url)
    await journal.append(entry("a", 1))


async def test_a_newer_format_stops_an_old_node_writing_and_starting(opened, postgres):
    journal = await opened(postgres.url)
    postgres.sql("UPDATE quietus.store SET format = 99")
    with pytest.raises(Unavailable):
        await journal.append(entry("a", 1))
    with pytest.raises(StoreError, match="format 99, from a newer Quietus"):
        await opened(postgres.url)
    assert postgres.sql("SELECT count(*) FROM quietus.records") == "0"


async def test_another_programs_schema_is_left_alone(opened, postgres):
    postgres.sql("CREATE SCHEMA quietus; CREATE TABLE quietus.invoices ()")
    with pytest.raises(StoreError, match="left untouched"):
        await opened(postgres.url)


async def test_commits_wait_for_the_disk_even_if_the_database_says_not_to(opened, postgres):
    postgres.sql("ALTER USER quietus SET synchronous_commit = off")
    journal = await opened(postgres.url)
    postgres.sql(
        "ALTER TABLE quietus.records ADD how text DEFAULT current_setting('synchronous_commit')"
    )
    await journal.append(entry("a", 1))
    assert postgres.sql("SELECT how FROM quietus.records") == "on"


async def test_a_read_only_database_is_unhealthy(opened, postgres):
    await opened(postgres.url)
    postgres.sql("ALTER USER quietus SET default_transaction_read_only = on")
    journal = await opened(postgres.url)
    assert not await journal.healthy()
    with pytest.raises(Unavailable, match="read-only"):
        await journal.append(entry("a", 1))


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("postgresql://quietus:SECRET@{at}/games", "password authentication failed"),
        ("postgresql://quietus@{at}/games?password=SECRET", "password authentication failed"),
        ("postgresql://quietus:{password}@{at}/nothing", '"nothing" does not exist'),
        ("postgresql://quietus:a@SECRET@{at}/games", "percent-encoded"),
        ("postgresql://quietus:a/SECRET@{at}/games", "percent-encoded"),
        ("postgresql://quietus:a#SECRET@{at}/games", "percent-encoded"),
        ("postgresql://quietus:SECRET@127.0.0.1:port/games", "not a usable"),
        ("postgresql://quietus:SECRET@{at}/games?sslmode=maybe", "sslmode"),
        ("mysql://quietus:SECRET@{at}/games", "postgresql:// URL"),
        ("postgresql:/quietus:SECRET@{at}/games", "postgresql:// URL"),
        ("host=127.0.0.1 password=SECRET", "postgresql:// URL"),
    ],
)
async def test_a_mistaken_url_is_explained_without_its_password(opened, running_postgres, url, why):
    with pytest.raises(StoreError, match=why) as refusal:
        await opened(url.format(at=f"127.0.0.1:{running_postgres.port}", password=PASSWORD))
    assert "SECRET" not in str(refusal.value) and PASSWORD not in str(refusal.value)


async def test_a_password_may_be_encoded_or_come_from_the_environment(
    opened, postgres, monkeypatch
):
    password = "a@b:c/d?e#f%g ü"
    postgres.sql(f"ALTER USER quietus PASSWORD '{password}'")
    try:
        assert await (await opened(postgres.url.replace(PASSWORD, quote(password, "")))).healthy()
        monkeypatch.setenv("PGPASSWORD", password)
        assert await (await opened(postgres.url.replace(f":{PASSWORD}", ""))).healthy()
    finally:
        postgres.sql(f"ALTER USER quietus PASSWORD '{PASSWORD}'")
