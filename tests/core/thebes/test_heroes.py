import pytest

from quietus_core.thebes import GAME
from tests.core.thebes.positions import Table

GOODS = {"grape": 3, "amphora": 1}


def take(hero, purse=None, p1=None, **keys):
    house = {"hand": ["purple7"], "purse": GOODS | (purse or {}), **(p1 or {})}
    return Table(heroes=[hero], p1=house, **keys).play("fulfil purple7", f"hero {hero}")


@pytest.mark.parametrize(
    ("hero", "answers", "purse", "hoplites"),
    [
        ("creon", [], {"drachma": 1, "bronze": 1}, 4),
        ("ismene", ["gain grape"], {"amphora": 1, "grape": 1}, 4),
        ("melanippus", ["promote hoplite1"], {"grape": 1}, 5),
    ],
)
@pytest.mark.parametrize("worker", ["place citizen1", "helper 1"])
def test_a_hero_by_a_row_pays_before_each_action_there(hero, answers, purse, hoplites, worker):
    table = take(hero, p1={"helpers": [1]}).play("stand top", f"{worker} top1", *answers)
    assert (table.purse(), sum(table.supply("hoplite")), table.step) == (purse, hoplites, "pray")


def test_a_row_takes_one_hero_who_pays_nothing_in_other_rows():
    table = take("creon", p1={"heroes": {"ismene": "top"}})
    assert list(table.choices) == ["stand middle", "stand bottom"]
    assert table.play("stand bottom", "place citizen1 middle1").purse() == {}


def test_amphion_triggers_the_roofs_that_face_him_and_the_tile_built_under_him():
    table = take("amphion", tiles={"a3": {"kind": "shrine"}}).play("stand a4")
    assert table.purse() == {"grape": 1, "amphora": 1}
    table.play("place citizen1 middle1", "build top a4 2")
    assert (table.purse()["grape"], table.view["heroes"]["amphion"]["at"]) == (3, "")


def test_amphion_keeps_rivals_off_his_cell():
    table = Table(p2={"heroes": {"amphion": "a4"}}).play("place citizen1 middle1")
    assert "Amphion" in table.refusal("build top a4 0")


def test_tiresias_climbs_and_adds_a_promotion_on_his_altar_only():
    table = take("tiresias", p1={"altars": {"dionysus": 1}}).play("stand ares")
    assert table.view["step"]["text"] == "Make 2 hoplite promotions."
    table.play("skip", "place citizen1 top1", "altar dionysus")
    assert table.view["step"]["text"] == "Make 1 citizen promotion."


def test_haemon_triggers_the_free_tiles_beside_him_in_any_order():
    table = take("haemon").play("stand b4-c4", "trigger c4")
    assert (table.step, table.purse()) == ("take", {"drachma": 1})
    assert table.play("skip").purse() == {"drachma": 1, "bronze": 2}
    assert take("haemon").play("stand b3-c3").purse() == {"amphora": 2}


def test_crossing_haemon_is_free_and_a_rivals_crossing_promotes_at_once():
    p2 = {"heroes": {"haemon": "b4-c4"}, "hoplites": ["2 a1-b1"]}
    table = Table(stage="archon", p2=p2).play("move b4 c4")
    assert (list(table.choices), table.purse()) == (["promote a1-b1", "skip"], {})
    assert GAME.info.prompts(table.state)["p2"].default == "promote a1-b1"
    assert (table.play("promote a1-b1").levels("p2"), table.asked) == ({"a1-b1": 3}, "p1")
    assert Table(stage="archon", p1=p2).play("move b4 c4").step == "take"


def test_jocasta_lets_you_fulfil_a_shown_contract_and_then_moves():
    p1 = {"heroes": {"jocasta": "purple4"}, "purse": {"grape": 3}}
    table = Table(display=["purple4"], p1=p1).play("fulfil purple4", "stand green3")
    assert (table.vp(), table.purse()) == (14, {"drachma": 2})
    assert table.view["heroes"]["jocasta"] == {"owner": "p1", "at": "green3"}


def test_jocasta_is_moved_by_her_owner_when_a_rival_takes_her_contract():
    table = Table(p2={"heroes": {"jocasta": "green1"}}).play("place citizen1 c4-d4", "take green1")
    assert (table.asked, table.view["step"]["stage"]) == ("p2", "reaction")
    assert (table.play("stand green4").asked, table.step) == ("p1", "archon")


def test_eteocles_buys_a_seat_beside_a_citizen_and_is_none_himself():
    table = take("eteocles", {"drachma": 2}, council=[{"tile": "seated", "seats": ["p1"]}])
    monument = table.play("stand 1").view["council"]["1"]
    assert (monument["counts"]["p1"], monument["worth"]["p1"], table.purse()) == (1, 4 + 3, {})


def test_eteocles_bars_no_citizen():
    p1 = {"heroes": {"eteocles": "1"}, "citizens": ["5"], "altars": {"dionysus": 1}}
    table = Table(p1=p1).play("place citizen1 top1", "altar dionysus", "promote citizen5")
    assert "seat 1" in table.choices


def test_a_hero_who_cannot_be_paid_for_is_lost_and_an_empty_display_pays_3():
    table = take("eteocles", p1={"cleared": {"middle": 1, "bottom": 1}})
    assert (table.step, table.view["heroes"]["eteocles"]["at"]) == ("place", "")
    table.play("place citizen1 middle1", "build top a3 0")
    assert table.view["scores"]["p1"]["earned"]["hero"] == 3
