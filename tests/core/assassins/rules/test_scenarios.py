"""Scenario files: the worked cases, expectations, and mistakes."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from quietus_core.assassins.scenario import play_scenario
from quietus_core.game import Refused
from quietus_core.scenarios import run_scenario

CASES = sorted((Path(__file__).parent / "cases").glob("*/*.toml"))
EXAMPLES = re.findall(
    r"```toml\n(.*?)```", (Path(__file__).parents[4] / "docs/scenarios.md").read_text(), re.DOTALL
)
TEXT = '''
dice = [4, 1]
commands = ["eversor fight r2", "eversor shoot r2"]
figures = [
  { id = "r7", kind = "marine", at = "e1", facing = "e" },
  { id = "r2", kind = "autogun", at = "c1", facing = "w", status = "alert" },
  { id = "eversor", at = "a1", facing = "e" },
]

[sanctum]
map = """
.....
...#.
"""
'''
EVERSOR = {"id": "eversor", "at": "a1", "facing": "e"}


def changed(**keys):
    return tomllib.loads(TEXT) | keys


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_a_worked_case_holds(case):
    assert "[expect]" in case.read_text()
    assert play_scenario(case.read_bytes()).failures == []


def test_the_example_in_the_docs_holds():
    assert [run_scenario(example, "assassins")[1].failures for example in EXAMPLES] == [[], []]


def test_a_refused_command_is_listed_and_play_goes_on():
    result = play_scenario(TEXT)
    assert "not adjacent" in result.steps[0].refusal
    assert result.steps[1].events[-1].text == "Eversor kills Autogun cultist Bexa."
    plain = json.loads(json.dumps(result.plain()))
    assert (plain["refused"], plain["dice_left"], "outcome" in plain) == ([0], 0, False)
    assert sorted(plain["game"]["figures"]) == ["eversor", "r7"]


def test_the_outcome_appears_once_there_is_one():
    plain = play_scenario(changed(ritual=15, commands=["eversor end", "eversor end"])).plain()
    assert (plain["outcome"]["result"], plain["refused"], plain["dice_left"]) == ("lost", [1], 2)


def test_renegades_act_by_number_and_new_ones_are_numbered_on_from_the_highest():
    sanctum = {"map": ".#...\n####.", "entries": ["e2 n"]}
    guards = [
        {"id": name, "kind": "marine", "at": at, "facing": "n"}
        for name, at in (("r10", "c1"), ("r9", "d1"))
    ]
    file = changed(sanctum=sanctum, figures=[*guards, EVERSOR], events=["patrol"], dice=[1] * 4)
    events = play_scenario(file | {"commands": ["eversor end"]}).steps[0].events
    assert [each.data["id"] for each in events if each.type == "patrol"] == ["r9", "r10", "r11"]


@pytest.mark.parametrize(
    ("expect", "failure"),
    [
        ({"round": 2}, "round: expected 2, found 1."),
        ({"control": 0}, "control: expected 0, found false."),
        ({"refused": []}, "refused: expected [], found [0]."),
        ({"dice_left": 1}, "dice_left: expected 1, found 0."),
        ({"outcome": "won"}, 'outcome: expected "won", found "none".'),
        ({"gone": ["r2", "r7"]}, "gone: r7 is still on e1."),
        ({"figures": {"r7": {"at": "d1"}}}, 'figures.r7.at: expected "d1", found "e1".'),
        ({"figures": {"r7": {"ready": True}}}, 'figures.r7.ready: expected true, found "none".'),
        ({"figures": {"r2": {"at": "c1"}}}, 'figures.r2: expected {"at": "c1"}, found "none".'),
        (
            {"assassins": {"eversor": {"actions": 2}}},
            "assassins.eversor.actions: expected 2, found 1.",
        ),
    ],
)
def test_an_expectation_that_does_not_hold_is_named(expect, failure):
    assert play_scenario(changed(expect=expect)).failures == [failure]


def listed(**keys):
    return {"figures": [EVERSOR, {"id": "r1", "kind": "marine", "at": "b1", "facing": "n"} | keys]}


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"dice": [4]}, "run out during command 1"),
        ({"dice": [4, 7]}, "dice[2]: write a whole number from 1 to 6"),
        ({"command": []}, "did you mean commands?"),
        ({"control": "yes"}, "control: write true or false"),
        ({"ritual": 16}, "ritual: write a whole number from 0 to 15"),
        ({"events": ["alram"]}, "did you mean alarm?"),
        ({"options": {"turns": "all"}}, "options.turns: write one of"),
        ({"rooms": [{"number": 1, "layout": ["..."]}]}, "two rows of three"),
        ({"rooms": [{"number": 1, "layout": ["...", "..."]}] * 2}, "two cards"),
        ({"sanctum": {"map": "..x"}}, "c1 is 'x'"),
        ({"expect": {"rounds": 1}}, "did you mean round?"),
        ({"expect": {"dice_left": "0"}}, "expect.dice_left: write a number, without quotes"),
        ({"expect": {"gone": "r1"}}, "list of ids"),
        ({"expect": {"gone": ["r l"]}}, "list of ids"),
        ({"figures": [EVERSOR | {"status": "stunned"}]}, "at least one assassin"),
        ({"figures": [EVERSOR, EVERSOR]}, "figures[2]: eversor is listed twice"),
        (listed(id="guard"), "'guard' is not an id"),
        (listed(kind=""), "r1 needs a kind"),
        (listed(id="drask"), "another kind"),
        (listed(at="a1"), "a1 is taken"),
        (listed(at="d2"), "d2 is not a floor square"),
        (listed(at="a9"), "a9 is not a floor square"),
        (listed(board="temple"), "not a floor square of the Temple"),
        (listed(facing="up"), "'up' is not a direction"),
        (listed(status="active"), "one of patrol, alert, stunned"),
        (listed(wounds=2), "would be dead"),
    ],
)
def test_a_mistake_is_named(keys, why):
    with pytest.raises(Refused, match=re.escape(why)):
        play_scenario(changed(**keys))


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "  \r\n").encode(),
        TEXT.replace("\n.", "\n\t ."),
        TEXT.upper(),
    ],
    ids=["byte-order mark", "utf-16", "crlf and spaces", "indented map", "capitals"],
)
def test_a_file_as_people_save_it_gives_the_same_result(saved):
    assert play_scenario(saved).plain() == play_scenario(TEXT).plain()
