"""Section 2: the eight tactics."""

from tests.core.assassins.rules.pictures import position


def test_a_blind_grenade_stuns_its_target_and_adjacent_renegades_only():
    game = position(
        """
        .  .  .  g^ g^
        V^ .  .  g> g> g>
        .  .  .  Ev .
        """
    )
    game.play("vindicare primaris r3")
    assert (game.stunned, game.status("eversor")) == (["r1", "r3", "r4"], "active")
    assert game.place("vindicare") == "a2 e"


def test_a_blind_grenade_needs_a_target_in_sight_within_6_but_may_be_thrown_while_engaged():
    game = position("g< g< V> . . . . . . g>")
    assert "one more word" in game.refusal("vindicare primaris")
    assert "cannot see" in game.refusal("vindicare primaris r1")
    assert "7 squares away" in game.refusal("vindicare primaris r3")
    assert game.play("vindicare primaris r2").stunned == ["r1", "r2"]


def test_the_turbo_penetrator_rolls_three_dice_at_any_range_and_combines_with_deadshot():
    game = position("V>" + " ." * 12 + " D>").play("vindicare omegon")
    assert game.play("vindicare shoot drask", dice=[1, 1, 4]).wounds("drask") == 2


def test_the_turbo_penetrator_lapses_with_the_round():
    game = position("V>" + " ." * 12 + " D>").play("vindicare omegon", "vindicare end")
    assert "13 squares away" in game.refusal("vindicare shoot drask")


def test_under_polymorphine_renegades_neither_see_nor_hunt_nor_attack_her():
    game = position("g> . C> . m<!", events=["distraction"])
    game.play("callidus primaris", "callidus move d1")
    assert game.on_alert == ["r2"]
    assert not game.play("callidus end").told("attack")
    assert game.on_alert == ["r1", "r2"]


def test_under_polymorphine_she_does_not_count_as_adjacent():
    game = position("X> . . g<! C<").play("callidus primaris", "culexus move b1", dice=[1, 1])
    assert game.told("attack")[0]["how"] == "shoot"


def test_under_polymorphine_she_still_blocks_sight_and_movement():
    game = position("g> . C> . X>").play("callidus primaris", "callidus end")
    game.play("culexus end", dice=[6])
    assert (game.place("r1"), game.told("attack")) == ("b1 e", [])


def test_under_polymorphine_psychic_cards_still_affect_her():
    game = position("C>", events=["mind-spike"])
    assert game.play("callidus primaris", "callidus end", dice=[2, 5]).wounds("callidus") == 1


def test_polymorphine_ends_when_she_attacks():
    game = position("g> . C> . g>").play("callidus primaris", "callidus shoot r2", dice=[4, 4])
    assert (game.on_alert, game.card("callidus")["effects"]) == (["r1"], [])


def test_poisoned_blades_deal_two_wounds():
    game = position("C> D>").play("callidus omegon", "callidus fight drask", dice=[4, 1])
    assert game.wounds("drask") == 2


def test_poisoned_blades_are_used_up_by_a_miss_but_not_by_a_shot():
    game = position("C> D>").play("callidus omegon", "callidus fight drask", dice=[3, 1])
    assert game.card("callidus")["effects"] == []
    game = position("C> . D>").play("callidus omegon", "callidus shoot drask", dice=[6, 6])
    assert (game.wounds("drask"), game.card("callidus")["effects"]) == (1, ["poisoned-blades"])


def test_frenzon_gives_a_third_action_for_this_round():
    game = position("E>").play(*["eversor sprint"] * 2, "eversor primaris", dice=[1, 1])
    game.play("eversor sprint", dice=[1])
    assert "no action left" in game.refusal("eversor sprint")
    assert game.play("eversor end").card("eversor")["actions"] == 2


def test_frenzon_comes_too_late_after_the_activation():
    assert "before" in position("E> C>").play("eversor end").refusal("eversor primaris")


def test_bio_meltdown_attacks_all_within_2_in_table_order_for_two_wounds_and_he_dies():
    game = position("V> m< X> E> D> g> g>")
    game.play("eversor omegon", dice=[6, 1, 1, 5, 1, 1, 3, 3, 3, 1, 1, 6])
    assert [attack["target"] for attack in game.told("attack")] == ["culexus", "r1", "r2", "drask"]
    assert (game.renegades, game.wounds("drask")) == (["drask", "r2", "r3"], 2)
    assert game.waiting == ["vindicare"]


def test_bio_meltdown_of_the_last_assassin_loses_unless_drask_dies_first():
    assert position("E> D>").play("eversor omegon", dice=[6, 6, 6]).outcome.result == "lost"
    assert position("E> D>1").play("eversor omegon", dice=[6, 6, 6]).outcome.result == "won"


def test_bio_meltdown_can_end_the_phase():
    assert position("E> # C>").play("callidus end", "eversor omegon").view["round"] == 2


def test_soul_horror_stuns_all_renegades_within_2():
    game = position("g< m<! E> X> g> g>! g>").play("culexus primaris")
    assert (game.stunned, game.status("eversor")) == (["r2", "r3", "r4"], "active")


def test_an_animus_blast_attacks_those_in_sight_within_6_as_fixed_beforehand():
    game = position(
        """
        .  .  .  .  .  .  g>
        X^ g> g> .  .  .  .
        .  .  .  .  .  m> .
        """
    )
    game.play("culexus omegon e", dice=[3, 1, 1, 4])
    assert [attack["target"] for attack in game.told("attack")] == ["r2", "r4"]
    assert (game.renegades, game.wounds("r4")) == (["r1", "r3", "r4"], 1)
    assert game.place("culexus") == "a2 e"


def test_an_animus_blast_needs_a_direction_with_a_target():
    game = position(". X> . g>")
    assert "one more word" in game.refusal("culexus omegon")
    assert "sees no renegade" in game.refusal("culexus omegon w")
