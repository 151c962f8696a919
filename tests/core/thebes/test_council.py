import pytest

from tests.core.thebes.positions import Table

CITY = {
    "a3": {"kind": "shrine", "owner": "p1"},
    "a4": {"kind": "vineyard", "owner": "p1"},
    "a5": {"kind": "forge", "owner": "p1"},
    "d4": {"kind": "forge", "owner": "p1"},
    "d3": {"kind": "forge", "owner": "p2"},
}
HOUSE = {
    "cleared": {"top": 3, "middle": 2, "bottom": 1},
    "altars": {"dionysus": 10, "ares": 5},
    "gates": [6, 7],
    "hoplites": ["6 a1-b1", "6", "5 b1-c1"],
    "fulfilled": ["purple1", "purple2", "purple3", "orange1", "orange2"],
}


@pytest.mark.parametrize(
    ("tile", "count", "high", "low"),
    [
        ("groups", 2, 3, 2),
        ("largest", 3, 3, 2),
        ("matched", 1, 3, 2),
        ("top", 3, 4, 3),
        ("middle", 2, 4, 3),
        ("bottom", 1, 4, 3),
        ("dionysus", 10, 1, 1),
        ("ares", 5, 1, 1),
        ("gates", 2, 4, 3),
        ("favours", 9, 1, 1),
        ("columns", 1, 5, 4),
        ("commanders", 1, 4, 3),
        ("seated", 1, 4, 3),
        ("pairs", 2, 5, 4),
        ("colour", 3, 4, 3),
    ],
)
def test_a_monument_pays_its_rate_for_what_it_counts(tile, count, high, low):
    def council(**monument):
        table = Table(round=8, tiles=CITY, council=[{"tile": tile, **monument}], p1=HOUSE)
        return table.view["scores"]["p1"]["final"]["council"]

    assert council(seats=["p1"]) == count * high
    assert council(seats=["p2", "p1"]) == count * low
    assert council(seats=["p1"], councillors=["p1"]) == count * (high + low)


@pytest.mark.parametrize(("players", "rates"), [(2, [4, 3]), (3, [4, 3, 3]), (4, [4, 4, 3])])
def test_the_seats_depend_on_the_number_of_houses(players, rates):
    seats = Table(players=players, council=[{"tile": "top"}]).view["council"]["1"]["seats"]
    assert [seat["rate"] for seat in seats] == rates


def at_school(council):
    p1 = {"citizens": ["5 a1-b1"], "archon": "c4"}
    return Table(stage="archon", council=council, p1=p1, p2={"archon": "b3"}).play("move c5")


def test_a_citizen_promoted_from_level_5_sits_and_a_new_one_arrives():
    table = at_school([{"tile": "top", "seats": ["p1"]}, {"tile": "ares", "seats": ["p2"]}])
    assert "seat 1" not in table.play("promote a1-b1").choices
    table.play("seat 2")
    assert [seat["owner"] for seat in table.view["council"]["2"]["seats"]] == ["p2", "p1"]
    assert (table.levels(), table.supply("citizen")) == ({}, [1, 1, 2, 2])


def test_with_no_seat_open_it_cannot_be_promoted():
    tiles = ("top", "middle", "bottom", "ares", "gates")
    assert "promote a1-b1" not in at_school([{"tile": t, "seats": ["p1"]} for t in tiles]).choices
