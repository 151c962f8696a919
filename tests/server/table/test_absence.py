"""A vanished host, an absent teammate or rival, and a seat that is given back."""

import pytest

RIVALS = {"goal": 1000, "rivals": True}


async def test_a_lobby_gets_a_new_host_thirty_seconds_after_the_old_one_went(server):
    host = await server.open_table()
    guest, bystander = await server.guest(host.invite), await server.guest(host.invite)
    await host.ok("claim", roles=["north"])
    await guest.ok("claim", roles=["east"])
    server.clock.ahead += 100
    assert await guest.refused("hand_over", player=guest.player) == "forbidden"
    await guest.see_leave(host)
    status = await guest.status()
    assert status["text"].startswith("Waiting for the host, Host, who is away, to start. You can")
    assert (status["away"], status["offers"]) == ([host.player], [])
    assert 0 < status["recheck"] < 31
    assert await guest.refused("hand_over", player=guest.player) == "forbidden"
    server.clock.ahead += 30
    assert await bystander.refused("hand_over", player=bystander.player) == "forbidden"
    assert await guest.refused("hand_over", player=bystander.player) == "forbidden"
    await guest.accept("take_host")
    await guest.accept("start")
    assert guest.view["table"]["seats"] == {"north": host.player, "east": guest.player}


async def test_a_host_who_looked_in_a_moment_ago_has_not_gone(server):
    host, guest = await server.running_table()
    await guest.see_leave(host)
    server.clock.ahead += 100
    await guest.see_leave(await server.back(host))
    assert await guest.refused("hand_over", player=guest.player) == "forbidden"


async def test_a_guest_is_not_stranded_by_a_host_who_took_every_seat(server):
    host = await server.open_table()
    await host.ok("claim", roles=["north", "east"])
    guest = await server.guest(host.invite)
    await guest.see_leave(host)
    server.clock.ahead += 30
    await guest.accept("take_host")
    await guest.ok("release", roles=["east"])


async def test_taking_over_as_host_wins_a_rival_nothing(server):
    host, guest = await server.running_table(RIVALS)
    await guest.see_leave(host)
    server.clock.ahead += 30
    await guest.ok("hand_over", player=guest.player)
    assert await guest.refused("close") == "forbidden"
    assert await guest.refused("remove", player=host.player) == "forbidden"
    assert await guest.refused("configure", settings={"timer": 1}) == "forbidden"
    host = await server.back(host)
    await host.ok("hand_over", player=host.player)
    await host.ok("close")


async def test_a_host_who_took_over_removes_the_absent_only_after_the_games_patience(server):
    host, guest = await server.running_table()
    await guest.see_leave(host)
    server.clock.ahead += 30
    await guest.accept("take_host")
    await guest.ok("release", roles=["north"])
    assert await guest.refused("remove", player=host.player) == "forbidden"
    server.clock.ahead += 91
    await guest.ok("remove", player=host.player)


async def test_calling_a_rematch_makes_a_rival_no_stronger_a_host(server):
    host, guest = await server.running_table(RIVALS)
    await host.ok("close")
    await guest.see_leave(host)
    await guest.ok("rematch")
    await guest.accept("visit")
    await guest.ok("start")
    assert await guest.refused("remove", player=host.player) == "forbidden"


@pytest.mark.parametrize("how", ["pause", "wrong clock", "restart", "long timer"])
async def test_only_time_in_which_a_rival_could_have_moved_counts_against_them(server, how):
    host, guest = await server.running_table(
        RIVALS, settings={"timer": 9999 * (how == "long timer")}
    )
    await host.see_leave(guest)
    server.clock.ahead += 31
    if how == "pause":
        await host.ok("pause")
        server.clock.ahead += 3600
        await host.ok("pause", paused=False)
    elif how == "restart":
        await server.stop()
        server.clock.ahead += 3600
        host = await (await server.start()).back(host)
        server.clock.ahead += 31
    elif how == "wrong clock":
        server.clock.wrong = 3600
    else:
        server.clock.ahead += 3600
    assert await host.refused("seat_bot", roles=["east"]) == "forbidden"


