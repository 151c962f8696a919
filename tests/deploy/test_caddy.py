"""The Caddyfile that Compose uses, with Caddy's own authority in place of a public one."""

import pytest

from quietus_client import Client, play_bot
from quietus_core.bots import RandomBot
from tests.support.servers import http_get


@pytest.fixture
def store(postgres):
    return postgres.url


async def test_a_game_outlasts_each_node_in_turn_and_the_metrics_are_private(serve, caddy):
    nodes = [await serve(), await serve()]
    url = await caddy(*nodes)
    for path in ("metrics", "%6detrics"):
        assert (await http_get(url + path))[0] == 404
    async with Client(url, "Host") as host:
        await host.join((await host.create("tally")).invite)
        await host.claim("north", "east")
        await host.start()
        for node, role in zip(nodes, ("north", "east"), strict=True):
            await node.stop()
            await host.act(role, "add 1")
            await node.start()
        assert (await play_bot(host, RandomBot()))["result"] == "won"
