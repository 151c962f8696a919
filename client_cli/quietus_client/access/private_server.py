"""The server inside `quietus play`, and the games that it has saved.

One server has a store to itself, so each `play` that runs at the same time takes the next store.
"""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, NamedTuple

from quietus_client.access import profiles
from quietus_client.browser_files import STATIC
from quietus_client.failure import Failure
from quietus_client.sdk.client import Client
from quietus_server.app import running
from quietus_server.journal.interface import Journal, StoreError
from quietus_server.journal.opening import open_journal
from quietus_server.logs import configure_logs
from quietus_server.settings import Settings

_MOST_STORES = 16
# The port changes from run to run, and the players must not.
_SERVER = "play://private/"


class Saved(NamedTuple):
    """`listed` is the table's entry in the protocol's `tables`."""

    store: Path
    listed: dict[str, Any]


async def saved_games() -> list[Saved]:
    """The unfinished games that no other `play` has open, the latest first."""
    found = []
    for store in filter(Path.exists, stores()):
        with suppress(Failure):
            async with private_server(store) as client:
                found += [Saved(store, each) for each in (await client.request("tables"))["mine"]]
    begun = (saved for saved in found if saved.listed["status"] != "lobby")
    return sorted(begun, key=lambda saved: -saved.listed["updated"])


@asynccontextmanager
async def private_server(store: Path | None, name: str | None = None) -> AsyncIterator[Client]:
    """Serves this store, or else the first free one, and gives its owner's client."""
    token = profiles.token_for(_SERVER, profiles.DEFAULT)
    if sys.platform != "win32":
        # Bots' processes need it, and it cannot start once the terminal UI has taken stderr.
        resource_tracker.ensure_running()
    async with AsyncExitStack() as stack:
        log = stack.enter_context((profiles.data_folder() / "play.log").open("a", encoding="utf-8"))
        configure_logs(logging.WARNING, log)
        stack.callback(logging.basicConfig, handlers=[logging.NullHandler()], force=True)
        journal = await _open_first([store] if store else stores())
        stack.push_async_callback(journal.close)
        settings = Settings(port=0, static=STATIC, rate_limits=False)
        port = await stack.enter_async_context(running(settings, journal))
        client = Client(
            f"http://127.0.0.1:{port}/", name or profiles.default_name(None), token=token
        )
        yield await stack.enter_async_context(client)


def stores() -> list[Path]:
    names = ("play.db", *(f"play-{n}.db" for n in range(2, _MOST_STORES + 1)))
    return [profiles.data_folder() / name for name in names]


async def _open_first(candidates: list[Path]) -> Journal:
    reasons = []
    for store in candidates:
        try:
            return await open_journal(str(store))
        except StoreError as error:
            reasons.append(str(error))
    raise Failure(f"Your saved games cannot be opened. {reasons[0]}")
