"""Options, set-up, and whole games of several players with cards that hide things."""

from datetime import date
from functools import cache
from random import Random

import pytest

from quietus_core.champions.cards import decks
from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.game import Champions
from quietus_core.dice import SeededDice
from quietus_core.game import Refused
from tests.core.champions.scenes import ALTER_EGO, HERO, scene, worded
from tests.core.conformance import CHECKS
from tests.core.conformance.records import play

TEXTS = [
    "Action: Look at the top 2 cards of your deck. Add 1 to your hand and discard the others.",
    "Action: Search your deck for an event and add it to your hand. Shuffle your deck.",
    "Action: Discard 1 card from your hand → deal 3 damage to an enemy.",
    "Interrupt: When an enemy attacks, draw 1 card.",
    "Interrupt (defense): When you would take damage, prevent 2 of that damage.",
]
RAISE = (
    "When Revealed: Either spend a [energy] resource or put the top card of your deck into play "
    "facedown, engaged with you as a [[Husk]] minion."
)


def cards():
    found = {}
    for hero in ("ash", "birch", "cedar"):
        own = {"set_code": hero, "faction_code": "hero"}
        found[hero] = HERO | own | {"back_link": f"{hero}-b", "hand_size": 4}
        found[f"{hero}-b"] = ALTER_EGO | own | {"hand_size": 5}
        found[f"{hero}-kit"] = worded("upgrade", "Permanent.", **own)
        found[f"{hero}-debt"] = worded("obligation", "Discard this obligation.", set_code=hero)
        found[f"{hero}-foe"] = worded("minion", "", set_code=f"{hero}_nemesis", health=3)
        for number, text in enumerate(TEXTS):
            found[f"{hero}-{number}"] = worded("event", text, quantity=3, resource_energy=1, **own)
    for faction in ("wit", "might", "basic"):
        for number in range(5):
            found[f"{faction}-{number}"] = worded(
                "ally", "", faction_code=faction, cost=1, health=2, attack=1, resource_wild=1
            )
    ogre = {"set_code": "ogre"}
    for stage in (1, 2, 3):
        found[f"ogre-{stage}"] = worded("villain", "", health=8, attack=2, scheme=1, **ogre)
    return found | {
        "plot": worded("main_scheme", "", threat=9, escalation_threat=1, **ogre),
        "crypt": worded("environment", "Setup.\nEach minion gets +1 hit point.", **ogre),
        "raise": worded("treachery", RAISE, quantity=6, boost=1, **ogre),
        "calm": worded("treachery", "", set_code="standard", quantity=5),
        "storm": worded("treachery", "Incite 1.", set_code="expert"),
        "rat": worded("minion", "", set_code="rats", quantity=3, health=1, attack=1),
    }


CATALOGUE = Catalogue([{"cards": cards()}])
GAME = Champions(lambda: CATALOGUE)


def prepare(**asked):
    return GAME.prepare(asked, date(2030, 1, 1))


def test_set_up_follows_the_options():
    options = prepare(heroes="birch,ash", expert=True).options
    state, _ = GAME.start(options, SeededDice("1"))
    view = GAME.view(state, frozenset())
    assert (view["cards"]["villain"]["code"], view["stages"]) == ("ogre-2", ["ogre-3"])
    assert (view["side"], view["encounter"]["deck"]) == (["crypt.1"], 6 + 5 + 1 + 3 + 2)
    first = view["players"]["p1"]
    assert (first["code"], first["hand"], first["deck"]) == ("birch-b", 5, 35)
    assert (first["play"], first["aside"]) == (["birch-kit.1"], ["birch-foe.1"])
    assert GAME.waiting(state) == ["p1", "p2"]
    assert [role.label for role in GAME.roles(options).values()] == ["birch", "ash"]
    assert not any(role.optional for role in GAME.roles(options).values())


def test_a_seat_that_has_not_picked_gives_way_to_one_that_has():
    seats = prepare(seats={"p2": {"hero": "ash", "aspect": "might"}}).seats
    assert [seat["hero"] for seat in seats.values()] == ["birch", "ash", "cedar"]
    assert seats["p2"]["aspect"] == "might"


