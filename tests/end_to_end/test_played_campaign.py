"""Campaigns whose battles are real missions, which a steward opens and reports."""

import asyncio
import json
from collections import Counter

import pytest

from quietus_client import Client, RequestError, play_bot
from quietus_client.access.profiles import token_for
from quietus_client.concurrency import first
from quietus_client.games.campaign.missions import hand_to_server
from quietus_client.games.campaign.steward import Steward
from quietus_client.typed import run_line
from quietus_core.assassins import GAME

PLAYED = ("--game", "campaign", "--option", "battles=played", "--option", "players=1")
STEWARD = ("--as", "steward", "--mission-option", "mission=tutorial", "--mission-bot", "greedy")


def battle(view):
    return next(iter(view["game"]["battles"].values()), {})


async def told(client):
    return Counter([event["type"] async for past in client.history() for event in past["events"]])


async def lead_to_the_battle(*clients):
    while battle(clients[0].view).get("status") != "awaiting_steward" or (
        "steward" not in clients[0].view["waiting"]
    ):
        client = next(client for client in clients if client.awaited)
        role, command, _ = await client.hint()
        await client.act(role, command)
        for other in clients:
            await other.until(lambda _, other=other, seq=client.seq: other.seq >= seq)


async def tables_of(server, profile):
    async with Client(server.url, "Bot", token=token_for(server.url, profile)) as client:
        return [table["game"] for table in (await client.request("tables"))["mine"]]


@pytest.mark.slow
async def test_a_battle_is_opened_and_reported_once_whatever_restarts(spawn_server, launch, beside):
    server = spawn_server("--no-rate-limits")
    hosted = await beside("host", server.url, *PLAYED, "--seed", "war", "--detach", "--json")
    invite = json.loads(hosted.succeeded())["invite"]
    steward = await launch("bot", invite, *STEWARD)
    await steward.expect("Playing steward.")
    await steward.stop()

    host = Client(invite, "Host", token=token_for(server.url, "default"))
    async with host, Client(invite, "Ada") as ada:
        await host.join()
        await ada.join()
        await ada.claim("imperium-1")
        await host.claim("imperium", "chaos", "chaos-1", "referee")
        await host.start()
        await ada.until(lambda view: "game" in view)
        await lead_to_the_battle(host, ada)

        # While the steward is away, the battle waits for all to see.
        assert "steward" in battle(ada.view)["text"].lower()
        assert "steward: Steward bot (offline)" in await run_line(ada, "who")
        with pytest.raises(RequestError, match="the steward has to open it"):
            await run_line(ada, "mission")

        # A pause holds the steward between creating the mission and saying so. It dies there.
        await host.request("pause", paused=True)
        steward = await launch("bot", invite, *STEWARD)
        async with asyncio.timeout(120):
            while "assassins" not in await tables_of(server, "steward"):
                await asyncio.sleep(0.05)
        await steward.stop()
        server.kill()
        server.start()
        others = [await server.connect("Host", host.token), await server.connect("Spectator")]
        for wire, link in zip(others, (host.invite, host.watch), strict=True):
            await wire.join(code=link.code)
        await host.request("pause", paused=False)
        steward = await launch("bot", invite, *STEWARD)
        secret = battle(await ada.until(lambda view: "invite" in battle(view)))["invite"]
        assert sorted(await tables_of(server, "steward")) == ["assassins", "campaign"]
        for wire in others:
            await wire.reach(ada.seq)
            await wire.ok("history", after=0, limit=500)
            assert battle(wire.view)["watch"].encode() in wire.bytes
            assert secret.partition("#")[2].encode() not in wire.bytes

        # The mission ends while the steward is away.
        await steward.stop()
        await run_line(ada, "mission")
        outcome = await play_bot(ada, GAME.info.bots["greedy"]())
        await run_line(ada, "campaign")
        assert battle(ada.view)["status"] == "open"
        steward = await launch("bot", invite, *STEWARD)
        await steward.expect("Reported: finish")
        server.kill()
        server.start()
        await steward.stop()
        steward = await launch("bot", invite, *STEWARD)
        await steward.expect("Playing steward.")
        await host.request("close")
        last_run = (await steward.finish()).succeeded()

        assert "Reported" not in last_run
        facts = battle(host.view)["mission"]
        assert facts["dead"] == 4 - len(outcome["survivors"])
        assert (facts["ending"] == "won") == (outcome["result"] == "won")
        events = await told(host)
        assert (events["mission_opened"], events["result"]) == (1, 1)


