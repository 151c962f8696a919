"""A person's data is shown and erased, beside a live server."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import structs

from quietus_client.commands.admin import people as commands
from quietus_core.game import RoleInfo
from quietus_server.admin.mentions import Mentions
from quietus_server.admin.scrubbing import Scrubber
from quietus_server.stored.tables import records_after
from quietus_server.table.info import Member, TableInfo
from quietus_server.table.records import Record
from tests.cluster.tables import history
from tests.support.past_games import as_stored

STORED = Path(__file__).parents[1] / "stored"
BOTH = ("one", "two")
NAMES = ("Zebedee", "Quillfeather", "Żółta Łódź")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(commands, "_SECONDS_TO_NOTICE", 0)


@pytest.fixture
def backed_up(beside, store, request, tmp_path):
    """All the bytes of a fresh backup, in lower case."""

    async def make():
        (await beside("backup", tmp_path / "backups", "--keep", 1, "--db", store)).succeeded()
        (copy,) = (tmp_path / "backups").iterdir()
        if "://" not in store:
            return copy.read_bytes().lower()
        text = request.getfixturevalue("postgres").run("pg_restore", "--file=-", copy)
        blobs = [word[3:] for word in text.split() if word.startswith("\\\\x")]
        return b"".join([text.encode(), *map(bytes.fromhex, blobs)]).lower()

    return make


def texts(updates):
    return [event["text"] for update in updates for event in update["events"]]


async def game_data(server, table):
    return [
        (r.command, r.draws, r.state_patch, r.view_patch.get("game"), r.content, r.events)
        async for r in records_after(server.journal, table, 0)
        if r.kind == "act"
    ]


async def test_a_person_leaves_no_trace_and_their_game_plays_on(server, admin, backed_up, beside):
    person = await server.connect(NAMES[0])
    made = await person.ok("create", game="tally", settings={"title": "Zebedee's night"})
    await person.join(table=made["table"])
    guest = await server.guest(person.invite, "Gwen")
    await person.ok("claim", roles=["north"], id="zebedee-1")
    await guest.ok("claim", roles=["east"])
    await person.ok("rename", name=NAMES[1])
    await person.ok("configure", options={"goal": 1000}, settings={"title": "By QUILLFEATHER"})
    await person.ok("start")
    await person.act("north", "roll")
    await guest.ok("chat", text="Your go, @zebedee!")
    for _ in range(50):
        await person.ok("chat", text="I live at Larkspur Lane.")
    watched = await server.open_table(settings={"spectator_chat": True})
    await (await server.guest(watched.watch, NAMES[2], token=person.token)).ok("chat", text="Hi")
    elsewhere, unrelated = await server.open_table(), await server.open_table()
    await elsewhere.ok("chat", text="Has anyone seen Quillfeather?")

    data = await admin("data", person.player)
    assert data["names"] == sorted(NAMES) and len(data["tables"]) == 3
    assert all(word in str(data) for word in ("Larkspur", "anyone seen", "roll"))
    planned = await admin("erase", person.player, "--dry-run")
    assert b"larkspur" in await backed_up()
    game, epoch = await game_data(server, person.table), guest.epoch
    assert (await admin("erase", person.player))["tables"] == planned["tables"]

    await guest.next(type="snapshot")
    assert guest.epoch != epoch and guest.view["table"]["host"] == guest.player
    assert await game_data(server, person.table) == game
    assert "Gwen: Your go, @[erased]!" in texts(await history(guest))
    await guest.ok("seat_bot", roles=["east"], keep=True)
    for _ in range(50):
        await guest.ok("chat", text="This makes a new snapshot.")
    await guest.ok("close")
    await guest.ok("rematch")
    assert (await unrelated.ok("chat", text="Untouched."))["seq"] == 2
    copy = await backed_up()
    assert [word for word in (*NAMES, "Larkspur") if word.encode().lower() in copy] == []
    assert b"gwen" in copy
    assert (await admin("erase", person.player))["tables"] == []
    Path("game.jsonl").write_text((await beside("export", f"{server.url}#{guest.watch}")).out)
    assert "Verified" in (await beside("verify", "game.jsonl")).succeeded()


async def test_a_server_that_has_not_noticed_writes_no_name_back(server, admin, monkeypatch):
    host, guest = await server.running_table()
    await guest.ok("rename", name="Zebedee")

    async def unchanged():
        return 0

    monkeypatch.setattr(server.journal, "edits", unchanged)
    server.journal.listen(None)
    await admin("erase", guest.player)
    await host.ok("pause", paused=True)
    await guest.ok("chat", text="Who am I?")
    assert b"Zebedee" not in b"".join(await server.journal.read(host.table, 0, 100))
    assert "Zebedee" not in str(host.view)


@pytest.mark.parametrize(
    "name", ["the", "table", "a", "North", "takes", "The", "East", "to", "The Baron"]
)
async def test_a_common_name_takes_no_word_of_the_game_with_it(server, admin, name):
    host, other = await server.open_table(options={"goal": 1000}), await server.open_table()
    await other.ok("chat", text=f"Nobody here means {name[:5]} as a name.")
    guest = await server.guest(host.invite, name)
    await guest.ok("claim", roles=["north"])
    await host.ok("assign", roles=["east"], player=guest.player)
    await host.ok("start")
    await guest.act("north", "roll")
    await host.ok("hand_over", player=guest.player)
    game = await game_data(server, host.table)
    assert len((await admin("erase", guest.player))["tables"]) == 1
    await host.next(type="snapshot")
    assert texts(await history(host))[:5] == [
        "Host opens the table.",
        "Erased player joins the table.",
        "Erased player takes North.",
        "Host hands East to Erased player.",
        "The game begins.",
    ]
    assert "Erased player is now the host." in texts(await history(host))
    assert await game_data(server, host.table) == game


@pytest.mark.parametrize(
    ("name", "others", "text", "left"),
    [
        ("Ann", [], "ann, Ann's Annals. Planned", "[erased], [erased]'s Annals. Planned"),
        ("Ann", ["Ann Lee"], "Ann and Ann Lee", "[erased] and Ann Lee"),
        ("Ann", ["Ann"], "Ann?", "Ann?"),
        ("Al", [], "Al et al", "[erased] et al"),
        ("田中", [], "田中さん", "[erased]さん"),
        ("a.*(", [], "a.*( and abc", "[erased] and abc"),
        ("erased", [], "[erased] Erased player", "[erased] Erased player"),
    ],
)
def test_mentions(name, others, text, left):
    assert Mentions([name], others).erased(text) == left


def test_namesakes_in_old_records_are_told_apart():
    """Format 1 let two players have one name."""
    info = TableInfo(id="t", game="g", host="one", seed="", chosen_seed=False, invite="", watch="")
    info.roles = {"north": RoleInfo("North")}
    records = []
    for actor, kind, text, changes in [
        ("one", "create", "Ann opens the table.", {"players": {"one": Member("Ann")}}),
        ("two", "join", "Ann joins the table.", {"players": dict.fromkeys(BOTH, Member("Ann"))}),
        ("one", "assign", "Ann hands North to Ann.", {"seats": {"north": "two"}}),
        ("one", "hand_over", "Ann is now the host.", {"host": "two"}),
        ("two", "remove", "Ann removes Ann from the table.", {"players": {"two": Member("Ann")}}),
    ]:
        info, events = structs.replace(info, **changes), [{"type": "table", "text": text}]
        records.append(Record(len(records) + 1, 0, kind, actor, events=events, info=info))
    scrubber = Scrubber("two", [], records)
    assert [scrubber.record(record).events[0]["text"] for record in records] == [
        "Ann opens the table.",
        "Erased player joins the table.",
        "Ann hands North to Erased player.",
        "Erased player is now the host.",
        "Erased player removes Ann from the table.",
    ]


async def test_a_player_who_erases_themselves_strands_nobody(server, backed_up):
    host, guest = await server.running_table({"goal": 1000})
    await host.ok("rename", name="Zebedee")
    alone = await server.connect("Zebedee", host.token)
    lonely = await alone.ok("create", game="tally")
    assert (await alone.ok("erase"))["tables"] == 2
    await host.next(kind="dismissed")
    await guest.next(type="snapshot")
    assert list(guest.view["table"]["players"]) == [guest.view["table"]["host"]] == [guest.player]
    await guest.ok("seat_bot", roles=["north"])
    await guest.act("east", "roll")
    assert (await server.guest(lonely["watch"])).view["table"]["status"] == "over"
    assert b"zebedee" not in await backed_up()


async def test_a_deleted_chat_line_is_in_no_backup(server, backed_up):
    host, guest = await server.running_table()
    await host.ok("delete_chat", seq=(await guest.ok("chat", text="Buy sunglasses"))["seq"])
    assert b"sunglasses" not in await backed_up()


async def test_a_table_that_never_stands_still_is_erased_too(server, admin, backed_up):
    host, guest = await server.running_table({"goal": 10**6})
    await guest.ok("rename", name="Zebedee")
    erasing = asyncio.ensure_future(admin("erase", guest.player))
    while not erasing.done():
        await host.act("north", "roll")
        await guest.act("east", "roll")
    assert erasing.result()["tables"] and b"zebedee" not in await backed_up()


async def test_a_damaged_table_is_erased_as_far_as_it_can_be_read(server, admin, sql):
    host, guest = await server.running_table()
    await guest.ok("rename", name="Zebedee")
    sql("UPDATE @records SET body = 'junk Zebedee' WHERE seq = 3")
    await admin("erase", guest.player)
    assert b"Zebedee" not in b"".join(await server.journal.read(host.table, 0, 100))
    assert "Zebedee" not in str(await admin("tables"))


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
async def test_release_1_records_are_erased_and_verify(store, serve, admin, beside):
    Path(store).write_bytes(gzip.decompress((STORED / "format-1.sqlite.gz").read_bytes()))
    games = json.loads(gzip.decompress((STORED / "format-1.json.gz").read_bytes()))
    server = await serve()
    people = {p["player"]: p["names"] for p in await admin("players")}
    for player in people:
        await admin("erase", player)
    with closing(sqlite3.connect(store)) as db:
        left = b"".join(body for (body,) in db.execute("SELECT body FROM records"))
    assert people and b"Bonne chance" not in left
    assert [name for names in people.values() for name in names if name.encode() in left] == []
    for was in games.values():
        again = await server.guest(was["invite"], token=was["token"])
        assert as_stored(again.view).get("game") == was["view"].get("game")
    export = await beside("export", f"{server.url}#{games['finished']['watch']}")
    Path("game.jsonl").write_text(export.succeeded())
    assert "Verified" in (await beside("verify", "game.jsonl")).succeeded()
    assert (await admin("check"))["sound"]
