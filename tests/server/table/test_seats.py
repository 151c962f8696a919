async def test_a_claim_is_all_or_nothing_and_the_host_starts_a_full_table(server):
    host = await server.open_table()
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["north"])
    assert await guest.refused("claim", roles=["east", "north"]) == "forbidden"
    assert guest.view["table"]["seats"] == {"north": host.player}
    assert await host.refused("start") == "illegal"
    await guest.ok("claim", roles=["east"])
    assert await guest.refused("start") == "forbidden"
    await host.ok("start")
    assert await host.refused("start") == "illegal"


async def test_autostart_begins_with_the_claim_that_fills_the_table(server):
    host = await server.open_table(settings={"autostart": True})
    before = host.seq
    await host.ok("claim", roles=["north", "east"])
    assert (host.seq, host.view["table"]["status"]) == (before + 1, "playing")


async def test_only_the_holder_and_the_host_move_a_taken_role(server):
    host, guest = await server.running_table()
    for kind, fields in [("release", {}), ("seat_bot", {}), ("assign", {"player": guest.player})]:
        assert await guest.refused(kind, roles=["north"], **fields) == "forbidden"
    await host.ok("release", roles=["east"])
    assert await guest.refused("act", role="east", command="roll") == "forbidden"


async def test_only_the_host_hands_out_a_restricted_role(server):
    host = await server.open_table(options={"judge": True})
    guest = await server.guest(host.invite)
    assert await guest.refused("claim", roles=["judge"]) == "forbidden"
    assert await host.refused("seat_bot", roles=["judge"]) == "forbidden"
    await host.ok("assign", roles=["judge"], player=guest.player)
    assert await guest.refused("assign", roles=["judge"], player=host.player) == "forbidden"


async def test_a_spectator_only_watches_even_with_a_players_token(server):
    host, _ = await server.running_table()
    watcher = await server.connect("Host", host.token)
    assert (await watcher.join(code=host.watch))["access"] == "spectator"
    assert await watcher.refused("act", role="north", command="roll") == "forbidden"
    assert await watcher.refused("chat", text="hi") == "forbidden"
    await host.ok("configure", settings={"spectator_chat": True})
    await watcher.ok("chat", text="hi")
    assert watcher.events[-1]["text"] == "Host (watching): hi"
    await host.ok("renew", code="invite")
    await watcher.ok("history", after=0, limit=100)
    links = [push for push in host.pushes("signal") if push["kind"] == "links"]
    for invite in (host.invite, links[0]["invite"]):
        assert invite.encode() not in watcher.bytes


async def test_removing_a_player_frees_the_seats_and_renews_the_invite_at_once(server):
    host, guest = await server.running_table()
    assert await guest.refused("remove", player=host.player) == "forbidden"
    before = host.seq
    assert (await host.ok("remove", player=guest.player))["seq"] == before + 1
    await guest.next(kind="dismissed")
    assert host.view["table"]["seats"] == {"north": host.player}
    assert await guest.refused("join", table=host.table) == "forbidden"
    assert await guest.refused("join", code=host.invite) == "not_found"
    assert await guest.refused("claim", roles=["east"], table=host.table) == "bad_request"


async def test_renewing_the_watch_link_sends_spectators_away(server):
    host = await server.open_table()
    watcher = await server.guest(host.watch)
    await host.ok("renew", code="watch")
    await watcher.next(kind="dismissed")
    assert await watcher.refused("join", code=host.watch) == "not_found"


async def test_options_change_in_the_lobby_only(server):
    host = await server.open_table(options={"players": 3, "goal": 9})
    await host.ok("claim", roles=["north", "east", "south"])
    await host.ok("configure", options={"players": 2})
    table = host.view["table"]
    assert (table["roles"], table["options"]["goal"]) == (["north", "east"], 9)
    assert "south" not in table["seats"]
    await host.ok("start")
    assert await host.refused("configure", options={"goal": 1}) == "illegal"


async def test_the_host_pauses_hands_over_and_closes(server):
    host, guest = await server.running_table()
    assert await guest.refused("pause", paused=True) == "forbidden"
    await host.ok("pause", paused=True)
    assert await guest.refused("act", role="east", command="roll") == "illegal"
    assert await host.refused("remove", player=host.player) == "forbidden"
    await host.ok("hand_over", player=guest.player)
    assert await host.refused("close") == "forbidden"
    await guest.ok("close")
    assert guest.view["outcome"]["result"] == "closed"


async def test_a_rematch_is_one_new_table_with_the_same_seats_and_a_new_seed(server):
    host, guest = await server.running_table({"goal": 1}, seed="known")
    assert await guest.refused("rematch") == "illegal"
    await host.act("north", "add 1")
    assert (await guest.ok("rematch"))["seq"] == (await host.ok("rematch"))["seq"]
    old = guest.view["table"]
    await guest.join(table=old["rematch"]["table"])
    new = guest.view["table"]
    assert (new["seats"], new["options"], new["host"]) == (
        old["seats"],
        old["options"],
        host.player,
    )
    assert new["commitment"] != old["commitment"]


async def test_lists_hold_my_unfinished_tables_and_the_public_ones(server):
    private = await server.open_table()
    public = await server.open_table(settings={"public": True, "title": "Friday"})
    stranger = await server.connect()
    listed = await private.ok("tables")
    assert [row["table"] for row in listed["mine"]] == [private.table]
    assert [(row["title"], row["host"]) for row in listed["public"]] == [("Friday", "Host")]
    assert public.invite.encode() not in private.bytes
    assert await stranger.refused("join", table=private.table) == "forbidden"
    assert (await stranger.join(table=public.table))["access"] == "spectator"
    await public.ok("configure", settings={"public": False})
    await stranger.next(kind="dismissed")
    await private.ok("close")
    listed = await private.ok("tables")
    assert listed["mine"] == listed["public"] == []


async def test_presence_and_pings_pass_without_being_stored(server):
    host, guest = await server.running_table()
    watcher, before = await server.guest(host.watch), host.seq
    await host.next(kind="presence", online=sorted([host.player, guest.player]), spectators=1)
    await guest.ok("signal", kind="ping", data={"square": "c4"})
    await watcher.next(kind="ping", player=guest.player, data={"square": "c4"})
    assert await watcher.refused("signal", kind="ping", data={}) == "forbidden"
    guest.abort()
    await host.next(kind="presence", online=[host.player])
    assert host.seq == before
