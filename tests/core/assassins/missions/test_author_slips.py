"""Slips that are easy to make in a first mission, and what the check says of each."""

import pytest

from quietus_core.assassins.missions.report import check_mission

MISSION = """base = "standard"
event_deck = ["patrol", "rattle"]

[cards.rattle]
title = "Rattle"
text = "A ghoul enters."
count = 2
steps = [{ do = "enter", kind = "ghoul" }, { do = "stun", who = "assassins", pick = "random" }]

[tactics.flash]
title = "Flash"
text = "Stun those near."
steps = [{ do = "stun", who = "renegades", within = 2 }]

[figures]
eversor.primaris = "flash"
ghoul = { name = "Ghoul", supply = 2 }
"""


@pytest.mark.parametrize(
    ("written", "slip", "said"),
    [
        ("supply = 2 }", "supply = 2 }\nritual_end = 9", "figures.ritual_end: move this line"),
        ("count = 2", "guards = []", "cards.rattle.guards: move this line above"),
        ("count = 2", "copies = 2", "why, count."),
        ('who = "assassins"', 'who = "assassin"', "steps[2].who: write one of"),
        ("[figures]", "[events.alarm]\ntitle = 'A'\n[figures]", "under [cards.KEY]"),
    ],
)
def test_one_slip_is_one_mistake_that_says_what_to_do(written, slip, said):
    [mistake] = check_mission(MISSION.replace(written, slip)).mistakes
    assert said in mistake


def test_a_file_with_no_boards_is_pointed_to_a_base():
    assert 'base = "standard"' in check_mission(MISSION.partition("\n")[2]).mistakes[0]


@pytest.mark.parametrize(
    ("written", "slip", "notes"),
    [
        ("", "", []),
        (', "rattle"]', "]", ["The card rattle is never drawn", "No ghoul ever enters"]),
        ('eversor.primaris = "flash"', "", ["Nobody has the tactic flash"]),
        ("supply = 2", "supply = 0", ["No ghoul ever enters"]),
    ],
)
def test_what_never_comes_into_play_is_noted(written, slip, notes):
    sentences = check_mission(MISSION.replace(written, slip)).summary.split(". ")[3:]
    assert [each.partition(":")[0] for each in sentences] == notes
