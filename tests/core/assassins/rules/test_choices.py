"""What a client is told beforehand: routes, risks, odds and sight."""

from itertools import product

import pytest

from quietus_core.game import Refused
from tests.core.assassins.rules.pictures import position, site


def test_a_move_names_its_route_and_who_would_spot_and_react():
    game = position("# gv # #\n# . # #\nX> . . .  . . . . m<!")
    move = game.choices("culexus")["move d3"]
    assert (move["route"], move["action"]) == (["b3", "c3", "d3"], True)
    assert (move["exposed"], move["spotted_by"]) == (["b3", "c3", "d3"], ["r1"])
    assert move["reactions"] == [{"id": "r2", "at": "c3", "how": "shoot", "hit": 0.1667}]


def test_a_move_or_turn_says_which_room_it_would_reveal():
    game = position("# # . . .\n. . . . .\nX^ # # # #", sites=[site("c1:e2")])
    move = game.choices("culexus")["move b2"]
    assert (move["reveals"], move["halts_at"]) == (0, "b2")
    faces = game.play("culexus move a2").choices("culexus")
    assert (faces["face e"]["reveals"], "reveals" in faces["face s"]) == (0, False)


@pytest.mark.parametrize(
    ("picture", "first", "command", "rolls"),
    [
        ("V> . m>", [], "vindicare shoot r1", 1),
        ("V> . D>", ["vindicare omegon"], "vindicare shoot drask", 3),
        ("E> m>1", [], "eversor fight r1", 3),
        ("X> . m>", [], "culexus shoot r1", 2),
    ],
)
def test_the_odds_are_the_share_of_all_rolls_that_wound_and_kill(picture, first, command, rolls):
    role, attack = command.split(" ", 1)
    game = position(picture).play(*first)
    start, odds = game.state, game.choices(role)[attack]["odds"]
    hits = kills = 0
    for dice in product(range(1, 7), repeat=rolls):
        game.state = start
        game.play(command, dice=dice)
        hits += len(game.told("wound") + game.told("death"))
        kills += len(game.told("death"))
    assert (odds["hit"], odds["kill"]) == (round(hits / 6**rolls, 4), round(kills / 6**rolls, 4))


def test_the_odds_count_a_second_roll_and_hypermetabolism():
    game = position("X> . D>", events=["dark-vigour"]).play("culexus end")
    assert game.choices("culexus")["shoot drask"]["odds"]["hit"] == round(1 - (5 / 6) ** 4, 4)
    reaction = position("E> . . g<!").choices("eversor")["move b1"]["reactions"][0]
    assert reaction["hit"] == round(11 / 36 * 4 / 6, 4)


def test_an_attack_names_its_witnesses_and_a_tactic_its_targets():
    choices = position("V> . g> D<").choices("vindicare")
    assert choices["shoot r1"]["witnesses"] == ["drask"]
    assert choices["primaris r1"]["stuns"] == {"r1": 1.0, "drask": 0.5}
    assert position("C> E> g>").choices("eversor")["omegon"]["targets"] == ["callidus", "r1"]


def test_an_assassin_who_must_wait_is_offered_tactics_only():
    game = position("C> E> .").play("eversor face n")
    assert list(game.choices("callidus")) == ["primaris", "omegon"]


def test_sight_shows_the_most_dangerous_watcher_of_each_square():
    game = position("g> . g<! # g>~ . # X>", "D> .")
    assert game.ask("sight") == {
        "sanctum": {"a1": "ready", "b1": "ready", "c1": "patrol"},
        "temple": {"b1": "patrol"},
    }


def test_exposed_squares_count_abilities_and_tactics():
    game = position("C> # V> . . . . . . . g<", "D> .")
    assert game.ask("exposed vindicare")["squares"] == ["e1", "f1", "g1", "h1", "i1", "j1"]
    assert game.play("callidus primaris").ask("exposed callidus")["squares"] == []


def test_a_route_is_answered_with_its_choice_or_the_reason_against_it():
    game = position("X> . #\n. . .")
    assert game.ask("route culexus b2") == game.choices("culexus")["move b2"]
    assert game.ask("Route culexus a2 b2")["command"] == "move a2 b2"
    with pytest.raises(Refused, match="c1 is not a floor square") as refusal:
        game.ask("route culexus c1")
    assert refusal.value.code == "bad_request"
