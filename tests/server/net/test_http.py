"""Plain HTTP, and who may open a WebSocket."""

import gzip
import socket
from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from quietus_server.settings import Limits
from tests.support.http import fetch, metrics
from tests.support.servers import http_get


@pytest.fixture
async def site(serve, tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "index.html").write_text("<p>The client</p>")
    (tmp_path / "outside.html").write_text("Not for serving")
    return await serve(static=tmp_path / "static")


async def test_the_client_is_served_with_a_strict_policy_and_can_be_cached(site):
    page = await fetch(site, "/?from=chat")
    assert (page.status, page.body) == (200, b"<p>The client</p>")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert (await fetch(site, "/", If_None_Match=page.headers["ETag"])).status == 304
    assert gzip.decompress((await fetch(site, "/", Accept_Encoding="gzip")).body) == page.body


async def test_head_has_no_body_and_post_is_answered(site):
    head = await fetch(site, "/", "HEAD")
    assert (head.status, head.headers["Content-Length"], head.body) == (200, "17", b"")
    assert (await fetch(site, "/", "POST")).status == 405


async def test_no_path_leaves_the_clients_folder(site, tmp_path):
    for path in [
        "/../outside.html",
        "/%2e%2e/outside.html",
        "/..%2foutside.html",
        "/..%5coutside.html",
        f"/{tmp_path}/outside.html",
        "/index.html%00",
    ]:
        assert (await fetch(site, path)).status == 404


async def test_health_and_metrics(server):
    assert (await fetch(server, "/healthz")).status == 200
    host, _ = await server.running_table()
    await host.act("north", "roll")
    await host.refused("act", role="north", command="roll")
    found = await metrics(server)
    assert (found["quietus_connections"], found["quietus_tables"]) == (2, 1)
    assert found["quietus_command_seconds_count"] == 1
    assert found["quietus_commit_seconds_count"] == host.seq - 1
    assert found["quietus_errors_total not_your_turn"] == 1


async def test_only_our_own_pages_and_listed_sites_may_connect(serve):
    server = await serve(origins=("https://Club.example/",))
    for origin in (None, server.url.rstrip("/"), "https://club.example"):
        await server.connect(origin=origin)
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            await server.connect(origin=origin)
    assert (await metrics(server))["quietus_drops_total origin"] == 4


@pytest.mark.parametrize("trusted", [False, True])
async def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(serve, trusted):
    proxies = (ip_network("127.0.0.1"),) if trusted else ()
    limits = Limits(connections_per_address=1)
    server = await serve(rate_limits=True, limits=limits, proxies=proxies)

    async def admitted(forwarded):
        try:
            return bool(await server.connect(additional_headers={"X-Forwarded-For": forwarded}))
        except InvalidStatus:
            return False

    assert await admitted("192.0.2.1")
    assert await admitted("192.0.2.2") == trusted
    assert not await admitted("192.0.2.3, 192.0.2.1"), "A client can write all but the last."
    assert await admitted("2001:db8::1") == trusted
    assert not await admitted("2001:db8::2")


@pytest.mark.parametrize(
    ("plain", "dressed"),
    [
        ("203.0.113.5", "203.0.113.5:5123"),
        ("203.0.113.5", "[::ffff:203.0.113.5]:5123"),
        ("203.0.113.5", "::ffff:203.0.113.5"),
        ("203.0.113.5", "203.0.113.5:5123, 127.0.0.1:80,"),
        ("2001:db8::1", "[2001:db8::1]:5123"),
        ("2001:db8::1", '"[2001:DB8::1]"'),
    ],
)
async def test_a_forwarded_address_may_have_a_port_or_brackets(serve, plain, dressed):
    limits = Limits(connections_per_address=1)
    server = await serve(rate_limits=True, limits=limits, proxies=(ip_network("127.0.0.1"),))
    await server.connect(additional_headers={"X-Forwarded-For": dressed})
    with pytest.raises(InvalidStatus, match="429"):
        await server.connect(additional_headers={"X-Forwarded-For": plain})


async def test_a_forwarded_host_may_have_its_default_port_or_be_a_list(serve):
    server = await serve(proxies=(ip_network("127.0.0.1"),), origins=("https://club.example:443",))

    async def connect(origin, host):
        await server.connect(origin=origin, additional_headers={"X-Forwarded-Host": host})

    await connect("https://example.org", "Example.org:443")
    await connect("http://[2001:db8::1]", "[2001:db8::1]:80")
    await connect("https://example.org:8443", "example.org:8443, inner.example")
    await connect("https://club.example", "example.org")
    for origin, host in [
        ("https://example.org", "example.org:8443"),
        ("https://example.org:8443", "example.org:443"),
        ("http://example.org", "example.org:443"),
        ("null", "null"),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            await connect(origin, host)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6")
async def test_the_unspecified_ipv6_address_serves_both_families(serve):
    server = await serve(host="::")
    for host in ("127.0.0.1", "[::1]"):
        assert (await http_get(f"http://{host}:{server.port}/healthz"))[0] == 200
    await server.open_table()


async def test_a_clock_that_jumps_refills_no_allowance(serve):
    server = await serve(rate_limits=True, limits=Limits(tables_per_minute=1))
    host = await server.open_table()
    server.clock.wrong += 86_400
    assert await host.refused("create", game="tally") == "rate_limited"


@pytest.mark.parametrize(
    ("flag", "why"),
    [
        ("--expire-abandoned=0", "expiry"),
        ("--expire-finished=nan", "expiry"),
        ("--expire-finished=-1", "expiry"),
        ("--key=", "printable"),
    ],
)
def test_a_setting_that_would_do_harm_is_refused(quietus, flag, why):
    status, _, complaint = quietus("serve", "--port=0", flag)
    assert status == 2 and why in complaint
