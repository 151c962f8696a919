"""`quietus play`."""

import io
import sys

from quietus_client import screen
from quietus_client.commands.play import _title
from tests.support.servers import QUIETUS

TALLY = ("play", "--game", "tally")


async def test_a_game_with_a_bot_is_saved_and_resumed(launch):
    game = await launch(*TALLY, "--as", "north", "--option", "goal=40")
    first = (await game.finish("add 2", "ask left")).succeeded()
    assert "East adds" in first
    again = (await (await launch("play")).finish("ask left")).succeeded()
    assert again.startswith("Resuming tally with ")
    assert again.splitlines()[-1] == first.splitlines()[-1] != "left: 40"


async def test_on_a_terminal_the_saved_games_are_offered(launch):
    (await (await launch(*TALLY)).finish("add 2")).succeeded()
    for answer, total in (("n", 0), ("1", 2)):
        game = await launch(*TALLY, "--plain", terminal=True)
        await game.expect("n starts a new game: ")
        game.type(answer)
        await game.expect(f"total: {total}")
        (await game.finish("close table", "quit")).succeeded()


async def test_a_rematch_starts_by_itself(launch):
    game = await launch(*TALLY, "--as", "north", "--option", "goal=2")
    printed = (await game.finish("add 2", "rematch", "add 2")).succeeded()
    assert printed.count("North adds 2.") == 2 and "Rematch: type rematch" in printed


async def test_a_game_that_never_began_is_not_offered(launch):
    assert "north, east" in (await (await launch(*TALLY, "--as", "up")).finish()).failed()
    assert "Resuming" not in (await (await launch(*TALLY)).finish()).succeeded()


async def test_two_games_can_run_side_by_side(launch):
    first = await launch(*TALLY)
    await first.expect("total: 0")
    assert "total: 1" in (await (await launch(*TALLY)).finish("add 1")).succeeded()
    assert "total: 2" in (await first.finish("add 2")).succeeded()


def test_a_saved_game_is_named_after_its_mission_unless_that_is_a_file():
    assert _title({"mission": "warrens", "difficulty": "hard"}) == "warrens, hard"
    assert _title({"mission": 'base = "warrens"'}) == ""


def test_the_terminal_ui_is_not_drawn_into_a_file(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(screen, "on_terminal", lambda: True)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    assert screen.is_plain(asked=False)


async def test_the_terminal_ui_takes_keys_on_a_real_terminal(launch, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    # The UI is drawn on standard error, which `launch` would keep apart.
    game = await launch(
        *TALLY, terminal=True, program=["sh", "-c", 'exec "$@" 2>&1', "-", *QUIETUS]
    )
    await game.expect("YOUR TURN")
    game.press(":ask left\r")
    await game.expect("left: ")
    game.press("qq")
    (await game.finish()).succeeded()
