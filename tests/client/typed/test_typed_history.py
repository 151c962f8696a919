"""The typed commands for past games, the daily challenge, forks and orders."""

import re
from pathlib import Path

import pytest

from quietus_client import Client, RequestError
from quietus_client.recording import Recording
from quietus_client.recording.dice import check_dice
from quietus_client.table.seen import SeenTracker
from quietus_client.typed import run_line
from tests.support.past_games import (
    begin,
    finish_tally,
    fix_the_day,
    lose_tutorial,
    shorten_reviews,
    stand_still,
)


@pytest.fixture
async def ada(server):
    async with Client(server.url, "Ada") as client:
        yield client


async def refusal(client, line):
    with pytest.raises(RequestError) as refused:
        await run_line(client, line)
    return str(refused.value)


async def test_games_are_listed_paged_exported_and_played_again(ada, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert await run_line(ada, "record") == "You have not finished a game here yet."
    await begin(ada, "tally", {}, settings={"title": "Due"})
    for number in range(11):
        await finish_tally(ada, f"Game {number}")
    await ada.create("tally", settings={"title": "Later"})

    listed = (await run_line(ada, "tables")).splitlines()
    assert listed[0] == "  tables 1: Tally (Due): Your turn (as North, East; just now)"
    assert listed[1].startswith("  tables 2: Tally (Later): In the lobby")
    assert listed[3].startswith("  tables 3: Tally (Game 10): Won: The goal is reached")
    assert listed[-1] == "Type tables more for earlier games."
    assert "tables 13: Tally (Game 0)" in await run_line(ada, "tables more")
    assert "no more" in await refusal(ada, "tables more")
    assert "with a number from it" in await refusal(ada, "tables 14 again")
    assert await run_line(ada, "record") == "Tally: Won 11 of 11, streak 11 (best 11)."

    here = ada.table
    saved = [
        Path((await run_line(ada, "tables 13 export")).removeprefix("Saved as ")) for _ in "12"
    ]
    assert saved[0] != saved[1]
    assert ada.table == here
    recording = Recording.read(saved[0])
    assert recording[-1].view["table"]["settings"]["title"] == "Game 0"
    assert check_dice(recording).startswith("Verified")

    assert (await run_line(ada, "tables 13 replay")).startswith("Move 0 of 1\n")
    await run_line(ada, "tables 13 again")
    table = ada.view["table"]
    assert (table["status"], table["options"]["goal"]) == ("lobby", 1)
    assert ada.roles == ["north", "east"]


async def test_a_position_is_replayed_and_forked(ada):
    await begin(ada, "tally", {"goal": 6})
    await ada.act("north", "add 2")
    await ada.chat("Between two moves.")
    await ada.act("east", "add 1")
    original = ada.table
    assert "Go to a move first" in await refusal(ada, "replay hint")
    assert "moves 0 to 2" in await refusal(ada, "replay 3")
    assert "no round 2" in await refusal(ada, "replay round 2")
    assert "total: 3" in await run_line(ada, "replay last")
    assert (await run_line(ada, "replay back")).startswith("Move 1 of 2\nNorth adds 2.\n")
    assert await run_line(ada, "replay hint") == "East: Roll. A die is worth more than 1."
    await ada.act("north", "add 2")
    await ada.act("east", "add 2")

    await run_line(ada, "fork")
    assert (ada.view["table"]["fork"]["table"], ada.view["game"]["total"]) == (original, 2)
    assert "It does not count" in await run_line(ada, "status")


@pytest.mark.slow
async def test_the_daily_challenge_from_its_start_to_the_ladder(server, ada):
    fix_the_day(server)
    assert "first attempt of the day counts" in await run_line(ada, "daily")
    await run_line(ada, "daily alone")
    assert ada.roles == ada.view["table"]["roles"]
    assert "This attempt counts" in await run_line(ada, "status")
    person = SeenTracker(ada)
    for line in ("hint", "fork"):
        assert (await run_line(ada, line, sight=person)).endswith(f"type: {line} anyway")
    assert not (await ada.request("status"))["daily"]["hints"]
    await stand_still(ada, 1)
    assert (await run_line(ada, "replay round 2")).splitlines()[0].endswith(", round 2")
    await stand_still(ada)

    score, ending = ada.view["outcome"]["score"], await run_line(ada, "status")
    assert f"{score:,}  Score" in ending
    assert "no bots · no hints · first attempt" in ending
    assert "See where it turned: type review" in ending
    assert "Nobody has entered" in await run_line(ada, "ladder")
    await run_line(ada, re.search(r"on the ladder: type (.*)", ending)[1])
    assert f"{score:,}  Ada (you) (lost)" in await run_line(ada, "ladder 2030-01-31")
    assert "Nobody has entered" in await run_line(ada, "ladder yesterday")
    assert "A day is written as" in await refusal(ada, "ladder soon")


async def test_a_bot_is_given_an_order(ada):
    await ada.join(table=(await ada.create("assassins", {"mission": "tutorial"})).table)
    await ada.claim("callidus")
    await ada.request("start", bots=True)
    assert "as in: order ROLE hold" in await refusal(ada, "order hold")
    assert (await run_line(ada, "order ev HOLD")).startswith("Eversor (ordered: hold): ")
    assert ada.view["table"]["orders"] == {"eversor": "hold"}
    await run_line(ada, "instruct eversor free")
    assert "\nEversor: " in await run_line(ada, "intents")


@pytest.mark.slow
async def test_a_loss_is_reviewed_and_tried_again_and_the_tutorial_leads_on(ada, monkeypatch):
    shorten_reviews(monkeypatch)
    await lose_tutorial(ada)
    lost, following = ada.table, ada.view["outcome"]["next"]
    assert "Say from where" in await refusal(ada, "fork")
    review = await run_line(ada, "review")
    assert re.search(r"\n  Move 0, round 1: \d+% ± \d+\n", review)
    assert re.search(r"(Decisions|Luck): -\d+ points\. .* By decisions \S+, by luck", review)
    await run_line(ada, re.search(r"or (fork \d+) to try again", review)[1])
    assert (ada.view["table"]["fork"]["table"], ada.view["table"]["status"]) == (lost, "playing")

    await ada.join(table=lost)
    assert f"{following['label']}: type next mission" in await run_line(ada, "status")
    await run_line(ada, "next mission")
    table = ada.view["table"]
    assert (table["status"], ada.roles) == ("playing", table["roles"])
    assert table["options"]["difficulty"] == following["options"]["difficulty"]
