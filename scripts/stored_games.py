"""Stores games in every phase, for all later versions to open: `python -m scripts.stored_games`.

Run it once for each new store format. It refuses to replace what an earlier version wrote.
"""

import asyncio
import gzip
import json
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from quietus_client import Client, Turn
from quietus_core.registry import find_game
from quietus_server.app import running
from quietus_server.journal.opening import open_journal
from quietus_server.journal.sqlite.file import MIGRATIONS
from quietus_server.settings import Settings
from tests.support.postgres import Postgres

STEM = Path(__file__).parents[1] / "tests" / "server" / "stored" / f"format-{len(MIGRATIONS)}"
QUIETUS = [sys.executable, "-m", "quietus_client"]

# Each table's game, options and number of commands. With none, it stays in the lobby.
TABLES: dict[str, tuple[str, dict[str, Any], int]] = {
    "lobby": ("assassins", {"difficulty": "hard"}, 0),
    "under way": ("assassins", {}, 70),
    "together": ("assassins", {"mission": "generated:1", "turns": "together"}, 30),
    "ordering Chaos": ("assassins", {"chaos_order": "manual"}, 200),
    "finished": ("assassins", {"mission": "tutorial"}, 5000),
    "campaign under way": ("campaign", {"battles": "reported"}, 40),
    "campaign finished": ("campaign", {"battles": "rolled"}, 5000),
}


async def play(url: str, title: str) -> dict[str, Any]:
    game, options, commands = TABLES[title]
    info, random = find_game(game).info, Random(title)
    bot = info.bots.get("greedy", info.bots[info.default_bot])()
    async with Client(url, "Hôte") as client:
        created = await client.create(game, options, settings={"title": title})
        await client.join(created.invite)
        await client.claim(*client.view["table"]["roles"])
        await client.request("chat", id="greeting", text="Bonne chance ! 🎲")
        if commands:
            await client.start()
        for _ in range(commands):
            if not client.awaited or client.view["game"].get("phase") == "chaos":
                break
            role = client.awaited[0]
            choices = {role: await client.choices(role)}
            turn = Turn(client.view["game"], (role,), (role,), choices.__getitem__, random)
            await client.act(role, bot.choose(turn).command)
        history = [update async for update in client.history()]
        kept = {"token": client.token, "invite": created.invite.code, "watch": created.watch.code}
        return kept | {"view": client.view, "history": history}


async def fill(store: Path) -> dict[str, Any]:
    journal = await open_journal(str(store))
    async with running(Settings(port=0, rate_limits=False), journal) as port:
        url = f"http://127.0.0.1:{port}/"
        tables = {title: await play(url, title) for title in TABLES}
        export = [*QUIETUS, "export", f"{url}#{tables['finished']['watch']}"]
        keep("jsonl", await asyncio.to_thread(subprocess.check_output, export))
    await journal.close()
    return tables


def keep(suffix: str, data: bytes) -> None:
    with STEM.with_suffix(f".{suffix}.gz").open("xb") as file:
        file.write(gzip.compress(data, mtime=0))


def main() -> None:
    with TemporaryDirectory() as folder, Postgres() as postgres:
        store, copy = Path(folder, "games.db"), Path(folder, "copy.db")
        keep("json", json.dumps(asyncio.run(fill(store))).encode())
        subprocess.run([*QUIETUS, "backup", copy, "--db", store], check=True)
        keep("sqlite", copy.read_bytes())
        subprocess.run([*QUIETUS, "migrate", copy, "--db", postgres.url], check=True)
        keep("sql", postgres.run("pg_dump", "games").encode())


if __name__ == "__main__":
    main()
