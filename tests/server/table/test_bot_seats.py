import pytest

from quietus_server.settings import Limits


async def table_with_bot(server, bot="adder", **fields):
    host = await server.open_table(options={"goal": 1000}, **fields)
    await host.ok("claim", roles=["north"])
    await host.ok("seat_bot", roles=["east"], bot=bot)
    await host.ok("start")
    return host


def adders(wire):
    return [event["text"].split()[0] for event in wire.events if event["type"] == "add"]


async def test_bots_let_people_go_first_unless_told_to_go_ahead(server):
    host = await table_with_bot(server)
    await host.ok("hint")  # A bot that was going to move has had its chance by now.
    await host.act("north", "add 1")
    await host.until(lambda view: len(adders(host)) == 2)
    await host.ok("go_ahead")
    await host.until(lambda view: len(adders(host)) == 3)
    assert adders(host) == ["North", "East", "East"]
    assert not host.view["table"]["go_ahead"]


async def test_a_person_claims_a_bots_role_and_a_bot_is_only_ever_a_name(server):
    host = await table_with_bot(server)
    assert await host.refused("seat_bot", roles=["north"], bot="os:system") == "bad_request"
    guest = await server.guest(host.invite)
    await guest.ok("claim", roles=["east"])
    assert set(guest.view["table"]["players"]) == {host.player, guest.player}


async def test_the_timer_passes_a_role_to_a_bot_and_keeps_it_for_its_holder(server):
    host, guest = await server.running_table({"goal": 1000}, settings={"timer": 60})
    await host.act("north", "add 1")
    deadline = host.view["deadline"]
    server.clock.ahead += 30
    await guest.ok("chat", text="one moment")
    assert guest.view["deadline"] == deadline
    server.clock.ahead += 32
    await host.until(lambda view: "East" in adders(host))
    assert host.view["table"]["covered"] == {"east": guest.player}
    stranger = await server.guest(host.invite)
    assert await stranger.refused("claim", roles=["east"]) == "forbidden"
    assert await stranger.refused("release", roles=["east"]) == "forbidden"
    await guest.ok("claim", roles=["east"])
    assert guest.view["table"]["covered"] == {}


@pytest.mark.parametrize("how", ["offline", "idle"])
async def test_seated_players_cover_for_a_host_who_is_gone(server, how):
    host, guest = await server.running_table()
    await host.ok("pause", paused=True)
    stranger = await server.guest(host.invite)
    assert await guest.refused("seat_bot", roles=["north"]) == "forbidden"
    if how == "offline":
        host.abort()
        await guest.next(kind="presence", online=sorted([guest.player, stranger.player]))
    else:
        server.clock.ahead += 301
    assert await stranger.refused("seat_bot", roles=["north"]) == "forbidden"
    await guest.ok("pause", paused=False)
    await guest.ok("seat_bot", roles=["north"])
    assert await guest.refused("claim", roles=["north"]) == "forbidden"


async def test_nobody_passes_a_present_players_role_to_a_bot(server):
    host = await server.open_table(settings={"autostart": True})
    north, east = await server.guest(host.invite), await server.guest(host.invite)
    await north.ok("claim", roles=["north"])
    await east.ok("claim", roles=["east"])
    host.abort()
    await east.next(kind="presence", online=sorted([north.player, east.player]))
    assert await east.refused("seat_bot", roles=["north"]) == "forbidden"
    north.abort()
    await east.next(kind="presence", online=[east.player])
    await east.ok("seat_bot", roles=["north"])


async def test_a_bot_in_two_private_seats_sees_only_the_secrets_of_the_one_that_moves(server):
    host = await server.open_table(options={"goal": 4})
    await host.ok("claim", roles=["north", "east"])
    await host.ok("start")
    await host.act("north", "note one")
    await host.act("east", "note two")
    await host.ok("seat_bot", roles=["north", "east"], bot="snoop")
    await host.until(lambda view: "outcome" in view)
    assert adders(host) == ["North", "East", "North", "East"]


@pytest.mark.parametrize("bot", ["faulty", "cheat", "dying"])
async def test_a_failing_bot_gives_up_its_seat_and_harms_nothing_else(server, bot):
    host = await table_with_bot(server, bot)
    await host.act("north", "add 1")
    await host.until(lambda view: "east" not in view["table"]["seats"])
    assert host.view["game"]["total"] == 1
    await host.ok("seat_bot", roles=["east"], bot="adder")
    await host.until(lambda view: view["game"]["total"] > 1)


@pytest.mark.slow
async def test_a_bot_that_never_answers_is_stopped(serve):
    host = await table_with_bot(await serve(limits=Limits(bot_seconds=1)), "stuck")
    await host.act("north", "add 1")
    await host.until(lambda view: "east" not in view["table"]["seats"])
    assert "keeps failing" in host.events[-1]["text"]
