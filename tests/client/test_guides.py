"""The files and commands in the guides to bots and missions, run as a reader would run them."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from quietus_client import Client
from quietus_core.assassins import rl
from quietus_core.assassins.content import defaults

DOCS = Path(__file__).parents[2] / "docs"
BOTS, MISSIONS = ((DOCS / name).read_text(encoding="utf-8") for name in ("bots.md", "missions.md"))
FILES = dict(re.findall(r"```(?:python|toml)\n# (\S+)\n(.*?)```", BOTS + MISSIONS, re.DOTALL))
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", BOTS + MISSIONS, re.DOTALL)).splitlines()

# The start of a command, and what it must print.
PRINTS = {
    "quietus simulate --bot hunter": "hunter:Hunter",
    "quietus bot": "Playing vindicare, callidus, eversor, culexus.",
    "quietus simulate --bot careful": "careful:Careful",
    "python match.py": "Result: ",
    "python episode.py": "Result: lost",
    "quietus mission generate": "[sanctum]",
    "quietus mission check": "no mistakes",
    "quietus simulate --mission": "greedy",
}


@pytest.fixture(autouse=True)
def saved_examples(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("line", COMMANDS)
async def test_a_command_of_the_guides_works(line, launch, beside, server, tmp_path):
    [expected] = [text for start, text in PRINTS.items() if line.startswith(start)]
    line = re.sub(r"--games \d+", "--games 2 --jobs 1", line).partition(" > ")[0]
    async with Client(server.url, "Host") as host:
        options = {"mission": "tutorial"}
        table = await host.create("assassins", options, settings={"autostart": True}, seed="1")
    links = {"URL": server.url, "LINK": str(table.invite)}
    program, *arguments = (links.get(word, word) for word in shlex.split(line))
    if "fortress.toml" in arguments:
        generated = await beside("mission", "generate", "--seed", 7)
        (tmp_path / "fortress.toml").write_text(generated.succeeded())
    if arguments[0] == "mission":
        result = await beside(*arguments)
    else:
        python = {"program": [sys.executable]} if program == "python" else {}
        result = await (await launch(*arguments, **python)).finish()
    assert expected in result.succeeded()


def test_every_example_is_run_and_the_first_bot_has_twenty_lines():
    assert len(FILES) == len(re.findall("```(?:python|toml)", BOTS + MISSIONS))
    assert all(Path(name).stem in "".join(COMMANDS) for name in FILES)
    assert len(FILES["hunter.py"].splitlines()) <= 20


async def test_the_first_bot_wins_the_tutorial(launch):
    flags = "--bot hunter:Hunter --mission tutorial --games 10 --jobs 1 --seed 1 --json"
    report = (await (await launch("simulate", *flags.split())).finish()).succeeded()
    assert int(re.search(r'"won": (\d+)', report)[1]) >= 6


def test_the_quoted_mistake_is_what_check_says(quietus, tmp_path):
    (tmp_path / "slip.toml").write_text(FILES["outpost.toml"].replace('j2 = "s", ', ""))
    [mistake] = re.findall(r"```text\n(.*?)```", MISSIONS, re.DOTALL)
    assert mistake in quietus("mission", "check", "slip.toml").out


def test_the_guides_lists_and_sizes_are_the_games():
    assert all(f"`{name}`" in MISSIONS for name in (*defaults.abilities(), *defaults.tactics()))
    assert f"the {len(rl.ACTIONS)} actions" in BOTS
    assert " × ".join(map(str, rl.env().observation_space("eversor")["observation"].shape)) in BOTS
