import pytest

from tests.client.tui.conftest import connect, host, plain_settings, stack, terminal
from tests.support.terminal import LARGE

__all__ = ["connect", "host", "plain_settings", "stack", "terminal"]


@pytest.fixture
def solo(host, terminal):
    """Ada's screen, at her first decision against Antigone."""

    async def solo(size=LARGE, name="Ada", **options):
        ada = await host("thebes", {"houses": "1", **options}, roles=["p1"], name=name, seed="a")
        await ada.start()
        screen = await terminal(ada, size)
        await screen.until(lambda: screen.app.screen.query("Picture") and screen.renderer.offered)
        return screen

    return solo
