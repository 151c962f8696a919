"""Listing, showing, closing, deleting and checking tables, beside a live server."""

import gzip
import re
import time
from contextlib import closing
from pathlib import Path

import pytest
import typer

from quietus_client.commands.admin import app
from quietus_server.admin import access
from quietus_server.admin.erasure import erase_player
from quietus_server.journal.sqlite.lock import Lock
from tests.server.table.test_campaign_tables import battle, mission_of, to_battle, war
from tests.support.http import metrics
from tests.support.servers import eventually

DAY = 86_400
HOSTILE = "\x1b[2J\x9b\u202e[red]\n!"
ROOT = Path(__file__).parents[3]


def ids(lines):
    return [line["table"] for line in lines]


async def test_tables_and_players_are_listed_and_filtered(server, admin):
    assert await admin("tables") == await admin("players") == []
    server.clock.wrong = -9 * DAY
    old = await server.open_table(settings={"title": "Winter League"})
    server.clock.wrong = 0
    host, guest = await server.running_table(settings={"public": True})
    assert ids(await admin("tables")) == [host.table, old.table]
    for wanted, filters in (
        (host, ["--status", "playing"]),
        (host, ["--public"]),
        (host, ["--player", guest.player]),
        (host, ["--search", "gues"]),
        (old, ["--search", "league"]),
        (old, ["--older-than", 8]),
        (old, ["--host", old.player]),
    ):
        assert ids(await admin("tables", *filters)) == [wanted.table], filters
    assert await admin("tables", "--host", guest.player) == []
    assert await admin("tables", "--game", "campaign") == []
    assert len(await admin("players")) == 3
    (found,) = await admin("players", "--name", "GUEST")
    assert [found] == await admin("players", guest.player)
    assert (ids(found["tables"]), found["tables"][0]["roles"]) == ([host.table], ["east"])


async def test_anyone_whose_name_is_stored_can_be_found_by_it(server, admin):
    host = await server.open_table(settings={"spectator_chat": True})
    leaver, watcher = await server.guest(host.invite, "Lea"), await server.guest(host.watch, "Zoé")
    await leaver.ok("remove", player=leaver.player)
    await watcher.ok("chat", text="Hello.")
    await host.ok("rename", name="Hilda")
    for name, person in (("lea", leaver), ("ZOE\u0301", watcher), ("host", host)):
        (found,) = await admin("players", "--name", name)
        assert found["player"] == person.player
        assert [each["member"] for each in found["tables"]] == [person is host]
        assert host.table in (await admin.text("players", person.player)).succeeded()
    assert [each["names"] for each in await admin("players")] == [["Hilda"]]


async def test_a_link_or_a_code_names_its_table(server, admin):
    host = await server.open_table()
    for given in (host.watch, f"{server.url}#{host.invite}.", host.table.upper()):
        assert (await admin("show", given))["table"] == host.table
    assert "no table" in (await admin.text("delete", host.table + "x")).failed()


@pytest.mark.parametrize(
    "command", [["admin", "prune", "--status", "over"], ["backup", "b.db"], ["serve"]]
)
def test_an_empty_store_is_not_the_default_one(quietus, command):
    assert "--db: It is empty" in quietus(*command, "--db", "").failed()


@pytest.mark.parametrize("flags", [[], ["--key", ""]])
def test_an_empty_key_does_not_throw_a_server_open(quietus, monkeypatch, tmp_path, flags):
    monkeypatch.setenv("QUIETUS_KEY", "")
    assert "The key takes 1 to 200" in quietus("serve", "--db", tmp_path, *flags).failed()


def test_a_folder_is_no_store(quietus, tmp_path):
    assert "is a folder" in quietus("admin", "tables", "--db", tmp_path).failed()


async def test_a_table_is_shown_without_its_secrets_and_users_text_stays_text(server, admin):
    host = await server.open_table(settings={"title": HOSTILE, "timer": 60}, seed="my seed")
    guest = await server.guest(host.invite, HOSTILE)
    for text in ("first", HOSTILE):
        await guest.ok("chat", text=text)
    shown = await admin("show", host.table, "--chat", 1)
    assert [(each["player"], each["message"]) for each in shown["chat"]] == [
        (guest.player, HOSTILE)
    ]
    assert [each["name"] for each in shown["players"]] == ["Host", HOSTILE]
    assert (shown["settings"]["timer"], shown["records"]) == (60, 4) and shown["bytes"] > 500
    for command in (
        ["tables"],
        ["show", host.table],
        ["show", host.table, "--json"],
        ["players"],
        ["players", guest.player],
        ["data", guest.player],
        ["delete", host.table, "--dry-run"],
    ):
        said = (await admin.text(*command)).succeeded()
        assert "[red]" in said and not re.search("[\x1b\x9b\u202e]|\n!", said), command
        assert "my seed" not in said and host.invite not in said


