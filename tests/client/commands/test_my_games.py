"""`quietus tables`."""

import asyncio
import json

import pytest

from quietus_client import Client
from quietus_client.access import profiles
from quietus_client.access.private_server import private_server, stores
from quietus_client.recording import Recording
from tests.support.past_games import begin, finish_tally


async def test_a_servers_games_are_listed_for_people_and_programs(server, beside):
    assert (await beside("tables", server.url)).succeeded() == "You have no games here yet.\n"
    token = profiles.token_for(server.url, profiles.DEFAULT)
    async with Client(server.url, "Ada", token=token) as ada:
        old, new = [await finish_tally(ada, title) for title in ("Old", "New [red]")]
        await begin(ada, "tally", {})

    said = (await beside("tables", server.url, "--finished", 1)).succeeded()
    assert f"Finished:\n  {new[:6]}  Tally (New [red]): Won: The goal is reached" in said
    assert "There are earlier games" in said
    assert "Old" not in said
    listed = json.loads((await beside("tables", server.url, "--json")).succeeded())
    assert [row["table"] for row in listed["finished"]] == [new, old]
    assert [row["my_turn"] for row in listed["mine"]] == [True]
    assert (listed["more"], listed["records"]["tally"]["streak"]) == (False, 2)

    assert "North adds 1." in (await beside("tables", server.url, "--replay", old)).succeeded()
    assert "no table whose id" in (await beside("tables", server.url, "--replay", "?")).failed()
    assert "only one" in (await beside("tables", "--json", "--export", old)).failed()


@pytest.mark.slow
def test_solo_games_are_found_in_every_store(quietus):
    async def play(store, games):
        async with private_server(store) as client:
            return [await finish_tally(client) for _ in range(games)]

    played = [*asyncio.run(play(stores()[0], 2)), *asyncio.run(play(stores()[1], 1))]
    listed = json.loads(quietus("tables", "--json").succeeded())
    assert {row["table"] for row in listed["finished"]} == set(played)
    record = listed["records"]["tally"]
    assert (record["played"], record["won"], record["best_streak"]) == (3, 3, 2)
    exported = quietus("tables", "--export", played[2]).succeeded()
    assert Recording.decode(exported.encode())[-1].view["table"]["id"] == played[2]
