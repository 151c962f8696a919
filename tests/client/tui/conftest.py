from contextlib import AsyncExitStack

import pytest

from quietus_client import Client
from quietus_client.tui import typeahead
from quietus_client.tui.app import PlayApp, ReplayApp
from quietus_client.tui.preferences import Preferences
from tests.support.terminal import LARGE, piloted


@pytest.fixture(autouse=True)
def plain_settings(private_home, monkeypatch):
    """Colour is on, nothing is played out, and keys wait for a menu, unless a test differs."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    for limit in ("_LONGEST_WAIT_SECONDS", "_LONGEST_HOLD_SECONDS"):
        monkeypatch.setattr(typeahead, limit, 60)
    Preferences(speed="instant").save()


@pytest.fixture
async def stack(server):
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def connect(server, stack):
    """An SDK client, which has joined if the link names a table."""

    async def connect(name, link=None):
        client = await stack.enter_async_context(Client(link or server.url, name))
        if link:
            await client.join()
        return client

    return connect


@pytest.fixture
def host(connect):
    """An SDK client at a new table. With `roles`, it takes them."""

    async def host(game, options=None, *, roles=(), name="Ada", **fields):
        client = await connect(name)
        await client.join(table=(await client.create(game, options, **fields)).table)
        if roles:
            await client.claim(*roles)
        return client

    return host


@pytest.fixture
def terminal(stack):
    """The terminal UI for a client, or for a recording."""

    async def terminal(shown, size=LARGE):
        if isinstance(shown, Client):
            return await stack.enter_async_context(piloted(PlayApp(shown), shown, size))
        return await stack.enter_async_context(piloted(ReplayApp(shown), None, size))

    return terminal


@pytest.fixture
async def pair(host, connect):
    """Ada, the host, plays north and Bo plays east, in a game under way."""
    ada = await host("tally", {"goal": 6}, roles=["north"])
    bo = await connect("Bo", ada.invite)
    await bo.claim("east")
    await ada.start()
    await bo.until(lambda view: "game" in view)
    return ada, bo
