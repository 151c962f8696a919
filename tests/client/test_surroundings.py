"""Proxies, encodings and event loops that differ from the developer's."""

import asyncio
import os

import pytest

from quietus_client import Client
from quietus_client.sdk import connection
from quietus_client.sdk.transport import is_this_machine
from tests.support.servers import QUIETUS

PROXIES = ("http_proxy", "https_proxy", "all_proxy", "socks_proxy", "ws_proxy")
# The UI is drawn on standard error, which `launch` would keep apart.
ON_ONE_TERMINAL = {"terminal": True, "program": ["sh", "-c", 'exec "$@" 2>&1', "-", *QUIETUS]}


@pytest.fixture
async def proxy(monkeypatch):
    """A proxy on loopback that refuses everything. Gives its address, and what it was asked."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    asked = []

    async def refuse(reader, writer):
        asked.append(await reader.readline())
        writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as listening:
        yield f"127.0.0.1:{listening.sockets[0].getsockname()[1]}", asked


@pytest.mark.parametrize("scheme", ["http", "socks5h"])
async def test_this_machine_is_reached_without_a_proxy(server, proxy, monkeypatch, scheme):
    for name in PROXIES:
        monkeypatch.setenv(name, f"{scheme}://{proxy[0]}")
    for host in ("127.0.0.1", "localhost"):
        async with Client(f"http://{host}:{server.port}/", "Ada") as client:
            assert client.player
    assert proxy[1] == []


def test_only_this_machines_names_go_direct():
    assert all(map(is_this_machine, ["127.8.0.1", "::1", "::ffff:127.0.0.1", "a.localhost."]))
    assert not any(map(is_this_machine, ["localhost.example", "notlocalhost", "192.0.2.1"]))


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("socks5h://{}", "pip install python-socks"),
        ("gopher://ada:hunter2@{}", "proxy setting cannot be used"),
        ("http://{}", "HTTP 502"),
    ],
)
async def test_a_proxy_that_does_not_work_is_named(proxy, monkeypatch, setting, cause):
    monkeypatch.setattr(connection, "_FIRST_CONNECT_SECONDS", 0.1)
    monkeypatch.setenv("https_proxy", setting.format(proxy[0]))
    with pytest.raises(ConnectionError, match="no_proxy") as failure:
        async with Client("https://club.invalid/", "Ada"):
            pass
    assert cause in str(failure.value) and "hunter2" not in str(failure.value)


@pytest.mark.parametrize("flag", ["--name", "--title", "--seed", "--key", "--mission", "--profile"])
async def test_an_argument_in_another_encoding_is_named(server, beside, flag):
    latin = os.fsdecode("Zoë".encode("latin-1"))
    why = (await beside("host", server.url, flag, latin, "--detach")).failed()
    assert '"Zo\ufffd" is not text in your locale\'s encoding, UTF-8' in why


@pytest.mark.parametrize(("encoding", "arrives"), [("koi8-r", True), ("utf-8", False)])
async def test_a_line_arrives_whole_or_not_at_all(server, launch, monkeypatch, encoding, arrives):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    host = await server.open_table()
    guest = await launch("join", f"{server.url}#{host.invite}")
    guest.process.stdin.write("say Привет\nsay bye\n".encode("koi8-r"))
    printed = (await guest.finish()).succeeded()
    events = [e for update in (await host.ok("history"))["updates"] for e in update["events"]]
    said = [event["message"] for event in events if event["type"] == "chat"]
    assert said == (["Привет", "bye"] if arrives else ["bye"])
    assert ("is not text in your locale's encoding" in printed) != arrives


async def test_the_ui_resumes_with_bots_to_move_and_outlives_a_stray_byte(launch, monkeypatch):
    """From Python 3.12 on, Textual makes the tasks of the server beside it eager too."""
    monkeypatch.setenv("TERM", "xterm")
    flags = ("--game", "tally", "--as", "north", "--option", "goal=40")
    (await (await launch("play", *flags)).finish("pause", "bot north")).succeeded()
    game = await launch("play", **ON_ONE_TERMINAL)
    await game.expect("n starts a new game: ")
    game.type("")
    await game.expect("PAUSED")
    os.write(game._terminal, b"\xe9\xe9")
    await game.expect("Your terminal sent")
    game.press(":resume\r")
    await game.expect("WON")
    game.press("\x03")
    assert (await game.finish()).status == 0


@pytest.mark.slow
async def test_a_terminal_that_is_not_utf8_gets_the_plain_client(launch, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    game = await launch("play", "--game", "tally", **ON_ONE_TERMINAL)
    await game.expect("north> ")
    assert "\x1b" not in (await game.finish("quit")).out
