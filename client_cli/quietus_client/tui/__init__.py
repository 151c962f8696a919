"""The terminal UI."""

from quietus_client.failure import Failure
from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.tui.app import PlayApp, ReplayApp
from quietus_client.tui.stage import Stage

__all__ = ["Stage", "play", "replay"]


async def play(client: Client, *, game: str | None = None) -> None:
    """Show the table that a connected client follows, or else the home screen, until it quits.

    `game` is the one that a new table offers first.
    """
    app = PlayApp(client, game)
    await app.run_async()
    if app.return_code:
        raise Failure("The terminal UI stopped. Your game is saved; --plain plays it without.")


async def replay(recording: Recording) -> None:
    """Step through a recording until the user quits."""
    app = ReplayApp(recording)
    await app.run_async()
    if app.damage:
        raise Failure(f"This recording holds a position that cannot be drawn: {app.damage!r}.")