async def test_closing_a_table_reaches_its_players_and_it_verifies(server, admin, beside):
    host, guest = await server.running_table({"goal": 1000})
    await host.act("north", "roll")
    assert (await admin("close", host.table, "--dry-run"))["closed"]
    await guest.act("east", "roll")
    assert (await admin("close", host.table))["closed"]
    view = await guest.until(lambda view: "outcome" in view)
    assert view["outcome"]["result"] == "closed"
    assert await host.refused("act", role="north", command="roll") == "illegal"
    assert not (await admin("close", host.table))["closed"]
    export = (await beside("export", f"{server.url}#{host.watch}")).succeeded()
    Path("game.jsonl").write_text(export)
    assert "Verified" in (await beside("verify", "game.jsonl")).succeeded()


async def test_deleting_a_table_dismisses_its_players(server, admin):
    (host, guest), other = await server.running_table(), await server.open_table()
    assert ids((await admin("delete", host.table, "--dry-run"))["deleted"]) == [host.table]
    await host.ok("chat", text="Still here.")
    await admin("delete", host.table)
    await guest.next(kind="dismissed")
    assert await guest.refused("join", code=host.invite) == "not_found"
    assert ids(await admin("tables")) == [other.table]
    assert "no table" in (await admin.text("delete", host.table)).failed()


async def test_pruning_spares_unfinished_tables_unless_they_are_named(server, admin):
    server.clock.wrong = -40 * DAY
    finished, left = await server.open_table(), await server.open_table()
    await finished.ok("close")
    server.clock.wrong = 0
    recent, spam = await server.open_table(), await server.open_table()
    await recent.ok("close")

    async def pruned(*flags):
        return ids((await admin("prune", *flags))["deleted"])

    assert await pruned("--older-than", 30, "--dry-run") == [finished.table]
    assert await pruned("--older-than", 30) == [finished.table]
    assert await pruned("--older-than", 30, "--status", "lobby") == [left.table]
    assert await pruned("--host", spam.player) == [spam.table]
    await spam.next(kind="dismissed")
    for flags in ([], ["--older-than", "-1"], ["--older-than", "nan"], ["--status", "old"]):
        assert (await admin.text("prune", *flags)).status == 2
    assert ids(await admin("tables")) == [recent.table]


async def test_pruning_a_hosts_tables_spares_those_that_others_opened(server, admin):
    host, guest = await server.running_table()
    await host.ok("hand_over", player=guest.player)
    assert ids(await admin("tables", "--host", guest.player)) == [host.table]
    for player in (guest.player, host.player):
        assert (await admin("prune", "--host", player))["deleted"] == []


@pytest.mark.parametrize(
    ("damage", "state"),
    [
        ("DELETE FROM @records WHERE tbl = '{}' AND seq > 55", "unplayable"),
        ("UPDATE @records SET body = 'junk' WHERE tbl = '{}' AND seq = 7", "history lost"),
        ("UPDATE @snapshots SET body = 'junk' WHERE tbl = '{}'", "repairable"),
        ("UPDATE @tables SET summary = 'junk' WHERE id = '{}'", "repairable"),
        ("DELETE FROM @members WHERE tbl = '{}'", "repairable"),
    ],
)
async def test_damage_is_named_and_harms_no_other_table(server, admin, sql, damage, state):
    unlucky, lucky = [await server.open_table(settings={"public": True}) for _ in range(2)]
    for _ in range(57):
        await unlucky.ok("chat", text="Hello.")
    assert (await admin("check"))["sound"]
    await server.restart()
    sql(damage.format(unlucky.table))
    await admin("check", "--repair", "--dry-run", status=3)
    report = await admin("check", status=3)
    assert [(each["table"], each["state"]) for each in report["damaged"]] == [
        (unlucky.table, state)
    ]
    assert len(await admin("tables")) == 2 and await admin("show", unlucky.table)
    stranger = await server.connect()
    assert lucky.table in ids((await stranger.ok("tables"))["public"])
    joined = await stranger.request("join", code=unlucky.watch)
    if state == "unplayable":
        assert joined["code"] == "damaged"
        assert (await metrics(server))["quietus_damaged_tables_total"] == 1
    else:
        assert joined["seq"] == 58
    await admin("check", "--repair", status=0 if state == "repairable" else 3)
    if state != "repairable":
        await admin("delete", unlucky.table)
    assert (await admin("check"))["sound"]