def test_a_table_stores_only_the_cards_that_it_uses():
    faces = GAME.info.narrow(prepare().options, ["p2"])["faces"]
    assert {"birch", "birch-b", "birch-foe", "wit-0"} <= faces.keys()
    assert not {"ash", "ash-debt", "might-0", "storm", "ogre-3"} & faces.keys()


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"villain": "oger"}, "did you mean ogre"),
        ({"heroes": "ash,ash"}, "only once"),
        ({"expert": "very"}, "true or false"),
        ({"modular": [3]}, "no modular set"),
        ({"seats": {"p1": {"hero": "ash"}, "p2": {"hero": "ash"}}}, "cannot both play"),
        ({"seats": {"p9": {}}}, "no seat"),
    ],
)
def test_a_bad_option_is_explained(asked, why):
    with pytest.raises(Refused, match=why):
        prepare(**asked)


def test_an_illegal_deck_gets_every_reason():
    deck = ["wit-0"] * 4 + ["might-0", "birch-0"]
    faults = " ".join(decks.faults(CATALOGUE, "ash", deck))
    for reason in ("has 6 cards", "exactly 3 of ash-0", "limit is 3", "neither a basic", "mixes"):
        assert reason in faults


def test_the_lobby_shows_the_cards_of_what_is_not_picked():
    preview = prepare(heroes="ash").preview
    assert preview["heroes"]["cedar"]["identity"] == ["cedar", "cedar-b"]
    assert preview["faces"]["cedar-3"]["text"] == TEXTS[3]
    assert {*preview["aspects"]["might"]["cards"], "ogre-3"} <= preview["faces"].keys()


@pytest.mark.parametrize("hands", ["open", "closed"])
def test_a_guided_game_teaches_each_thing_once_when_it_comes_up(hands):
    dice, own = SeededDice("1"), frozenset({"p1"})
    state, _ = GAME.start(prepare(guide=True, hands=hands).options, dice)
    taught, commands = [], iter(["mulligan", "form", "mute ash-3", "attack villain"])
    while GAME.waiting(state):
        taught += GAME.view(state, own)["guide"].values()
        assert hands == "open" or GAME.view(state, frozenset())["guide"] == {}
        state, _ = GAME.apply(state, "p1", next(commands, "auto"), dice)
    titles = [lesson["title"] for lesson in taught]
    assert titles[:4] == ["Two races at once", "Suit up", "Cards pay for cards", "Attack or thwart"]
    assert "Defend, or take it" in titles and len(set(titles)) == len(titles)
    assert [lesson["step"] for lesson in taught] == list(range(1, len(taught) + 1))
    assert "guide" not in GAME.view(GAME.start(prepare().options, dice)[0], own)


@pytest.mark.parametrize("hands", ["open", "closed"])
def test_a_key_marks_each_player_who_is_not_awaited_and_has_no_choices(hands):
    dice, random, roles, seen = SeededDice("1"), Random(1), ("p1", "p2"), set()
    state, _ = GAME.start(prepare(heroes="ash,birch", hands=hands).options, dice)
    while waiting := GAME.waiting(state):
        for role in roles:
            idle = role not in waiting and not GAME.choices(state, role)
            assert GAME.view(state, frozenset({role}))["choice_keys"].get(role) == (
                "" if idle else None
            )
            seen.add((role in waiting, idle))
        assert hands == "open" or GAME.view(state, frozenset())["choice_keys"] == {}
        command = random.choice(GAME.choices(state, waiting[0])).command
        state, _ = GAME.apply(state, waiting[0], command, dice)
    assert len(seen) == 3


def test_a_view_keeps_the_cards_that_are_as_they_were_and_follows_the_figures_of_the_rest():
    text = "Each ally gets +1 ATK while you are exhausted."
    before = scene("support", text, play=["gizmo", "page"]).state()
    after, _ = GAME.apply(before, "p1", "thwart main", SeededDice("1"))
    old, new = (GAME.view(state, frozenset())["cards"] for state in (before, after))
    assert new["page.1"]["attack"] == old["page.1"]["attack"] + 1
    assert new["villain"] is old["villain"]
    old, new = (GAME.dump(state) for state in (before, after))
    assert new["piles"] is old["piles"] and new["pieces"]["villain"] is old["pieces"]["villain"]
    assert ("exhausted" in old["pieces"]["p1"], new["pieces"]["p1"]["exhausted"]) == (False, True)


@cache
def record(seed):
    return play(GAME, seed)


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("seed", (2, 3, 5, 6))
def test_a_game_full_of_secrets_conforms(seed, check):
    CHECKS[check](record(seed))
