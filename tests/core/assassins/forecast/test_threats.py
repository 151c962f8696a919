"""The question `threats`, against real Chaos phases."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from quietus_core.assassins import GAME, model
from quietus_core.assassins.scenario_file import opening_state, read_scenario
from quietus_core.dice import RandomDice
from quietus_core.game import Refused
from tests.core.assassins.literal.test_against_literal import random_scenario
from tests.core.assassins.rules.pictures import position, room
from tests.core.assassins.rules.test_whole_games import played, prepare


def threats(state):
    return GAME.ask(state, frozenset(), "threats")


def by_id(rows):
    return {row["id"]: row for row in rows}


def real_phase(state, dice):
    """The events up to the next round, when everyone ends at once."""
    events, this_round = [], state.round
    while state.round == this_round and (awaited := GAME.waiting(state)):
        state, told = GAME.apply(state, awaited[0], "auto" if state.chaos else "end", dice)
        events += [event.plain() for event in told]
    kinds = [event["type"] for event in events]
    return events[: kinds.index("round")] if "round" in kinds else events


def compare(states, phases):
    """The errors of the chances, and counts of what was foreseen and what was missed."""
    errors, tally, dice = [], Counter(), RandomDice(Random(1))
    for state in states:
        told, happened = threats(state), Counter()
        patrols, hunters = by_id(told["patrols"]), by_id(told["hunters"])
        for _ in range(phases):
            facts = set()
            for event in real_phase(state, dice):
                kind, name = event["type"], event.get("id")
                if kind == "patrol" and name in state.renegades:
                    squares = {*patrols[name]["squares"], *patrols[name]["farther"]}
                    tally["route", squares.issuperset(event["route"])] += 1
                elif kind == "hunt" and name in state.renegades:
                    targets = by_id(hunters.get(name, {}).get("targets", []))
                    tally["quarry", event["quarry"] in targets] += 1
                elif kind in ("wound", "death"):
                    facts |= {(name, "wound"), (name, kind)}
            happened.update(facts)
        errors += [
            row[fate] - happened[row["id"], fate] / phases
            for row in told["assassins"]
            for fate in ("wound", "death")
            if row[fate] or happened[row["id"], fate]
        ]
    return errors, tally


def check(states, phases):
    errors, tally = compare(states, phases)
    assert len(errors) > 20 and abs(mean(errors)) < 0.02 and mean(map(abs, errors)) < 0.06
    assert tally["route", False] < 0.01 * tally["route", True]
    assert tally["quarry", False] < 0.04 * tally["quarry", True]


def wandering(seed, **asked):
    """The positions of a game played at random, which no change to a bot can alter."""
    random = Random(seed)
    state, _ = GAME.start(prepare(**asked).options, dice := RandomDice(random))
    while awaited := GAME.waiting(state):
        yield state
        command = random.choice(model.commands(state, awaited[0]))
        state, _ = GAME.apply(state, awaited[0], command, dice)


def test_it_foretells_the_phases_of_a_whole_game():
    check(list(wandering(1, difficulty="hard", chaos_order="manual"))[::16], 60)


@pytest.mark.slow
def test_it_foretells_the_phases_of_random_positions():
    files = [random_scenario(Random(seed)) for seed in range(40)]
    check([opening_state(read_scenario(file)) for file in files], 60)


def test_a_patrol_may_take_every_way_at_a_junction_and_goes_farther_only_if_hurried():
    picture = "g> . . . . . . . . . .\n# # . # # # # # # # #\n# # . # V^ # # # # # #"
    usual = position(picture, arrows={"c1": "eeeees"}).ask("threats")["patrols"][0]
    assert usual["squares"] == ["b1", "c1", "c2", "c3", "d1", "e1", "f1", "g1"]
    assert (usual["farther"], usual["alert"]) == ([], 0)
    hurried = position(picture, arrows={"c1": "eeeees"}, events=["double-time"]).ask("threats")
    assert hurried["patrols"][0]["farther"] == ["h1", "i1", "j1"]


def test_a_sure_attack_has_its_exact_chance():
    told = position("C>1 g<! . . X<").ask("threats")
    assert told["hunters"][0]["targets"] == [{"id": "callidus", "chance": 1, "attack": 1}]
    assert [each["text"] for each in told["assassins"]] == [
        "Callidus: 17% to die.",
        "Culexus: no harm foreseen.",
    ]


def test_the_words_put_the_gravest_first_and_the_safe_in_one_line():
    told = position("V> # E> # C>1 g<! . . X<").ask("threats")
    assert [line["text"] for line in told["lines"][:3]] == [
        "Callidus: 17% to die.",
        "Autogun cultist Arrek goes for Callidus (100% to attack).",
        "Vindicare, Eversor, Culexus: no harm foreseen.",
    ]


def test_a_hunter_too_far_off_to_attack_still_shows_its_quarry():
    (hunter,) = position(f"C> {'. ' * 20} g<!").ask("threats")["hunters"]
    assert hunter["targets"] == [{"id": "callidus", "chance": 1, "attack": 0}]
    assert len(hunter["squares"]) == 6


def test_it_tells_of_both_decks_and_of_the_last_round():
    told = position("V>", ritual=15, events=["alarm", "alarm"], rooms=[room(3)]).ask("threats")
    assert [(card["title"], card["count"]) for card in told["decks"]["events"]] == [("Alarm", 2)]
    assert (told["decks"]["rooms"], told["lost"]) == ([{"card": 3, "name": "Room 3"}], 1)


def test_it_changes_nothing_and_is_the_same_for_the_same_position():
    state = played(0)[60][0]
    view = model.view(state)
    assert threats(state) == threats(model.from_view(view))
    assert model.view(state) == view
    with pytest.raises(Refused, match="over"):
        threats(played(0)[-1][0])
