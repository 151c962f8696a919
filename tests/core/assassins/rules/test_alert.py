"""Section 4: the six ways onto alert, and look-outs."""

import pytest

from tests.core.assassins.rules.pictures import position


def causes(game):
    return {event["id"]: event["cause"] for event in game.told("alert")}


@pytest.mark.parametrize("command", ["face e", "primaris", "move b1"])
def test_a_look_out_follows_each_command(command):
    assert causes(position("E> . . g<").play(f"eversor {command}")) == {"r1": "sight"}


def test_a_look_out_follows_each_step():
    game = position("# # gv # #\n# # . # #\nE> . . . .").play("eversor move e3")
    assert [event["type"] for event in game.events] == ["move", "alert", "move"]


def test_a_look_out_follows_each_event_card():
    game = position("E> . . . . . . . . .", events=["patrol"], entries=["j1 w"])
    game.play("eversor end", dice=[1, 1])
    assert (causes(game), len(game.told("card"))) == ({"r1": "sight"}, 2)


def test_a_look_out_starts_the_round_and_those_it_alerts_are_ready():
    game = position("C> . g<", events=["distraction"]).play("callidus primaris", "callidus end")
    assert game.figure("r1")["ready"]


def test_surviving_an_attack_raises_the_alert_hit_or_miss():
    assert causes(position("V> m>").play("vindicare fight r1", dice=[1])) == {"r1": "attacked"}
    assert causes(position("V> m>").play("vindicare fight r1", dice=[6])) == {"r1": "attacked"}


def test_an_assassins_attack_alerts_no_bystander():
    assert position("V> m> g>").play("vindicare fight r1", dice=[1]).on_alert == ["r1"]


def test_a_reaction_is_heard_within_6():
    game = position("X> . . g<! . . . . . g> g>").play("culexus move b1", dice=[1, 1])
    assert causes(game) == {"r2": "reaction"}


def test_a_death_alerts_those_who_saw_the_victim_and_those_whom_it_saw():
    game = position(
        """
        #  gv #  #  #
        V> g> .  g> g>
        #  gv #  #  #
        """
    )
    game.play("vindicare fight r2", dice=[4])
    assert {name for name, cause in causes(game).items() if cause == "witness"} == {"r1", "r3"}
    assert game.on_alert == ["r1", "r3"]


def test_a_stunned_victim_saw_nobody():
    assert position("V> g>~ g>").play("vindicare fight r1", dice=[4]).on_alert == []


def test_drask_hears_any_attack_made_within_6():
    assert causes(position("D< . . . . . V> g>").play("vindicare fight r1", dice=[6])) == {
        "drask": "heard"
    }
    assert position("D< . . . . . . V> g>").play("vindicare fight r1", dice=[6]).on_alert == []
    assert causes(position("X> g<! D>").play("culexus end", dice=[1])) == {"drask": "heard"}


def test_a_stun_is_no_attack_for_drask_to_hear():
    assert position("D< . V> . g>").play("vindicare primaris r1").on_alert == []


def test_a_stunned_renegade_goes_on_alert_only_when_the_next_round_starts():
    game = position("V> m>~").play("vindicare fight r1", dice=[1])
    assert game.stunned == ["r1"]
    assert causes(game.play("vindicare end")) == {"r1": "woke"}
    assert game.figure("r1")["ready"]


def test_alert_never_ends():
    assert position("V> # g>!").play(*["vindicare end"] * 5).on_alert == ["r1"]
