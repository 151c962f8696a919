"""Games that each released format stored, which `scripts/stored_games.py` made, open whole."""

import gzip
import json
from pathlib import Path

import pytest

from quietus_client import Client
from quietus_core.assassins.game import Assassins
from quietus_server.journal.sqlite.file import MIGRATIONS

STORED = Path(__file__).parent / "stored"

pytestmark = pytest.mark.sqlite


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1), ids="format {}".format)
def stored(request):
    return lambda kind: gzip.decompress((STORED / f"format-{request.param}.{kind}.gz").read_bytes())


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, stored, tmp_path):
    if request.param == "sqlite":
        (tmp_path / "games.db").write_bytes(stored("sqlite"))
        return str(tmp_path / "games.db")
    postgres = request.getfixturevalue("postgres")
    (tmp_path / "dump.sql").write_bytes(stored("sql"))
    postgres.run("psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", tmp_path / "dump.sql", "games")
    return postgres.url


async def test_every_game_opens_as_it_was_left_and_plays_on(server, stored):
    for title, was in json.loads(stored("json")).items():
        async with Client(f"{server.url}#{was['invite']}", "Host", token=was["token"]) as client:
            view = await client.join()
            assert view == was["view"], title
            assert [update async for update in client.history()] == was["history"], title
            assert client.watch.code == was["watch"]
            repeated = await client.request("chat", id="greeting", text="Bonne chance ! 🎲")
            assert repeated["seq"] == 3
            if view["table"]["status"] == "lobby":
                await client.start()
            if "undo" in view:
                await client.undo()
            for _ in range(12 if "outcome" not in view else 0):
                role = client.awaited[0]
                await client.act(role, (await client.choices(role))[-1].command)
            assert client.seq >= len(was["history"]) + 12 or "outcome" in view


async def test_an_old_campaign_is_no_win_for_someone_who_played_both_sides(server, stored):
    was = json.loads(stored("json"))["campaign finished"]
    me = await server.connect("Host", was["token"])
    rows = {row["table"]: row for row in (await me.ok("tables"))["finished"]}
    row = rows[was["view"]["table"]["id"]]
    assert "won" not in row and row["text"] == was["view"]["outcome"]["reason"]


async def test_an_old_table_is_upgraded_once_for_many_reads(server, stored, monkeypatch):
    was, asked, roles = json.loads(stored("json"))["under way"], [], Assassins.roles
    monkeypatch.setattr(Assassins, "roles", lambda *given: asked.append(1) or roles(*given))
    me = await server.guest(was["invite"], token=was["token"])
    assert await me.status(id="a") == await me.status(id="a")
    assert len(asked) <= 1


def test_an_export_still_verifies_and_replays(stored, quietus, tmp_path):
    (tmp_path / "game.jsonl").write_bytes(stored("jsonl"))
    finished = json.loads(stored("json"))["finished"]["view"]
    assert finished["table"]["commitment"] in quietus("verify", "game.jsonl").succeeded()
    assert finished["outcome"]["reason"] in quietus("replay", "game.jsonl").succeeded()
