"""A node is stopped with SIGSTOP, and so closes no socket, behind each of the shipped proxies."""

import asyncio
import signal
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from quietus_client import Client, Connected
from quietus_client.sdk import silence, transport
from tests.support.past_games import begin
from tests.web.visitors import Visitors, button, find_chromium, total

pytestmark = pytest.mark.slow

NEVER = 600


@pytest.fixture
def store(postgres):
    return postgres.url


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request):
    start = request.getfixturevalue(request.param)

    async def url_of(*nodes):
        return start(*nodes).url if request.param == "nginx" else await start(*nodes)

    return url_of


async def test_players_leave_it_and_the_proxy_sends_none_back(
    spawn_server, serve, proxy, monkeypatch
):
    """The clients' other timeouts are out of reach, so only missing pulses can move them."""
    monkeypatch.setattr(silence, "_REPLY_SECONDS", NEVER)
    monkeypatch.setattr(transport, "_OPEN_SECONDS", NEVER)
    chromium = find_chromium() or pytest.skip("Chromium is not installed")
    frozen, other = spawn_server("--heartbeat", str(NEVER)), await serve(heartbeat=NEVER)
    await other.stop()
    url = await proxy(frozen, other)
    async with AsyncExitStack() as stack:
        *players, twin = [await stack.enter_async_context(Client(url, "Ann")) for _ in range(5)]
        for player in (*players, twin):
            await begin(player, "tally", {})
        visitors = await Visitors.launch(
            await stack.enter_async_context(async_playwright()), chromium
        )
        stack.push_async_callback(visitors.browser.close)
        page = await visitors.visit(
            f"{url}#/{twin.table}", "Ann", token=twin.token, ignore_https_errors=True
        )
        move = button(page.get_by_role("region", name="North"), "Add 2")
        await expect(move).to_be_enabled()
        await other.start()
        notices = []
        for player in players:
            stack.enter_context(player.listening(notices.append))

        frozen.process.send_signal(signal.SIGSTOP)
        await move.click()
        async with asyncio.timeout(50):
            await asyncio.gather(*(player.act("north", "add 2") for player in players))
        await expect(total(page)).to_have_text("2")
        assert notices.count(Connected(False)) >= len(players)

        # The moves that it was sent while it stood still are repeats by now.
        frozen.process.send_signal(signal.SIGCONT)
        for player in (*players, twin):
            wire = await frozen.back(player)
            await wire.act("east", "add 1")
            assert wire.view["game"]["total"] == 3
    assert visitors.faults == []
