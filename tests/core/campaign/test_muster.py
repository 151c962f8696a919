import pytest

from quietus_core.campaign import GAME
from quietus_core.dice import SeededDice
from tests.core.campaign.war import War, prepare


def held(war, owner):
    return {at for at, place in war.view()["hexes"].items() if place["owner"] == owner}


def test_chaos_starts_with_the_two_marshes_and_the_imperium_with_the_rest():
    hexes = prepare().preview["hexes"].values()
    assert [place["terrain"] for place in hexes if place["owner"] != "imperium"] == ["marsh"] * 2
    assert {place["owner"] for place in hexes} == {"imperium", "chaos"}
    assert not any("building" in place for place in hexes)


def test_every_second_row_is_shifted_right():
    war = War()
    assert set(war.hex("c3")["neighbours"]) == {"b2", "c2", "b3", "d3", "b4", "c4"}
    assert set(war.hex("c4")["neighbours"]) == {"c3", "d3", "b4", "d4", "c5", "d5"}
    assert set(war.hex("a1")["neighbours"]) == {"b1", "a2"}


def test_the_drop_takes_its_neighbours_but_no_special_one():
    war = War(drop=12)
    assert war.events[0].data["hex"] == "c3"
    assert held(war, "chaos") == {"a1", "a2", "c3", "b2", "c2", "b3", "b4", "c4"}
    terrains = [place["terrain"] for place in war.view()["hexes"].values()]
    assert war.hex("c3")["terrain"] == "bridgehead"
    assert terrains.count("bridgehead") == 1


def test_the_drop_is_drawn_evenly_among_hexes_neither_special_nor_chaos():
    dice = SeededDice("any")
    GAME.start(War().options, dice)
    assert [sides for sides, _ in dice.draws] == [28]
    centres = {War(drop=face).events[0].data["hex"] for face in range(1, 29)}
    assert set(War().view()["hexes"]) - centres == {"a1", "a2", "e1", "d3", "f4", "a5", "b6", "f6"}


def test_the_muster_waits_for_every_trait_and_army_at_once():
    war = War(players=1)
    assert war.waiting == ["imperium", "chaos", "imperium-1", "chaos-1"]
    war.play("chaos-1 army orks", "imperium trait SAGE", "chaos trait none")
    assert war.view()["status"] == "Waiting for Imperial player 1 to choose an army."
    war.refusal("imperium trait protector", "not_your_turn")
    assert war.play("referee army eldar imperium-1").phase == "preparation"
    assert war.team("imperium")["character"]["trait"] == "sage"


@pytest.mark.parametrize(
    ("role", "armies"),
    [
        ("imperium-1", ["marines", "guard", "mechanicus", "squats", "eldar"]),
        ("chaos-1", ["chaos-marines", "damned", "orks"]),
    ],
)
def test_each_side_has_its_own_armies(role, armies):
    assert War().commands(role) == [f"army {army}" for army in armies]


def test_a_player_chooses_only_their_own_army():
    assert "referee" in War().refusal("chaos-1 army orks chaos-2")
    assert "not an army" in War().refusal("chaos-1 army eldar")


@pytest.mark.parametrize("army", ["marines", "guard", "mechanicus"])
def test_the_referee_may_move_some_armies_to_chaos(army):
    war = War().muster().place()
    if army != "marines":
        war.play(f"imperium-2 army {army}")
    war.play("referee transfer imperium-2", "referee pair imperium-2 imperium-1")
    assert war.view()["pairings"] == [{"imperium": "imperium-1", "chaos": "imperium-2"}]
    assert war.view()["players"]["imperium-2"]["name"] == "Renegade player 2"


def test_other_armies_paired_players_and_the_last_player_stay():
    war = War(players=3).muster().place().play("imperium-1 army eldar")
    assert "these armies" in war.refusal("referee transfer imperium-1")
    assert "these armies" in war.refusal("referee transfer chaos-1")
    assert "paired" in war.play("referee autopair").refusal("referee transfer imperium-2")
    assert "last player" in War(players=1).muster().refusal("referee transfer imperium-1")


def test_the_referee_can_replace_a_commander_and_restore_them():
    war = War().muster().play("referee appoint imperium-2")
    assert war.waiting == ["imperium-2"]
    war.refusal("imperium place f6", "not_your_turn")
    assert "another commander" in war.refusal("referee transfer imperium-2")
    assert war.play("referee appoint imperium").waiting == ["imperium"]
    war.refusal("chaos appoint chaos-1", "not_your_turn")


@pytest.mark.parametrize("command", ["", "   ", "dance", "trait", "trait sage now", "trait \ud800"])
def test_a_malformed_command_is_refused_in_printable_words(command):
    assert War().refusal(f"imperium {command}").isprintable()
