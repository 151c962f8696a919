"""Records what the browser and the terminal send during a game, for the benchmarks to replay."""

import argparse
import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from playwright.async_api import async_playwright

from benchmarks import traffic
from benchmarks.transcripts import BOTS
from tests.support.servers import LocalServer
from tests.traffic.recorder import record
from tests.web.visitors import Visitors, find_chromium


async def main(games, most, folder):
    server = await LocalServer(str(folder / "games.db")).start()
    try:
        async with async_playwright() as playwright:
            visitors = await Visitors.launch(playwright, find_chromium())
            for game in games:
                habits = await record(server, visitors, game, most)
                text = msgspec.json.encode(traffic.recorded() | {game: habits})
                traffic.FILE.write_bytes(msgspec.json.format(text) + b"\n")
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
