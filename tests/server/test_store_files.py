"""The files of a SQLite store: their lock, their durability, and their being taken away."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from quietus_server.journal.interface import StoreError
from quietus_server.journal.opening import open_journal
from quietus_server.journal.sqlite import file as sqlite_file
from tests.support.entries import entry

OPEN = """
import asyncio, os, sys
from quietus_server.journal.opening import open_journal
os.chdir(sys.argv[1])
async def main():
    await (await open_journal(sys.argv[2])).close()
asyncio.run(main())
"""

pytestmark = pytest.mark.sqlite


def shell(folder, command):
    """In another process, since closing a file drops this one's locks on it."""
    subprocess.run(command, shell=True, cwd=folder, check=True)


@pytest.mark.parametrize(
    ("deed", "survivor"),
    [
        ("mv backup.db games.db", "backup"),
        ("cp backup.db games.db", "backup"),
        ("cp earlier.db games.db", "backup"),
        ("mv games.db moved.db", "moved.db"),
        ("rm games.db", None),
        ("rm games.db-wal", "games.db"),
        ("rm games.db-shm", "games.db"),
        ("rm games.db.lock", "games.db"),
    ],
)
async def test_a_server_whose_files_are_taken_acknowledges_nothing(
    server, beside, tmp_path, deed, survivor
):
    host = await server.open_table()
    (await beside("backup", "backup.db", "--db", server.store)).succeeded()
    await server.journal.upkeep.flush()
    shell(tmp_path, "cp games.db earlier.db")
    await host.ok("chat", text="After the backup.")
    if "earlier" in deed:
        await server.journal.upkeep.flush()
    shell(tmp_path, deed)
    assert await host.refused("chat", text="Too late.") == "unavailable"
    assert await server.health() == 503
    await server.stop()
    if survivor:
        server.store = server.store if survivor == "backup" else str(tmp_path / survivor)
        await server.start()
        assert (await server.guest(host.watch)).seq == (1 if survivor == "backup" else 2)
        (await beside("admin", "check", "--db", server.store)).succeeded()


async def test_a_symlink_that_leads_elsewhere_is_noticed(serve, tmp_path):
    (link := tmp_path / "link.db").symlink_to("real.db")
    server = await serve(str(link))
    assert await server.health() == 200
    shell(tmp_path, "touch other.db && ln -sf other.db link.db")
    assert await server.health() == 503


async def test_a_checkpoint_or_a_touch_from_outside_is_no_loss(server, tmp_path):
    host = await server.open_table()
    for sql in ("PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"):
        run = f"import sqlite3; sqlite3.connect('games.db').executescript('{sql}')"
        shell(tmp_path, f'{sys.executable} -c "{run}" && touch games.db')
        await host.ok("chat", text="Still here.")
    assert await server.health() == 200


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ("touch games.db.lock && chmod 444 games.db.lock", "true", "games.db"),
        ("mkdir games.db.lock", "true", "games.db"),
        ("echo 'No database at all, but a letter.' > games.db.lock", "true", "games.db"),
        ("true", "rm games.db.lock", "games.db"),
        ("true", "ln -s games.db other.db", "other.db"),
        ("true", "ln games.db other.db", "other.db"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the lock file must be usable")
async def test_a_second_server_is_refused_however_it_comes(store, tmp_path, before, after, name):
    shell(tmp_path, before)
    journal = await open_journal(store)
    await journal.append(entry("a", 1))
    shell(tmp_path, after)
    with pytest.raises(StoreError, match="in use"):
        await open_journal(str(tmp_path / name))
    # Root may write to any file, unless it gives up the power to.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*unprivileged * bool(shutil.which("setpriv")), sys.executable, "-c", OPEN]
    second = await asyncio.to_thread(
        subprocess.run, [*command, tmp_path, name], capture_output=True, text=True
    )
    assert "in use by another Quietus server" in second.stderr
    await journal.close()


async def test_every_commit_waits_for_the_disk(store, monkeypatch):
    """The connection that stores a record is asked how it is set, as it stores it."""
    seen, connect = [], sqlite_file.connect

    def spied(path, mode):
        db = connect(path, mode)
        db.create_function("spy", 2, lambda *settings: seen.append(settings))
        return db

    monkeypatch.setattr(sqlite_file, "connect", spied)
    journal = await open_journal(store)
    await journal._db.change(
        "CREATE TEMP TRIGGER spying AFTER INSERT ON records BEGIN "
        "SELECT spy(synchronous, fullfsync) FROM pragma_synchronous, pragma_fullfsync; END"
    )
    await journal.append(entry("a", 1))
    await journal.append(entry("a", 2))
    await journal.close()
    assert seen == [(2, 1)] * 2


async def test_a_sqlite_that_is_too_old_is_refused_at_the_start(store, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.34 or later, and this is 3\.31\.1"):
        await open_journal(store)
    assert not Path(store).exists()


async def test_a_backup_restored_after_a_crash_takes_nothing_from_the_old_log(
    server, beside, tmp_path
):
    host = await server.open_table()
    (await beside("backup", "backup.db", "--db", server.store)).succeeded()
    await host.ok("chat", text="After the backup.")
    shell(tmp_path, "cp games.db-wal backup.db-wal")
    await server.stop()
    server.store = str(tmp_path / "backup.db")
    for command in (["check"], ["ban", "192.0.2.1"]):
        assert "-wal belongs" in (await beside("admin", *command, "--db", server.store)).failed()
    await server.start()
    back = await server.guest(host.watch)
    assert back.seq == 1 and back.epoch != host.epoch
    assert (tmp_path / "backup.db.damaged-wal").exists()


async def test_a_first_page_lost_under_a_server_takes_no_move_with_it(server, tmp_path):
    host = await server.open_table()
    await server.journal.upkeep.flush()
    seq = (await host.ok("chat", text="This is only in the log."))["seq"]
    shell(tmp_path, "dd if=/dev/zero of=games.db bs=4096 count=1 conv=notrunc")
    assert await host.refused("chat", text="Too late.") == "unavailable"
    await server.restart()
    assert (await server.guest(host.watch)).seq == seq
