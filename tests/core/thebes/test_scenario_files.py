import re
from pathlib import Path

import pytest

from quietus_core.files import Mistakes, read_file
from quietus_core.scenarios import split_game
from quietus_core.thebes import GAME

CASES = sorted((Path(__file__).parent / "cases").glob("*.toml"))
DOCS = Path(__file__).parents[3] / "docs" / "thebes-data.md"


def play(text):
    return GAME.info.scenario(split_game(read_file(text), "thebes")[1])


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_case_goes_as_expected(path):
    assert play(path.read_bytes()).failures == []


def test_the_documented_example_passes_and_fails_once_it_is_wrong():
    (example,) = re.findall(r"```toml\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)
    assert play(example).failures == []
    assert play(example.replace("bronze = 4", "bronze = 5")).failures


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('tiles.e9 = {kind = "forge"}', "no cell 'e9'"),
        ('tiles.a3 = {kind = "forg"}', "did you mean forge"),
        ("houses.p3.vp = 1", "no role 'p3'"),
        ('houses.p1.citizens = ["6"]', "no level '6'"),
        ('houses.p1.citizens = ["1 top2"]', "no empty place"),
        ('houses.p1.hoplites = ["1 a1-b1", "1 a1-b1"]', "no empty place"),
        ('houses.p1.archon = "c5"', "used twice"),
        ('display = ["green1"]\nhouses.p1.hand = ["green1"]', "used twice"),
        ('houses.p1.heroes.jocasta = "purple1"', "no shown contract"),
        ("houses.p1.gates = [1]", "0 gates have been attacked"),
        ('round = 3\nprosperity = "fair"', "ends in conflict"),
        ('commands = ["p4 end"]', "no role 'p4'"),
        (
            'round = 3\nturn = "p2"\nstage = "end"\ndice = [4]\ncommands = ["p2 end"]',
            "cannot show 4",
        ),
    ],
)
def test_a_mistake_is_named(text, complaint):
    with pytest.raises(Mistakes, match=complaint):
        play(text)
