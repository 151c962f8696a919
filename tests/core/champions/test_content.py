"""The shipped cards: all are there, all compile, and every deck is legal and can be played."""

from copy import deepcopy
from datetime import date
from random import Random
from statistics import fmean

import pytest

from quietus_core.champions import GAME
from quietus_core.champions.cards import decks, precompiled
from quietus_core.champions.cards.catalogue import Catalogue, shipped, shipped_contents
from quietus_core.champions.cards.face import DECK_TYPES
from quietus_core.dice import SeededDice

CARDS = shipped()


def test_every_line_of_every_card_is_understood():
    assert {code: face.unread for code in CARDS.records if (face := CARDS.face(code)).unread} == {}


def test_the_faces_that_ship_compiled_are_what_the_compiler_makes():
    fresh = Catalogue(shipped_contents())
    stale = [code for code in CARDS.records if CARDS.face(code) != fresh.face(code)]
    assert stale == [], "Run scripts/compile_cards.py."


def test_a_card_is_taken_ready_compiled_until_it_is_edited():
    ready = precompiled.read()
    contents = deepcopy(shipped_contents())
    cards = next(each["cards"] for each in contents if "porter" in each.get("cards", ()))
    cards["porter"]["text"] = "Retaliate 7."
    edited = Catalogue(contents, ready)
    assert edited.face("porter").numbers["retaliate"] == 7
    assert any(edited.face("boathook") is face for face in ready.values())


def test_the_collection_is_whole():
    assert CARDS.heroes == ["lamplighter", "diver", "clockmaker", "magpie"]
    assert CARDS.aspects == ["valour", "vigil", "bulwark", "fellowship"]
    assert CARDS.villains == ["tidewright", "bellfounder", "widow"]
    assert len(CARDS.modulars) == 3
    assert all(CARDS.copies(name) for name in ("standard", "expert"))
    assert all(len(CARDS.of_faction(name)) >= 10 for name in [*CARDS.aspects, "basic"])
    offered = [*CARDS.heroes, *CARDS.aspects, *CARDS.villains, *CARDS.modulars]
    assert all(CARDS.description(name).summary for name in offered)


def test_only_a_villains_stages_share_a_name():
    names = [card["name"] for card in CARDS.records.values() if card["type_code"] != "villain"]
    assert sorted(names) == sorted(set(names))


def test_every_card_of_a_deck_can_be_spent():
    faces = [CARDS.face(code) for code in CARDS.records]
    assert [face.code for face in faces if face.type in DECK_TYPES and not face.resources] == []


@pytest.mark.parametrize("hero", CARDS.heroes)
def test_a_hero_has_a_set_an_obligation_and_a_nemesis(hero):
    assert len(CARDS.copies(hero, DECK_TYPES)) == 15
    [obligation] = CARDS.copies(hero, ["obligation"])
    [alter_ego] = CARDS.codes(hero, ["alter_ego"])
    assert CARDS.face(obligation).rules["give_to"] == CARDS.face(alter_ego).title
    assert CARDS.records[alter_ego]["health"] == CARDS.records[hero]["health"]
    nemesis = [CARDS.face(code) for code in CARDS.copies(f"{hero}_nemesis")]
    assert len(nemesis) == 5
    assert [face.type for face in nemesis if face.unique] == ["minion"]
    assert sum(face.type == "side_scheme" for face in nemesis) == 1


@pytest.mark.parametrize("aspect", CARDS.aspects)
@pytest.mark.parametrize("hero", CARDS.heroes)
def test_a_hero_has_a_legal_deck_in_every_aspect(hero, aspect):
    deck = decks.build(CARDS, hero, aspect)
    assert list(decks.faults(CARDS, hero, deck)) == []
    assert sum(CARDS.face(code).faction == aspect for code in deck) >= 12


def test_each_hero_has_a_ready_deck_in_a_different_aspect():
    assert [CARDS.decks[hero].aspect for hero in CARDS.heroes] == [
        "valour",
        "bulwark",
        "fellowship",
        "vigil",
    ]


@pytest.mark.parametrize("villain", CARDS.villains)
def test_a_villain_has_three_stages_schemes_and_the_usual_boost(villain):
    stages = [CARDS.records[code] for code in CARDS.codes(villain, ["villain"])]
    assert [stage["stage"] for stage in stages] == ["I", "II", "III"]
    assert stages[0]["health"] < stages[1]["health"] < stages[2]["health"]
    schemes = [CARDS.records[sides[-1]] for sides in CARDS.schemes(villain)]
    losing = ["the players lose" in scheme.get("text", "") for scheme in schemes]
    assert losing == [False] * (len(schemes) - 1) + [True]
    sets = [villain, "standard", *CARDS.recommended(villain)]
    icons = [CARDS.records[code].get("boost", 0) for name in sets for code in CARDS.copies(name)]
    assert fmean(icons) == pytest.approx(1.3, abs=0.1)


@pytest.mark.parametrize("expert", [False, True])
@pytest.mark.parametrize("villain", CARDS.villains)
def test_a_full_table_plays_to_an_ending(villain, expert):
    asked = {"villain": villain, "expert": expert, "modular": CARDS.modulars}
    options = GAME.prepare(asked, date(2026, 1, 1)).options
    dice, random = SeededDice(f"{villain}{expert}"), Random(villain)
    state, _ = GAME.start(options, dice)
    while waiting := GAME.waiting(state):
        choice = random.choice(GAME.choices(state, waiting[0]))
        state, events = GAME.apply(state, waiting[0], choice.command, dice)
        assert "loop" not in [event.type for event in events]
    assert GAME.outcome(state).result in ("won", "lost")
