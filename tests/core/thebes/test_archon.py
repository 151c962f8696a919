import pytest

from tests.core.thebes.positions import Table


def at_archon(**keys):
    return Table(stage="archon", **keys)


def test_staying_gives_a_drachma():
    assert at_archon().play("stay").purse() == {"drachma": 1}


def test_empty_spaces_after_the_first_cost_a_drachma_each():
    table = at_archon(p1={"purse": {"drachma": 2}})
    assert table.choices["move c3 c4 b4"]["pay"] == {"drachma": 2}
    assert table.play("move c3 c4 b4").purse() == {"bronze": 2}
    assert list(at_archon().choices) == ["stay", "move c3", "move b4"]


def test_an_archon_passes_another_but_never_stops_on_it_or_turns_back():
    table = at_archon(p1={"purse": {"drachma": 5}}, p2={"archon": "b4"})
    assert "move b4 b5" in table.choices
    assert all(table.refusal(f"move {path}") for path in ("b4", "c3 b3", "c3 c4 c5 b5", "a3"))


def test_crossing_raises_a_rivals_die_and_lowers_your_own():
    table = at_archon(p1={"hoplites": ["3 b3-c3", "1 b4-c4"]}, p2={"citizens": ["2 c3-c4"]}).play(
        "move c3 c4 b4"
    )
    assert (table.levels(), table.levels("p2")) == ({"b3-c3": 2, "b4-c4": 1}, {"c3-c4": 3})


def test_crossing_gives_a_rival_no_seat():
    table = at_archon(p2={"citizens": ["5 b3-b4"]}).play("move b4")
    assert (table.levels("p2"), table.step) == ({"b3-b4": 5}, "end")


@pytest.mark.parametrize(
    ("altar", "levels"),
    [
        pytest.param("dionysus", {"b3-c3": 4, "c3-c4": 2}, id="the citizens blessing"),
        pytest.param("ares", {"b3-c3": 2, "c3-c4": 4}, id="the hoplites blessing"),
    ],
)
def test_a_second_blessing_promotes_one_kind_of_your_dice(altar, levels):
    p1 = {"citizens": ["3 b3-c3"], "hoplites": ["3 c3-c4"], "altars": {altar: 7}}
    assert at_archon(p1=p1).play("move c3 c4").levels() == levels


def test_a_blessed_crossing_seats_a_citizen_before_the_tile_is_triggered():
    table = at_archon(p1={"citizens": ["5 b3-b4"], "altars": {"dionysus": 7}}).play("move b4")
    assert (table.step, table.purse(), "skip" in table.choices) == ("seat", {}, False)
    assert table.play("seat 1").purse() == {"bronze": 2}


def test_the_homecoming_blessing_pays_on_your_own_tile():
    keys = {"tiles": {"b4": {"kind": "forge", "owner": "p1"}}, "p1": {"altars": {"ares": 4}}}
    assert at_archon(**keys).play("move b4").purse() == {"bronze": 2, "drachma": 1}
    assert at_archon(**keys).play("move c3").purse() == {"amphora": 2}
