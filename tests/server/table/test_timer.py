"""The turn timer gives a person all of their time, and never plays a game away."""

import pytest

from quietus_server import uptime
from quietus_server.journal.interface import Unavailable
from quietus_server.live import scheduler
from quietus_server.settings import Limits
from tests.support.servers import eventually

TIMED = {"options": {"goal": 1000}, "settings": {"timer": 60}}
DAY = 86_400


def resting(view):
    return view["table"]["resting"]


async def left(wire):
    return (await wire.status())["seconds_left"]


async def test_with_everyone_timed_out_the_table_waits_and_says_so(server):
    host, guest = await server.running_table(**TIMED)
    server.clock.ahead += 61
    await guest.until(resting)
    assert guest.view["table"]["seats"] == {"north": host.player, "east": guest.player}
    assert "deadline" not in guest.view
    assert (await guest.status())["text"].startswith("Your turn: East. The table rests")
    await guest.accept("resume")
    assert await left(guest) > 50
    assert guest.view["game"]["total"] == 0


async def test_the_last_person_to_be_timed_out_stops_the_bots_too(server):
    host, guest = await server.running_table(**TIMED)
    await host.act("north", "add 1")
    server.clock.ahead += 61
    await host.until(lambda view: view["game"]["total"] > 1)
    server.clock.ahead += 61
    await host.until(resting)
    assert host.view["table"]["covered"] == {"east": guest.player}
    await host.act("north", "add 1")
    total = host.view["game"]["total"]
    await host.until(lambda view: view["game"]["total"] > total)


async def test_a_covering_bot_stops_when_the_last_person_goes_and_starts_when_they_return(server):
    host, guest = await server.running_table({"goal": 1000})
    watcher = await server.guest(host.watch)
    await host.act("north", "add 1")
    await watcher.see_leave(host)
    await guest.ok("seat_bot", roles=["east"], keep=True)
    await watcher.until(resting)
    assert watcher.view["game"]["total"] == 1
    await server.back(host)
    await watcher.until(lambda view: view["game"]["total"] > 1)
    await guest.accept("take_back")
    assert guest.view["table"]["seats"]["east"] == guest.player


async def test_someone_who_comes_back_to_a_late_player_waits_half_a_minute_more(server):
    host, guest = await server.running_table({"goal": 1000}, settings={"timer": 3000})
    await host.act("north", "add 1")
    await guest.see_leave(host)
    server.clock.ahead += 3001
    await guest.until(resting)
    host = await server.back(host)
    await host.until(lambda view: not resting(view))
    assert 0 < await left(host) <= 30
    server.clock.ahead += 31
    await host.until(lambda view: view["table"]["covered"] == {"east": guest.player})


async def test_a_pause_keeps_the_time_left(server):
    host, _ = await server.running_table(**TIMED)
    server.clock.ahead += 30
    await host.ok("pause")
    held = await left(host)
    assert held == host.view["time_left"] <= 30
    server.clock.ahead += 500
    await host.ok("chat", text="Tea?")
    assert await left(host) == held
    await host.ok("pause", paused=False)
    assert 0 < await left(host) <= held
    assert host.view["deadline"] <= server.clock() + held + 1


async def test_playback_does_not_count_but_cannot_stall_a_game(server):
    host, guest = await server.running_table(**TIMED)
    await host.act("north", "add 1")
    before = host.seq
    assert (await host.ok("extend", seconds=50))["seq"] == before
    await guest.ok("extend", seconds=50)
    server.clock.ahead += 70
    await guest.ok("extend")
    assert await left(guest) > 50
    for _ in range(3):
        await guest.ok("extend", seconds=10**6)
    assert await left(guest) <= 60 + 120 - 70


async def test_time_for_which_the_server_was_down_does_not_count(server):
    host, _ = await server.running_table(**TIMED)
    await host.act("north", "add 1")
    await server.stop()
    server.clock.ahead += 600
    await server.start()
    host = await server.back(host)
    await host.until(lambda view: view["deadline"] > server.clock())
    assert await left(host) > 50
    assert not host.view["table"]["covered"]


async def test_time_for_which_the_store_was_away_does_not_count(server, monkeypatch):
    host, _ = await server.running_table(**TIMED)
    await host.ok("pause")
    monkeypatch.setattr(scheduler, "_POLL_SECONDS", 0.1)
    monkeypatch.setattr(uptime, "_GRACE_SECONDS", 0.15)
    polls = []

    async def away(*arguments):
        polls.append(arguments)
        raise Unavailable("away")

    with monkeypatch.context() as patch:
        patch.setattr(server.journal, "claim_due", away)
        await eventually(lambda: len(polls) > 2)
        await host.ok("pause", paused=False)
        held, seen = await left(host), len(polls)
        await eventually(lambda: len(polls) > seen + 2)
        assert await left(host) == pytest.approx(held, abs=0.02)
    server.clock.ahead += held - 0.2
    await host.until(resting)


async def test_a_long_timer_survives_a_restart_nearly_whole(server):
    host, _ = await server.running_table(settings={"timer": 3 * DAY})
    before = host.seq
    server.clock.ahead += 2 * DAY
    await host.reach(before + 1)
    await server.restart()
    assert await left(await server.back(host)) == pytest.approx(DAY, abs=60)


@pytest.mark.parametrize("wrong", [400 * DAY, -400 * DAY])
async def test_a_clock_that_jumps_neither_ends_a_turn_nor_stalls_it(server, wrong):
    host, guest = await server.running_table(**TIMED)
    await host.act("north", "add 1")
    server.clock.wrong = wrong
    await host.until(lambda view: abs(view["deadline"] - server.clock()) < 61)
    assert not host.view["table"]["covered"]
    server.clock.wrong = 0
    server.clock.ahead += 61
    await host.until(lambda view: view["game"]["total"] > 1)
    assert host.view["table"]["covered"] == {"east": guest.player}


async def test_bots_move_although_they_were_left_due_by_a_clock_far_ahead(server):
    server.clock.wrong = 400 * DAY
    host = await server.open_table(options={"goal": 10**6})
    await host.ok("start", bots=True)
    await server.stop()
    server.clock.wrong = 0
    await server.start()
    host = await server.back(host)
    await host.reach(host.seq + 2)
    assert host.view["game"]["total"] > 0


async def test_the_timer_does_not_seat_a_bot_that_has_had_to_give_up(serve):
    server = await serve(limits=Limits(moves=2))
    host = await server.open_table(options={"goal": 1000}, settings={"timer": 60})
    await host.ok("start", bots=True)
    await host.until(lambda view: not view["table"]["seats"])
    assert "deadline" not in host.view


async def test_undoing_and_redoing_buys_a_rival_no_time(server):
    host = await server.open_table("auction", settings={"timer": 60})
    await host.ok("claim", roles=["p1"])
    await (await server.guest(host.invite)).ok("claim", roles=["p2"])
    await host.ok("start")
    await host.act("p1", "raise")
    for _ in range(3):
        server.clock.ahead += 10
        await host.ok("undo")
        await host.act("p1", "raise")
    assert await left(host) <= 30
    await host.act("p1", "raise")
    assert await left(host) > 50
