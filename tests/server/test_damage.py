"""Damage to any byte or page of a SQLite store leaves each table whole, or named as damaged."""

import asyncio
import gzip
import os
import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from quietus_server.admin.checking import check_store
from quietus_server.journal.interface import StoreError
from quietus_server.journal.opening import open_journal
from quietus_server.journal.sqlite.pages import leaf_records
from quietus_server.stored.tables import load_table, sealed_after
from quietus_server.table.records import Damaged, Record, unseal
from tests.support.chance import fix_secrets
from tests.support.clocks import Clock
from tests.support.entries import entry
from tests.support.http import metrics
from tests.support.servers import LocalServer, eventually

PAGE = 4096
SEEDS = int(os.environ.get("QUIETUS_TEST_DAMAGE_SEEDS", "250"))

pytestmark = pytest.mark.sqlite


def execute(store, sql, *values):
    with closing(sqlite3.connect(store)) as db, db:
        return db.execute(sql, values).fetchall()


def overwrite(store, offset, data):
    with Path(store).open("rb+") as file:
        file.seek(offset)
        file.write(data)


def zero_page_with(store, text):
    overwrite(store, Path(store).read_bytes().index(text) // PAGE * PAGE, bytes(PAGE))


async def talkative_tables(server, word, lengths):
    """Their hosts. They talk by turns, so that the tables share pages."""
    hosts = [
        (await server.running_table({"goal": 1000}, settings={"public": True}))[0] for _ in lengths
    ]
    for line in range(max(lengths)):
        for host in (host for host, length in zip(hosts, lengths, strict=True) if line < length):
            await host.ok("chat", text=f"{word} {line}. " + "And so on. " * 20)
    return hosts


async def talkative_table(server, word, lines):
    return (await talkative_tables(server, word, [lines]))[0]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A store's bytes, and each table's records. They are the same in every run."""
    path = str(tmp_path_factory.mktemp("sound") / "games.db")

    async def fill():
        server = await LocalServer(path).start()
        await talkative_tables(server, "Talk", (0, 5, 20, 50, 60))
        await (await server.open_table()).ok("close")
        server.hang_up()
        await server.stop()

    with pytest.MonkeyPatch.context() as patch:
        fix_secrets(patch, "sound")
        patch.setattr(Clock, "__call__", lambda _: 1_900_000_000.5)
        asyncio.run(fill())
    records = {}
    for table, body in execute(path, "SELECT tbl, body FROM records ORDER BY seq"):
        records.setdefault(table, []).append(body)
    return Path(path).read_bytes(), records


def damaged(data, seed):
    dice, data = random.Random(seed), bytearray(data)
    start = dice.randrange(len(data) // PAGE) * PAGE
    used = [at for at in range(start, start + PAGE) if data[at]] or [start]
    match seed % 6:
        case 0:
            data[start : start + PAGE] = bytes(PAGE)
        case 1:
            data[start : start + PAGE] = dice.randbytes(PAGE)
        case 2:
            data[dice.choice(used)] ^= 1 << dice.randrange(8)
        case 3:
            data[start + dice.randrange(24)] ^= dice.randrange(1, 256)
        case 4:
            data[dice.choice(used)] ^= dice.randrange(1, 256)
        case 5:
            other = dice.randrange(len(data) // PAGE) * PAGE
            data[start : start + PAGE] = data[other : other + PAGE]
            if dice.random() < 0.3:
                del data[max(start, PAGE) :]
    return bytes(data)


async def whole_tables(journal, records):
    whole = set()
    for table, stored in records.items():
        try:
            loaded = await load_table(journal, table)
            assert loaded and loaded.seq == len(stored), f"{table} went back, or went missing"
            found = [data async for data in sealed_after(journal, table, 0)]
            [unseal(Record, data) for data in found]
        except Damaged:
            continue
        assert found == stored
        whole.add(table)
    return whole


async def try_damage(folder, sound, seed):
    data, records = sound
    folder.mkdir()
    store = folder / "games.db"
    store.write_bytes(broken := damaged(data, seed))
    try:
        report = await check_store(str(store))
        assert store.read_bytes() == broken
        journal = await open_journal(str(store))
    except StoreError as refusal:
        assert str(store) in str(refusal)
        assert broken[:PAGE] != data[:PAGE] or len(broken) < len(data) or "first" in str(refusal)
        return "refused"
    try:
        named = {finding.table for finding in report.findings}
        if report.tables < len(records):
            # Only a file that has lost all trace of a table may fail to name it.
            assert len(broken) < len(data) and report.flaws
            return "cut short"
        whole = await whole_tables(journal, records)
        assert whole | named == set(records)
        await journal.unfinished(None, 100)
        await journal.append(entry("a new table", 1))
        for table in whole:
            await journal.append(entry(table, len(records[table]) + 1))
        await journal.upkeep.repair()
        assert await journal.upkeep.flaws() == []
    finally:
        await journal.close()
    shutil.rmtree(folder)
    return "lost" if whole != set(records) else "sound" if report.sound else "mended"


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, SEEDS), marks=pytest.mark.slow)], ids=str
)
async def test_each_table_is_whole_or_named(sound, tmp_path, seeds):
    outcomes, failures = Counter(), []
    for seed in seeds:
        try:
            with capture_logs():
                outcomes[await try_damage(tmp_path / str(seed), sound, seed)] += 1
        except Exception as error:
            error.add_note(f"With seed {seed}.")
            failures.append(error)
    print(outcomes)
    if failures:
        raise ExceptionGroup("Damage went unnamed, or spread.", failures)
    assert outcomes["lost"]


@pytest.mark.parametrize("line", [b"Unlucky 20.", b"Unlucky 39."])
async def test_a_zeroed_page_harms_only_its_own_table(server, beside, tmp_path, line):
    lucky = await talkative_table(server, "Lucky", 2)
    unlucky = await talkative_table(server, "Unlucky", 40)
    await server.stop()
    zero_page_with(server.store, line)

    backup = await beside("backup", tmp_path / "copy.db", "--db", server.store)
    check = await beside("admin", "check", "--db", server.store)
    for result, text in ((backup, backup.err), (check, check.out)):
        assert result.status == 3 and unlucky.table in text and lucky.table not in text

    for name in ("games.db", "copy.db"):
        server.store = str(tmp_path / name)
        await server.start()
        stranger = await server.connect()
        assert lucky.table in [each["table"] for each in (await stranger.ok("tables"))["public"]]
        await (await server.guest(lucky.invite, token=lucky.token)).act("north", "roll")
        assert await stranger.refused("join", code=unlucky.watch) == "damaged"
        assert (await metrics(server))["quietus_damaged_tables_total"] >= 1
        (await beside("admin", "delete", unlucky.table, "--db", server.store)).succeeded()
        assert "sound" in (await beside("admin", "check", "--db", server.store)).succeeded()
        await server.stop()


@pytest.mark.parametrize("part", ["records", "tables", "heads", "members", "snapshots", "meta"])
async def test_the_loss_of_a_page_that_holds_no_record_harms_no_table(sound, store, part):
    data, records = sound
    Path(store).write_bytes(data)
    ((root,),) = execute(store, "SELECT rootpage FROM sqlite_master WHERE name = ?", part)
    overwrite(store, (root - 1) * PAGE, bytes(PAGE))
    assert (await check_store(store)).flaws
    assert (await check_store(store, repair=True)).sound
    journal = await open_journal(store)
    assert await whole_tables(journal, records) == set(records)
    assert len(await journal.unfinished(None, 100)) == 5
    await journal.close()


def test_leaf_pages_give_what_sqlite_gives(store):
    """Whatever a record's length, and none that has been deleted."""
    dice = random.Random(1)
    lengths = [0, *range(4030, 4070), *range(8100, 8170, 3), 100_000]
    with closing(sqlite3.connect(store)) as db:
        db.executescript("PRAGMA secure_delete = OFF; CREATE TABLE r (t, s, time REAL, b)")
        rows = [("é", n**3, dice.choice([1, n / 7]), dice.randbytes(n)) for n in lengths]
        db.executemany("INSERT INTO r VALUES (?, ?, ?, ?)", rows * 2)
        db.execute("DELETE FROM r WHERE rowid > ?", (len(rows),))
        db.commit()
    assert dict(leaf_records(Path(store).read_bytes(), PAGE)) == dict(enumerate(rows, 1))


@pytest.mark.parametrize("version", [1, 2])
async def test_a_damaged_index_takes_no_game_back(server, version):
    await talkative_table(server, "Talk", 3)
    await server.stop()
    if version == 1:
        old = Path(__file__).parent / "stored" / "format-1.sqlite.gz"
        Path(server.store).write_bytes(gzip.decompress(old.read_bytes()))
    heads = dict(execute(server.store, "SELECT tbl, max(seq) FROM records GROUP BY tbl"))
    index = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_records_1'"
    start = (execute(server.store, index)[0][0] - 1) * PAGE
    cells = int.from_bytes(Path(server.store).read_bytes()[start + 3 : start + 5])
    overwrite(server.store, start + 3, (cells - 1).to_bytes(2))
    await server.start()
    assert {key: (await load_table(server.journal, key)).seq for key in heads} == heads
    assert len(list(Path(server.store).parent.glob("games.db.damaged-*"))) == 1
    await eventually(lambda: counted(server))


async def counted(server):
    return (await metrics(server))["quietus_damaged_tables_total"]


async def test_damage_under_a_running_server_is_repaired_beside_it(server, beside):
    lucky = await talkative_table(server, "Lucky", 2)
    unlucky = await talkative_table(server, "Unlucky", 40)
    await server.journal.upkeep.flush()
    zero_page_with(server.store, b"Unlucky 20.")
    repaired = await beside("admin", "check", "--repair", "--db", server.store)
    assert repaired.status == 3 and unlucky.table in repaired.out
    assert "The store is damaged:" not in repaired.out
    seq = (await lucky.act("north", "roll"))["seq"]
    await server.restart()
    assert (await server.guest(lucky.watch)).seq == seq


@pytest.mark.parametrize("first", ["serve", "repair"])
@pytest.mark.parametrize(
    ("start", "length"), [(0, PAGE), (16, 2), (60, 4), (68, 1), (100, 12), (3200, 896)]
)
async def test_the_loss_of_the_first_page_harms_no_table(
    sound, store, beside, first, start, length
):
    data, records = sound
    Path(store).write_bytes(data)
    execute(store, "INSERT INTO bans VALUES ('192.0.2.1/32', 1.5, 'Spam.')")
    overwrite(store, start, bytes(length))
    broken = Path(store).read_bytes()
    for command in (["admin", "check"], ["backup", "copy.db"]):
        result = await beside(*command, "--db", store)
        assert result.status == 3 and "first page" in result.out + result.err
    assert Path(store).read_bytes() == broken
    if first == "repair":
        assert (await check_store(store, repair=True)).sound
    for path in (store, "copy.db"):
        journal = await open_journal(path)
        assert await whole_tables(journal, records) == set(records)
        assert [ban.reason for ban in await journal.bans()] == ["Spam."]
        await journal.close()
        assert (await check_store(path)).sound
    (kept,) = Path(store).parent.glob("games.db.damaged-*")
    assert kept.read_bytes() == broken
    erased = await beside("admin", "erase", "p" + "a" * 21, "--db", store)
    assert str(kept) in erased.succeeded()


async def test_an_upgraded_store_outlives_its_first_page(store):
    old = Path(__file__).parent / "stored" / "format-1.sqlite.gz"
    Path(store).write_bytes(gzip.decompress(old.read_bytes()))
    await (await open_journal(store)).close()
    before = await check_store(store)
    overwrite(store, 0, bytes(PAGE))
    assert before.tables and await check_store(store, repair=True) == before
