"""Games that each released format stored, which `scripts/stored_games.py` made, open whole.

Nothing here may depend on today's cards, missions or bots: a table holds its own content.
"""

import gzip
import json
import lzma
import re
from functools import cache
from pathlib import Path

import pytest

from quietus_client import Client, RequestError
from quietus_core.assassins.game import Assassins
from quietus_server.journal.sqlite.file import MIGRATIONS
from tests.support.past_games import as_stored, shorten_reviews
from tests.support.servers import eventually
from tests.support.wire import merged

STORED = Path(__file__).parent / "stored"
FORMATS = range(1, len(MIGRATIONS) + 1)
MOVES = 12
SLOW = pytest.mark.slow
STORES = [
    pytest.param((number, kind), id=f"format {number}-{kind}", marks=[SLOW] if large else [])
    for number in FORMATS
    for kind in ("sqlite", "postgres")
    for large in [number > 1 and kind == "postgres"]
]

pytestmark = pytest.mark.sqlite


@cache
def stored(number, kind):
    (path,) = STORED.glob(f"format-{number}.{kind}.*")
    return (gzip if path.suffix == ".gz" else lzma).decompress(path.read_bytes())


@cache
def tables_of(number):
    return json.loads(stored(number, "json"))


@pytest.fixture(params=STORES)
def version(request):
    return request.param


@pytest.fixture
def store(request, version, tmp_path):
    number, kind = version
    if kind == "sqlite":
        (tmp_path / "games.db").write_bytes(stored(number, "sqlite"))
        return str(tmp_path / "games.db")
    postgres = request.getfixturevalue("postgres")
    (tmp_path / "dump.sql").write_bytes(stored(number, "sql"))
    postgres.run("psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", tmp_path / "dump.sql", "games")
    return postgres.url


def host_of(server, was):
    return Client(f"{server.url}#{was['invite']}", "Host", token=was["token"])


async def play_on(client, moves):
    table = client.view["table"]
    if bots := [role for role in table["roles"] if role in table.get("orders", {})]:
        await client.claim(*bots)
    if table["status"] == "lobby":
        await client.start()
    if "undo" in client.view:
        await client.undo()
    for _ in range(moves):
        if "outcome" in client.view:
            return
        # A battle at a side table awaits nobody here, but the referee can settle it.
        role = (client.awaited or ["referee"])[0]
        await client.act(role, (await client.choices(role))[-1].command)


async def check_lists(client, was):
    """Before the table is opened, so that its line comes from the store."""
    table, outcome = was["view"]["table"], was["view"].get("outcome")
    lists, records = await client.request("tables"), (await client.request("record"))["records"]
    rows = [row for row in lists["finished" if outcome else "mine"] if row["table"] == table["id"]]
    (row,) = rows
    assert not lists["mine" if outcome else "finished"]
    assert (row["game"], row["status"], row["host"]) == (table["game"], table["status"], "Hôte")
    assert (row["title"], row["fork"]) == (table["settings"]["title"], "fork" in table)
    assert row["roles"] == [r for r in table["roles"] if table["seats"].get(r) == client.player]
    game = was["view"].get("game", {})
    if table["game"] == "assassins":
        assert row["mission"] and row["round"] == game.get("round", 0)
    if not outcome:
        assert not records
        assert row["text"] == ("Your turn" if game else "In the lobby")
        return
    assert row["outcome"] == {"result": outcome["result"], "reason": outcome["reason"]}
    assert outcome["reason"] in row["text"] and row["ended"] > 0
    if table["game"] == "campaign":
        # The host played both sides.
        assert not records and "won" not in row and row["text"] == outcome["reason"]
    else:
        won = outcome["result"] in ("won", "p1")
        record = records[table["game"]]
        assert (record["played"], record["won"], row["won"]) == (1, won, won)
    if daily := row.get("daily"):
        (ladder,) = (await client.request("ladder", game="assassins", day=daily))["ladders"]
        assert [(r["names"], r["score"]) for r in ladder["rows"]] == [(["Hôte"], outcome["score"])]


