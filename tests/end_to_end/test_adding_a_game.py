"""The game in the guide, installed as a third party's package and put through its commands."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.servers import QUIETUS
from tests.web.conftest import visitors  # noqa: F401
from tests.web.pacing import unhurried  # noqa: F401
from tests.web.visitors import button, sit

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "highcard"
GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
CONFORM, SIMULATE, PLAY = (
    line.split()[1:] for line in re.search(r"```sh\n(.*?)```", GUIDE, re.DOTALL)[1].splitlines()
)


def by_hand(site):
    """As pip would, without a package index to fetch the build tools from."""
    shutil.copytree(EXAMPLE / "highcard", site / "highcard")
    (record := site / "highcard-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: highcard\nVersion: 1\n")
    groups = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]
    lines = [f"[{group}]\nhighcard = {entries['highcard']}\n" for group, entries in groups.items()]
    (record / "entry_points.txt").write_text("".join(lines))


def by_pip(site):
    subprocess.run([sys.executable, "-m", "pip", "install", "-t", site, EXAMPLE], check=True)


@pytest.fixture
def site(request, tmp_path, monkeypatch):
    """The folder in which the example is installed, for the processes that a test starts."""
    getattr(request, "param", by_hand)(site := tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    return site


def test_the_guide_quotes_the_example_as_it_is():
    def bare(text):
        return "\n".join(line.strip() for line in text.splitlines())

    source = bare(
        "".join((EXAMPLE / f).read_text() for f in ("highcard/game.py", "pyproject.toml"))
    )
    quotations = re.findall(r"```(?:python|toml)\n(.*?)```", GUIDE, re.DOTALL)
    assert quotations and [each for each in quotations if bare(each) not in source] == []


@pytest.mark.slow
async def test_the_suite_passes_the_installed_game_and_fails_it_with_a_leak(site, launch):
    async def conform():
        program = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", ROOT / CONFORM[0]]
        return await (await launch(*CONFORM[1:], "-m", "not slow", "-x", program=program)).finish()

    assert re.search(r"\d+ passed", (await conform()).succeeded())
    rules = site / "highcard" / "game.py"
    rules.write_text(rules.read_text().replace("state.seats if role in roles}", "state.seats}"))
    assert re.search(r"FAILED .*highcard-a_.*", (await conform()).out)


async def test_the_guides_commands_play_it(site, launch):
    simulated = (await (await launch(*SIMULATE)).finish()).succeeded()
    assert "Head to head, lookahead won" in simulated

    playing = await launch(*PLAY, "--as", "north")
    hand = re.findall(r"\d+", (await playing.expect("].")).rpartition("[")[2])
    playing.type(f"play {hand[0]}")
    await playing.expect(f"North plays {hand[0]}.")
    await playing.expect("South p")
    assert playing.out.count("is dealt") == 1


@pytest.mark.parametrize(
    "site", [by_hand, pytest.param(by_pip, marks=pytest.mark.slow)], indirect=True
)
async def test_a_browser_and_a_terminal_play_it_on_its_own_boards(
    site,
    spawn_server,
    launch,
    visitors,  # noqa: F811
    monkeypatch,
):
    monkeypatch.setenv("TERM", "xterm")
    server = spawn_server("--no-rate-limits")
    host = await server.open_table("highcard")
    await host.ok("claim", roles=["north"])
    # The UI is drawn on standard error, which `launch` would keep apart.
    merged = ["sh", "-c", 'exec "$@" 2>&1', "-", *QUIETUS]
    invite = f"{server.url}#{host.invite}"
    terminal = await launch("join", invite, "--as", "south", terminal=True, program=merged)
    await terminal.expect("South")
    await host.until(lambda view: "south" in view["table"]["seats"])
    await host.ok("start")
    await host.until(lambda view: "game" in view)
    assert host.view["table"]["roles"] == ["north", "south"]

    page = await sit(visitors.visit, server, host)
    own, other = (
        page.get_by_role("region", name=f"{name}'s hand").locator(".highcard-card")
        for name in ("North", "South")
    )
    hand = host.view["game"]["hands"]["north"]
    await expect(own).to_have_text(list(map(str, hand)))
    await expect(other).to_have_text(["?"] * 3)
    await terminal.expect("[ ?]")

    await button(page, f"Play {hand[0]}").click()
    await terminal.expect(f"Beat North's {hand[0]}?")
    terminal.press(":pass\r")
    await expect(page.get_by_role("heading", name="North, tricks: 1")).to_be_visible()
    await terminal.expect("North takes the trick.")

    lowest = re.search(r"South is dealt \[(\d+)", terminal.out)[1]
    terminal.press(f":play {lowest}\r")
    await button(page, "Pass").click()
    await terminal.expect("South takes the trick.")
    await expect(other).to_have_text(["?"] * 2)
