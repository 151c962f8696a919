"""Section 2: what each assassin, and Drask, can always do."""

import pytest

from tests.core.assassins.rules.pictures import position


def test_deadshot_gives_2_in_place_of_1_and_deals_two_wounds():
    assert position("V> . m>").play("vindicare shoot r1", dice=[3]).renegades == []
    assert position("V> . m>").play("vindicare shoot r1", dice=[2]).wounds("r1") == 0


@pytest.mark.parametrize(("face", "wounds"), [(3, 0), (4, 1)])
def test_deadshot_is_lost_with_the_first_step(face, wounds):
    game = position("V> . . m>").play("vindicare move b1 a1", "vindicare shoot r1", dice=[face])
    assert game.wounds("r1") == wounds


def test_deadshot_survives_a_sprint_and_returns_each_round():
    game = position("V> . . D>").play("vindicare move b1", "vindicare end")
    game.play("vindicare sprint", "vindicare face n", "vindicare shoot drask", dice=[6, 4])
    assert game.wounds("drask") == 2


def test_the_stealth_suit_hides_beyond_6():
    game = position("V> . . . . . . g<").play("vindicare face n")
    assert game.on_alert == []
    assert game.play("vindicare move b1").on_alert == ["r1"]


def test_the_acrobat_moves_through_any_figure():
    game = position("#", "C> g<~ . E> .", in_temple={"track": ["c1"]}, ritual=1)
    assert "taken" in game.refusal("callidus move b1")
    assert game.play("callidus move e1").place("callidus") == "e1 e"


@pytest.mark.parametrize("face", [1, 6])
def test_hit_and_run_gains_steps_after_a_fight_hit_or_miss(face):
    game = position(". . . . C> . m>").play("callidus move f1", "callidus fight r1", dice=[face, 3])
    assert "can take 3" in game.refusal("callidus move b1")
    assert game.play("callidus move c1").place("callidus") == "c1 w"


def test_combat_drugs_repeat_an_action_but_give_no_more():
    game = position("E> m>").play("eversor fight r1", "eversor fight r1", dice=[1] * 6)
    assert "no action left" in game.refusal("eversor fight r1")
    game = position("E>" + " ." * 12).play("eversor move g1", "eversor move m1")
    assert game.place("eversor") == "m1 e"


@pytest.mark.parametrize(("face", "wounds"), [(4, 1), (5, 0)])
def test_hypermetabolism_ignores_a_hit_on_5_or_more(face, wounds):
    assert position("E> g<!").play("eversor end", dice=[6, face]).wounds("eversor") == wounds


def test_hypermetabolism_works_while_he_is_stunned():
    game = position("E> . . . . . . . . .  g<!", events=["warp-terror", "mind-spike"])
    game.play("eversor end", dice=[3, 3, 6, 5, 1, 1])
    assert (game.told("shrug")[0]["saved"], game.wounds("eversor")) == (True, 0)


def test_hypermetabolism_is_not_rolled_for_a_miss_and_a_save_does_not_halt_a_walk():
    assert not position("E> g<!").play("eversor end", dice=[5]).told("shrug")
    game = position("E> . . . g<!").play("eversor move c1", dice=[6, 6, 5])
    assert game.place("eversor") == "c1 e"


@pytest.mark.parametrize(("face", "wounds"), [(5, 0), (6, 1)])
def test_etherium_takes_away_the_modifier(face, wounds):
    assert position("X> . m<!").play("culexus end", dice=[face]).wounds("culexus") == wounds


@pytest.mark.parametrize("card", ["witch-sight", "mind-spike", "warp-terror"])
def test_psychic_cards_do_not_affect_the_pariah(card):
    game = position("X> D>", events=[card]).play("culexus end", dice=[4])
    assert (game.status("culexus"), game.wounds("culexus"), game.on_alert) == ("active", 0, [])


def test_the_pariah_rolls_a_missed_shot_again_in_the_round_after_a_psychic_card():
    game = position("X> . D>", events=["dark-vigour"]).play("culexus end")
    assert game.play("culexus shoot drask", dice=[1, 1, 1, 6]).wounds("drask") == 1


def test_the_pariahs_second_roll_lapses_and_is_for_shots_only():
    game = position("X> . D>", events=["dark-vigour"]).play("culexus end", "culexus end")
    assert len(game.play("culexus shoot drask", dice=[1, 1]).told("attack")) == 1
    game = position("X> D>", events=["dark-vigour"]).play("culexus end")
    game.play("culexus fight drask", "culexus omegon e", dice=[1, 1, 1])
    assert len(game.told("attack")) == 2


def test_drask_stands_still_on_patrol_and_hunts_on_alert():
    assert position("X> . . . D> .").play("culexus end").place("drask") == "e1 e"
    assert position("X> . . . D>! .").play("culexus end", dice=[1, 1, 1]).place("drask") == "d1 w"


@pytest.mark.parametrize(("face", "status"), [(3, "patrol"), (4, "stunned")])
def test_a_stun_takes_hold_of_drask_on_4_or_more(face, status):
    assert position("X> D>").play("culexus primaris", dice=[face]).status("drask") == status


def test_drask_does_not_roll_if_he_is_stunned_already():
    assert position("X> D>~").play("culexus primaris").stunned == ["drask"]
