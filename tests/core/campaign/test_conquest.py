import pytest

from quietus_core.campaign import GAME
from quietus_core.game import Refused
from tests.core.campaign.war import War, conquest

BOTH = ["beachhead", "capture"]


def price(war, command, dice=()):
    before = war.team("chaos")["points"]
    war.play(f"chaos {command}", dice=dice)
    return before - war.team("chaos")["points"]


@pytest.mark.parametrize(
    ("position", "at", "cost"),
    [
        pytest.param({}, "a3", 3, id="plain"),
        pytest.param({"imperium": "c1"}, "c1", 4, id="forest"),
        pytest.param({}, "b3", 4, id="ruins"),
        pytest.param({}, "c2", 4, id="river"),
        pytest.param({"imperium": "a2"}, "a2", 4, id="marsh"),
        pytest.param({"chaos": "c2"}, "d3", 5, id="special"),
        pytest.param({"imperium": "b1"}, "b1", 5, id="bridgehead"),
        pytest.param({"buildings": {"a3": "bastion"}}, "a3", 5, id="bastion"),
        pytest.param({"buildings": {"b3": "bastion"}}, "b3", 5, id="only the highest counts"),
        pytest.param({"buildings": {"a3": "shield"}}, "a3", 5, id="shield"),
        pytest.param({"buildings": {"a4": "shield"}}, "a3", 4, id="beside a shield"),
        pytest.param({"buildings": {"a4": "shield"}}, "b3", 4, id="ruins beside a shield"),
        pytest.param({"buildings": {"a2": "shield"}}, "a3", 3, id="beside a hostile shield"),
        pytest.param({"buildings": {"a3": "manufactory"}}, "a3", 3, id="manufactory"),
        pytest.param({"neutral": "a3"}, "a3", 2, id="neutral"),
        pytest.param({"neutral": "e5"}, "e5", 6, id="distant neutral needs no spaceport"),
        pytest.param({"chaos": "e1"}, "e5", 7, id="distant plain"),
        pytest.param({"chaos": "e1"}, "b6", 9, id="distant special"),
    ],
)
def test_prices(position, at, cost):
    war = conquest(**position)
    assert war.offers("chaos", at)["conquer"][0]["price"] == cost
    assert price(war, f"conquer {at}") == cost
    assert war.hex(at)["owner"] == "chaos"


def test_a_distant_special_hex_costs_3_with_both_waivers():
    war = conquest(chaos="e1").fund("chaos", waivers=[*BOTH, "capture"])
    offers = war.offers("chaos", "b6")["conquer"]
    assert [offer["price"] for offer in offers] == [9, 5, 7, 3]
    assert [tuple(item.values()) for item in offers[-1]["items"]] == [
        ("Enemy hex", 3),
        ("Very difficult: Archaeological Site", 2),
        ("Not adjacent", 4),
        ("Beachhead waiver", -4),
        ("Capture waiver", -2),
    ]
    assert price(war, "conquer b6 capture beachhead") == 3
    assert war.team("chaos")["waivers"] == {"beachhead": 0, "capture": 1}


def test_a_waiver_must_be_held_and_must_save_something():
    assert "no Capture waiver" in conquest().refusal("chaos conquer b3 capture")
    war = conquest().fund("chaos", waivers=BOTH)
    assert "save nothing" in war.refusal("chaos conquer a3 capture")
    assert "save nothing" in war.refusal("chaos conquer b3 beachhead")
    assert "no Spaceport" in war.refusal("chaos conquer e5 beachhead")


def test_a_refusal_names_the_price_and_a_way_to_afford_it():
    war = conquest().fund("chaos", 3, ["capture"])
    assert war.refusal("chaos conquer b3") == (
        "That costs 4 CP, and Chaos has 3. For 3 CP: conquer b3 capture"
    )
    assert "already holds" in war.refusal("chaos conquer a1")


def test_adjacency_is_judged_at_the_start_of_the_turn():
    war = conquest().play("chaos conquer a3")
    assert "not adjacent" in war.refusal("chaos conquer a4")
    war = conquest(chaos="e5").fund("imperium").play("imperium conquer e5").fund("chaos")
    assert price(war, "conquer d5") == 3


def test_each_spaceport_serves_once_and_never_against_a_spaceport():
    war = conquest(chaos="e1")
    assert "is a Spaceport" in war.refusal("chaos conquer a5")
    war.play("chaos conquer e5")
    assert "no Spaceport" in war.refusal("chaos conquer d5")


def test_two_spaceports_serve_twice_in_the_order_chosen():
    war = conquest(chaos="e1 a5")
    assert "needs no Spaceport" in war.refusal("chaos conquer a3 via a5")
    assert "not a Spaceport" in war.refusal("chaos conquer e5 via a1")
    assert war.play("chaos conquer e5 via a5").team("chaos")["spaceports"] == ["e1"]
    assert war.play("chaos conquer d5").team("chaos")["spaceports"] == []


def test_a_spaceport_must_be_held_now_and_at_the_start_of_the_turn():
    war = conquest(chaos="d1").play("chaos conquer e1")
    assert "no Spaceport" in war.refusal("chaos conquer e5")
    war = conquest(chaos="e1").fund("imperium").play("imperium conquer e1").fund("chaos")
    assert "no Spaceport" in war.refusal("chaos conquer e5")


def test_a_hex_cannot_be_conquered_back_in_the_same_turn():
    war = conquest().play("chaos conquer a3").fund("imperium")
    assert "conquered this turn" in war.refusal("imperium conquer a3")
    war.pass_all().pass_all().place().announce().pass_all().tally("imperium-mission")
    assert war.play("imperium conquer a3").hex("a3")["owner"] == "imperium"


