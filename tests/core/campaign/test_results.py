"""Reported and rolled battles, and the income that they give."""

import pytest

from tests.core.campaign.war import War


def test_reports_come_in_side_by_side_and_are_confirmed():
    war = War().to_battles()
    assert set(war.waiting) == {"imperium-1", "imperium-2", "chaos-1", "chaos-2"}
    war.play("chaos-2 report t1b2 draw", "imperium-1 report T1B1 Chaos tie-break")
    assert war.waiting == ["chaos-1", "imperium-2"]
    assert war.battle()["reports"] == {"imperium": "chaos-tiebreak"}
    assert "not reported" in war.refusal("imperium-1 confirm t1b1")
    assert "not a player" in war.refusal("chaos-2 confirm t1b1")
    war.play("chaos-1 confirm t1b1")
    assert (war.battle()["result"], war.battle()["source"]) == ("chaos-tiebreak", "players")
    assert "Only the referee" in war.refusal("chaos-1 dispute t1b1")


def test_two_reports_that_agree_settle_a_battle_and_two_that_differ_dispute_it():
    war = War().to_battles().play("chaos-1 report t1b1 draw", "imperium-1 report t1b1 draw")
    assert war.battle()["result"] == "draw"
    war.play("chaos-2 report t1b2 chaos-mission", "imperium-2 report t1b2 draw")
    assert (war.battle("t1b2")["status"], war.waiting) == ("disputed", ["referee"])
    assert war.play("chaos-2 confirm t1b2").battle("t1b2")["result"] == "draw"


def test_a_dispute_goes_to_the_referee_and_stays_there():
    war = War(players=1).to_battles()
    war.play("chaos-1 report t1b1 chaos-mission", "imperium-1 dispute t1b1")
    assert war.view()["status"] == "Waiting for the referee to settle battle 1."
    assert "disputed" in war.refusal("chaos-1 report t1b1 draw")
    assert "already" in war.refusal("imperium-1 dispute t1b1")
    assert "t1b1" in war.refusal("referee tally")
    assert war.play("referee settle t1b1 draw").battle()["source"] == "referee"


def test_a_late_request_for_dice_cannot_take_a_dispute_from_the_referee():
    war = War(players=1).to_battles()
    war.play("chaos-1 report t1b1 roll", "imperium-1 dispute t1b1", "imperium-1 report t1b1 draw")
    assert war.waiting == ["referee"]


def test_the_referee_corrects_any_result_until_income_is_counted():
    war = War(players=1).to_battles().play("chaos-1 report t1b1 draw", "imperium-1 confirm t1b1")
    assert war.waiting == ["referee"]
    war.refusal("chaos settle t1b1 chaos-mission", "not_your_turn")
    war.play("referee settle t1b1 chaos-mission", "referee tally")
    assert war.team("chaos")["points"] == 6
    war.refusal("referee settle t1b1 draw", "not_your_turn")
    war.pass_all().pass_all().place().announce().pass_all()
    assert "counted" in war.refusal("referee settle t1b1 draw")


def test_players_roll_a_battle_only_if_both_agree():
    war = War().to_battles().play("chaos-1 report t1b1 roll")
    assert war.play("imperium-1 confirm t1b1", dice=[1, 6]).battle()["result"] == "chaos-mission"
    war.play("chaos-2 report t1b2 roll", "imperium-2 report t1b2 imperium-mission")
    assert war.battle("t1b2")["reports"] == {"imperium": "imperium-mission"}
    assert war.waiting == ["chaos-2"]


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ([3, 3], "draw"),
        ([4, 3], "imperium-tiebreak"),
        ([5, 3], "imperium-mission"),
        ([1, 2], "chaos-tiebreak"),
        ([1, 6], "chaos-mission"),
    ],
)
def test_a_rolled_battle_goes_by_the_difference_of_two_dice(dice, result):
    war = War().to_battles().play("referee roll t1b1", dice=dice)
    assert (war.battle()["result"], war.battle()["dice"]) == (result, dice)
    assert "already been rolled" in war.refusal("referee roll t1b1")


