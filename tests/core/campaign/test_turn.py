"""Preparation, pairing, scenarios and the announcement."""

import pytest

from quietus_core.campaign import GAME
from tests.core.campaign.war import War, conquest

LEVEL = "e1 f4"  # With these, Chaos has 6 power and so has the Imperium.


@pytest.mark.parametrize(
    ("chaos", "first"), [("", "imperium"), (LEVEL, "imperium"), (f"{LEVEL} a5", "chaos")]
)
def test_higher_power_places_first_and_the_imperium_on_a_tie(chaos, first):
    assert War().given(chaos=chaos).muster().waiting == [first]


def test_a_character_is_placed_on_a_hex_of_its_team():
    war = War().muster()
    assert "does not hold a1" in war.refusal("imperium place a1")
    assert "no hex" in war.refusal("imperium place z9")
    war.refusal("chaos place a1", "not_your_turn")
    assert war.play("imperium  Place  C4").hex("c4")["character"] == "imperium"


def test_a_team_with_no_hex_places_nobody():
    war = War().given(neutral="a1 a2 b1 b2 c1").muster().play("imperium place f6")
    assert war.phase == "pairing"


def test_the_referee_pairs_each_player_once_against_the_other_side():
    war = War().muster().place()
    assert "at least one" in war.refusal("referee announce")
    assert "each side" in war.refusal("referee pair chaos-1 chaos-2")
    war.refusal("imperium pair imperium-1 chaos-1", "not_your_turn")
    war.play("referee pair imperium-1 chaos-1")
    assert "already" in war.refusal("referee pair imperium-2 chaos-1")
    war.play("referee unpair chaos-1", "referee pair chaos-1 imperium-2")
    battles = war.play("referee announce", dice=[1]).view()["battles"]
    assert [battle["players"] for battle in battles.values()] == [
        {"imperium": "imperium-2", "chaos": "chaos-1"}
    ]


def two_turns_of_pairings(war):
    war.to_battles().tally().pass_all().pass_all().place().announce()
    return [tuple(battle["players"].values()) for battle in war.view()["battles"].values()]


def test_automatic_pairing_changes_opponents_and_who_sits_out():
    assert len(set(two_turns_of_pairings(War()))) == 4
    assert two_turns_of_pairings(War(chaos_players=1)) == [
        ("imperium-1", "chaos-1"),
        ("imperium-2", "chaos-1"),
    ]


@pytest.mark.parametrize(("lot", "first"), [(1, "imperium"), (2, "chaos")])
def test_the_first_scenario_goes_by_lot_in_turn_1_and_on_a_tie(lot, first):
    assert War().muster().place().announce(lot).waiting == [first]
    assert War().muster().given(turn=2, chaos=LEVEL).place().announce(lot).waiting == [first]


def test_later_the_lower_power_chooses_a_scenario_first():
    assert War().muster().given(turn=2).place().announce().waiting == ["chaos"]


def test_teams_alternate_and_give_two_scenarios_at_most():
    war = War(players=5).muster().given(turn=2).place().announce()
    war.play("chaos scenario t2b1 capture")
    assert "already has" in war.refusal("imperium scenario t2b1 invasion")
    war.play(
        "imperium scenario t2b2 invasion",
        "chaos scenario t2b3 beachhead",
        "imperium scenario t2b4 beachhead",
    )
    assert war.phase == "battles"
    assert [(b["scenario"], b.get("attacker")) for b in war.view()["battles"].values()] == [
        ("capture", "chaos"),
        ("invasion", "imperium"),
        ("beachhead", "chaos"),
        ("beachhead", "imperium"),
        ("tournament", None),
    ]


@pytest.mark.parametrize(
    ("scenario", "attacker"),
    [("invasion", "chaos"), ("beachhead", "chaos"), ("capture", "imperium")],
)
def test_in_turn_1_chaos_attacks_in_invasion_and_beachhead(scenario, attacker):
    war = War().muster().place().announce().play(f"imperium scenario t1b1 {scenario}")
    assert war.battle()["attacker"] == attacker


def test_power_counts_special_hexes_and_bastions():
    war = War().given(buildings={"c4": "bastion", "d4": "shield", "a1": "bastion"})
    assert (war.team("imperium")["power"], war.team("chaos")["power"]) == (11, 3)


def test_the_monastery_counts_only_for_the_imperium_and_the_cult_site_only_for_chaos():
    assert War().given(chaos="f6").team("chaos")["power"] == 2
    assert War().given(chaos="f6").team("imperium")["power"] == 8
    assert War().given(chaos="d3").team("chaos")["power"] == 4
    assert War().given(chaos="d3").team("imperium")["power"] == 10
    assert War().given(imperium="b1").team("imperium")["power"] == 12


def test_each_turn_is_announced_and_kept_in_the_history():
    war = conquest().play("chaos build a2 bastion").pass_all().pass_all()
    assert war.told("turn_ended")[0].text == "Turn 1 ends. Power: Imperium 10, Chaos 3."
    history = war.view()["history"]
    assert history["0"]["chaos"] == {"power": 2, "hexes": 5, "wins": 0}
    assert history["1"]["chaos"] == {"power": 3, "hexes": 5, "wins": 1}
    assert (war.view()["turn"], GAME.outcome(war.state)) == (2, None)


MIRROR = "S . M M . S"  # The drop makes b1 the Bridgehead.


@pytest.mark.parametrize(
    ("position", "battle", "result", "decided_by"),
    [
        ({}, "chaos-mission", "imperium", "power"),
        ({"neutral": "a1"}, "imperium-mission", "chaos", "hexes"),
        ({"neutral": "a1 c1"}, "imperium-tiebreak", "imperium", "wins"),
        ({"neutral": "a1 c1"}, "chaos-mission", "chaos", "wins"),
        ({"neutral": "a1 c1"}, "draw", "draw", None),
    ],
)
def test_after_turn_5_power_decides_then_hexes_then_battles(position, battle, result, decided_by):
    war = War(MIRROR).muster().given(turn=5, **position).place("f1", "b1").announce().pass_all()
    war.tally(battle, dice=[1] if battle == "draw" else []).pass_all()
    outcome = GAME.outcome(war.state)
    assert (outcome.result, outcome.data.get("decided_by")) == (result, decided_by)
    assert war.waiting == []
    assert war.view()["status"] == outcome.reason
    assert war.commands("referee") == []
    war.refusal("referee appoint chaos-1", "not_your_turn")
