import pytest

from quietus_core.thebes.book import shipped_book
from quietus_core.thebes.catalogue import catalogue_of
from tests.core.thebes.positions import Table

RICH = {"grape": 5, "amphora": 5, "bronze": 5}
ALL = sorted(catalogue_of(shipped_book()).contracts)


@pytest.mark.parametrize(
    ("name", "paid", "vp", "reward"),
    [
        ("purple1", (2, 0, 0), 2, "Build a tile, with 1 match."),
        ("orange2", (0, 2, 0), 2, "Make 1 citizen promotion."),
        ("green3", (1, 0, 1), 2, "Deploy a hoplite."),
        ("purple5", (2, 1, 0), 3, "Move your archon again, and trigger its tile."),
        ("orange6", (1, 2, 0), 4, "Make 2 hoplite promotions."),
        ("green7", (1, 0, 3), 5, "Take a hero."),
        ("purple8", (2, 1, 1), 6, "Take 2 steps on one altar."),
        ("orange9", (0, 4, 1), 8, "Make 2 citizen promotions."),
        ("green10", (1, 1, 3), 7, "Take a hero."),
    ],
)
def test_a_contract_takes_goods_for_points_and_a_reward(name, paid, vp, reward):
    table = Table(p1={"hand": [name], "purse": RICH}).play(f"fulfil {name}")
    assert tuple(5 - table.purse()[good] for good in RICH) == paid
    assert (table.vp() - 10, table.view["step"]["text"]) == (vp, reward)


def test_one_contract_is_fulfilled_a_turn_and_not_during_an_effect():
    table = Table(p1={"hand": ["purple4", "orange4"], "purse": RICH}).play("place citizen1 top1")
    assert "altar" in table.refusal("fulfil purple4")
    table.play("skip", "fulfil purple4")
    assert table.purse()["drachma"] == 2
    assert "already" in table.refusal("fulfil orange4")


def test_a_refusal_names_the_missing_goods():
    table = Table(p1={"hand": ["purple8"], "purse": {"grape": 1, "bronze": 1}})
    assert table.refusal("fulfil purple8") == "You lack 1 grape and 1 amphora for purple8."
    assert table.view["lacking"]["p1"] == {"purple8": {"grape": 1, "amphora": 1}}


def test_a_contracts_move_is_not_the_archons_step():
    table = Table(stage="archon", p1={"hand": ["purple5"], "purse": RICH}).play("fulfil purple5")
    assert "stay" not in table.choices
    assert (table.play("move b4").step, table.purse()["bronze"]) == ("archon", 7)


def test_a_fourth_contract_forces_a_discard_face_up():
    table = Table(p1={"hand": ["purple1", "purple2", "purple3"]})
    table.play("place citizen1 c4-d4", "take green1")
    assert "skip" not in table.choices
    assert table.play("discard purple2").view["contracts"]["discards"] == ["purple2"]


def test_an_empty_deck_is_refilled_from_the_discards_but_a_gap_stays():
    p1 = {"hand": ALL[:3], "cleared": {"middle": 1}, "citizens": ["4"]}
    table = Table(p1=p1, p2={"fulfilled": ALL[7:]}).play("place citizen4 middle2")
    assert "take deck" not in table.choices
    table.play(f"take {ALL[3]}", f"discard {ALL[0]}", f"take {ALL[4]}")
    assert table.view["contracts"]["display"] == ["", ALL[0], ALL[5], ALL[6]]
