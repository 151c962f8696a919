"""The terminal UI, and what a game needs to draw itself there."""

from collections.abc import Sequence

from quietus_client.failure import Failure
from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.text import safe_lines
from quietus_client.tui.app import PlayApp, ReplayApp
from quietus_client.tui.list_renderer import ListRenderer
from quietus_client.tui.renderer import Renderer
from quietus_client.tui.styled_text import lines, styled
from quietus_client.tui.table_api import TableApi

__all__ = ["ListRenderer", "Renderer", "TableApi", "lines", "styled"]


async def play(
    client: Client, *, game: str | None = None, notes: Sequence[str] = (), replay: bool = False
) -> None:
    """Show the table that a connected client follows, or else the home screen, until it quits.

    `game` is the one that a new table offers first, and `notes` are to be read first. With
    `replay`, it opens on the table's replay.
    """
    app = PlayApp(client, game, notes, replay=replay)
    if farewell := await app.run_async():
        print(safe_lines(farewell))
    if app.failure:
        raise app.failure
    if app.return_code:
        raise Failure("The terminal UI stopped. Your game is saved; --plain plays it without.")


async def replay(recording: Recording) -> None:
    """Step through a recording until the user quits."""
    app = ReplayApp(recording)
    await app.run_async()
    if app.damage:
        raise Failure(f"This recording holds a position that cannot be drawn: {app.damage!r}.")
