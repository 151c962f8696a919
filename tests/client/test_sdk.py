import asyncio
import socket

import pytest

from quietus_client import Client, Connected, RequestError, Update, play_bot
from quietus_client.sdk import connection
from quietus_core.bots import RandomBot
from tests.support.relay import relay_to


async def test_two_bots_play_to_the_end_through_a_restart(server):
    async with Client(server.url, "Host") as host:
        created = await host.create("tally", {"goal": 200}, settings={"autostart": True})
        await host.join(created.watch)

        async def play(role):
            async with Client(created.invite, role, bot=True) as client:
                await client.join()
                await client.claim(role)
                return await play_bot(client, RandomBot())

        notices = []
        with host.listening(notices.append):
            bots = asyncio.gather(play("north"), play("east"))
            await host.until(lambda view: view.get("game", {}).get("total", 0) > 20)
            await server.restart()
            assert [outcome["result"] for outcome in await bots] == ["won", "won"]
            await host.until(lambda view: "outcome" in view)
        assert [n.up for n in notices if isinstance(n, Connected)] == [False, True]
        updates = [n for n in notices if isinstance(n, Update)]
        assert updates[0].before["table"]["status"] == "lobby"
        past = [update async for update in host.history()]
        assert [update["seq"] for update in past] == list(range(1, host.seq + 1))


async def test_a_request_made_while_the_server_is_away_goes_through_when_it_is_back(server):
    async with Client(server.url, "Host") as client:
        await client.join((await client.create("tally")).invite)
        await server.stop()
        claiming = asyncio.create_task(client.claim("north"))
        await client.until(lambda view: not client.connected)
        await server.start()
        await claiming
        assert client.roles == ["north"]


async def test_refusals_are_raised_and_the_client_carries_on(server):
    async with Client(server.url, "Host") as client:
        with pytest.raises(RequestError, match="too large"):
            await client.create("tally", {"goal": "x" * 300_000})
        with pytest.raises(RequestError, match="no such table") as refusal:
            await client.join(server.url + "#abcdefghijklmnop")
        assert refusal.value.code == "not_found"
        assert (await client.create("tally")).table


async def test_a_removed_player_stops_waiting(server):
    host = await server.open_table()
    async with Client(f"{server.url}#{host.invite}", "Guest") as client:
        await client.join()
        await host.ok("remove", player=client.player)
        with pytest.raises(RequestError, match="no longer a player"):
            await client.until(lambda view: "outcome" in view)


async def test_a_device_link_is_the_same_player(server):
    host, _ = await server.running_table()
    async with Client(f"{server.url}#{host.table}~{host.token}", "Phone") as client:
        await client.join()
        assert client.awaited == ["north"]


async def test_a_missing_server_is_named(monkeypatch):
    monkeypatch.setattr(connection, "_FIRST_CONNECT_SECONDS", 0.1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/"
        with pytest.raises(ConnectionError, match=url):
            async with Client(url, "Host"):
                pass


async def test_a_bot_whose_reply_is_lost_repeats_the_move_and_plays_on(server):
    async with relay_to(server) as relay, Client(relay.url, "Bot") as client:
        created = await client.create("tally", settings={"autostart": True})
        await client.join(created.invite)
        await client.claim("north", "east")
        relay.lose_next(
            lambda message: message.get("seq") and message["type"] == "ok", hang_up=True
        )
        await client.act("north", "add 2")
        assert (len(relay.lost), client.view["game"]["total"]) == (1, 2)
        relay.lose_next(lambda message: message["type"] == "update", hang_up=True)
        assert (await play_bot(client, RandomBot()))["result"] == "won"
        assert len(relay.lost) == 2


async def test_the_heartbeat_makes_up_for_a_lost_last_update(serve):
    server = await serve(heartbeat=0.2)
    host, _ = await server.running_table()
    async with relay_to(server) as relay, Client(f"{relay.url}#{host.watch}", "Watcher") as client:
        await client.join()
        relay.lose_next(lambda message: message["type"] == "update")
        await host.act("north", "add 2")
        await client.until(lambda view: view["game"]["total"] == 2)
        assert relay.lost[0]["seq"] == client.seq
