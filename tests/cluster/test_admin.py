"""The operator's commands reach every node."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster.tables import history, split_table

PAGE = 8192


async def test_an_erasure_a_closing_a_ban_and_a_deletion_reach_both_nodes(nodes, store, beside):
    host, guest = await split_table(*nodes)
    await guest.ok("rename", name="Zebedee")

    async def admin(*arguments):
        (await beside("admin", *arguments, "--db", store)).succeeded()

    await admin("erase", guest.player)
    for wire in (host, guest):
        await wire.next(type="snapshot")
        assert "Zebedee" not in f"{wire.view}{await history(wire)}"
    assert host.epoch == guest.epoch
    await admin("close", host.table)
    for wire in (host, guest):
        await wire.until(lambda view: "outcome" in view)
    await admin("ban", guest.player)
    with pytest.raises(ConnectionClosed, match="banned"):
        await guest.next(type="nothing")
    await admin("delete", host.table)
    await host.next(kind="dismissed")


async def test_bans_move_to_the_database(serve, store, beside, tmp_path):
    old = await serve(str(tmp_path / "old.db"))
    host = await old.open_table()
    (await beside("admin", "ban", host.player, "--db", old.store)).succeeded()
    await old.stop()
    (await beside("migrate", old.store, "--db", store)).succeeded()
    wire = await (await serve()).connect(None)
    assert await wire.refused("hello", name="Host", token=host.token) == "forbidden"
    (await beside("admin", "check", "--db", store)).succeeded()


@pytest.mark.slow
@pytest.mark.parametrize("filler", [b"\x00", b"\xff"])
async def test_a_bad_page_of_the_database_harms_only_its_own_table(
    server, postgres, beside, filler
):
    lucky, unlucky = await server.open_table(), await server.open_table()
    for line in range(45):
        await unlucky.ok("chat", text=f"Line {line}. " + "And so on. " * 30)
    name = postgres.sql("SELECT pg_relation_filepath('quietus.records')")
    await server.stop()
    postgres.stop()
    data = bytearray((file := postgres.folder / "data" / name).read_bytes())
    start = data.index(b"Line 25.") // PAGE * PAGE
    data[start : start + PAGE] = filler * PAGE
    file.write_bytes(data)
    postgres.start()
    await server.start()
    result = await beside("admin", "check", "--db", postgres.url)
    assert result.status == 3 and unlucky.table in result.out and lucky.table not in result.out
    assert await (await server.connect()).refused("join", code=unlucky.watch) == "damaged"
    await (await server.guest(lucky.invite)).ok("chat", text="All is well.")
    assert (await beside("backup", "copy.dump", "--db", postgres.url)).status in (1, 3)
