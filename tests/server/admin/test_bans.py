from ipaddress import ip_network

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import eventually


async def thrown_out(wire):
    with pytest.raises(ConnectionClosed, match="banned"):
        await wire.next(type="nothing")


async def is_admitted(server, token=None, **options):
    wire = await server.connect(None, **options)
    reply = await wire.request("hello", name="Someone", token=token)
    assert reply.get("code") in (None, "forbidden")
    return reply["type"] == "ok"


async def test_a_banned_player_is_disconnected_and_stays_out_until_unbanned(server, admin):
    host, guest = await server.running_table()
    await admin("ban", guest.player, "--dry-run")
    assert await admin("bans") == []
    await admin("ban", guest.player, "--reason", "Spam.")
    await thrown_out(guest)
    await host.act("north", "roll")
    await server.restart()
    assert not await is_admitted(server, guest.token)
    assert [(ban["who"], ban["reason"]) for ban in await admin("bans")] == [(guest.player, "Spam.")]
    assert (await admin("players", guest.player))[0]["banned"]
    assert (await admin("unban", guest.player))["unbanned"]
    await eventually(lambda: is_admitted(server, guest.token))


@pytest.mark.parametrize(
    ("banned", "inside", "outside"),
    [
        ("203.0.113.5", "::ffff:203.0.113.5", "203.0.113.6"),
        ("203.0.113.9/24", "203.0.113.200", "2001:db8::1"),
        ("2001:db8:0:1::5", "2001:db8:0:1::6", "2001:db8:0:2::5"),
    ],
)
async def test_an_address_or_a_network_can_be_banned(serve, admin, banned, inside, outside):
    server = await serve(proxies=(ip_network("127.0.0.1"),))
    within, beyond = ({"additional_headers": {"X-Forwarded-For": a}} for a in (inside, outside))
    spammer, bystander = await server.connect(**within), await server.connect(**beyond)
    await admin("ban", banned)
    await thrown_out(spammer)
    await bystander.ok("tables")
    assert not await is_admitted(server, **within)
    await admin("unban", banned)
    await eventually(lambda: is_admitted(server, **within))


@pytest.mark.parametrize("command", ["ban", "unban", "erase", "data"])
def test_a_name_is_not_taken_for_an_id(quietus, command):
    assert "player's id" in quietus("admin", command, "Ann", "--db", "games.db").failed()


async def test_a_doubtful_ban_says_why(server, admin):
    host = await server.open_table()
    for who, lines in ((host.player, 1), ("192.0.2.1", 1), ("p" + "a" * 21, 2), ("0.0.0.0/0", 2)):
        said = (await admin.text("ban", who, "--dry-run")).succeeded()
        assert len(said.splitlines()) == lines, said
