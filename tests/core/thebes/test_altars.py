import pytest

from tests.core.thebes.positions import Table


def climb_to(height, altar="ares", **keys):
    table = Table(p1={"altars": {altar: height - 1}}, **keys)
    return table.play("place citizen1 top1", f"altar {altar}")


@pytest.mark.parametrize(("altar", "kind"), [("dionysus", "citizen"), ("ares", "hoplite")])
@pytest.mark.parametrize(
    ("height", "vp", "promotions", "helpers", "blessings"),
    [
        (1, 1, 0, [], 0),
        (2, 0, 1, [], 0),
        (3, 0, 0, [1], 0),
        (4, 0, 0, [], 1),
        (5, 0, 2, [], 1),
        (6, 2, 0, [], 1),
        (7, 0, 0, [], 2),
        (8, 0, 0, [2], 2),
        (9, 0, 2, [], 2),
        (10, 6, 1, [], 3),
    ],
)
def test_each_step_gives_what_is_on_it(altar, kind, height, vp, promotions, helpers, blessings):
    table = climb_to(height, altar)
    before = sum(table.supply(kind))
    while table.step == "promote":
        table.play(f"promote {kind}{min(table.supply(kind))}")
    house = table.house()
    assert (house["vp"] - 10, sum(table.supply(kind)) - before) == (vp, promotions)
    assert (house["helpers"], len(house["blessings"][altar])) == (helpers, blessings)


@pytest.mark.parametrize(("earlier", "vp"), [(1, 4), (2, 3), (3, 2)])
def test_the_last_blessing_pays_less_to_later_arrivals(earlier, vp):
    rivals = {role: {"altars": {"ares": 10}} for role in ("p2", "p3", "p4")[:earlier]}
    assert climb_to(10, players=4, **rivals).vp() == 10 + vp


def test_each_step_past_the_end_is_a_point():
    table = Table(
        p1={
            "altars": {"ares": 9},
            "hand": ["purple8"],
            "purse": {"grape": 2, "amphora": 1, "bronze": 1},
        }
    )
    table.play("fulfil purple8", "altar ares", "skip")
    assert table.view["scores"]["p1"]["earned"]["altar"] == 6 + 1
