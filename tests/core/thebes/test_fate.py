import pytest

from quietus_core.thebes import GAME
from tests.core.thebes.positions import Table


def fate(round, **keys):
    return Table(round=round, turn="p2", stage="end", **keys).play("end")


def test_caravan_is_a_contract_or_two_trades():
    table = fate(1, prosperity="caravan", p1={"purse": {"grape": 2}}).play("trade grape bronze")
    assert "take deck" not in table.choices
    table.play("trade grape drachma", "take green1")
    assert (table.purse(), table.view["round"]) == ({"bronze": 1, "drachma": 2}, 2)


def test_games_gives_two_levels_in_the_city_and_one_elsewhere():
    table = fate(2, prosperity="games", p1={"hoplites": ["1 a1-b1"]})
    table.play("promote a1-b1", "promote citizen2")
    assert (table.levels(), table.supply("citizen", "p2")) == ({"a1-b1": 3}, [1, 1, 2, 3])


def test_a_level_meant_for_a_citizen_who_has_sat_is_lost():
    table = fate(2, prosperity="games", p1={"citizens": ["5 a1-b1"]}).play(
        "promote a1-b1", "seat 1"
    )
    assert (table.supply("citizen"), table.asked) == ([1, 1, 2, 2], "p2")


@pytest.mark.parametrize(
    ("tile", "answers", "vp"),
    [
        ("parade", [], 4),
        ("fair", [], 1),
        ("session", [], 2),
        ("survey", [], 1),
        ("census", ["skip"], 5),
        ("census", ["pay 2 amphora"], 10),
        ("festival", ["pay 1 drachma"], 2),
        ("festival", ["pay 2 grape"], 6),
        ("tolls", [], 4),
        ("statues", ["pay 3 bronze"], 9),
        ("statues", ["pay 1 bronze"], 3),
    ],
)
def test_a_prosperity_tile_pays(tile, answers, vp):
    p1 = {
        "purse": {"grape": 2, "amphora": 2, "bronze": 4, "drachma": 1},
        "hoplites": ["6 a1-b1", "6 b1-c1", "6"],
        "citizens": ["4 a2-b2", "2 b2-c2", "5 top1"],
        "fulfilled": ["purple1", "purple2", "purple3"],
        "altars": {"dionysus": 6, "ares": 2},
        "gates": [6, 7],
    }
    tiles = {cell: {"kind": "forge", "owner": "p1"} for cell in ("a3", "a4", "a5")}
    council = [{"tile": "top", "seats": ["p1"]}, {"tile": "ares", "councillors": ["p1"]}]
    table = fate(6, prosperity=tile, p1=p1, tiles=tiles, council=council).play(*answers)
    assert (table.vp() - 10, table.vp("p2"), table.view["round"]) == (vp, 10, 7)


@pytest.mark.parametrize(("round", "attacks"), [(3, [4]), (5, [5, 3]), (7, [6, 4]), (9, [8, 6])])
def test_the_attack_grows(round, attacks):
    assert [each["strength"] for each in fate(round, dice=[3, 1]).told("attack")] == attacks


def test_each_house_meets_the_attack_alone_and_the_earlier_keeps_a_tied_gate():
    keys = {"p1": {"hoplites": ["2 b1-b2", "1 a1-b1"]}, "p2": {"hoplites": ["4 c1-d1", "6 c2-d2"]}}
    table = fate(3, dice=[2], **keys)
    assert (table.vp(), table.vp("p2"), table.view["gates"]["1"]["holder"]) == (13, 13, "p1")


def test_a_fallen_gate_costs_points_down_to_0_and_spreads_unrest():
    table = fate(3, p1={"hoplites": ["1 a1-b1"]}, p2={"vp": 1})
    assert (table.vp(), table.vp("p2"), table.view["gates"]["1"]["status"]) == (8, 0, "fallen")
    assert [n for n, each in table.view["council"].items() if each["unrest"]] == ["1", "5"]


def test_after_a_conflict_estates_empty_the_order_changes_and_the_heralds_move():
    p2 = {"vp": 5, "citizens": ["4 top1", "3 a4-b4"], "helpers": [1]}
    table = Table(round=3, turn="p2", stage="end", p2=p2).play("helper 1 middle1", "skip", "end")
    assert (table.supply("citizen", "p2"), table.levels("p2")) == ([2, 2, 4], {"a4-b4": 3})
    assert (table.house("p2")["estate"]["middle1"], table.view["order"]) == ({}, ["p2", "p1"])
    sides = {row: gate["side"] for row, gate in table.view["gates"].items() if "side" in gate}
    assert sides == {"2": "left", "3": "right"}


def test_prosperity_is_seen_four_rounds_ahead():
    def seen(table):
        return [int(round) for round, each in table.view["fate"].items() if "tile" in each]

    assert (seen(Table()), seen(Table(round=4))) == ([1, 2, 4], [1, 2, 4, 6, 8])


def test_a_threatened_gate_shows_each_chance():
    gate = Table(p1={"hoplites": ["4 a1-b1"]}).view["gates"]["1"]
    assert gate["defence"]["p1"] == {"strength": 3, "chance": pytest.approx(2 / 3)}
    assert (gate["least"], gate["most"], gate["defence"]["p2"]["chance"]) == (2, 4, 0)


@pytest.mark.parametrize(
    ("p1", "winner"), [({}, "p2"), ({"vp": 7, "gates": [1]}, "p1"), ({"vp": 11}, "p1")]
)
def test_a_tie_goes_to_more_gates_and_then_to_the_later_house(p1, winner):
    assert GAME.outcome(fate(10, prosperity="fair", p1=p1).state).result == winner
