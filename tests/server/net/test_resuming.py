"""Coming back: after a refresh, a dropped connection, a long sleep or a restart."""

import pytest

from quietus_server.settings import Settings
from tests.support.servers import eventually


async def return_of(server, wire, **fields):
    """The same player on a new connection, with the view that the old one had."""
    again = await server.connect("Back", wire.token)
    again.view, again.seq = wire.view, wire.seq
    await again.join(table=wire.table, since=wire.seq, **{"epoch": wire.epoch} | fields)
    return again


async def test_a_refresh_that_overtakes_the_old_socket_keeps_the_seat(server):
    host, guest = await server.running_table()
    again = await return_of(server, guest)
    await guest.socket.close()
    await again.act("east", "add 2")
    await host.reach(again.seq)
    assert host.view["table"]["seats"]["east"] == guest.player
    await host.ok("signal", kind="ping")
    await again.next(kind="ping")


async def test_two_tabs_on_one_seat_both_play_and_both_see(server):
    host, tab = await server.running_table()
    other_tab = await return_of(server, tab)
    await tab.act("east", "add 1")
    await host.act("north", "add 1")
    await other_tab.act("east", "add 2")
    await tab.reach(other_tab.seq)
    assert tab.view == other_tab.view
    assert tab.view["game"]["total"] == 4


async def test_two_tabs_on_two_tables_have_no_cross_talk(server):
    here, _ = await server.running_table()
    there = await server.connect("Host", here.token)
    await there.join(table=(await there.ok("create", game="tally"))["table"])
    await there.ok("claim", roles=["north", "east"])
    await there.ok("start")
    await there.act("north", "add 2")
    assert await here.refused("act", table=there.table, role="north", command="roll")
    await here.act("north", "add 1")
    await there.ok("history")
    assert (here.view["game"]["total"], there.view["game"]["total"]) == (1, 2)
    for tab in (here, there):
        assert {push["table"] for push in tab.received if "table" in push} == {tab.table}


async def test_a_connection_that_joins_another_table_hears_no_more_of_the_first(server):
    host, guest = await server.running_table()
    await guest.join(code=(await server.open_table()).invite)
    guest.received.clear()
    await host.ok("chat", text="Still there?")
    await guest.ok("history")
    assert not guest.pushes("update")


@pytest.mark.parametrize("phase", ["lobby", "playing", "over"])
async def test_opening_the_invite_again_leaves_the_seats_as_they_are(server, phase):
    host = await server.open_table()
    guest = await server.guest(host.invite)
    await guest.ok("claim", roles=["east"])
    await host.ok("claim", roles=["north"])
    for step in {"lobby": [], "playing": ["start"], "over": ["start", "close"]}[phase]:
        await host.ok(step)
    for player in (host, guest, guest):
        again = await server.guest(host.invite, "Another name", token=player.token)
        assert (again.seq, again.view["table"]) == (host.seq, host.view["table"])


async def test_a_player_who_slept_for_ten_minutes_keeps_the_seat_and_catches_up(server):
    host, guest = await server.running_table()
    guest.abort()
    server.clock.ahead = 600
    await host.act("north", "roll")
    await host.ok("chat", text="Wake up.")
    again = await return_of(server, guest)
    assert again.view["game"] == host.view["game"]
    await again.act("east", "add 1")


async def test_a_spectator_resumes_with_just_the_missed_updates(server):
    host, _ = await server.running_table()
    watcher = await server.guest(host.watch)
    await host.act("north", "roll")
    await host.ok("chat", text="Six?")
    await server.restart()
    again = await return_of(server, watcher, code=host.watch)
    assert not again.pushes("snapshot")
    assert [event["type"] for event in again.events] == ["add", "chat"]
    assert again.view == (await server.guest(host.watch)).view


@pytest.mark.parametrize("change", ["seats", "epoch", "the future"])
async def test_resuming_starts_from_a_snapshot_when_patches_would_mislead(server, change):
    host, _ = await server.running_table()
    watcher = await server.guest(host.watch)
    if change == "seats":
        await host.ok("release", roles=["east"])
    elif change == "epoch":
        watcher.epoch = "another"
    else:
        watcher.seq += 5
    again = await return_of(server, watcher, code=host.watch)
    assert len(again.pushes("snapshot")) == 1
    assert again.seq == host.seq


async def test_a_restart_keeps_the_position_the_undo_and_the_place_in_the_dice(server):
    async def play(restarts):
        host, guest = await server.running_table({"goal": 1000}, seed="the same")
        for _ in range(30):
            await host.act("north", "roll")
            await guest.act("east", "roll")
        await host.act("north", "add 2")
        if restarts:
            await server.restart()
            host = await return_of(server, host)
        await host.ok("undo")
        await host.act("north", "roll")
        return host.view["game"], host.events[-1]

    assert await play(restarts=True) == await play(restarts=False)


async def test_an_idle_table_sends_heartbeats(serve):
    host, _ = await (await serve(heartbeat=0.1)).running_table()
    assert (await host.next(type="heartbeat"))["seq"] == host.seq


async def test_bots_play_on_in_an_empty_room_and_a_late_arrival_sees_the_result(server):
    host = await server.open_table(options={"goal": 60})
    await host.ok("seat_bot", roles=["north", "east"])
    await host.ok("start")
    host.abort()
    await server.restart()
    server.clock.ahead += Settings().lease
    passer_by = await server.connect("Host", host.token)

    async def finished():
        return not (await passer_by.ok("tables"))["mine"]

    await eventually(finished)
    late = await server.guest(host.watch)
    assert late.view["outcome"]["result"] == "won"
    assert late.view["game"]["total"] >= 60
