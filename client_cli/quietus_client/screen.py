"""Chooses between the terminal UI and the line-by-line client, and loads only that one."""

import asyncio
import codecs
import os
import sys
from collections.abc import Sequence

from quietus_client.plain.console import input_encoding, on_terminal
from quietus_client.recording import Recording
from quietus_client.sdk.client import Client


def is_plain(asked: bool) -> bool:
    # The UI is drawn on standard error, so it would be invisible if that went to a file.
    visible = on_terminal() and sys.stderr is not None and sys.stderr.isatty()
    return asked or not visible or os.environ.get("TERM") == "dumb" or not _speaks_utf8()


def _speaks_utf8() -> bool:
    """The UI reads and draws nothing else."""
    return codecs.lookup(input_encoding()).name == "utf-8"


async def show_table(
    client: Client, *, plain: bool, notes: Sequence[str] = (), replay: bool = False
) -> None:
    """`notes` are to be read first. With `replay`, the terminal UI opens on the game's replay."""
    if is_plain(plain):
        from quietus_client.plain import session

        await session.play(client, notes)
    else:
        from quietus_client import tui

        await tui.play(client, notes=notes, replay=replay)


def show_recording(recording: Recording, *, plain: bool) -> None:
    if is_plain(plain):
        from quietus_client.plain import replay

        replay.replay(recording)
    else:
        from quietus_client import tui

        asyncio.run(tui.replay(recording))
