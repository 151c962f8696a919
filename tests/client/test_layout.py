"""A game is one folder in each package, and no folder is too large to take in."""

import re
import subprocess
import tomllib
from collections import Counter
from pathlib import Path, PurePosixPath

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
GAMES = list(PROJECT["project"]["entry-points"]["quietus.games"])
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
MOST_FILES = 20
MAY_NAME_A_GAME = {
    "client_cli/quietus_client/default_game.py",
    "client_cli/quietus_client/commands/map.py",
    "client_cli/quietus_client/commands/mission.py",
}


def tracked(*folders):
    listed = subprocess.check_output(["git", "ls-files", "-z", *folders], cwd=ROOT, text=True)
    return [PurePosixPath(name) for name in listed.split("\0") if name]


@pytest.mark.parametrize("package", PACKAGES)
def test_no_generic_file_names_a_game(package):
    name = re.compile("|".join(game.removesuffix("s") for game in GAMES).encode(), re.IGNORECASE)
    generic = [path for path in tracked(package) if not set(path.parts) & set(GAMES)]
    naming = {
        str(path) for path in generic if name.search(bytes(path) + (ROOT / path).read_bytes())
    }
    assert generic
    assert naming - MAY_NAME_A_GAME == set()


def test_no_folder_holds_more_than_twenty_files():
    counts = Counter(str(path.parent) for path in tracked(*PACKAGES, "tests"))
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}
