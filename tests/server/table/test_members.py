"""Names, links, removal and chat lines."""

import asyncio
from importlib.resources import files

import pytest

from quietus_server.table.records import Record, unseal


@pytest.mark.parametrize("name", ["\u200b", "\u3164", " \u2800\u00ad", "\u0301", "\ufe0f"])
async def test_a_name_that_cannot_be_seen_is_refused(server, name):
    assert await (await server.connect(None)).refused("hello", name=name) == "bad_request"
    assert await (await server.open_table()).refused("rename", name=name) == "bad_request"


async def test_names_that_look_alike_are_numbered(server):
    host = await server.open_table()
    for name in ("host", "Ho\u200bst ", "x" * 40, "x" * 40):
        guest = await server.guest(host.invite, name)
    assert guest.view["table"]["players"][guest.player]["name"] == "x" * 36 + " (2)"
    await guest.ok("rename", name="Ｈоst")
    names = [player["name"] for player in guest.view["table"]["players"].values()]
    assert names == ["Host", "host (2)", "Ho\u200bst (3)", "x" * 40, "Ｈоst (4)"]


async def test_a_short_token_works_and_gets_a_warning(server):
    assert (
        "guess" in (await (await server.connect(None)).ok("hello", name="A", token="1"))["warning"]
    )
    assert "warning" not in await (await server.connect(None)).ok("hello", name="A")


async def test_a_member_gets_in_by_an_old_invite_but_an_old_watch_link_shows_no_secrets(server):
    host, guest = await server.running_table()
    await host.ok("renew", code="invite")
    await host.ok("renew", code="watch")
    again = await server.connect("Guest", guest.token)
    assert await again.refused("join", code=guest.watch) == "not_found"
    assert (await again.join(code=guest.invite))["access"] == "player"


async def test_looking_first_leaves_no_trace(server):
    host = await server.open_table()
    guest = await server.connect()
    assert await guest.refused("join", code=host.invite, nameless=True) == "name_needed"
    reply = await guest.join(code=host.invite, watching=True)
    assert (reply["access"], reply["member"], reply["seq"]) == ("spectator", False, 1)
    assert (await guest.join(code=host.watch, nameless=True))["access"] == "spectator"


async def test_whoever_is_removed_from_a_public_table_stays_out(server):
    host, guest = await server.running_table(settings={"public": True, "spectator_chat": True})
    heckler, leaver = await server.guest(host.watch), await server.guest(host.invite)
    await leaver.ok("remove", player=leaver.player)
    await leaver.join(table=host.table)
    await heckler.ok("chat", text="Boo")
    for wire in (guest, heckler):
        await host.ok("remove", player=wire.player)
        await wire.next(kind="dismissed")
        assert await wire.refused("join", table=host.table) == "forbidden"
        assert await wire.refused("join", code=host.watch) == "forbidden"


async def test_the_host_deletes_a_chat_line_for_everyone(server):
    host, guest = await server.running_table()
    before = guest.seq
    line = (await guest.ok("chat", text="an insult"))["seq"]
    assert await guest.refused("delete_chat", seq=line) == "forbidden"
    for seq in (0, line - 1, line + 9):
        assert await host.refused("delete_chat", seq=seq) == "not_found"
    assert await host.ok("delete_chat", id="1", seq=line) == await host.ok(
        "delete_chat", id="1", seq=line
    )
    assert (host.events[-1]["type"], host.events[-1]["seq"]) == ("chat_deleted", line)
    late = await server.connect("Guest", guest.token)
    late.seq = before
    await late.join(table=host.table, since=before)
    await late.ok("history")
    assert b"an insult" not in late.bytes


async def test_two_tabs_that_configure_at_once_both_take_effect(server):
    host = await server.open_table()
    other = await server.back(host)
    for goal in range(40, 50):
        players = 2 + goal % 3
        await asyncio.gather(
            host.ok("configure", options={"goal": goal}),
            other.ok("configure", options={"players": players}),
        )
        await host.reach(other.seq)
        assert host.view["table"]["options"] == {"goal": goal, "players": players, "judge": False}


async def test_nobody_starts_a_game_whose_options_they_have_not_seen(server):
    host = await server.open_table()
    seen = host.seq
    await (await server.back(host)).ok("configure", options={"goal": 9}, settings={"timer": 90})
    assert await host.refused("start", bots=True, at=seen) == "stale"
    said = "Host changes the table: 1 minute and 30 seconds for each move; Goal: 9."
    assert host.events[-1]["text"] == said


async def test_a_large_file_is_stored_once_however_often_other_options_change(server):
    text = (await (await server.connect()).ok("rules", game="assassins"))["text"]
    padding = "".join(f"# {line}\n" for line in text.splitlines()) * 10
    mission = (files("quietus_core.assassins") / "content/missions/standard.toml").read_text()
    host = await server.open_table("assassins", {"mission": padding + mission})
    for turns in ("single", "together", "single"):
        await host.ok("configure", options={"turns": turns})
    first, *others = await server.journal.read(host.table, 0, 10)
    assert len(first) > 150_000 > 20 * max(map(len, others))
    assert all(unseal(Record, data).content_patch for data in others)
    await server.restart()
    host = await server.back(host)
    await host.ok("claim", roles=host.view["table"]["roles"])
    await host.ok("start")
    assert host.view["table"]["options"]["turns"] == "single"


async def test_a_player_erases_themselves_and_everyones_log_starts_afresh(server):
    host = await server.open_table()
    guest, epoch = await server.guest(host.invite, "Zephyrine"), host.epoch
    await guest.ok("chat", text="my secret")
    assert (await guest.ok("erase"))["tables"] == 1
    assert (await host.next(type="snapshot"))["epoch"] != epoch
    after = str(await host.ok("history")) + str(host.view)
    assert "Zephyrine" not in after
    assert "my secret" not in after
