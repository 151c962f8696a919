from msgspec import structs


async def test_a_row_says_whose_turn_it_is_to_each_player_also_after_a_restart(server):
    host, guest = await server.running_table(settings={"public": True})
    await host.act("north", "add 1")
    for _ in range(2):
        wires = [await server.connect("Back", each.token) for each in (host, guest)]
        (mine,), (theirs,) = [(await wire.ok("tables"))["mine"] for wire in wires]
        assert (mine["text"], mine["my_turn"], mine["roles"]) == (
            "Waiting for Guest",
            False,
            ["north"],
        )
        assert (theirs["text"], theirs["my_turn"], theirs["role_labels"]) == (
            "Your turn",
            True,
            ["East"],
        )
        (public,) = (await (await server.connect()).ok("tables"))["public"]
        assert (public["waiting"], public["roles"]) == (["Guest"], [])
        await server.restart()
    guest = await server.back(guest)
    await guest.act("east", "add 1")
    assert (await guest.ok("tables"))["mine"][0]["waiting"] == ["Host", "Guest"]


async def test_a_resting_table_is_not_said_to_wait_for_its_bot(server, begin):
    me = await server.connect("Me")
    await begin(me, "wager", roles=["lead"])
    await me.ok("seat_bot", roles=["lead"], keep=True)
    await me.until(lambda view: view["table"].get("resting"))
    (row,) = (await me.ok("tables"))["mine"]
    assert row["text"] == "Waiting for a player to come back"


async def test_a_secret_question_is_only_in_its_own_players_list(server):
    host = await server.open_table("auction")
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["p1"])
    await guest.ok("claim", roles=["p2"])
    await host.ok("start")
    await host.act("p1", "call")
    (mine,), (theirs,) = [(await wire.ok("tables"))["mine"] for wire in (host, guest)]
    assert (mine["text"], mine["waiting"], theirs["text"]) == ("Waiting", [], "Your turn")


async def test_finished_games_are_paged_newest_first_and_add_up_to_a_record(server, begin, finish):
    me, tables = await server.connect("Me"), []
    for opening in ("wait", "wait", "blunder", "wait"):
        tables.append(await begin(me, "wager"))
        await me.act("lead", opening)
        await finish(me)
    fork = (await me.ok("fork", seq=me.seq - 1))["table"]
    await me.join(table=fork)
    await finish(me)
    closed = await begin(me, "wager")
    await me.ok("close")
    # Talk at an old table does not make its game a newer one.
    await me.join(table=tables[0])
    await me.ok("chat", text="Good game.")

    rows, page = [], {"next": None}
    while "next" in page:
        page = await me.ok("tables", limit=4, before=page["next"])
        rows += page["finished"]
    assert [row["table"] for row in rows] == [closed, fork, *reversed(tables)] and not page["mine"]
    assert [row.get("won") for row in rows] == [None, True, True, False, True, True]
    assert [row["fork"] for row in rows] == [False, True, False, False, False, False]
    lost = {key: rows[3][key] for key in ("text", "mission", "round", "roles", "score")}
    assert lost == {
        "text": "Lost: It is spoilt.",
        "mission": "Wager",
        "round": 6,
        "roles": ["lead", "aide"],
        "score": 0,
    }
    record = (await me.ok("record"))["records"]["wager"]
    assert [record[key] for key in ("played", "won", "streak", "best_streak")] == [4, 3, 1, 2]
    assert [str(best["score"]) for best in record["best"]] == ["10", "10", "10", "0"]
    assert await me.refused("tables", before="yesterday") == "bad_request"
    assert (await (await server.connect()).ok("tables"))["finished"] == []


async def test_each_rival_has_their_own_result_and_score(server, finish):
    host = await server.open_table("auction", seed="rivals")
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["p1"])
    await guest.ok("claim", roles=["p2"])
    await host.ok("start")
    outcome = await finish(host, guest)
    for wire, role in ((host, "p1"), (guest, "p2")):
        (row,) = (await wire.ok("tables"))["finished"]
        assert (row["won"], row["score"]) == (outcome["result"] == role, outcome["scores"][role])


async def test_again_opens_a_lobby_with_my_seats_and_the_bots_but_nobody_else(server):
    host = await server.open_table("tally", {"players": 3, "goal": 7})
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["north"])
    await guest.ok("claim", roles=["east"])
    await host.ok("seat_bot", roles=["south"], bot="random")
    await host.ok("close")
    elsewhere = await server.connect("Guest", guest.token)
    opened = await elsewhere.ok("again", table=host.table, id="once")
    assert await elsewhere.ok("again", table=host.table, id="once") == opened
    await elsewhere.join(table=opened["table"])
    table = elsewhere.view["table"]
    assert table["seats"] == {"east": guest.player, "south": "bot:random"}
    assert (table["status"], table["host"], table["options"]["goal"]) == ("lobby", guest.player, 7)
    assert await (await server.connect()).refused("again", table=host.table) == "forbidden"
    assert await (await server.guest(host.watch)).refused("again") == "forbidden"


async def test_a_game_whose_headline_fails_is_still_listed_and_ended(
    server, begin, finish, monkeypatch
):
    from wager import Wager

    monkeypatch.setattr(Wager, "info", structs.replace(Wager.info, headline=lambda *given: 1 / 0))
    me = await server.connect("Me")
    await begin(me, "wager")
    assert (await me.ok("tables"))["mine"][0]["text"] == "Your turn"
    await finish(me)
    assert (await me.ok("tables"))["finished"][0]["text"] == "Won: It has lasted."