def test_a_rolled_campaign_goes_straight_to_the_conquest():
    war = War(battles="rolled").muster().place().announce().pass_all(dice=[6, 1, 2, 2])
    assert war.phase == "conquest"
    assert (war.team("imperium")["points"], war.team("chaos")["points"]) == (7, 4)


def fought(turn, scenario, result):
    war = War(players=1).muster().given(turn=turn).place().announce(lot=2)
    if scenario == "tournament":
        return war.pass_all().tally(result)
    return war.play(f"chaos scenario t{turn}b1 {scenario}").tally(result)


@pytest.mark.parametrize(
    ("turn", "scenario", "result", "imperium", "chaos"),
    [
        (2, "tournament", "imperium-mission", 3, 0),
        (2, "tournament", "chaos-tiebreak", 0, 2),
        (2, "tournament", "draw", 1, 1),
        (2, "tournament", "unplayed", 0, 0),
        (2, "invasion", "chaos-mission", 0, 5),
        (2, "invasion", "imperium-tiebreak", 4, 0),
        (2, "invasion", "draw", 1, 1),
        (2, "beachhead", "chaos-mission", 0, 3),
        (1, "invasion", "chaos-mission", 0, 8),
        (1, "invasion", "imperium-tiebreak", 6, 0),
        (1, "invasion", "draw", 1, 1),
        (1, "beachhead", "imperium-mission", 6, 0),
        (1, "capture", "chaos-mission", 0, 3),
        (1, "tournament", "chaos-mission", 0, 3),
    ],
)
def test_income_is_3_and_the_battles(turn, scenario, result, imperium, chaos):
    war = fought(turn, scenario, result)
    assert (war.team("imperium")["points"], war.team("chaos")["points"]) == (
        3 + imperium,
        3 + chaos,
    )
    assert war.view()["players"]["chaos-1"]["points"] == chaos


@pytest.mark.parametrize("scenario", ["beachhead", "capture"])
@pytest.mark.parametrize("result", ["imperium-tiebreak", "chaos-mission", "draw"])
def test_the_winner_earns_the_waiver_as_attacker_or_defender(scenario, result):
    war = fought(2, scenario, result)
    for side in ("imperium", "chaos"):
        expected = {"beachhead": 0, "capture": 0, scenario: int(result.startswith(side))}
        assert war.team(side)["waivers"] == expected


def test_points_and_waivers_lapse_with_the_turn():
    war = fought(2, "capture", "chaos-mission").pass_all().pass_all()
    war.place().announce().pass_all().tally()
    assert (war.team("chaos")["points"], war.team("chaos")["waivers"]["capture"]) == (3, 0)


@pytest.mark.parametrize(
    ("trait", "at", "bonus"),
    [("sage", "f6", 2), ("sage", "d4", 2), ("sage", "c4", 0), ("protector", "f6", 0)],
)
def test_manufactories_pay_and_so_does_a_sage_on_very_difficult_ground(trait, at, bonus):
    buildings = {"a4": "manufactory", "b4": "manufactory", "d4": "shield"}
    war = War().muster(trait).given(buildings=buildings).place(at).announce().pass_all().tally()
    items = {item["label"]: item["points"] for item in war.team("imperium")["income"]["items"]}
    assert items == {"Base income": 3, "Manufactories": 2} | ({"Sage": 2} if bonus else {})
    assert war.team("imperium")["points"] == 5 + bonus


@pytest.mark.parametrize(
    ("result", "chaos", "lot", "first"),
    [
        ("imperium-tiebreak", "", [], "imperium"),
        ("draw", "", [], "chaos"),
        ("draw", "e1 f4", [1], "imperium"),
        ("draw", "e1 f4", [2], "chaos"),
    ],
)
def test_higher_income_acts_first_then_lower_power_then_lot(result, chaos, lot, first):
    assert War().given(chaos=chaos).to_battles().tally(result, dice=lot).waiting == [first]


def test_two_waivers_of_a_kind_are_counted_in_words():
    war = War().muster().place().announce()
    war.play("imperium scenario t1b1 capture", "chaos scenario t1b2 capture")
    war.tally("chaos-mission", "chaos-mission")
    assert war.told("income")[1].text.endswith("and 2 Capture waivers.")
