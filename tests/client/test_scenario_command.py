import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parents[1] / "core/assassins/rules/cases").glob("*/*.toml"))
DUEL = """
dice = [6, 6, 6]
commands = ["eversor move z9", "eversor shoot r1"]
figures = [
  { id = "eversor", at = "a1", facing = "e" },
  { id = "r1", kind = "autogun", at = "d1", facing = "e" },
]
[sanctum]
map = "....."
[expect]
gone = ["r1"]
"""


def test_every_rule_case_holds(quietus):
    assert len(CASES) >= 25
    drawn = quietus("scenario", *CASES).succeeded()
    assert drawn.endswith(f"{len(CASES)} of {len(CASES)} scenarios hold.\n")


def test_json_is_one_line_for_each_file(quietus):
    printed = quietus("scenario", *CASES, "--json").succeeded()
    lines = {Path(line["file"]): line for line in map(json.loads, printed.splitlines())}
    assert list(lines) == CASES
    for line in lines.values():
        assert line.keys() - {"outcome"} == {"file", "game", "refused", "dice_left"}
        assert ("outcome" in line) == (line["game"]["phase"] == "over")
    assert lines[CASES[0].with_stem("meltdown-wins")]["outcome"]["result"] == "won"


def test_a_refusal_is_shown_and_play_goes_on(quietus, tmp_path):
    (tmp_path / "duel.toml").write_bytes(DUEL.replace("\n", "\r\n").encode("utf-16"))
    drawn = quietus("scenario", "duel.toml").succeeded()
    assert "0 eversor move z9\n      Refused: " in drawn and "kills" in drawn
    line = json.loads(quietus("scenario", "duel.toml", "--json").succeeded())
    assert (line["refused"], line["dice_left"]) == ([0], 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DUEL.replace("6, 6, 6", "1, 1"), "r1 is still on d1"),
        (DUEL.replace("6, 6, 6", "6"), "run out"),
        (DUEL.replace("[sanctum]", "[sanctum"), "Line 8"),
        ("", "is empty"),
    ],
)
def test_a_bad_file_is_named_and_does_not_stop_the_rest(quietus, tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    (tmp_path / "good.toml").write_text(DUEL)
    result = quietus("scenario", "bad.toml", "good.toml", "--json")
    assert result.status == 1 and result.err.startswith("bad.toml") and cause in result.err
    bad, good = map(json.loads, result.out.splitlines())
    assert (bad["file"], good["file"]) == ("bad.toml", "good.toml")
    assert "game" in bad or cause in bad["error"]
