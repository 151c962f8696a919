"""What must not leak, and what must not be enough to take a seat."""

import json
from pathlib import Path

from tests.support.http import fetch


async def test_no_frame_log_line_or_unfinished_export_holds_a_secret(
    spawn_server, beside, tmp_path
):
    server = spawn_server()
    host, guest = await server.running_table(settings={"public": True})
    watcher = await server.guest(host.watch, codec="json")
    invites = [host.invite]
    await host.act("north", "note password")
    await host.act("north", "roll")
    await guest.act("east", "add 1")
    await guest.ok("undo")
    assert await guest.refused("act", role="east", command="crash") == "internal"
    await host.ok("renew", code="invite")
    invites.append((await host.join(table=host.table))["invite"])
    for wire in (host, guest, watcher):
        await wire.ok("history")
        await wire.ok("tables")
    export = tmp_path / "game.jsonl"
    assert (await beside("export", f"{server.url}#{host.watch}", "-o", export)).status == 0
    frames = {"host": host.bytes, "guest": guest.bytes, "watcher": watcher.bytes}
    pages = {"export": export.read_bytes(), "metrics": (await fetch(server, "/metrics")).body}

    await host.ok("close")
    assert server.stop() == 0
    pages["log"] = server.log.read_bytes()
    assert b"a fault in the rules" in pages["log"]
    assert all(json.loads(line)["event"] for line in pages["log"].splitlines())

    def holders(secret):
        return {name for name, data in (frames | pages).items() if secret.encode() in data}

    assert holders(host.view["table"]["seed"]) == set()
    assert holders(host.token) == holders("password") == {"host"}
    assert holders(guest.token) == {"guest"}
    assert holders(invites[0]) == holders(invites[1]) == {"host", "guest"}
    assert "log" not in holders(host.watch)


async def test_the_store_holds_no_token(serve, tmp_path):
    server = await serve()
    host, guest = await server.running_table()
    stored = b"".join(await server.journal.read(host.table, 0, 100))
    stored += b"".join(map(Path.read_bytes, tmp_path.glob("games.db*")))
    assert host.player.encode() in stored
    assert host.token.encode() not in stored
    assert guest.token.encode() not in stored


async def test_a_player_id_or_an_empty_token_takes_no_seat(server):
    host, _ = await server.running_table()
    assert await (await server.connect(None)).refused("hello", name="X", token="") == "bad_request"
    thief = await server.connect("Host", token=host.player)
    assert thief.player != host.player
    assert await thief.refused("join", table=host.table) == "forbidden"
    assert await thief.refused("join", code=host.table) == "not_found"
    assert await thief.refused("hello", name="Host", token=host.token) == "bad_request"
    await thief.join(code=host.invite)
    assert await thief.refused("act", role="north", command="roll") == "forbidden"


async def test_a_removed_players_token_and_the_old_invite_take_no_seat(server):
    host, guest = await server.running_table()
    await host.ok("remove", player=guest.player)
    again = await server.connect("Guest", guest.token)
    assert await again.refused("join", table=host.table) == "forbidden"
    assert await again.refused("join", code=guest.invite) == "not_found"
    assert await guest.refused("claim", roles=["east"]) == "bad_request"
    assert await again.refused("join", code=host.watch) == "forbidden"


async def test_a_stranger_with_a_posted_invite_moves_no_taken_role(server):
    host, guest = await server.running_table()
    host.abort()
    guest.abort()
    server.clock.ahead = 3600
    stranger = await server.guest(host.invite, "Stranger")
    seats = stranger.view["table"]["seats"]
    for kind in ("claim", "release", "seat_bot"):
        assert await stranger.refused(kind, roles=["north"]) == "forbidden"
    assert await stranger.refused("assign", roles=["east"], player=stranger.player) == "forbidden"
    assert await stranger.refused("act", role="east", command="roll") == "forbidden"
    assert stranger.view["table"]["seats"] == seats
