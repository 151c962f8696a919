"""The worked examples of the rules, each a scenario file."""

from pathlib import Path

import pytest

from quietus_core.champions.scenario import play_scenario
from quietus_core.files import read_file

CASES = sorted((Path(__file__).parent / "cases").glob("*/*.toml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_case_plays_as_expected(path):
    file = read_file(path.read_bytes())
    assert file.pop("game") == "champions" and file["expect"]
    assert play_scenario(file).failures == []
