import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from quietus_client import cli
from quietus_client.typed.lines import commands
from tests.support.servers import QUIETUS

MANUAL = Path(__file__).parents[3] / "docs" / "cli.md"
OPERATORS = ("serve", "backup", "migrate", "admin")


def every_command(group=None, path=()):
    for name, command in (group or typer.main.get_command(cli.build())).commands.items():
        if hasattr(command, "commands"):
            yield from every_command(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def test_help_lists_every_command(quietus):
    listed = re.findall(r"(?m)^  (\w+) ", quietus("--help").succeeded().split("Commands:")[1])
    assert {name.split()[0] for name, _ in every_command()} == set(listed)
    assert {"play", "host", "bot", "scenario", "mission", "migrate"} < set(listed)


@pytest.mark.parametrize("arguments", ["help verify", "verify -h"])
def test_help_can_be_asked_for_in_the_usual_ways(quietus, arguments):
    assert quietus(*arguments.split()).succeeded().startswith("Usage: quietus verify")


def test_the_manual_names_every_command_and_flag():
    manual = MANUAL.read_text()
    for name, command in every_command():
        group, _, member = name.partition(" ")
        assert f"quietus {name}" in manual or (group in OPERATORS and f"`{member}`" in manual)
        for flag in (flag for each in command.params for flag in each.opts if flag[0] == "-"):
            assert name.split()[0] in OPERATORS or re.search(rf"{flag}(?![\w-])", manual), (
                name,
                flag,
            )
    assert [verb for verb in commands() if f"`{verb}" not in manual] == []


def test_a_command_loads_no_library_that_it_does_not_use():
    code = "import sys; from quietus_client import cli; cli.build(['bot', 'join', 'verify']); "
    loaded = subprocess.check_output([sys.executable, "-c", code + "print(*sys.modules)"])
    heavy = {"textual", "rich", "quietus_server", "quietus_core.assassins", "quietus_core.campaign"}
    assert heavy & set(loaded.decode().split()) == set()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("plya", "play"),
        ("join", "LINK"),
        ("simulate --games many", "--games"),
        ("simulate --game chess", "no game called 'chess'"),
        ("simulate --game tally --bot genius", "Choose from adder"),
        ("simulate --game tally --bot absent:Bot", "No module named 'absent'"),
        ("simulate --game tally --bot random:Random", "choose(turn)"),
        ("simulate --game tally --option goal", "KEY=VALUE"),
        ("simulate --game tally --plot rates.png", ".svg"),
        ("simulate --mission absent.toml", "Cannot read absent.toml"),
        ("join ftp://localhost/#abc", "not a link"),
        ("watch http://localhost:1/", "#CODE"),
        ("verify absent.jsonl", "absent.jsonl: No such file"),
        ("replay .", "directory"),
        ("map check .", "Cannot read"),
        ("play --tutorial --game campaign", "--tutorial"),
        ("play --tutorial --difficulty hard", "--difficulty"),
        ("play --bot greedy", "--as"),
        ("verify \x1b[2Jname", "\ufffd[2Jname"),
    ],
)
def test_a_mistake_gets_one_sentence_that_names_it(quietus, arguments, cause):
    assert cause in quietus(*arguments.split()).failed()


def test_a_closed_pipe_ends_the_command_quietly():
    ours, theirs = os.pipe()
    os.close(ours)
    done = subprocess.run([*QUIETUS, "--version"], stdout=theirs, stderr=subprocess.PIPE)
    os.close(theirs)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_map_is_drawn_or_its_mistakes_named(quietus, tmp_path):
    from quietus_core.campaign.config import shipped

    text = shipped("noctis-prime.toml")
    (tmp_path / "map.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    drawn = quietus("map", "check", "map.toml").succeeded()
    assert "Noctis Prime" in drawn and "The map is sound" in drawn
    (tmp_path / "map.toml").write_text(f"colour = 3\n{text}")
    refused = quietus("map", "check", "map.toml")
    assert refused.status == 1 and "map.toml" in refused.err and "colour" in refused.err
