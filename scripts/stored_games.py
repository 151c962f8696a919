"""Stores games in every phase, for all later versions to open: `python -m scripts.stored_games`.

Run it for each new store format. Once a version has been released, never replace what it wrote.
"""

import argparse
import asyncio
import json
import lzma
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from quietus_client import Client
from quietus_core.bots import turn_of
from quietus_server.app import running
from quietus_server.journal.interface import Journal
from quietus_server.journal.opening import open_journal
from quietus_server.journal.sqlite.file import MIGRATIONS
from quietus_server.settings import Settings
from quietus_server.stored.tables import load_table
from quietus_server.table.table import Table
from scripts.stored_positions import TABLES, Wanted
from tests.support.postgres import Postgres

STEM = Path(__file__).parents[1] / "tests" / "server" / "stored" / f"format-{len(MIGRATIONS)}"
QUIETUS = [sys.executable, "-m", "quietus_client"]
_TRIES = 20


def command_for(table: Table, wanted: Wanted, role: str, random: Random) -> str:
    game, state = table.game, table.game_state
    if wanted.bot == "idle":
        return "end"
    if wanted.bot:
        choices = game.choices(state, role)
        plays = [each for each in choices if each.data.get("kind") == "play"]
        return random.choice(plays if plays and wanted.bot == "eager" else choices).command
    bot = game.info.bots.get("greedy", game.info.bots[game.info.default_bot])()
    return bot.choose(turn_of(game, state, [role], random)).command


async def reach(client: Client, journal: Journal, wanted: Wanted, random: Random) -> bool:
    assert wanted.reached
    for moves in count():
        if "steward" in client.view["waiting"]:
            await client.until(lambda view: view["table"].get("side_tables"))
        table = await load_table(journal, client.table)
        assert table
        if moves >= wanted.moves and wanted.reached(client.view | table.state.position):
            return True
        if not client.awaited:
            break
        role = client.awaited[0]
        await client.act(role, command_for(table, wanted, role, random))
    return False


async def play(client: Client, journal: Journal, title: str) -> None:
    """Tries one seed after another, since not every game passes through every position."""
    wanted = TABLES[title]
    for seed in (f"{title} {number}" for number in range(_TRIES)):
        # Any seed leads to an end, and only the server's own gives a proof or counts for a ladder.
        chosen = None if "finished" in title or wanted.then == "enter_ladder" else seed
        created = await client.create(
            wanted.game, wanted.options, settings={"title": title}, seed=chosen
        )
        roles = (await client.join(created.invite))["table"]["role_info"]
        await client.claim(*(role for role in roles if not roles[role].get("served")))
        if not wanted.reached:
            return
        await client.start()
        if await reach(client, journal, wanted, Random(seed)):
            break
        await journal.upkeep.delete(client.table)
    else:
        sys.exit(f"None of {_TRIES} games reached the position {title!r}.")
    if wanted.then == "fork":
        await client.join(table=(await client.request("fork", seq=client.seq - 2))["table"])
        await reach(client, journal, wanted._replace(moves=1), Random(title))
    elif wanted.then == "instruct":
        await client.seat_bot(client.roles[-1])
        await client.request("instruct", role=client.view["table"]["roles"][-1], order="hold")
    elif wanted.then:
        await client.request(wanted.then)


async def describe(client: Client) -> dict[str, Any]:
    """All that the test needs to open the table, and to know it again."""
    greeted = (await client.request("chat", id="greeting", text="Bonne chance ! 🎲"))["seq"]
    assert client.invite
    kept = {"token": client.token, "invite": client.invite.code, "watch": client.watch.code}
    history = [update async for update in client.history(private=True)]
    if "outcome" in client.view:
        export = [*QUIETUS, "export", str(client.watch)]
        kept["export"] = (await asyncio.to_thread(subprocess.check_output, export)).decode()
    return kept | {"greeted": greeted, "view": client.view, "history": history}


async def fill(store: Path) -> dict[str, Any]:
    journal, tables = await open_journal(str(store)), {}
    async with running(Settings(port=0, rate_limits=False), journal) as port:
        for title in TABLES:
            async with Client(f"http://127.0.0.1:{port}/", "Hôte") as client:
                await play(client, journal, title)
                tables[title] = await describe(client)
                print(f"{client.seq:5} records: {title}")
    await journal.close()
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="if this format is not released")
    if list(STEM.parent.glob(f"{STEM.name}.*")) and not parser.parse_args().replace:
        sys.exit(f"{STEM.name} is already stored. If it is not released, give --replace.")
    with TemporaryDirectory() as folder, Postgres() as postgres:
        store, copy = Path(folder, "games.db"), Path(folder, "copy.db")
        made = {"json": json.dumps(asyncio.run(fill(store))).encode()}
        subprocess.run([*QUIETUS, "backup", copy, "--db", store], check=True)
        made["sqlite"] = copy.read_bytes()
        subprocess.run([*QUIETUS, "migrate", copy, "--db", postgres.url], check=True)
        made["sql"] = postgres.run("pg_dump", "games").encode()
    for kind, data in made.items():
        # The tables repeat each other's content, further apart than gzip looks.
        STEM.with_suffix(f".{kind}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    main()
