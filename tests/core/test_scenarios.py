"""Scenarios of any game, and how expectations are matched."""

import re

import pytest

from quietus_core.game import Refused
from quietus_core.scenarios import result_of, run_scenario

AUCTION = {
    "game": "auction",
    "players": 2,
    "dice": [2, 5],
    "commands": ["p2 raise", "p1 call"],
    "expect": {"refused": [0], "waiting": ["p2"], "stakes": {"p2": 5, "p3": "none"}},
}


def test_a_game_without_a_format_of_its_own_is_played_from_the_start():
    name, result = run_scenario(AUCTION, "assassins")
    assert (name, result.failures, result.game["stakes"]) == ("auction", [], {})
    assert run_scenario(AUCTION | {"dice": [2, 6]})[1].failures == [
        "stakes.p2: expected 5, found 6."
    ]


def test_a_seed_gives_the_rolls_after_the_listed_ones():
    file = AUCTION | {"dice": [3], "seed": "s", "expect": {"stakes": {"p1": 3}}}
    assert run_scenario(file)[1].failures == []


def test_a_file_may_name_the_default_game():
    text = 'figures = [{ id = "eversor", at = "a1", facing = "e" }]\nsanctum.map = ".."'
    assert run_scenario(f'Game = " Assassins"\n{text}') == run_scenario(text, "assassins")


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"game": "acution"}, "did you mean auction?"),
        ({"game": 3}, "in quotes"),
        ({"Game": "tally"}, "given twice"),
        ({"dice": [2]}, "run out during the set-up"),
        ({"dice": [2, 7]}, "6 sides cannot show 7"),
        ({"players": 9}, "1 to 3 players"),
        ({"commands": ["p3 call"]}, "no role 'p3'"),
        ({"figures": []}, "no key 'figures'"),
        ({"expect": {"pots": 1}}, "did you mean pot?"),
    ],
)
def test_a_mistake_is_named(keys, why):
    with pytest.raises(Refused, match=re.escape(why)):
        run_scenario(AUCTION | keys)


@pytest.mark.parametrize(
    ("expect", "holds"),
    [
        ({"hand": ["b", "a", "a"]}, True),
        ({"hand": ["b", "b", "a"]}, False),
        ({"deck": ["b", "a"]}, False),
        ({"card": {"tired": False}}, True),
        ({"card": {"tried": False}}, False),
        ({"card": {"cost": 1.0}}, True),
        ({"card": {"cost": True}}, False),
    ],
)
def test_what_counts_as_a_match(expect, holds):
    facts = {"hand": ["a", "a", "b"], "deck": ["a", "b"], "card": {"cost": 1}}
    result = result_of({}, [], None, expect, facts, any_order=["hand"], left_out={"tired": False})
    assert (not result.failures) == holds
