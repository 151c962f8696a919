"""A campaign between rivals: its secret, its reports, and missions that the server runs."""

import pytest

from tests.support.servers import eventually

SITE = "nothing, nothing, nothing, nothing, nothing, nothing"


async def war(server, battles, **fields):
    """The host referees. Ann is the Imperium, and Bo is Chaos."""
    options = {"battles": battles, "players": 1} | fields.pop("options", {})
    host = await server.open_table("campaign", options, **fields)
    ann, bo = await server.guest(host.invite, "Ann"), await server.guest(host.invite, "Bo")
    await host.ok("claim", roles=["referee"])
    await ann.ok("claim", roles=["imperium", "imperium-1"])
    await bo.ok("claim", roles=["chaos", "chaos-1"])
    return host, ann, bo


async def to_battle(host, *others):
    await host.ok("start")
    wires = {wire.player: wire for wire in (host, *others)}
    while host.view["game"]["phase"] != "battles":
        wire = wires[host.view["table"]["seats"][host.view["waiting"][0]]]
        hint = await wire.ok("hint")
        await host.reach((await wire.act(hint["role"], hint["command"]))["seq"])


async def mission_of(server, player):
    async def offered():
        return (await player.offers()).get("visit")

    mission = await server.connect("Player", player.token)
    await mission.join(table=(await eventually(offered))["request"]["table"])
    return mission


def battle(view):
    return view["game"]["battles"]["t1b1"]


async def test_nobody_confirms_their_own_win_while_the_opponent_is_away(server):
    host, ann, bo = await war(server, "reported", settings={"timer": 600})
    await to_battle(host, ann, bo)
    await host.ok("hand_over", player=ann.player)
    await ann.act("imperium-1", "report t1b1 imperium-mission")
    await ann.see_leave(bo, host)
    server.clock.ahead += 30 * 86_400
    for role in ("chaos-1", "referee"):
        for kind, fields in [("seat_bot", {}), ("release", {}), ("assign", {"player": ann.player})]:
            assert await ann.refused(kind, roles=[role], **fields) == "forbidden"
    assert "Bo (Chaos player 1), who is away" in (await ann.status())["text"]
    assert "deadline" not in ann.view
    await ann.ok("remove", player=bo.player)
    assert await ann.refused("claim", roles=["chaos-1"]) == "forbidden"
    await ann.ok("seat_bot", roles=["chaos-1"])
    await ann.until(lambda view: battle(view)["status"] != "reported")
    assert battle(ann.view)["status"] == "disputed"
    host = await server.back(host)
    await ann.see_leave(host)
    await ann.ok("remove", player=host.player)
    assert await ann.refused("seat_bot", roles=["referee"]) == "forbidden"
    assert await ann.refused("claim", roles=["referee"]) == "forbidden"


async def test_a_covering_bot_leaves_a_report_to_its_person(server):
    host, ann, bo = await war(server, "reported")
    await to_battle(host, ann, bo)
    await bo.ok("seat_bot", roles=["chaos-1"], keep=True)
    await ann.act("imperium-1", "report t1b1 imperium-mission")
    await ann.ok("go_ahead")
    status = await bo.status()
    assert status["mine"]
    assert battle(bo.view)["status"] == "reported"
    await bo.accept("take_back")
    await bo.act("chaos-1", "confirm t1b1")


@pytest.mark.parametrize("way", ["rematch", "succession"])
async def test_a_secret_option_never_passes_to_another_person(server, way):
    host, ann, _ = await war(server, "rolled", options={"site": SITE})
    if way == "rematch":
        await host.ok("close")
    await ann.see_leave(host)
    if way == "rematch":
        await ann.ok("rematch")
        await ann.accept("visit")
    else:
        server.clock.ahead += 30
        await ann.accept("take_host")
        assert await ann.refused("assign", roles=["referee"], player=ann.player) == "forbidden"
        await ann.ok("configure", options={"site": None})
    await ann.ok("assign", roles=["referee"], player=ann.player)
    await ann.ok("start")
    assert set(map(str, ann.view["game"]["site"])) != {"nothing"}
    assert str(ann.view["game"]["site"]).count("'nothing'") < 6


