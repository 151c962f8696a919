"""The shipped nginx file, with TLS, under /games/."""

import json
import re
from ipaddress import ip_network
from urllib.parse import urljoin

import pytest
from playwright.async_api import async_playwright, expect
from websockets.exceptions import InvalidStatus

from quietus_client import Client
from quietus_server.settings import Limits
from tests.support.servers import http_get
from tests.support.wire import Wire
from tests.web.pacing import unhurried  # noqa: F401
from tests.web.visitors import Visitors, button, find_chromium, shared_link, take


@pytest.fixture
async def proxy(serve, nginx):
    return nginx(await serve(proxies=(ip_network("127.0.0.1"),)))


def socket_of(proxy):
    return f"{proxy.url.replace('https', 'wss')}ws"


@pytest.mark.parametrize("game", ["tally", pytest.param("assassins", marks=pytest.mark.slow)])
async def test_a_whole_game_from_the_command_line_has_correct_links(proxy, launch, beside, game):
    host = ("host", proxy.url.rstrip("/"), "--game", game, "--detach", "--autostart", "--json")
    links = json.loads((await beside(*host)).succeeded())
    assert links["invite"].startswith(f"{proxy.url}#") and links["watch"].startswith(
        f"{proxy.url}#"
    )
    async with Client(links["watch"], "Watcher") as watcher:
        await watcher.join()
        bot = await launch("bot", links["invite"])
        assert (await bot.finish()).status == 0
        view = await watcher.until(lambda view: "outcome" in view)
    assert view["outcome"]["result"] in ("won", "lost")


@pytest.mark.slow
async def test_a_whole_game_in_a_browser_has_correct_links(proxy):
    chromium = find_chromium() or pytest.skip("Chromium is not installed")
    async with async_playwright() as playwright:
        visitors = await Visitors.launch(playwright, chromium)
        page = await visitors.visit(proxy.url, "Host", ignore_https_errors=True)
        await button(page.get_by_role("article", name="Tally"), "New table").click()
        await button(page, "Open the table").click()
        await take(page, "North")
        invite = await shared_link(page, "Invite link")
        assert invite.startswith(f"{proxy.url}#")
        async with Client(invite, "Guest") as guest:
            await guest.join()
            await guest.claim("east")
            await button(page, "Start the game").click()
            for total in range(4, 33, 4):
                await button(page, "Add 2").click()
                await guest.until(lambda view, n=total: view.get("game", {}).get("total") == n - 2)
                if "outcome" not in guest.view:
                    await guest.act("east", "add 2")
        await expect(page.get_by_text("The goal is reached.").first).to_be_visible()
        await visitors.browser.close()
    assert visitors.faults == []


async def test_the_page_needs_no_last_slash_and_the_metrics_are_private(proxy):
    code, page = await http_get(proxy.url.rstrip("/"))
    files = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert code == 200 and files
    for name in [*files, "healthz"]:
        assert (await http_get(urljoin(proxy.url, name)))[0] == 200
    for path in ("metrics", "metrics?a", "/metrics", "%6detrics", "%256detrics", "a/../metrics"):
        assert (await http_get(proxy.url + path))[0] == 404, path


async def test_a_client_cannot_forge_its_origin_or_its_address(serve, nginx):
    limits = Limits(connections_per_address=1)
    proxy = nginx(await serve(proxies=(ip_network("127.0.0.1"),), rate_limits=True, limits=limits))
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(
            socket_of(proxy),
            origin="https://other.example",
            additional_headers={"X-Forwarded-Host": "other.example"},
        )
    first = await Wire.open(socket_of(proxy), origin=f"https://127.0.0.1:{proxy.port}")
    with pytest.raises(InvalidStatus, match="429"):
        await Wire.open(socket_of(proxy), additional_headers={"X-Forwarded-For": "192.0.2.1"})
    neighbour = await Wire.open(socket_of(proxy), local_addr=("127.0.0.2", 0))
    for wire in (first, neighbour):
        await wire.hello("Guest")
        wire.abort()


async def test_a_node_that_is_back_takes_every_connection_at_once(serve, nginx, tmp_path):
    back, other = await serve(), await serve(store=str(tmp_path / "other.db"))
    proxy = nginx(back, other)
    await back.stop()
    wires = [await Wire.open(socket_of(proxy)) for _ in range(2)]
    await back.start()
    for wire in wires:
        wire.abort()
    await other.stop()
    wires = [await Wire.open(socket_of(proxy)) for _ in range(10)]
    for wire in wires:
        await wire.hello("Guest")
        assert wire.player
        wire.abort()
