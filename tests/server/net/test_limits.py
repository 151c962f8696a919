"""Every limit, at its default where that is quick, against a server with capped memory and CPU."""

import json
import resource

import msgpack
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from quietus_server.settings import Limits
from tests.support.http import metric_reaches, metrics

FRAME = 256 * 1024


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20, 400 * 2**20))
    resource.setrlimit(resource.RLIMIT_CPU, (15, 15))


@pytest.fixture
def capped(spawn_server):
    return lambda *flags: spawn_server(*flags, preexec_fn=cap)


async def close_code(wire):
    with pytest.raises(ConnectionClosedError) as closed:
        await wire.next(type="nothing")
    return closed.value.rcvd.code


async def test_a_frame_may_fill_256_kib_and_no_more(capped):
    wire = await capped().connect(codec="json")
    frame = json.dumps({"type": "games", "id": "big"})
    await wire.socket.send(frame.ljust(FRAME))
    assert (await wire.next(id="big"))["type"] == "ok"
    await wire.socket.send(frame.ljust(FRAME + 1))
    assert await close_code(wire) == 1009


async def test_frames_made_to_exhaust_the_decoder_are_refused(capped):
    server = capped()
    packed, text = await server.connect(), await server.connect(codec="json")
    for wire, frame in [
        (packed, b"\xdd\xff\xff\xff\xff"),
        (packed, b"\xdf\xff\xff\xff\xff"),
        (packed, b"\xdd\x00\x03\x00\x00" * 50_000),
        (packed, b"\x91" * (FRAME - 1) + b"\x00"),
        (packed, b"\x81\x01\x02"),
        (packed, msgpack.packb({"type": "games", "id": "a"}) * 2),
        (packed, "text"),
        (text, "[" * FRAME),
        (text, '{"a":' * 40_000 + "1" + "}" * 40_000),
        (text, '{"type": "chat", "id": "a", "text": "\\ud800"}'),
        (text, "9" * FRAME),
        (text, b"binary"),
        (text, ""),
    ]:
        await wire.socket.send(frame)
        reply = await wire.receive()
        assert (reply["id"], reply["code"]) == ("", "bad_request"), frame[:40]
    await packed.ok("games")
    await text.socket.send(b"\xff\xfe", text=True)
    assert await close_code(text) == 1007


async def test_nesting_names_chat_and_commands(capped):
    server = capped()
    host, _ = await server.running_table()

    def nested(levels):
        return [nested(levels - 1)] if levels else 0

    await host.ok("games", extra=nested(31))
    await host.ok("rename", name="é" * 40)
    await host.ok("chat", text="é" * 500)
    await host.act("north", "add 1".ljust(500))
    before = host.seq
    for wire, kind, fields, words in [
        (host, "games", {"extra": nested(32)}, "nested"),
        (host, "games", {"extra": 2**53 + 1}, "2^53"),
        (await server.connect(None), "hello", {"name": "n" * 41}, "40 characters"),
        (await server.connect(None), "hello", {"name": " "}, "empty"),
        (await server.connect(None), "games", {}, "hello"),
        (host, "rename", {"name": "n" * 41}, "40 characters"),
        (host, "chat", {"text": "c" * 501}, "500 characters"),
        (host, "act", {"role": "north", "command": "note " + "c" * 496}, "500 characters"),
        (host, "signal", {"kind": "ping", "data": {"a": "c" * 2000}}, "2000 bytes"),
    ]:
        reply = await wire.request(kind, **fields)
        assert reply["code"] == "bad_request"
        assert words in reply["message"]
    assert host.seq == before


async def test_a_flood_of_requests_is_slowed_and_others_are_served(capped):
    server = capped()
    flooder, other = await server.connect(), await server.connect()
    for _ in range(2000):
        await flooder.send("rules", game="tally")
    await other.ok("games")
    replies = [await flooder.receive() for _ in range(2000)]
    assert {reply["type"] for reply in replies[:199]} == {"ok"}
    limited = [reply for reply in replies if reply["type"] == "error"]
    assert {reply["code"] for reply in limited} == {"rate_limited"}
    assert all(0 < reply["retry_after"] <= 1 / 50 + 0.001 for reply in limited)


async def test_an_address_gets_200_connections(capped):
    server = capped()
    wires = [await server.connect() for _ in range(200)]
    with pytest.raises(InvalidStatus, match="429"):
        await server.connect()
    await wires[0].socket.close()
    await metric_reaches(server, "quietus_connections", 199)
    await server.connect()
    server.hang_up()


