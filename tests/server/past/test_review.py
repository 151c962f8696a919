from itertools import count

import pytest

from quietus_core.dice import draw
from quietus_server.admin.removal import delete_table
from quietus_server.past.review import Sample, Side
from tests.support.servers import eventually

UNLUCKY = next(str(n) for n in count() if draw(str(n), 0, 6) == 1)


async def reviewed(wire):
    async def done():
        review = await wire.ok("review")
        return review["done"] and review

    return await eventually(done, 120)


@pytest.mark.parametrize(("slip", "kind"), [("blunder", "decision"), ("gamble", "luck")])
async def test_a_review_finds_where_a_game_was_lost_and_why(server, begin, finish, slip, kind):
    me = await server.connect("Me")
    await begin(me, "wager", seed=UNLUCKY)
    await me.act("lead", "blunder")
    await me.ok("undo")
    await me.act("lead", "wait")
    await me.act("lead", "wait")
    before = me.seq
    await me.act("lead", slip)
    assert await me.refused("review") == "illegal"
    assert (await finish(me))["result"] == "lost"
    assert (await me.status())["may_review"]

    review = await reviewed(await server.guest(me.watch))
    assert [point["chance"] for point in review["points"]] == [1, 1, 1, 0, 0, 0]
    (turn,) = review["turning_points"]
    assert (turn["seq"], turn["round"], turn["change"], turn["kind"]) == (before, 3, -1, kind)
    assert turn["decisions"] == pytest.approx(-1 if slip == "blunder" else -1 / 6, abs=0.1)
    assert turn["decisions"] + turn["luck"] == pytest.approx(-1, abs=0.011)

    await me.join(table=(await me.ok("fork", seq=turn["seq"]))["table"])
    assert (await finish(me))["result"] == "won"


async def test_rivals_see_their_own_chances(server, finish):
    host = await server.open_table("auction", seed="rivals")
    guest = await server.guest(host.invite)
    await host.ok("claim", roles=["p1"])
    await guest.ok("claim", roles=["p2"])
    await host.ok("start")
    winner = (await finish(host, guest))["result"]
    for wire, role in ((host, "p1"), (guest, "p2")):
        review = await reviewed(wire)
        assert review["side"] == role.upper() and not review["turning_points"]
        assert {point["chance"] for point in review["points"]} == {role == winner}


def test_a_playout_that_does_not_end_is_no_win():
    sample = Sample(None, results=["won", "", "", "lost"])
    assert Side("", "").chance(sample) == 0.25


async def test_a_table_that_is_deleted_and_made_again_gets_nothing_of_the_old_game(server, finish):
    me, seen = await server.connect("Me"), []
    for commands in (["blunder"], ["wait", "blunder"]):
        await me.join(table=(await me.ok("create", game="wager", id="same"))["table"])
        await me.ok("claim", roles=["lead", "aide"])
        await me.ok("start")
        if len(commands) == 1:
            await me.ok("chat", text="This shifts the moves by one record.")
        for command in commands:
            await me.act("lead", command)
        answer = await me.ok("ask", question="round")
        await finish(me)
        chances = [point["chance"] for point in (await reviewed(me))["points"]]
        seen.append((answer["seq"], answer["answer"]["round"], sum(chances)))
        assert await delete_table(server.journal, me.table, server.clock(), None)
        await me.next(type="signal", kind="dismissed")
    assert seen == [(5, 2, 1), (5, 3, 2)]
