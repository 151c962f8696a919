import pytest


async def test_a_fork_plays_on_from_the_position_with_new_dice(server, begin, finish):
    me = await server.connect("Me")
    old = await begin(me, "wager", roles=["lead"], seed="known")
    started = me.seq
    await me.act("lead", "wait")
    seq, position = me.seq, me.view["game"]
    await me.act("lead", "blunder")
    assert (await finish(me))["result"] == "lost"
    for wrong, code in ((started - 1, "illegal"), (me.seq, "illegal"), (999, "bad_request")):
        assert await me.refused("fork", seq=wrong) == code
    opened = await me.ok("fork", seq=seq, id="once")
    assert opened.keys() == {"type", "id", "table", "invite", "watch"}
    await server.restart()
    me = await server.back(me)
    assert await me.ok("fork", seq=seq, id="once") == opened

    await me.join(table=opened["table"])
    table = me.view["table"]
    assert (me.view["game"], table["status"], table["chosen_seed"]) == (position, "playing", False)
    assert table["seats"] == {"lead": me.player, "aide": "bot:patient"}
    assert table["fork"] == {"table": old, "seq": seq}
    assert await me.refused("undo") == "illegal"
    assert (await finish(me))["result"] == "won"
    assert me.view["table"]["seed"] != "known"


@pytest.mark.parametrize("kind", ["fork", "again"])
async def test_a_player_keeps_their_name_on_a_device_that_does_not_know_it(server, begin, kind):
    me = await server.connect("Me")
    old = await begin(me, "wager")
    device = await server.connect("Guest", me.token)
    await device.join(table=(await device.ok(kind, table=old, seq=me.seq))["table"])
    assert device.view["table"]["players"][me.player]["name"] == "Me"


async def test_a_player_whose_assassin_is_dead_gets_a_living_one_too(server):
    host = await server.open_table("assassins", seed="fork")
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["eversor"])
    await guest.ok("claim", roles=["vindicare", "callidus", "culexus"])
    await host.ok("start")
    await host.act("eversor", "move h19")
    alive = host.seq
    await host.act("eversor", "omegon")
    for seq, expected in ((alive, {"eversor"}), (host.seq, {"eversor", "vindicare"})):
        forker = await server.connect("Forker", host.token)
        await forker.join(table=(await host.ok("fork", seq=seq))["table"])
        seats = forker.view["table"]["seats"]
        assert {role for role in seats if seats[role] == host.player} == expected


async def test_a_fork_of_a_running_game_deals_the_secrets_afresh(server):
    host = await server.open_table("auction")
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["p1"])
    await guest.ok("claim", roles=["p2"])
    await host.ok("start")
    await guest.reach(host.seq)
    watcher = await server.guest(host.watch)
    seen = {"rival's": set(), "own": set(), "watched": set()}
    for _ in range(8):
        for wire, keys in ((host, {"p1": "own", "p2": "rival's"}), (watcher, {"p1": "watched"})):
            forker = await server.connect("Forker", wire.token)
            await forker.join(table=(await wire.ok("fork", seq=host.seq))["table"])
            await forker.ok("close")
            (first, *_) = (await forker.ok("history", private=True))["updates"]
            for role, key in keys.items():
                seen[key].add(first["private"][role]["stakes"][role])
    assert seen["own"] == {host.view["game"]["stakes"]["p1"]}
    assert len(seen["rival's"]) > 1 and len(seen["watched"]) > 1


async def test_a_game_that_cannot_deal_afresh_keeps_its_secrets(server):
    host, _ = await server.running_table()
    for _ in ("running", "over"):
        status = await host.status()
        assert not status["may_fork"] and "hidden" in status["why_not_fork"]
        assert await host.refused("fork", seq=host.seq) == "forbidden"
        assert await host.refused("choices", role="east", seq=host.seq) == "forbidden"
        assert await host.refused("hint", role="east", seq=host.seq) == "forbidden"
        await host.request("close")
    assert await host.refused("review") == "illegal"


async def test_a_campaign_is_not_forked(server, begin):
    me = await server.connect()
    await me.join(table=(await me.ok("create", game="campaign"))["table"])
    await me.ok("claim", roles=me.view["table"]["roles"][:1])
    await me.ok("start", bots=True)
    assert await me.refused("fork", seq=me.seq) == "illegal"


@pytest.mark.parametrize("kind", ["fork", "again"])
async def test_a_guest_needs_the_clubs_key_for_a_table_of_their_own(serve, begin, kind):
    server = await serve(key="club")
    host = await server.connect("Host")
    await begin(host, "wager", key="club")
    guest = await server.guest(host.invite)
    assert await guest.refused(kind, seq=host.seq) == "forbidden"
    await guest.ok(kind, seq=host.seq, key="club")


async def test_a_replay_asks_about_any_past_position(server, begin, finish):
    me = await server.connect("Me")
    await begin(me, "wager")
    rounds = {}
    for _ in range(40):
        await me.act("lead", "wait")
        rounds[me.seq] = 2
        await me.ok("undo")
        rounds[me.seq] = 1
    watcher = await server.guest(me.watch)
    assert await watcher.refused("hint", seq=me.seq) == "not_your_turn"
    await finish(me)
    for seq in [*reversed(rounds), *rounds][::3]:
        assert (await watcher.ok("ask", question="round", seq=seq))["answer"] == {
            "round": rounds[seq]
        }
    hint = await watcher.ok("hint", seq=min(rounds))
    assert (hint["seq"], hint["reason"]) == (min(rounds), "Round 2 is no time for risks.")
    assert len((await watcher.ok("choices", role="lead", seq=min(rounds)))["choices"]) == 3
    assert await watcher.refused("ask", question="round", seq=1) == "illegal"


@pytest.mark.parametrize("game", ["assassins", "champions", "thebes"])
async def test_the_shipped_games_fork_to_what_the_player_saw(server, begin, game):
    me = await server.connect("Me")
    await begin(me, game)
    for _ in range(6):
        role = me.view["waiting"][0]
        seq, seen = me.seq, me.view
        await me.act(role, (await me.ok("choices", role=role))["choices"][0]["command"])
    await me.join(table=(await me.ok("fork", seq=seq))["table"])
    assert (me.view["game"], me.view["waiting"]) == (seen["game"], seen["waiting"])
    await me.act(role, (await me.ok("choices", role=role))["choices"][0]["command"])
