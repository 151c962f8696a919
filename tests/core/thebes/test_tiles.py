import pytest

from tests.core.thebes.positions import Table


def trigger(kind, level=4, **p1):
    """With a citizen of level 4, which has strength 3."""
    table = Table(tiles={"b4": {"kind": kind}}, p1={"citizens": [str(level)], **p1})
    return table.play(f"place citizen{level} a4-b4 b4")


@pytest.mark.parametrize(
    ("kind", "good"), [("vineyard", "grape"), ("pottery", "amphora"), ("forge", "bronze")]
)
@pytest.mark.parametrize(("level", "strength"), [(1, 1), (2, 2), (3, 2), (4, 3), (5, 3)])
def test_a_workshop_gives_one_more_good_than_the_strength(kind, good, level, strength):
    assert trigger(kind, level).purse() == {good: strength + 1}


def test_market_gives_drachmas_and_a_contract_whose_place_is_refilled():
    table = trigger("market").play("take green10")
    assert (table.purse(), table.view["hands"]["p1"]) == ({"drachma": 3}, ["green10"])
    assert table.view["contracts"]["display"] == ["green1", "green4", "green2", "green3"]


def test_barracks_deploys_and_then_promotes():
    table = trigger("barracks").play("deploy hoplite1 a7-b7", "promote a7-b7", "promote a7-b7")
    assert (table.levels()["a7-b7"], table.step) == (3, "archon")
    assert trigger("barracks", 1).play("deploy hoplite1 a7-b7").step == "archon"


def test_deploying_may_move_a_hoplite_but_not_onto_a_die():
    table = trigger("barracks", 1, hoplites=["3 a1-b1"])
    assert "empty space" in table.refusal("deploy a1-b1 a4-b4")
    assert table.play("deploy a1-b1 c2-c1").levels() == {"a4-b4": 1, "c1-c2": 3}


def test_gymnasium_promotes_hoplites_up_to_commander():
    table = trigger("gymnasium", hoplites=["5"]).play("promote hoplite5")
    assert "promote hoplite6" not in table.choices
    table.play(*["promote hoplite1"] * 3)
    assert (table.supply("hoplite"), table.step) == ([2, 2, 2, 6], "archon")


def test_school_promotes_citizens_anywhere_and_the_rest_may_be_declined():
    table = trigger("school").play("promote a4-b4", "promote citizen1", "skip")
    assert (table.levels(), table.supply("citizen")) == ({"a4-b4": 5}, [2, 2, 2])


def test_shrine_takes_a_grape_for_steps_on_one_altar():
    table = trigger("shrine", purse={"grape": 1}).play("altar ares", "promote hoplite1")
    assert (table.house()["altars"], table.purse()) == ({"dionysus": 0, "ares": 4}, {})


def test_shrine_is_lost_without_a_grape_and_costs_nothing_if_declined():
    assert trigger("shrine").step == "archon"
    assert trigger("shrine", purse={"grape": 1}).play("skip").purse() == {"grape": 1}


def test_masons_build_the_leftmost_tile_next_to_another():
    table = trigger("masons")
    assert "next to a tile" in table.refusal("build top a1 0")
    tile = table.play("build middle a5 1").view["city"]["tiles"]["a5"]
    assert (tile["kind"], tile["owner"]) == ("market", "p1")
    assert tile["roofs"] == ["green", "gold", "purple", ""]
    assert table.house()["estate"]["middle2"] == {}


@pytest.mark.parametrize(
    ("command", "purse", "vp"),
    [
        pytest.param("build top b2 2", {"grape": 1}, 10, id="purple"),
        pytest.param("build top a4 0", {"amphora": 1}, 10, id="orange"),
        pytest.param("build middle d3 0", {"bronze": 1}, 10, id="green"),
        pytest.param("build top a3 2", {"drachma": 1}, 11, id="gold"),
        pytest.param("build top a3 0", {}, 10, id="no match"),
    ],
)
def test_a_match_of_roofs_pays(command, purse, vp):
    table = Table().play("place citizen1 middle1", command)
    assert (table.purse(), table.vp()) == (purse, vp)


def two_matches(**p1):
    """A vineyard on a4 would match purple to the north and orange to the east."""
    return Table(tiles={"a3": {"kind": "shrine"}}, p1=p1)


def test_a_builder_chooses_among_more_matches_than_are_allowed():
    table = two_matches().play("place citizen1 middle1", "build top a4 0")
    assert list(table.choices) == ["match purple", "match orange"]
    assert (table.play("match orange").purse(), table.step) == ({"amphora": 1}, "archon")
    both = two_matches().play("place citizen2 middle1", "build top a4 0")
    assert both.purse() == {"grape": 1, "amphora": 1}


def test_the_builder_blessing_triggers_one_more_match():
    table = two_matches(altars={"dionysus": 4}).play("place citizen1 middle1", "build top a4 0")
    assert table.purse() == {"grape": 1, "amphora": 1}


def test_a_rival_on_your_tile_gives_you_a_point_even_if_they_do_nothing():
    table = Table(tiles={"b4": {"kind": "shrine", "owner": "p2"}}).play("place citizen1 a4-b4")
    assert (table.vp("p1"), table.vp("p2")) == (10, 11)
    own = Table(tiles={"b4": {"kind": "shrine", "owner": "p1"}}).play("place citizen1 a4-b4")
    assert own.vp() == 10