async def test_every_game_is_listed_opens_as_it_was_left_and_plays_on(server, version):
    server.clock.wrong = 1000 * 86_400
    for title, was in tables_of(version[0]).items():
        print("At the table", title)
        async with host_of(server, was) as client:
            await check_lists(client, was)
            assert as_stored(await client.join()) == was["view"]
            assert [update async for update in client.history(private=True)] == was["history"]
            assert client.watch.code == was["watch"]
            repeated = await client.request("chat", id="greeting", text="Bonne chance ! 🎲")
            assert repeated["seq"] == was.get("greeted", 3)
            await play_on(client, MOVES)
            assert client.seq >= len(was["history"]) + MOVES or "outcome" in client.view


@pytest.mark.parametrize("version", STORES[:2], indirect=True)
async def test_the_first_releases_games_are_forked_reviewed_and_played_again(
    server, version, monkeypatch
):
    shorten_reviews(monkeypatch)
    for title, was in tables_of(version[0]).items():
        print("At the table", title)
        async with host_of(server, was) as client:
            view = await client.join()
            table, status = view["table"], await client.request("status")
            forkable = table["game"] == "assassins" and table["status"] != "lobby"
            assert status["may_fork"] == forkable
            assert status["may_review"] == (forkable and "outcome" in view)
            if status["may_review"]:
                await check_review(client, was)
            if forkable:
                await check_fork(client, was)
            else:
                with pytest.raises(RequestError, match=re.escape(status["why_not_fork"])):
                    await client.request("fork", seq=client.seq)
            again = await client.request("again", table=table["id"])
            lobby = (await client.join(table=again["table"]))["table"]
            assert (lobby["status"], client.roles) == ("lobby", table["roles"])


async def check_review(client, was):
    async def finished():
        return (review := await client.request("review"))["done"] and review

    points = (await eventually(finished, 120))["points"]
    rounds = range(1, was["view"]["game"]["round"] + 1)
    assert {point["round"] for point in points} >= set(rounds)
    assert points[-1]["chance"] == (was["view"]["outcome"]["result"] == "won")


async def check_fork(client, was):
    seq, old = len(was["history"]) - 5, client.table
    then = {}
    for update in was["history"][:seq]:
        then = merged(then, update["patch"])
    view = await client.join(table=(await client.request("fork", seq=seq))["table"])
    assert view["table"]["fork"] == {"table": old, "seq": seq}
    assert merged(view["game"], then["game"]) == view["game"]
    await play_on(client, 3)


@pytest.mark.parametrize("version", STORES[:1], indirect=True)
async def test_an_old_table_is_upgraded_once_for_many_reads(server, version, monkeypatch):
    was, asked, roles = tables_of(version[0])["under way"], [], Assassins.roles
    monkeypatch.setattr(Assassins, "roles", lambda *given: asked.append(1) or roles(*given))
    me = await server.guest(was["invite"], token=was["token"])
    # All but the countdown to the next look.
    first, second = [await me.status(id="a") | {"recheck": 0} for _ in range(2)]
    assert first == second
    assert len(asked) <= 1


def exports():
    yield pytest.param(1, "finished", id="format 1")
    for number in FORMATS[1:]:
        for title in ("finished", "campaign finished", "cards finished", "gates finished"):
            marks = [] if title == "finished" else [SLOW]
            yield pytest.param(number, title, id=f"format {number}-{title}", marks=marks)


@pytest.mark.parametrize(("number", "title"), list(exports()))
def test_an_export_still_verifies_and_replays(number, title, quietus, tmp_path):
    was = tables_of(number)[title]
    export = was["export"].encode() if "export" in was else stored(number, "jsonl")
    (tmp_path / "game.jsonl").write_bytes(export)
    assert was["view"]["table"]["commitment"] in quietus("verify", "game.jsonl").succeeded()
    # A replay calls a house by its player's name.
    reason = was["view"]["outcome"]["reason"].replace("Lion", "Hôte")
    assert reason in quietus("replay", "game.jsonl").succeeded()
