"""Records what the browser and the terminal send during a game, for the benchmarks to replay."""

import argparse
import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from playwright.async_api import async_playwright

from benchmarks import traffic
from benchmarks.transcripts import BOTS, transcript
from tests.support.servers import LocalServer
from tests.traffic import openings
from tests.traffic.recorder import record
from tests.web.visitors import Visitors, find_chromium


def save(records, game, record):
    text = msgspec.json.encode(records.recorded() | {game: record})
    records.FILE.write_bytes(msgspec.json.format(text) + b"\n")


async def main(games, most, folder):
    server = await LocalServer(str(folder / "games.db")).start()
    try:
        async with async_playwright() as playwright:
            visitors = await Visitors.launch(playwright, find_chromium())
            for game in games:
                script = transcript("traffic", game, most)
                seats = await record(server, visitors, script)
                save(traffic, game, {screen: seat.habits() for screen, seat in seats.items()})
                save(openings, game, openings.opening_of(script, seats))
                print(f"Recorded {game}.", flush=True)
    finally:
        server.hang_up()
        await server.stop()


parser = argparse.ArgumentParser(prog="python -m tests.traffic", description=__doc__)
parser.add_argument("--game", choices=BOTS, action="append", help="repeatable; all by default")
parser.add_argument("--moves", type=int, default=150, help="of each game, at most")
asked = parser.parse_args()
with TemporaryDirectory() as home:
    os.environ["XDG_CONFIG_HOME"] = home  # The terminal's speed is a saved preference.
    asyncio.run(main(asked.game or BOTS, asked.moves, Path(home)))
