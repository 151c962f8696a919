"""Section 5: activations, actions and attacks."""

import pytest

from tests.core.assassins.rules.pictures import position


@pytest.mark.parametrize(
    "command",
    [
        *("", "dance", "move", "move 3c", "move b1 east", "move a0", "move zz99", "move a1"),
        *("sprint 3", "shoot", "shoot r1 r1", "shoot r9", "shoot callidus", "fight", "heal r1"),
        *(
            "face",
            "face north",
            "face n n",
            "primaris r1",
            "omegon n",
            "end now",
            "auto",
            "next r1",
        ),
    ],
)
def test_a_command_that_is_unknown_or_has_a_wrong_argument_is_refused(command):
    game = position("E>1 . . g> C>")
    before = game.view
    assert game.refusal(f"eversor {command}").endswith(".")
    assert game.view == before


def test_case_and_spare_spaces_do_not_matter():
    assert position("E> . .").play("eversor   MOVE  B1\tC1 ").place("eversor") == "c1 e"


def test_the_dead_the_stunned_and_strangers_give_no_commands():
    game = position("E> C>~ g>")
    assert "dead" in game.refusal("vindicare end")
    assert "stunned" in game.refusal("callidus end")
    assert "stunned" in game.refusal("callidus primaris")
    assert "not an assassin" in game.refusal("r1 end")
    assert game.waiting == ["eversor"]


def test_an_activation_has_two_different_actions():
    game = position("C>1 . . g>").play("callidus sprint", dice=[1])
    assert "already taken the Sprint" in game.refusal("callidus sprint")
    game.play("callidus heal", dice=[2])
    assert "no action left" in game.refusal("callidus shoot r1")


def test_any_command_but_a_tactic_begins_an_activation_and_the_others_wait():
    game = position("E> C> X>").play("eversor primaris")
    assert game.waiting == ["callidus", "eversor", "culexus"]
    game.play("culexus face n")
    assert (game.waiting, game.view["active"]) == (["culexus"], "culexus")
    assert "Culexus is acting" in game.refusal("eversor face n")
    game.play("callidus primaris", "culexus end")
    assert game.waiting == ["callidus", "eversor"]
    assert "finished" in game.refusal("culexus face s")


def test_a_refused_command_begins_no_activation():
    game = position("E> C>")
    game.refusal("eversor heal")
    assert game.waiting == ["callidus", "eversor"]


def test_death_ends_an_activation():
    game = position("X>1 . . g<! # E>").play("culexus move b1", dice=[6, 1])
    assert (game.waiting, game.card("culexus")["activation"]) == (["eversor"], "dead")


def test_together_activations_overlap_and_each_keeps_its_steps():
    game = position("E> . . .\nC> . . .", turns="together")
    game.play("eversor move b1", "callidus move c2", "eversor move d1", "callidus end")
    assert (game.card("eversor")["steps"], game.waiting) == (3, ["eversor"])
    assert "active" not in game.view
    assert game.play("eversor end").view["round"] == 2


def test_each_assassin_uses_one_tactic_a_round_even_after_its_activation():
    game = position("X> E>").play("culexus end", "culexus primaris")
    assert "already used a tactic" in game.refusal("culexus primaris")
    assert game.play("eversor end", "culexus primaris").card("culexus")["primaris"] == 1


def test_a_primaris_tactic_has_three_uses_and_an_omegon_tactic_one():
    game = position("C>").play("callidus omegon", "callidus end")
    assert "no use of the Omegon" in game.refusal("callidus omegon")
    game.play(*["callidus primaris", "callidus end"] * 3)
    assert "no use of the Primaris" in game.refusal("callidus primaris")


@pytest.mark.parametrize(("face", "left"), [(1, 1), (2, 0)])
def test_heal_removes_a_wound_on_2_or_more(face, left):
    assert position("E>1").play("eversor heal", dice=[face]).wounds("eversor") == left


def test_heal_needs_a_wound():
    assert "no wound" in position("E>").refusal("eversor heal")


