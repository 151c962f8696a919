import sqlite3
from contextlib import closing

import pytest

from tests.cluster.tables import history, moved
from tests.support.postgres import PASSWORD
from tests.support.servers import LocalServer


@pytest.fixture
async def old(tmp_path):
    """A server on a SQLite file."""
    server = await LocalServer(str(tmp_path / "old games.db")).start()
    yield server
    server.hang_up()
    await server.stop()


def tables_in(postgres):
    return int(postgres.sql("SELECT count(*) FROM quietus.tables"))


async def test_a_store_moves_whole(old, postgres, serve, beside):
    host, _ = await old.running_table({"goal": 1000}, settings={"public": True})
    for line in range(60):
        await host.ok("chat", text=f"line {line}")
    rolled = await host.act("north", "roll", id="before-the-move")
    timed, _ = await old.running_table(settings={"timer": 60})
    closed = await old.open_table()
    await closed.ok("close")
    updates, lists = await history(host), await host.ok("tables", id="lists")
    await old.stop()

    said = (await beside("migrate", old.store, "--db", postgres.url)).succeeded()
    assert f"Moved 3 tables and {host.seq + timed.seq + closed.seq} records." in said
    assert postgres.sql("SELECT count(*) FROM quietus.snapshots") == "1"
    new = await serve()
    again = await moved(host, new)
    assert (again.view, await history(again)) == (host.view, updates)
    assert await again.ok("tables", id="lists") | {"now": 0} == lists | {"now": 0}
    assert await again.act("north", "roll", id="before-the-move") == rolled
    assert (await new.guest(closed.watch)).view == closed.view
    await again.ok("chat", text="in a new home")
    timed = await new.back(timed)
    assert (await timed.status())["seconds_left"] > 30
    new.clock.ahead += 61
    await timed.until(lambda view: view["table"]["resting"])


async def test_a_store_in_use_or_moved_before_is_refused(old, postgres, beside):
    await old.open_table()
    move = ("migrate", old.store, "--db", postgres.url)
    assert "in use" in (await beside(*move)).failed()
    await old.stop()
    (await beside(*move)).succeeded()
    assert "already has 1 of this store's 1 tables" in (await beside(*move)).failed()
    assert tables_in(postgres) == 1


async def test_a_move_that_fails_part_way_moves_nothing(old, postgres, serve, beside):
    await old.running_table()
    await old.stop()
    await serve()
    postgres.sql("ALTER TABLE quietus.members ADD CONSTRAINT full_up CHECK (false)")
    why = (await beside("migrate", old.store, "--db", postgres.url)).failed()
    assert "safe to try again" in why and tables_in(postgres) == 0


async def test_a_damaged_table_moves_as_it_is_and_harms_no_other(old, postgres, serve, beside):
    damaged, sound = await old.open_table(), await old.open_table()
    await old.stop()
    with closing(sqlite3.connect(old.store)) as db, db:
        db.execute("UPDATE records SET body = 'text' WHERE tbl = ?", (damaged.table,))
    (await beside("migrate", old.store, "--db", postgres.url)).succeeded()
    new = await serve()
    assert await (await new.connect()).refused("join", code=damaged.watch) == "damaged"
    assert (await new.guest(sound.watch)).view == sound.view


def test_what_is_not_a_store_is_explained(running_postgres, quietus, tmp_path):
    url = running_postgres.url
    (tmp_path / "notes.txt").write_text("Not a database at all.\n" * 100)
    assert "no store of games" in quietus("migrate", "missing.db", "--db", url).failed()
    assert "cannot be read" in quietus("migrate", "notes.txt", "--db", url).failed()
    swapped = quietus("migrate", url, "--db", "games.db").failed()
    assert "Name a SQLite file" in swapped and PASSWORD not in swapped
    assert not (tmp_path / "missing.db").exists()
