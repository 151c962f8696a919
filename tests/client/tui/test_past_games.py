"""The home screen's own games, the daily challenge, and learning from a replay."""

import re

import pytest
from msgspec.structs import replace

from quietus_client import Client
from quietus_client.recording import Recording
from tests.support.past_games import (
    begin,
    finish_tally,
    fix_the_day,
    lose_tutorial,
    shorten_reviews,
    stand_still,
)
from tests.support.terminal import SMALL


@pytest.fixture
def at_home(server, stack, terminal):
    """The same player on a new connection, which follows no table."""

    async def at_home(player, size=(120, 70)):
        client = Client(server.url, "Ada", token=player.token)
        return await terminal(await stack.enter_async_context(client), size)

    return at_home


@pytest.mark.slow
async def test_finished_games_are_paged_exported_replayed_and_played_again(
    connect, at_home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ada = await connect("Ada")
    await begin(ada, "tally", {}, settings={"title": "Due"})
    tables = [await finish_tally(ada, f"Game {number}") for number in range(4)]
    await ada.create("tally", settings={"title": "Later"})
    screen = await at_home(ada)
    await screen.sees("Your turn", "Game 1", "Won 4 of 4, streak 4")
    assert screen.text.index("Due") < screen.text.index("Later")
    assert "Game 0" not in screen.text

    await screen.click("Earlier games")
    await screen.click("Game 0")
    await screen.choose(("Export", "x"))
    await screen.sees("Saved as")
    assert Recording.read(tmp_path / f"tally-{tables[0]}.jsonl")[-1].view["game"]["total"] == 1
    await screen.choose(("m replay, export", "m"), ("z Replay", "z"), ("REPLAY 0/1", "q"))
    await screen.choose(
        ("q leave", "q"), ("My games", "g"), ("Finished", "m"), ("a Play again", "a")
    )
    await screen.until(lambda: screen.client.view["table"]["status"] == "lobby")
    assert screen.client.roles == ["north", "east"]


@pytest.mark.slow
async def test_the_daily_challenge_warns_of_hints_and_ends_on_the_ladder(server, connect, at_home):
    fix_the_day(server)
    screen = await at_home(await connect("Ada"))
    ada = screen.client
    await screen.click("Today's fortress")
    await screen.choose(("Your first attempt", "a"))
    await screen.sees("YOUR TURN", "· daily")
    await screen.choose(("h hint", "h"), ("you had help", "n"))
    await screen.loses("you had help")
    assert not (await ada.request("status"))["daily"]["hints"]

    # Drawing a whole game's moves would take long.
    table = ada.table
    await screen.choose(("q leave", "q"), ("My games", "g"))
    await screen.sees("Carry on")
    await stand_still(ada)
    await screen.click("Lost: ")
    await screen.choose(("See the result", "o"))
    assert ada.table == table
    await screen.sees("This attempt counts", "no hints · first attempt", "see where it turned")
    await screen.choose(("e Put my name", "e"), ("e Take my name", "c"))
    await screen.until(lambda: screen.app.clipboard.startswith("Quietus daily"))
    await screen.choose(("Your result is on the ladder", "l"), ("Ada (you) (lost)", "left"))
    await screen.choose(("Nobody has entered", "right"), ("Ada (you) (lost)", "escape"))
    await screen.sees("e Take my name")


@pytest.mark.slow
async def test_a_loss_is_reviewed_and_played_again_from_its_turning_point(
    connect, terminal, monkeypatch
):
    shorten_reviews(monkeypatch)
    ada = await connect("Ada")
    await lose_tutorial(ada)
    lost = ada.table
    screen = await terminal(ada, SMALL)
    await screen.sees(ada.view["outcome"]["next"]["label"])
    await screen.choose(("z review", "z"), ("REPLAY 0/", "]"))
    await screen.sees("Round 2")
    await screen.choose(("Chance of winning", "home"), ("turning point", "g"))
    await screen.choose(("margin of error", "1"))
    await screen.sees("the chance")
    replay = screen.app.screen
    place = replay.place
    await screen.choose(("h hint", "h"), ("Hint:", "escape"), ("q leave", "end"))
    await screen.sees("Game over")
    await screen.click(re.search("[■●]─", screen.text)[0])
    await screen.until(lambda: replay.place == place)

    position = replay.renderer.view["game"]
    await screen.press("F")
    await screen.sees("This table is a fork", "YOUR TURN")
    assert ada.view["table"]["fork"]["table"] == lost
    assert ada.view["game"]["figures"] == position["figures"]


async def test_a_file_shows_a_bots_reasons_and_offers_nothing_that_needs_a_server(
    connect, terminal
):
    ada = await connect("Ada")
    await begin(ada, "tally", {})
    await ada.act("north", "add 2")
    *before, last = (await Recording.fetch(ada)).entries
    last = replace(last, role="north", command="add 2", reason="[red]Two\x1b is more.")
    screen = await terminal(Recording([*before, last]))
    await screen.sees("REPLAY 0/1", "q leave")
    assert not any(word in screen.text for word in ("hint", "review", "play from here"))
    await screen.press("h", "F", "g", "right")
    await screen.sees("REPLAY 1/1", "North: add 2 - [red]Two\ufffd is more.")
