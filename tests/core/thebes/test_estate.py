import pytest

from tests.core.thebes.positions import CLEARED, Table


def act(space, level=2, council=(), **p1):
    table = Table(council=list(council), p1={"citizens": [str(level)], "cleared": CLEARED, **p1})
    return table.play(f"place citizen{level} {space}")


def test_pray_splits_its_steps():
    table = act("top1").play("altar ares", "altar dionysus")
    assert (table.house()["altars"], table.vp()) == ({"dionysus": 1, "ares": 1}, 12)


def test_collect_rents_gives_drachmas_and_any_good():
    assert act("top2").play("gain bronze").purse() == {"drachma": 2, "bronze": 1}


def test_harvest_gives_goods_of_one_kind():
    assert act("top3", 4).play("gain grapes").purse() == {"grape": 6}


def test_a_feast_pays_for_each_blessing_and_is_free_at_strength_3():
    altars = {"dionysus": 7, "ares": 4}
    table = act("top4", 1, altars=altars, purse={"grape": 2}).play("pay 2 grape")
    assert (table.vp(), table.purse()) == (19, {})
    assert act("top4", 4, altars=altars).vp() == 19
    assert act("top4", 1, altars=altars, purse={"grape": 1}).step == "archon"


def test_build_is_lost_with_no_tile_left():
    assert act("middle1").told("lost") == [{"role": "p1", "effect": "build a tile, with 2 matches"}]


def test_deal_takes_or_trades():
    table = act("middle2", 4, purse={"grape": 1})
    table.play("trade grape drachma", "take deck", "trade drachma bronze")
    assert (table.purse(), table.view["hands"]["p1"]) == ({"drachma": 1, "bronze": 1}, ["green4"])


def test_bargain_spares_chosen_goods_and_leaves_the_turns_own_contract():
    table = act("middle3", hand=["purple4", "purple6"], purse={"grape": 4})
    assert "fulfil purple6 grape grape" not in table.choices
    table.play("fulfil purple6 bronze grape", "skip", "fulfil purple4")
    assert (table.vp(), table.purse()) == (18, {"drachma": 2})


def test_bargain_is_asked_even_of_one_who_can_pay_for_nothing():
    assert list(act("middle3", hand=["purple10"]).choices) == ["skip"]


def test_clear_land_triggers_the_removed_tile_at_strength_1_and_then_gives_any_hero():
    table = act("middle4", 4, cleared={"middle": 3, "bottom": 1}).play("remove top")
    assert (table.purse(), table.step) == ({"grape": 2}, "enlist")
    assert len(table.view["city"]["tiles"]) == 6


def test_train_raises_different_hoplites_by_two_for_one_bronze():
    table = act("bottom1", hoplites=["2", "5"], purse={"bronze": 2}).play("promote hoplite2")
    assert "promote hoplite4" not in table.choices
    table.play("promote hoplite5")
    assert (table.supply("hoplite"), table.purse()) == ([1, 1, 4, 6], {"bronze": 1})


def test_drill_promotes_hoplites():
    table = act("bottom2").play("promote hoplite1", "promote hoplite2", "promote hoplite3")
    assert (table.supply("hoplite"), table.step) == ([1, 1, 1, 4], "archon")


def test_muster_deploys_a_second_hoplite_for_a_bronze():
    first, second = "deploy hoplite1 a1-b1", "deploy hoplite1 b1-c1"
    table = act("bottom3", purse={"bronze": 1}).play(first, second)
    assert (len(table.levels()), table.purse()) == (2, {})
    assert act("bottom3").play(first).step == "archon"


def test_calm_unrest_puts_one_councillor_tile_on_a_marker():
    council = [{"tile": "top", "unrest": True}, {"tile": "gates", "councillors": ["p1"]}]
    table = act("bottom4", council=council, purse={"bronze": 2})
    assert list(table.choices) == ["councillor 1", "councillor 5", "skip"]
    table.play("councillor 1")
    assert (table.view["council"]["1"]["worth"]["p1"], table.purse()) == (9, {})
    assert table.house()["councillors"] == 1


@pytest.mark.parametrize("space", ["top2", "middle1", "a1-b1", "a3-b3", "a4-b4"])
def test_a_citizen_needs_an_open_space_or_an_empty_one_by_a_free_tile(space):
    table = Table(p1={"citizens": ["2 middle1", "2 a4-b4", "1"]})
    assert "open space" in table.refusal(f"place citizen1 {space}")


def test_a_placed_citizen_moves_only_once_the_supply_has_none():
    assert "supply" in Table(p1={"citizens": ["1 a4-b4"]}).refusal("place a4-b4 top1")
    table = Table(p1={"citizens": ["1 a4-b4", "1 top1", "1 a1-b1", "4 b1-c1"]})
    assert table.refusal("place top1 top1")
    assert table.play("place b1-c1 b4-c4 b4").purse() == {"bronze": 4}


def test_a_helper_acts_once_a_turn_and_fills_its_space():
    table = Table(p1={"helpers": [1, 2], "cleared": CLEARED}).play("helper 2 top3", "gain grape")
    assert (table.purse(), table.step) == ({"grape": 4}, "place")
    assert "already used" in table.refusal("helper 1 top1")
    assert table.refusal("place citizen1 top3")


def test_the_first_step_is_skipped_only_when_a_citizen_has_nowhere_to_go():
    assert "skip" not in Table().choices
    table = Table(
        players=4,
        p1={"citizens": ["1 top1", "1 middle1", "1 bottom1"]},
        p2={"citizens": ["1 b3-b4", "1 a4-b4", "1 b4-b5", "1 b4-c4"]},
        p3={"citizens": ["1 c3-c4", "1 c4-d4", "1 c4-c5"]},
    )
    assert (list(table.choices), table.play("skip").step) == (["skip"], "archon")
