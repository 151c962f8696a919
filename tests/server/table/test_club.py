"""A members-only server, and its caps."""

import asyncio

KEY = "open sesame"


async def test_opening_a_table_needs_the_key_and_guests_and_rematches_need_none(serve):
    server = await serve(key=KEY)
    guest = await server.connect(None)
    assert not (await guest.ok("hello", name="Guest", key="wrong"))["may_create"]
    assert await guest.refused("create", game="tally") == "forbidden"
    assert await guest.refused("create", game="tally", key="é") == "forbidden"
    host = await server.open_table(options={"goal": 1}, key=KEY)
    await guest.join(code=host.invite)
    await host.ok("close")
    await guest.ok("rematch")
    assert await guest.refused("create", game="tally") == "forbidden"
    assert KEY.encode() not in guest.bytes
    assert KEY.encode() not in b"".join(await server.journal.read(host.table, 0, 10))
    assert (await guest.ok("hello", name="Guest", key=KEY))["may_create"]
    await guest.ok("create", game="tally")


async def test_a_player_has_only_so_many_open_tables_however_they_ask(serve):
    server = await serve(tables_per_player=2)
    host = await server.open_table()
    await (await server.connect("Host", host.token)).join(code=(await server.open_table()).invite)
    tabs = [await server.connect("Host", host.token) for _ in range(4)]
    replies = await asyncio.gather(*(tab.request("create", game="tally") for tab in tabs))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["forbidden"] * 3 + ["ok"]
    await host.ok("close")
    await host.ok("create", game="tally")
    assert await host.refused("rematch") == "forbidden"


async def test_with_public_tables_off_the_old_ones_are_hidden_too(server):
    host = await server.open_table(settings={"public": True})
    server.settings["public_tables"] = False
    await server.restart()
    stranger = await server.connect()
    assert (await stranger.ok("tables"))["public"] == []
    assert await stranger.refused("join", table=host.table) == "forbidden"
    assert await stranger.refused("create", game="tally", settings={"public": True}) == "forbidden"
    await (await server.back(host)).ok("configure", settings={"title": "Still ours"})