async def test_an_address_opens_30_tables_a_minute(serve):
    server = await serve(rate_limits=True)
    for _ in range(30):
        await server.open_table()
    wire = await server.connect()
    for _ in range(30):
        if (reply := await wire.request("create", game="tally"))["type"] == "error":
            break
    assert reply["code"] == "rate_limited"
    assert reply["message"].startswith("An address may open 30 tables a minute.")
    server.clock.ahead += reply["retry_after"]
    await wire.ok("create", game="tally")


async def test_no_rate_limits_lifts_the_rates_and_counts(capped):
    limits = [
        "requests_per_second",
        "request_burst",
        "connections_per_address",
        "tables_per_minute",
    ]
    server = capped("--no-rate-limits", *(f"--limit={name}=1" for name in limits))
    hosts = [await server.open_table() for _ in range(5)]
    assert len({host.table for host in hosts}) == 5
    server.hang_up()


async def test_a_connection_that_does_not_say_hello_is_closed(serve):
    server = await serve(limits=Limits(hello_seconds=1))
    greeted, silent = await server.connect(), await server.connect(None)
    assert await close_code(silent) == 1008
    await greeted.ok("games")


async def test_each_players_counts_are_their_own_and_are_kept_across_restarts(serve):
    server = await serve(limits=Limits(moves=2, chat_lines=2, other_changes=3, players=2))
    host, guest = await server.running_table()
    assert await (await server.connect()).refused("join", code=host.invite) == "forbidden"
    await guest.act("east", "roll")
    await host.act("north", "roll")
    await host.ok("chat", text="One.")
    await host.ok("chat", text="Two.")
    await host.ok("rename", name="Three")
    await server.restart()
    host = await server.guest(host.invite, token=host.token)
    for kind, fields, words in [
        ("act", {"role": "north", "command": "roll"}, "2 moves"),
        ("chat", {"text": "Three."}, "2 chat lines"),
        ("rename", {"name": "Four"}, "3 other changes"),
    ]:
        assert words in (await host.request(kind, **fields))["message"]
    guest = await server.guest(host.invite, token=guest.token)
    await guest.act("east", "roll")
    await guest.ok("chat", text="I can still speak.")
    await host.ok("close")


async def test_a_player_who_uses_up_their_changes_can_still_be_removed(serve):
    server = await serve(limits=Limits(other_changes=4, joins=1))
    host, guest = await server.running_table()
    for number in range(3):
        await guest.ok("rename", name=f"Pest {number}")
    assert "your limit of 4" in (await guest.request("rename", name="Pest"))["message"]
    refusal = await (await server.connect()).request("join", code=host.invite)
    assert "limit of 1 joins" in refusal["message"]
    await host.ok("remove", player=guest.player)
    await server.guest((await host.ok("join", table=host.table))["invite"])


async def test_a_board_past_100_squares_is_refused(capped):
    wire = await capped().connect()
    rows = "\n".join([". " * 101] * 101)
    reply = await wire.request(
        "create", game="assassins", options={"mission": f'[sanctum]\nmap = """\n{rows}\n"""\n'}
    )
    assert reply["code"] == "bad_request"
    assert "100" in reply["message"]


async def test_the_servers_bots_are_bounded_and_people_are_served_meanwhile(serve):
    server = await serve(limits=Limits(bot_queue=4))
    for _ in range(8):
        host = await server.open_table()
        await host.ok("seat_bot", roles=["north", "east"], bot="stuck")
        await host.ok("start")
    host, guest = await server.running_table()
    await host.act("north", "roll")
    await metric_reaches(server, "quietus_bot_queue", 4)
    assert await guest.refused("hint") == "rate_limited"
    assert (await metrics(server))["quietus_bot_queue"] == 4


@pytest.mark.parametrize("text", ["moves", "moves=0", "moves=many", "pigeons=3"])
def test_a_mistyped_limit_is_explained(text):
    with pytest.raises(ValueError, match="limit"):
        Limits.parse([text])


def test_the_defaults_are_the_protocols():
    limits = Limits()
    assert (limits.moves, limits.chat_lines) == (50_000, 10_000)
    assert (limits.hello_seconds, limits.unsent_bytes) == (10, 2**20)


async def test_options_that_make_too_much_content_are_refused(serve):
    server = await serve(limits=Limits(content_bytes=500))
    host = await server.open_table()
    assert await host.refused("create", game="assassins") == "bad_request"
    assert await host.refused("configure", options={"judge": "x" * 500}) == "bad_request"
