import pytest

from tests.support.past_games import fix_the_day

DAILY = {"daily": True}


@pytest.fixture(autouse=True)
def noon(server):
    fix_the_day(server)


async def rows(wire, **fields):
    ladders = (await wire.ok("ladder", game="wager", **fields))["ladders"]
    return [row for ladder in ladders for row in ladder["rows"]]


async def test_those_who_opt_in_are_ranked_with_their_bots_and_hints(server, begin, finish):
    ann, bob, cat = [await server.connect(name) for name in ("Ann", "Bob", "Cat")]
    await begin(ann, "wager", DAILY)
    await ann.act("lead", "blunder")
    await begin(bob, "wager", DAILY, ["lead"])
    await bob.ok("hint")
    await begin(cat, "wager", DAILY)
    await cat.ok("fork", seq=cat.seq)
    assert await cat.refused("enter_ladder") == "illegal"
    for wire in (ann, bob, cat):
        await finish(wire)
    # Looking back is no help any more.
    await ann.ok("hint", seq=ann.seq - 1)
    assert await rows(ann) == []
    for wire in (ann, bob, cat):
        await wire.accept("enter_ladder")
    await server.restart()
    ann, bob, cat = [await server.back(wire) for wire in (ann, bob, cat)]
    keys = ("rank", "names", "score", "bots", "hints", "mine")
    assert [[row[key] for key in keys] for row in await rows(ann)] == [
        [1, ["Bob"], 10, 1, True, False],
        [1, ["Cat"], 10, 0, True, False],
        [3, ["Ann"], 0, 0, False, True],
    ]
    day = (daily := (await bob.status())["daily"])["day"]
    assert daily["share"] == (
        f"Quietus daily {day} · Wager · Won in round 6 · 10 points · 1 bot · with hints"
        " · first attempt"
    )
    await bob.accept("leave_ladder")
    await cat.ok("erase")
    server.clock.ahead += 86_400
    assert await rows(ann) == []
    assert [row["names"] for row in await rows(ann, day=day)] == [["Ann"]]
    assert await ann.refused("ladder", game="wager", day="soon") == "bad_request"


async def test_only_a_first_attempt_counts_even_if_it_was_walked_away_from(server, begin, finish):
    friend = await server.open_table("wager", DAILY)
    me = await server.guest(friend.invite, "Me")
    await me.ok("claim", roles=["lead"])
    assert (await me.status())["daily"]["counts"]
    await friend.ok("start", bots=True)
    await me.ok("remove", player=me.player)

    await begin(me, "wager", DAILY)
    await finish(me)
    daily = (await me.status())["daily"]
    assert not daily["counts"] and "first attempt" in daily["why"] and "practice" in daily["share"]
    assert "enter_ladder" not in await me.offers()
    assert await me.refused("enter_ladder") == "illegal"

    # Someone who has seen it spoils a newcomer's attempt, who is told before the start.
    new = await server.open_table("wager", DAILY)
    await new.ok("claim", roles=["aide"])
    await me.join(code=new.invite)
    await me.ok("claim", roles=["lead"])
    assert "not the first attempt for Me" in (await new.status())["daily"]["why"]

    server.clock.ahead += 86_400
    await begin(me, "wager", DAILY)
    assert (await me.status())["daily"]["counts"]


async def test_known_dice_forks_closed_games_and_onlookers_do_not_count(server, begin, finish):
    me = await server.connect("Me")
    await begin(me, "wager", DAILY, seed="known")
    watcher = await server.guest(me.watch)
    assert await watcher.refused("fork", seq=me.seq) == "forbidden"
    await finish(me)
    assert "seed" in (await me.status())["daily"]["why"]
    assert await watcher.refused("enter_ladder") == "forbidden"
    await watcher.join(table=(await watcher.ok("fork", seq=me.seq - 1))["table"])
    await finish(watcher)
    assert "daily" not in await watcher.status()
    await begin(quitter := await server.connect(), "wager", DAILY)
    await quitter.ok("close")
    for wire in (me, watcher, quitter):
        assert await wire.refused("enter_ladder") == "illegal"


async def test_a_seat_that_was_kept_for_someone_absent_does_not_use_their_attempt(
    server, begin, finish
):
    host = await server.open_table("wager", DAILY)
    away = await server.guest(host.invite, "Away")
    await host.ok("claim", roles=["lead"])
    await host.ok("assign", roles=["aide"], player=away.player)
    await host.see_leave(away)
    await host.ok("start")
    await finish(host)
    back = await server.back(away)
    assert await back.refused("enter_ladder") == "forbidden"
    await begin(back, "wager", DAILY)
    assert (await back.status())["daily"]["counts"]


async def test_someone_who_comes_late_to_their_seat_uses_their_attempt(server, begin):
    host = await server.open_table("wager", DAILY)
    late = await server.guest(host.invite, "Late")
    await late.ok("claim", roles=["lead"])
    await host.see_leave(late)
    await host.ok("start", bots=True)
    late = await server.back(late)
    await late.act("lead", "wait")
    await begin(late, "wager", DAILY)
    assert not (await late.status())["daily"]["counts"]


async def test_a_host_with_no_seat_who_gives_orders_uses_their_attempt(server, begin):
    host = await server.open_table("assassins", {"mission": "daily"})
    friend = await server.guest(host.invite, "Friend")
    await friend.ok("claim", roles=["vindicare"])
    await host.ok("start", bots=True)
    await host.ok("instruct", role="eversor", order="hold")
    await begin(host, "assassins", {"mission": "daily"})
    assert not (await host.status())["daily"]["counts"]
