import subprocess
import sys
from pathlib import Path

import pytest

from quietus_client.cli import run

OUTPOST = (Path(__file__).parents[1] / "core/assassins/missions/outpost.toml").read_text()

DRAWN = """\
Sanctum
    a b c d e f g h i j k
  1 #####################
  2 # @ @ # > 1 . . . v #
  3 # @_@ # . ####### . #
  4 # . . . ^ . . . . < #
  5 ####### . ### . #####
  6 ##### I I : # I : : #
  7 ##### : : : # : : : #
  8 #####################
"""


@pytest.fixture
def check(tmp_path, capsys):
    def check(data):
        file = tmp_path / "mine.toml"
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        status = run(["mission", "check", str(file)])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return check


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sound_mission_is_drawn(check, encoding):
    status, printed = check(OUTPOST.replace("\n", "\r\n").encode(encoding))
    assert status == 0
    assert printed.startswith(DRAWN)
    assert "The Outpost: no mistakes. Room cards: 2." in printed


def test_mistakes_are_listed_and_marked_on_the_map(check):
    status, printed = check(OUTPOST.replace('j2 = "s", ', "").replace('"c3 s"', '"d3 s"'))
    assert status == 1
    assert "  2 # @ @ # > 1 . . . ! #\n  3 # @_. ! . ####### . #\n" in printed
    assert "sanctum.infiltration: d3 is not a floor square.\n" in printed
    assert "walks east from j2 into a wall.\n" in printed
    assert printed.endswith("has 2 mistakes.\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        ("title = “Mine”", "curly quotes"),
        ('title = "Café"'.encode("cp1252"), "Line 1 is not UTF-8"),
        ('"\\u001b[2J" = 1', "there is no key"),
    ],
)
def test_a_file_that_is_no_mission_gets_its_cause(check, data, cause):
    status, printed = check(data)
    assert status == 1
    assert cause in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize("name", ["standard", "daily", "generated:7"])
def test_a_mission_can_be_checked_by_name(capsys, name):
    assert run(["mission", "check", name]) == 0
    assert "no mistakes. Room cards: 12." in capsys.readouterr().out


def test_a_missing_file_and_a_bad_seed_are_named(capsys):
    assert run(["mission", "check", "nowhere.toml"]) == 1
    assert "Cannot read nowhere.toml" in capsys.readouterr().err
    assert run(["mission", "generate", "--seed", "two words"]) == 1
    assert "a seed is 1 to 40 letters" in capsys.readouterr().err


def test_a_seed_prints_the_same_sound_file_in_every_process(check, capsys):
    command = [sys.executable, "-m", "quietus_client", "mission", "generate", "--seed", "7"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert run(command[3:]) == 0
    assert capsys.readouterr().out == printed
    assert check(printed)[0] == 0