@pytest.mark.slow
async def test_bots_play_a_whole_campaign_and_its_missions(spawn_server, launch, beside):
    server = spawn_server("--no-rate-limits")
    flags = (*PLAYED, "--option", "players=2", "--seed", "war", "--autostart", "--detach", "--json")
    links = json.loads((await beside("host", server.url, *flags)).succeeded())
    async with Client(links["invite"], "Host", token=token_for(server.url, "default")) as host:
        await host.join()
        # A program plays the missions of one Imperial player, and the server those of the other.
        await host.seat_bot("imperium-2", "referee")
        roles = "imperium,imperium-1,chaos,chaos-1,chaos-2"
        player = await launch("bot", links["invite"], "--as", roles, "--mission-bot", "greedy")
        steward = await launch("bot", links["invite"], *STEWARD)
        await steward.expect("Reported")
        await steward.stop()
        server.kill()
        server.start()
        steward = await launch("bot", links["invite"], *STEWARD)
        assert [(await bot.finish()).status for bot in (player, steward)] == [0, 0]

        view = await host.until(lambda view: "outcome" in view)
        assert view["outcome"]["result"] in ("imperium", "chaos", "draw")
        battles, events = view["game"]["battles"].values(), await told(host)
        assert len(battles) == events["mission_opened"] == events["result"] == 10
        for each in battles:
            outcome = (await host.join(each["watch"]))["outcome"]
            assert (each["mission"]["ending"] == "won") == (outcome["result"] == "won")
            assert each["mission"]["dead"] == 4 - len(outcome["survivors"])


async def test_the_server_takes_over_the_missions_of_a_steward_that_is_gone(server):
    async with Client(server.url, "Ada") as ada:
        options = {"battles": "played", "players": 1, "mission": "tutorial"}
        created = await ada.create("campaign", options)
        await ada.join(created.invite)
        await ada.claim(*(role for role in ada.view["table"]["roles"] if role != "steward"))
        async with Client(created.invite, "Steward", bot=True) as clerk:
            await clerk.join()
            await ada.request("assign", roles=["steward"], player=clerk.player)
            await ada.start()
            await lead_to_the_battle(ada)
            opened = ada.until(lambda view: "invite" in battle(view))
            await first(Steward(clerk, {"difficulty": "easy"}).serve(), opened)
        invite = battle(ada.view)["invite"]

        await hand_to_server(ada)
        async with Client(invite, "Ada", token=ada.token) as mission:
            await mission.join()
            shown = mission.view["table"]["options"]
            assert (shown["mission"], shown["difficulty"]) == ("tutorial", "easy")
            await mission.until(lambda _: mission.roles)
            await play_bot(mission, GAME.info.bots["greedy"]())
        assert battle(await ada.until(lambda view: "result" in battle(view)))["source"] == "mission"


async def test_play_has_a_steward_on_every_evening(launch):
    game = await launch("play", *PLAYED, "--as", "imperium-1", "--seed", "s")
    game.type("hint")
    await game.expect("Try: ")
    game.type(await game.expect("\n"))
    await game.expect("Type mission to go there.")
    game.type("mission")
    await game.expect("You are at a table of assassins (Battle")
    await game.expect("Round 1 begins.")
    (await game.finish()).succeeded()

    # The next evening, the mission is still there to be finished.
    game = await launch("play")
    await game.expect("Resuming campaign")
    game.type("mission")
    await game.expect("You are at a table of assassins (Battle")
    game.type("bot vindicare,callidus,eversor,culexus as random")
    await game.expect("The game is over (lost).")
    game.type("campaign")
    await game.expect("You are at a table of campaign")
    await game.expect("Turn 2")
