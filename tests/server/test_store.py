"""The SQLite file: backups, other versions and damage."""

import asyncio
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from quietus_core.registry import find_game
from quietus_server.journal.interface import StoreError
from quietus_server.journal.opening import open_journal
from tests.support.http import metrics
from tests.support.servers import QUIETUS

pytestmark = pytest.mark.sqlite


def execute(store, sql, *values):
    with closing(sqlite3.connect(store)) as db, db:
        return db.execute(sql, values).fetchall()


def as_process(*arguments):
    return subprocess.run([*QUIETUS, *arguments], capture_output=True, text=True, timeout=60)


async def test_a_backup_of_a_busy_store_is_whole_and_restores_under_a_new_epoch(server, tmp_path):
    host, guest = await server.running_table({"goal": 10**6})
    copy = tmp_path / "copy.db"
    copying = asyncio.ensure_future(
        asyncio.to_thread(as_process, "backup", copy, "--db", server.store)
    )
    views = {host.seq: host.view["game"]}
    while not copying.done():
        for wire, role in ((host, "north"), (guest, "east")):
            seq = (await wire.act(role, "roll"))["seq"]
            views[seq] = wire.view["game"]
    assert copying.result().stdout.startswith("Copied 1 table")
    await host.act("north", "roll")

    await server.stop()
    server.store = str(copy)
    await server.start()
    again = await server.connect("Host", host.token)
    await again.join(table=host.table, since=host.seq, epoch=host.epoch)
    assert again.epoch != host.epoch
    assert again.view["game"] == views[again.seq]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


def test_a_backup_overwrites_nothing_and_needs_a_store(store, tmp_path, quietus):
    assert "no store of games" in quietus("backup", tmp_path / "copy.db", "--db", store).err
    asyncio.run(make_store(store))
    before = Path(store).read_bytes()
    result = quietus("backup", store, "--db", store)
    assert (result.status, Path(store).read_bytes()) == (1, before)
    assert "already exists" in result.err


async def make_store(store):
    await (await open_journal(store)).close()


@pytest.mark.parametrize("kind", ["newer Quietus", "other program", "cannot be read"])
async def test_a_file_that_is_not_ours_to_open_is_refused_untouched(store, kind):
    if kind == "newer Quietus":
        await make_store(store)
        execute(store, "PRAGMA user_version = 99")
    elif kind == "other program":
        execute(store, "CREATE TABLE recipes (name)")
    else:
        Path(store).write_text("A letter, and no database at all. " * 10)
    before = Path(store).read_bytes()
    with pytest.raises(StoreError, match=kind):
        await open_journal(store)
    assert Path(store).read_bytes() == before


async def test_a_second_server_on_the_same_file_is_refused(server):
    result = await asyncio.to_thread(as_process, "serve", "--port", "0", "--db", server.store)
    assert result.returncode == 1
    assert "in use by another Quietus server" in result.stderr
    await server.running_table()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET body = zeroblob(40) WHERE tbl = ? AND seq = 3",
        "UPDATE records SET body = 'text' WHERE tbl = ? AND seq = 1",
        "DELETE FROM records WHERE tbl = ? AND seq = 3",
    ],
)
async def test_a_damaged_table_is_set_aside_and_the_rest_play_on(server, damage):
    (unlucky, _), (lucky, _) = await server.running_table(), await server.running_table()
    await server.stop()
    execute(server.store, damage, unlucky.table)
    kept = execute(server.store, "SELECT * FROM records WHERE tbl = ?", unlucky.table)
    await server.start()
    wire = await server.connect("Host", unlucky.token)
    assert await wire.refused("join", table=unlucky.table) == "damaged"
    assert (await wire.ok("tables"))["mine"] == []
    assert (await metrics(server))["quietus_damaged_tables_total"] == 1
    await (await server.guest(lucky.invite, token=lucky.token)).act("north", "roll")
    assert execute(server.store, "SELECT * FROM records WHERE tbl = ?", unlucky.table) == kept


async def test_a_damaged_snapshot_is_made_up_for_by_the_records(server):
    host = await server.open_table()
    for _ in range(60):
        await host.ok("chat", text="Hello.")
    await server.stop()
    assert execute(server.store, "UPDATE snapshots SET body = zeroblob(9) RETURNING tbl")
    await server.start()
    assert (await server.guest(host.watch)).view == host.view


async def test_a_stored_game_opens_without_running_its_rules(server, monkeypatch):
    host, _ = await server.running_table()
    await host.act("north", "roll")
    view = (await server.guest(host.watch)).view
    await server.restart()
    game = type(find_game("tally"))
    for method in ("prepare", "start", "apply", "view", "load"):
        monkeypatch.delattr(game, method)
    watcher = await server.guest(host.watch)
    assert watcher.view == view
    assert len((await watcher.ok("history"))["updates"]) == host.seq
