async def finished(server, **fields):
    host, guest = await server.running_table({"goal": 1}, **fields)
    await host.act("north", "add 1")
    return host, guest


async def test_the_rematch_of_an_autostart_table_starts(server):
    host = await server.open_table(options={"goal": 1}, settings={"autostart": True})
    await host.ok("claim", roles=["north", "east"])
    await host.act("north", "add 1")
    await host.accept("rematch")
    await host.accept("visit")
    assert host.view["table"]["status"] == "playing"


async def test_a_bot_covers_for_a_program_until_it_follows(server):
    host = await server.open_table(options={"goal": 1})
    program = await server.connect(None)
    program.token = (await program.ok("hello", name="Program", bot=True))["token"]
    await program.join(code=host.invite)
    await program.ok("claim", roles=["east"])
    await host.ok("claim", roles=["north"])
    await host.ok("start")
    await host.act("north", "add 1")
    player = host.view["table"]["seats"]["east"]
    await host.ok("rematch")
    await host.accept("visit")
    assert host.view["table"]["seats"]["east"] == "bot:adder"
    await program.join(table=host.table)
    assert program.view["table"]["seats"]["east"] == player


async def test_a_latecomer_follows_the_rematch_until_its_invite_is_renewed(server):
    host, _ = await finished(server)
    invite = host.invite
    await host.ok("rematch")
    late, later = await server.guest(invite), await server.guest(invite)
    assert (await late.accept("visit"))["access"] == "player"
    watcher = await server.guest(host.watch)
    await host.accept("visit")
    assert await watcher.refused("join", table=host.table) == "forbidden"
    assert (await watcher.accept("visit"))["access"] == "spectator"
    await host.ok("remove", player=late.player)
    for wire in (late, later):
        assert await wire.refused("join", table=host.table) == "forbidden"


async def test_a_host_who_is_still_at_the_last_game_is_not_called_away(server):
    _, guest = await finished(server)
    await guest.ok("rematch")
    await guest.accept("visit")
    assert "the host, Host, who has not come to this rematch," in (await guest.status())["text"]