@pytest.mark.parametrize(
    ("picture", "command", "hit", "miss"),
    [
        ("V> m>", "vindicare fight", [5], [4]),
        ("C> . m>", "callidus shoot", [1, 5], [4, 4]),
        ("C> m>", "callidus fight", [3, 1], [2, 6]),
        ("E> . m>", "eversor shoot", [5, 1], [4, 4]),
        ("E> m>", "eversor fight", [1, 1, 5], [4, 4, 4]),
        ("X> . m>", "culexus shoot", [5, 1], [4, 4]),
        ("X> m>", "culexus fight", [4], [3]),
    ],
)
def test_an_assassin_wounds_if_its_highest_die_and_modifier_reach_the_resilience(
    picture, command, hit, miss
):
    assert position(picture).play(f"{command} r1", dice=hit).wounds("r1") == 1
    assert position(picture).play(f"{command} r1", dice=miss).wounds("r1") == 0


@pytest.mark.parametrize(
    ("picture", "hit", "miss"),
    [
        ("C> . g<!", [1, 6], [5, 5]),
        ("C> g<!", [6], [5]),
        ("C> . p<!", [6], [5]),
        ("C> p<!", [1, 6], [5, 5]),
        ("C> . m<!", [5], [4]),
        ("C> m<!", [1, 5], [4, 4]),
        ("C> . D<!", [1, 5], [4, 4]),
        ("C> D<!", [1, 1, 5], [4, 4, 4]),
    ],
)
def test_each_renegade_shoots_and_fights_with_its_own_dice(picture, hit, miss):
    assert position(picture).play("callidus end", dice=hit).wounds("callidus") == 1
    assert position(picture).play("callidus end", dice=miss).wounds("callidus") == 0


@pytest.mark.parametrize(("target", "needs"), [("g>", 4), ("p>", 4), ("m>1", 5), ("D>2", 6)])
def test_a_figure_dies_when_its_wounds_reach_its_stamina(target, needs):
    fight = f"vindicare fight {'drask' if 'D' in target else 'r1'}"
    assert position(f"V> {target}").play(fight, dice=[needs - 1]).renegades
    assert not position(f"V> {target}").play(fight, dice=[needs]).renegades


def test_a_shot_needs_sight_and_a_distance_of_6_at_most():
    game = position("g< . . . . . E> . . . . . . g> g>")
    assert "7 squares away" in game.refusal("eversor shoot r2")
    assert "cannot see" in game.refusal("eversor shoot r3")
    assert game.play("eversor shoot r1", dice=[4, 1]).renegades == ["r2", "r3"]


def test_even_a_stunned_enemy_forbids_shooting():
    assert "adjacent" in position("g<~ E> . g>").refusal("eversor shoot r2")


@pytest.mark.parametrize(("before", "after"), [(">", "e"), ("^", "n"), ("v", "n"), ("<", "n")])
def test_a_shooter_keeps_its_facing_if_it_can_or_else_turns_in_compass_order(before, after):
    game = position(f". g^\nE{before} .").play("eversor shoot r1", dice=[1, 1])
    assert game.figure("eversor")["facing"] == after


def test_a_fighter_faces_its_target():
    assert position("V^\ngv").play("vindicare fight r1", dice=[1]).place("vindicare") == "a1 s"


def test_the_players_win_the_moment_drask_dies_and_nothing_more_is_resolved():
    game = position("C> D>2 g<").play("callidus fight drask", dice=[4])
    assert (game.outcome.result, game.waiting, game.on_alert) == ("won", [], [])
    assert (game.events[-1]["type"], game.choices("callidus")) == ("over", {})
    assert "over" in game.refusal("callidus end")


def test_the_players_lose_with_the_last_assassin_and_nothing_more_is_rolled():
    game = position("g>! C>1 g<!").play("callidus end", dice=[6])
    assert (game.outcome.result, game.outcome.data["ending"]) == ("lost", "wiped_out")
    assert game.outcome.data["survivors"] == []
