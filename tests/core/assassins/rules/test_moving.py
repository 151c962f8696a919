"""Section 5: steps, routes and reactions."""

import pytest

from tests.core.assassins.rules.pictures import position

CORRIDOR = " ." * 14


def route(game):
    return [square for event in game.told("move") for square in event["route"]]


def test_a_move_gives_six_steps_which_can_be_walked_in_pieces():
    game = position("X>" + CORRIDOR)
    assert "7 steps long" in game.refusal("culexus move h1")
    game.play("culexus move c1", "culexus move g1")
    assert (game.card("culexus")["steps"], game.card("culexus")["taken"]) == (0, ["move"])
    assert "already taken the Move" in game.refusal("culexus move h1")


def test_steps_in_hand_are_spent_before_a_move_is_taken():
    game = position("X>" + CORRIDOR).play("culexus sprint", "culexus move d1", dice=[3])
    assert game.card("culexus")["taken"] == ["sprint"]


def test_a_sprint_and_a_move_add_up():
    game = position("X>" + CORRIDOR).play("culexus sprint", dice=[3])
    assert "can take 9" in game.refusal("culexus move k1")
    assert game.play("culexus move j1").place("culexus") == "j1 e"


def test_one_command_takes_one_move_action_at_most():
    assert "7 steps long" in position("E>" + CORRIDOR).refusal("eversor move h1")


@pytest.mark.parametrize(
    ("picture", "command", "dice"),
    [("X> . . g>", "shoot r1", [1, 1]), ("X> . g>", "fight r1", [1]), ("X>1 .", "heal", [1])],
)
def test_shoot_fight_and_heal_discard_the_steps_in_hand(picture, command, dice):
    game = position(picture).play("culexus move b1", f"culexus {command}", dice=dice)
    assert "can take 0" in game.refusal("culexus move a1")


def test_turning_and_tactics_keep_the_steps_in_hand_and_the_end_does_not():
    game = position("X> .").play("culexus move b1", "culexus face n", "culexus primaris")
    assert game.card("culexus")["steps"] == 5
    assert game.play("culexus end").card("culexus")["steps"] == 0


def test_an_assassin_passes_friends_but_not_renegades_and_finishes_on_a_free_square():
    game = position(". g<~ X> E> .")
    assert "taken" in game.refusal("culexus move d1")
    assert "no way" in game.refusal("culexus move a1")
    assert "cannot pass" in game.refusal("culexus move b1 a1")
    assert game.play("culexus move e1").place("culexus") == "e1 e"


def test_the_familiar_cannot_be_passed():
    game = position("#", "X> . .", in_temple={"track": ["b1"]}, ritual=1)
    assert "no way" in game.refusal("culexus move c1")


def test_a_spelled_route_is_walked_exactly_and_may_come_back():
    game = position("X> .\n. .", walls=["b1|b2"])
    assert "not adjacent" in game.refusal("culexus move b2 b1")
    assert "not adjacent" in game.refusal("culexus move b1 b2")
    assert game.play("culexus move a2 b2 a2 a1").place("culexus") == "a1 n"


def test_of_equal_routes_the_best_comes_first_in_compass_order():
    assert route(position(". . .\n. . .\nX> . .").play("culexus move c2")) == ["a2", "b2", "c2"]
    assert route(position("X> . .\n. . .").play("culexus move b2")) == ["b1", "b2"]


ROUND_THE_BACK = """
    #  #  gv #  #
    #  #  .  #  #
    X> .  .  .  .
    .  #  #  #  .
    .  .  .  .  .
    """


def test_the_best_route_is_longer_if_that_is_less_exposed():
    game = position(ROUND_THE_BACK).play("culexus sprint", "culexus move e3", dice=[2])
    assert (len(route(game)), game.on_alert) == (8, [])


def test_the_best_route_keeps_to_the_steps_in_hand_even_if_that_is_exposed():
    game = position(ROUND_THE_BACK).play("culexus sprint", "culexus move e3", dice=[4])
    assert (len(route(game)), game.on_alert) == (4, ["r1"])


def test_a_stunned_renegade_exposes_nothing():
    game = position(ROUND_THE_BACK.replace("gv", "gv~"))
    assert len(route(game.play("culexus sprint", "culexus move e3", dice=[2]))) == 4


def test_no_look_out_follows_a_step_onto_a_friend():
    game = position("# gv #\n# . #\nX> C> .").play("callidus primaris", "culexus move c3")
    assert game.on_alert == []


def test_a_ready_renegade_reacts_once_and_a_miss_does_not_halt_the_walk():
    game = position("X> . . . . g<!").play("culexus move d1", dice=[5, 5])
    assert (game.place("culexus"), "ready" in game.figure("r1")) == ("d1 e", False)


def test_a_renegade_stays_ready_until_it_can_attack():
    game = position("X> . . . . . . . g<!").play("culexus move b1")
    assert game.play("culexus move c1", dice=[1, 1]).told("attack")[0]["reaction"]


def test_a_reaction_to_an_adjacent_assassin_is_a_fight_and_needs_sight():
    assert position("X> . p<!").play("culexus move b1", dice=[1, 1]).told("attack")[0]["how"] == (
        "fight"
    )
    assert not position("X> . p>!").play("culexus move b1").told("attack")


def test_an_engaged_renegade_cannot_react_with_a_shot():
    game = position("X> . . g<! E<~").play("culexus move b1")
    assert game.figure("r1")["ready"]


def test_all_react_to_one_step_in_table_order_and_a_wound_halts_the_walk():
    game = position("g>! . . X> . . . m<!").play("culexus move f1", dice=[6, 1, 1])
    assert [attack["id"] for attack in game.told("attack")] == ["r1", "r2"]
    assert (game.place("culexus"), game.card("culexus")["steps"]) == ("e1 e", 5)
    assert game.told("halt")[0]["cause"] == "wound"


def test_nobody_reacts_to_the_dead():
    game = position("g>! . . X>1 . . . m<! # E>").play("culexus move f1", dice=[6, 1])
    assert game.figure("r2")["ready"]


def test_a_renegade_that_goes_on_alert_is_not_ready_until_the_next_round():
    game = position("X> . . . g<").play("culexus move b1", "culexus move a1")
    assert (game.on_alert, game.told("attack")) == (["r1"], [])
    assert game.play("culexus end", dice=[1, 1]).figure("r1")["ready"]


def test_a_stun_ends_readiness():
    game = position("X> . g<!").play("culexus primaris", "culexus move b1")
    assert "ready" not in game.figure("r1")
