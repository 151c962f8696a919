"""`quietus export`, `replay` and `verify`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quietus_client.access.identity import connect
from quietus_client.access.joining import read_link, spectate
from quietus_client.commands import flags
from quietus_client.plain.replay import show
from quietus_client.recording import Recording
from quietus_client.recording.dice import check_dice
from quietus_client.screen import show_recording
from quietus_client.text import safe, safe_lines

Saved = Annotated[Path, Argument(metavar="FILE", help="A game that export or simulate saved.")]


def export(
    link: flags.TableLink,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", show_default="standard output", help="Where to."),
    ] = None,
    private: Annotated[
        bool, Option("--private", help="Add your own secrets, and any that the game has opened.")
    ] = False,
    profile: flags.Profile = None,
) -> None:
    """Save a game as JSON Lines, as a spectator saw it."""

    async def fetch() -> Recording:
        async with connect(read_link(link), None, profile) as client:
            member = await spectate(client)
            public = await Recording.fetch(client)
            if not private:
                return public
            if member:
                await client.join(table=client.table)
            return public.with_secrets(await Recording.fetch(client, private=True))

    recording = asyncio.run(fetch())
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(recording.encode())
        sys.stdout.buffer.flush()
        return
    recording.write(output)
    print(safe(f"Saved {len(recording):,} updates to {output}."))
    if any(entry.private or entry.private_events for entry in recording.entries):
        print("The file holds secrets, so mind whom you give it to.")
    elif private:
        print("There are no secrets here that you may see, so the file is public.")
    if "outcome" not in recording[-1].view:
        print("The game is not over, so this file's dice cannot be verified.")


def replay(
    file: Saved,
    at: Annotated[
        int | None, Option(metavar="N", help="Print this update and its position, and stop.")
    ] = None,
    plain: flags.Plain = False,
) -> None:
    """Step through a saved game, with no server."""
    recording = Recording.read(file)
    if at is None:
        show_recording(recording, plain=plain)
    else:
        show(recording, at)


def verify(file: Saved) -> None:
    """Check a saved game's dice against its committed seed."""
    print(safe_lines(check_dice(Recording.read(file))))