@pytest.mark.slow
async def test_the_server_opens_a_mission_and_reports_it_once_across_restarts(serve):
    server = await serve(key="k")
    host, ann, bo = await war(server, "played", options={"difficulty": "easy"}, key="k")
    await to_battle(host, ann, bo)
    mission = await mission_of(server, ann)
    assert set(mission.view["table"]["seats"].values()) == {ann.player}
    assert (await ann.status())["mine"]
    assert (await bo.status())["text"] == "Waiting for Ann (the mission of battle 1)."
    assert await bo.refused("join", table=mission.table) == "forbidden"
    assert await mission.refused("close") == "forbidden"
    await mission.ok("seat_bot", roles=mission.view["table"]["roles"], bot="random")
    await server.restart()
    bo = await server.back(bo)
    await bo.until(lambda view: battle(view)["status"] == "done")
    mission = await server.back(mission)
    assert await mission.refused("rematch") == "illegal"
    assert (await mission.accept("visit"))["table"] == host.table
    told = [e["type"] for past in (await bo.ok("history"))["updates"] for e in past["events"]]
    assert told.count("mission_opened") == 1


async def test_a_mission_follows_the_campaigns_seat_and_ends_with_its_battle(server):
    host, ann, bo = await war(server, "played")
    await to_battle(host, ann, bo)
    mission = await mission_of(server, ann)
    await host.ok("remove", player=ann.player)
    await mission.next(kind="dismissed")
    assert await mission.refused("join", code=mission.invite) == "forbidden"
    disguised = await server.guest(mission.invite, "Not Ann")
    assert await disguised.refused("claim", roles=["eversor"]) == "forbidden"
    cy = await server.guest((await host.join(table=host.table))["invite"], "Cy")
    await cy.ok("claim", roles=["imperium-1"])
    await disguised.until(lambda view: set(view["table"]["seats"].values()) == {cy.player})
    mission = await mission_of(server, cy)
    await host.act("referee", "settle t1b1 draw")
    await mission.until(lambda view: "outcome" in view)
    assert (await mission.offers())["visit"]["label"] == "Back to The Campaign"


async def test_a_stewards_program_needs_no_key_for_a_mission_but_does_for_all_else(serve):
    server = await serve(key="k")
    host, ann, bo = await war(server, "played", key="k")
    steward = await server.guest(host.invite, "Steward")
    await host.ok("assign", roles=["steward"], player=steward.player)
    mission = {"game": "assassins", "settings": {"title": "Battle t1b1"}}
    assert await steward.refused("create", **mission) == "forbidden"
    await to_battle(host, ann, bo)
    assert await ann.refused("create", **mission) == "forbidden"
    assert await steward.refused("create", game="assassins") == "forbidden"
    tables = {(await steward.ok("create", **mission))["table"] for _ in range(2)}
    assert len(tables) == 1


async def test_someone_who_is_playing_their_mission_is_not_away(server):
    host, ann, bo = await war(server, "played")
    await to_battle(host, ann, bo)
    mission = await mission_of(server, ann)
    await ann.join(table=mission.table)
    await mission.next(kind="presence", online=[ann.player])
    server.clock.ahead += 200
    for wire in (host, bo):
        status = await wire.status()
        assert (status["away"], status["offers"]) == ([], [])
    server.clock.ahead += 200
    assert (list(await host.offers()), list(await bo.offers())) == (["cover"], [])
    ann.abort()
    await host.see_leave(mission)
    await host.accept("cover")
    assert host.view["table"]["covered"] == {"imperium-1": ann.player}


async def test_a_campaign_whose_host_never_comes_back_is_not_stuck(server):
    host, ann, bo = await war(server, "reported")
    await to_battle(host, ann, bo)
    await host.ok("hand_over", player=bo.player)
    await ann.act("imperium-1", "report t1b1 draw")
    await server.stop()
    server.clock.ahead += 8 * 86_400
    ann = await (await server.start()).back(ann)
    server.clock.ahead += 30
    await ann.accept("take_host")
    await ann.accept("remove")
    assert "chaos-1" not in ann.view["table"]["seats"]


async def test_a_covering_bot_leaves_a_mission_alone_while_the_campaign_stands_still(server):
    host, ann, bo = await war(server, "played")
    await to_battle(host, ann, bo)
    mission = await mission_of(server, ann)
    await host.ok("pause")
    await ann.ok("seat_bot", roles=["imperium-1"], keep=True)
    await mission.until(lambda view: view["table"]["resting"])
    resting = mission.seq
    await host.ok("pause", paused=False)
    await mission.reach(resting + 2)
    await ann.accept("take_back")
    await mission.until(
        lambda view: "outcome" in view or ann.player in view["table"]["seats"].values()
    )