def test_teams_alternate_single_actions_and_a_pass_is_final():
    war = War().to_battles().tally("chaos-mission", "chaos-mission")
    war.refusal("imperium build c4 manufactory", "not_your_turn")
    assert war.play("chaos conquer a3").waiting == ["imperium"]
    assert war.play("imperium pass").told("passed")[0].data["lost"] == 3
    assert war.play("chaos build a3 manufactory").waiting == ["chaos"]


def test_a_team_that_can_afford_nothing_passes_unasked():
    war = conquest().fund("chaos", 3).play("chaos conquer a3")
    assert war.phase == "activation"


@pytest.mark.parametrize(("building", "cost"), [("manufactory", 1), ("shield", 2), ("bastion", 3)])
def test_a_team_holds_two_of_each_building_at_most(building, cost):
    war = conquest()
    assert price(war, f"build a1 {building}") == cost
    assert war.play(f"chaos build {building} a2").hex("a2")["building"] == building
    assert "limit" in war.refusal(f"chaos build b2 {building}")


def test_building_needs_an_own_empty_hex_that_is_not_special():
    war = conquest(buildings={"a1": "shield"})
    assert "does not hold" in war.refusal("chaos build a3 bastion")
    assert "special" in war.refusal("chaos build b1 bastion")
    assert "already has a Shield Generator" in war.refusal("chaos build a1 bastion")
    assert "costs 3 CP" in war.fund("chaos", 2).refusal("chaos build a2 bastion")


def test_a_captured_building_changes_hands_unless_that_passes_the_limit():
    war = conquest(buildings=dict.fromkeys(["a1", "a3", "d1"], "bastion"))
    assert war.play("chaos conquer a3").hex("a3")["building"] == "bastion"
    assert "building" not in war.play("chaos conquer d1").hex("d1")
    assert war.team("chaos")["buildings"]["bastion"] == 2


@pytest.mark.parametrize("face", [5, 6])
def test_the_protector_repels_on_5_or_more_and_all_that_was_spent_is_lost(face):
    war = conquest(("protector", "e4"), chaos="e1").fund("chaos", waivers=BOTH)
    assert war.offers("chaos", "e4")["conquer"][0]["fails_on"] == 5
    assert price(war, "conquer e4 beachhead capture", dice=[face]) == 3
    assert war.hex("e4")["owner"] == "imperium"
    assert war.team("chaos")["waivers"] == {"beachhead": 0, "capture": 0}
    assert war.team("chaos")["spaceports"] == []


def test_a_repelled_conquest_may_be_tried_again():
    war = conquest(("protector", "a3"))
    war.play("chaos conquer a3", "chaos conquer a3", dice=[5, 4, 1])
    assert (war.hex("a3")["owner"], war.team("chaos")["points"]) == ("chaos", 14)


def test_a_plain_hex_beside_the_conqueror_costs_0_once_a_turn():
    war = conquest(chaotic=("conqueror", "a2"))
    assert "next to the Conqueror" in war.refusal("chaos conquer d1 conqueror")
    assert price(war, "conquer a3 conqueror") == 0
    assert "no Conqueror left" in war.refusal("chaos conquer b3 conqueror")
    war.pass_all().pass_all().place(chaos="a2").announce().pass_all().tally()
    assert price(war, "conquer b3 conqueror") == 1


def test_the_conqueror_acts_with_no_points_but_not_on_a_neutral_hex():
    war = conquest(chaotic=("conqueror", "a2"), neutral="b3").fund("chaos", 1)
    assert "not an enemy hex" in war.refusal("chaos conquer b3 conqueror")
    war.play("chaos build a1 manufactory")
    assert war.commands("chaos") == ["conquer a3 conqueror", "pass"]


@pytest.mark.parametrize(("face", "status", "places"), [(5, "fled", True), (6, "dead", False)])
def test_a_character_dies_for_good_on_a_6_and_otherwise_flees(face, status, places):
    war = conquest(("sage", "a3")).play("chaos conquer a3", dice=[face])
    assert war.team("imperium")["character"] == {"trait": "sage", "status": status}
    assert "character" not in war.hex("a3")
    assert war.pass_all().pass_all().waiting == ["imperium" if places else "chaos"]


def test_anyone_may_ask_the_price_of_every_hex_and_it_agrees_with_the_choices():
    war = conquest(chaotic=("conqueror", "a2"), chaos="e1").fund("chaos", 5, BOTH)
    prices = GAME.ask(war.state, frozenset(), "prices")["prices"]
    assert set(prices["chaos"]) == set(prices["imperium"]) == set(war.view()["hexes"])
    offers = [
        offer
        for entry in prices["chaos"].values()
        for offer in entry.get("conquer") or entry["build"].values()
    ]
    allowed = {offer["command"] for offer in offers if offer["allowed"]}
    assert allowed == set(war.commands("chaos")) - {"pass"}
    for offer in offers:
        if not offer["allowed"]:
            assert war.refusal(f"chaos {offer['command']}").startswith(offer["why"])
    assert "has passed" in prices["imperium"]["b2"]["conquer"][0]["why"]


def test_prices_can_be_asked_before_the_conquest_and_for_one_hex():
    answer = GAME.ask(War().state, frozenset(), "Prices Chaos B3")
    assert list(answer["prices"]) == ["chaos"]
    ((at, entry),) = answer["prices"]["chaos"].items()
    (offer,) = entry["conquer"]
    assert (at, offer["price"], offer["allowed"], offer["barred"]) == ("b3", 4, False, False)


@pytest.mark.parametrize("question", ["", "site", "prices z99"])
def test_an_unknown_question_is_refused(question):
    with pytest.raises(Refused) as caught:
        GAME.ask(War().state, frozenset(), question)
    assert caught.value.code == "bad_request"