async def test_a_rival_host_cannot_cut_the_timer_short_or_peek_under_another_name(server):
    host, guest = await server.running_table(RIVALS)
    assert await host.refused("configure", settings={"timer": 1}) == "forbidden"
    await host.see_leave(guest)
    await host.ok("remove", player=guest.player)
    disguised = await server.guest((await host.join(table=host.table))["invite"])
    assert await disguised.refused("claim", roles=["east"]) == "forbidden"
    assert await host.refused("seat_bot", roles=["east"]) == "forbidden"
    server.clock.ahead += 121
    await disguised.ok("claim", roles=["east"])


async def test_the_bar_names_an_absent_teammate_and_offers_each_person_what_works(server):
    host = await server.open_table(options={"players": 3, "goal": 1000})
    ann, bo = await server.guest(host.invite, "Ann"), await server.guest(host.invite, "Bo")
    for wire, role in ((host, "north"), (ann, "east"), (bo, "south")):
        await wire.ok("claim", roles=[role])
    await host.ok("start")
    await host.act("north", "add 1")
    await ann.act("east", "add 1")
    await ann.see_leave(bo)
    status = await ann.status()
    assert (status["text"], status["offers"]) == ("Waiting for Bo (South), who is away.", [])
    await host.accept("cover")
    assert host.view["table"]["covered"] == {"south": bo.player}
    bo = await server.back(bo)
    assert (await bo.offers())["take_back"]["label"] == "Take my seat back"


async def test_a_newcomer_is_invited_to_a_bots_seat(server):
    host = await server.open_table()
    await host.ok("claim", roles=["north"])
    await host.accept("start")
    newcomer = await server.guest(host.invite)
    await newcomer.accept("claim")
    assert newcomer.view["table"]["seats"]["east"] == newcomer.player


async def test_not_even_the_host_takes_or_steers_an_absent_rivals_seat(server):
    host, guest = await server.running_table(RIVALS)
    await guest.act("east", "note treasure")
    friend = await server.guest(host.invite)
    await host.see_leave(guest)
    east = {"roles": ["east"]}
    for kind, fields in [
        ("claim", {}),
        ("release", {}),
        ("seat_bot", {}),
        ("assign", {"player": host.player}),
        ("assign", {"player": friend.player}),
    ]:
        assert await host.refused(kind, **east, **fields) == "forbidden"
    server.clock.ahead += 121
    assert await host.refused("seat_bot", **east, bot="random") == "forbidden"
    assert "bots" not in (await host.offers())["cover"]
    await host.accept("cover")
    assert await host.refused("seat_bot", **east, bot="random") == "forbidden"
    await host.ok("remove", player=guest.player)
    await host.ok("seat_bot", roles=["north"])
    assert await host.refused("claim", **east) == "forbidden"
    assert await host.refused("seat_bot", **east, bot="random") == "forbidden"
    assert b"treasure" not in host.bytes + friend.bytes


async def test_a_lone_player_may_change_sides(server):
    host = await server.open_table(options=RIVALS)
    await host.ok("claim", roles=["north"])
    await host.ok("start", bots=True)
    await host.ok("seat_bot", roles=["east"], bot="random")
    await host.ok("claim", roles=["east"])
    assert set(host.view["table"]["seats"].values()) == {host.player}


@pytest.mark.parametrize("first", ["release", "remove"])
async def test_the_host_cannot_read_a_teammates_secrets(server, first):
    host, guest = await server.running_table()
    await guest.act("east", "note treasure")
    await host.see_leave(guest)
    assert await host.refused("assign", roles=["east"], player=host.player) == "forbidden"
    await host.ok(first, roles=["east"], player=guest.player)
    assert await host.refused("claim", roles=["east"]) == "forbidden"
    assert b"treasure" not in host.bytes


async def test_the_host_gives_a_seat_to_a_new_browser_and_it_stays_its_first_owners(server):
    host, guest = await server.running_table()
    again = await server.guest(host.invite, "Guest")
    assert again.view["table"]["players"][again.player]["name"] == "Guest (2)"
    assert await host.refused("assign", roles=["east"], player=again.player) == "forbidden"
    await host.see_leave(guest)
    await host.ok("assign", roles=["east"], player=again.player)
    await again.act("east", "add 1")
    guest = await server.back(guest)
    await guest.accept("take_back")
    assert await again.refused("claim", roles=["east"]) == "forbidden"
