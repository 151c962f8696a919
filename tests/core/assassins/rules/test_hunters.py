"""Section 6, steps 4 and 5, and the order within steps 3 and 4."""

from tests.core.assassins.rules.pictures import position


def hunted(picture, dice, **board):
    game = position(picture, **board)
    return game.play(*(f"{name} end" for name in game.waiting), dice=dice)


def attacks(game):
    return [(each["id"], each["how"], each["target"]) for each in game.told("attack")]


def test_a_hunter_turns_to_fight_an_adjacent_assassin_before_it_shoots_another():
    game = hunted("X> g>! . V>", [1])
    assert (attacks(game), game.place("r1")) == ([("r1", "fight", "culexus")], "b1 w")


def test_a_hunter_shoots_the_nearest_in_sight_without_moving():
    game = hunted("V> . . . .\n. . . . g<!\n. . X>1 . .", [1, 1])
    assert (attacks(game), game.place("r1")) == ([("r1", "shoot", "culexus")], "e2 w")


def test_among_equally_near_it_picks_the_fewest_wounds_and_then_table_order():
    assert attacks(hunted("V>1 g^! X>", [1]))[0][2] == "culexus"
    assert attacks(hunted("X> g^! V>", [1]))[0][2] == "vindicare"
    assert hunted("V>1 . . g^! . . X>", [1, 1, 1]).told("hunt")[0]["quarry"] == "culexus"
    assert hunted("X> . . g^! . . V>", [1, 1, 1]).told("hunt")[0]["quarry"] == "vindicare"


def test_a_hunter_with_nobody_within_finite_distance_does_nothing():
    assert hunted("X> # . g>! .", []).place("r1") == "d1 e"


def test_a_hunter_moves_once_and_then_shoots_if_it_can():
    assert attacks(hunted("X> . . . . . . . g<!", [1])) == []
    assert attacks(hunted("X> . . . . . . . g<!", [2, 1, 1])) == [("r1", "shoot", "culexus")]


def test_a_hunter_stops_on_its_goal_and_fights():
    game = hunted("X> . . g>!", [6, 1])
    assert (attacks(game), game.place("r1")) == ([("r1", "fight", "culexus")], "b1 w")


def test_a_hunter_goes_straight_on_if_that_is_closer_and_otherwise_in_compass_order():
    field = "X> . . . . .\n" + ". . . . . .\n" * 3 + ". . . . . g{}!"
    assert hunted(field.format("<"), [2]).told("hunt")[0]["route"] == ["e5", "d5"]
    assert hunted(field.format("v"), [2]).told("hunt")[0]["route"] == ["f4", "f3"]


def test_a_hunter_turns_the_way_of_its_next_step_and_may_then_shoot():
    game = hunted("X> . . .\n# # # .\n# # # g^!", [2, 1, 1])
    assert (game.place("r1"), attacks(game)) == ("d1 w", [("r1", "shoot", "culexus")])


def test_a_hunter_passes_renegades_but_goes_back_if_it_ends_on_one():
    assert hunted("X> . . g^~ . g>!", [3, 1, 1]).place("r2") == "c1 w"
    assert hunted("X> . . g^~ . g>!", [2]).place("r2") == "e1 w"


def test_a_hunter_takes_the_long_way_to_a_free_goal():
    game = hunted("X> g^~ g>!\n. # .\n. . .", [1])
    assert game.told("hunt")[0]["route"] == ["c2"]


def test_with_no_free_goal_a_hunter_queues_up():
    assert hunted("X> g^~ . . g>!", [6]).place("r2") == "c1 w"


def test_a_hunter_that_can_reach_no_goal_stays_and_rolls_nothing():
    game = position("X> . C> . g>!").play("callidus primaris", "callidus end", "culexus end")
    assert game.place("r1") == "e1 e"


def test_a_hunter_stops_beside_another_assassin_on_its_way():
    game = hunted(
        """
        V> g^~ .  g>!
        .  #   .  #
        .  .   .  X>
        """,
        [6, 1],
    )
    assert (game.told("hunt")[0]["quarry"], game.place("r2")) == ("vindicare", "c3 e")
    assert attacks(game) == [("r2", "fight", "culexus")]


def test_the_alert_spreads_6_from_attackers_only_and_after_the_hunters_have_acted():
    game = hunted("X> g<! . . . . . g> g>", [1], events=["distraction"])
    assert (game.on_alert, game.told("hunt")) == (["r1", "r2"], [])
    assert hunted("X> . . . . . . . g<! g>", [1], events=["distraction"]).on_alert == ["r1"]


def manual():
    picture = "X> # g> . . . # g> . .\nC> g<! # # # # # # # #\ng^! # # # # # # # # #"
    return position(picture, chaos_order="manual").play("callidus end", "culexus end")


def test_in_manual_order_any_living_assassin_picks_and_the_last_one_left_needs_no_answer():
    game = manual()
    assert (game.view["chaos"]["left"], game.waiting) == (["r1", "r2"], ["callidus", "culexus"])
    game.play("culexus next r2", dice=[1, 3])
    assert (game.place("r1"), game.place("r2")) == ("f1 e", "i1 e")
    assert list(game.choices("callidus")) == ["next r3", "next r4", "auto"]
    game.play("callidus next r4", dice=[1, 1])
    assert ([each[0] for each in attacks(game)], game.view["round"]) == (["r4", "r3"], 2)


def test_auto_lasts_for_the_rest_of_this_chaos_phase():
    game = manual().play("culexus auto", dice=[1, 1, 1, 1])
    assert game.view["phase"] == "assassins"
    assert game.play("callidus end", "culexus end").view["phase"] == "chaos"


def test_while_the_chaos_phase_waits_nothing_else_is_accepted():
    game = manual()
    assert "not left to act" in game.refusal("culexus next r3")
    assert "Chaos phase" in game.refusal("culexus primaris")
    assert "Chaos phase" in game.refusal("culexus face n")
    assert "dead" in game.refusal("eversor auto")
