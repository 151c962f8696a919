"""Games of which the clients know nothing, in a server on the test's own event loop."""

from importlib.metadata import EntryPoint

import pytest

from quietus_core import registry
from quietus_server import catalogue
from tests.client.tui.conftest import connect, host, plain_settings, stack, terminal  # noqa: F401


def forget_the_catalogue():
    catalogue._loaded.cache_clear()
    catalogue.catalogue.cache_clear()


@pytest.fixture
def shop(monkeypatch):
    entry = EntryPoint("shop", "tests.client.unknown_games.shop:GAME", "quietus.games")
    monkeypatch.setitem(registry._entry_points(), "shop", entry)
    forget_the_catalogue()
    yield
    forget_the_catalogue()


@pytest.fixture
async def trio(host, connect):  # noqa: F811
    """An auction under way, in which Ada plays p1 and Bo both others."""
    ada = await host("auction", roles=["p1"])
    bo = await connect("Bo", ada.invite)
    await bo.claim("p2", "p3")
    await ada.start()
    await bo.until(lambda view: "game" in view)
    return ada, bo