def test_reading_an_older_file_leaves_it_as_it_is_and_a_change_upgrades_it(quietus, tmp_path):
    old = gzip.decompress((ROOT / "tests/server/stored/format-1.sqlite.gz").read_bytes())
    (tmp_path / "old.db").write_bytes(old)
    assert "playing" in quietus("admin", "tables", "--db", "old.db").succeeded()
    assert "sound" in quietus("admin", "check", "--db", "old.db").succeeded()
    quietus("backup", "copy.db", "--db", "old.db").succeeded()
    assert (tmp_path / "old.db").read_bytes() == old
    assert (tmp_path / "copy.db").read_bytes()[60:64] == old[60:64] == (1).to_bytes(4)
    with closing(Lock(tmp_path / "old.db")):
        assert "Restart" in quietus("admin", "ban", "192.0.2.1", "--db", "old.db").failed()
    quietus("admin", "ban", "192.0.2.1", "--db", "old.db").succeeded()
    assert "sound" in quietus("admin", "check", "--db", "old.db").succeeded()


@pytest.mark.parametrize("command", [["tables"], ["check"], ["ban", "192.0.2.1"]])
async def test_no_command_makes_a_store(admin, command, tmp_path):
    assert "no store of games" in (await admin.text(*command)).failed()
    assert not list(tmp_path.glob("games.db*"))


def test_the_manual_names_every_command_and_flag():
    manual = (ROOT / "docs" / "admin.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`{name}" in manual
        flags = [flag for each in command.params for flag in each.opts if flag[0] == "-"]
        assert "--json" in flags and [flag for flag in flags if flag not in manual] == []


@pytest.mark.slow
@pytest.mark.parametrize("command", ["close", "delete"])
@pytest.mark.parametrize("target", ["campaign", "mission"])
async def test_no_campaign_or_mission_waits_for_one_that_is_ended(server, admin, command, target):
    host, ann, bo = await war(server, "played")
    await to_battle(host, ann, bo)
    mission = await mission_of(server, ann)
    before = (await host.until(lambda view: battle(view).get("watch")))["game"]["battles"]
    await admin(command, host.table if target == "campaign" else mission.table)
    if target == "campaign":
        await mission.until(lambda view: view["table"]["status"] == "over")
    else:
        await host.until(lambda view: view["game"]["battles"] != before)
        assert battle(host.view)["status"] != before["t1b1"]["status"]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--leave"]])
async def test_a_mission_follows_the_erasure_of_its_player(server, admin, flags):
    host, ann, bo = await war(server, "played")
    await ann.ok("rename", name="Zebedee")
    await to_battle(host, ann, bo)
    mission = await mission_of(server, ann)
    await admin("erase", ann.player, *flags)
    watcher = await server.guest(mission.watch)
    await watcher.until(lambda view: (ann.player in view["table"]["players"]) != bool(flags))
    for table in (host.table, mission.table):
        assert b"Zebedee" not in b"".join(await server.journal.read(table, 0, 1000))
    assert (await admin("check"))["sound"]


@pytest.mark.slow
@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
async def test_a_mission_follows_an_erasure_that_is_noticed_late(server, monkeypatch):
    host, ann, bo = await war(server, "played")
    await to_battle(host, ann, bo)
    watcher = await server.guest((await mission_of(server, ann)).watch)
    journal, edits = server.journal, await server.journal.edits()

    async def unchanged():
        return edits

    async def is_put_off():
        return await journal._db.query("SELECT 1 FROM tables WHERE due > ?", time.time() + 600)

    await eventually(is_put_off)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "edits", unchanged)
        await access.change(server.store, lambda own: erase_player(own, ann.player, time.time()))
        await eventually(is_put_off)
    await watcher.until(lambda view: ann.player not in view["table"]["players"])
