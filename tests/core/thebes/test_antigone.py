import pytest

from quietus_core.thebes import GAME
from tests.core.thebes.positions import Table, random_game

IDLE = "rebel3"
"""A second card that only promotes one hoplite, if her destiny is Dionysus."""


def her_turn(*cards, round=4, **keys):
    """She resolves the cards in order, and a Fair ends the round."""
    keys = {"prosperity": "fair", **keys} if round not in (3, 5, 7, 9) else keys
    return Table(players=1, stage="end", round=round, cards=list(cards), **keys).play("end")


def her_dice(table):
    return table.levels("antigone")


def test_citizen_goes_between_two_tiles_searching_from_the_rolled_herald():
    heralds = ["c2", "d4"]
    assert her_dice(her_turn("citizen3", IDLE, heralds=heralds)) == {"c3-c4": 4}
    assert her_dice(her_turn("citizen4", IDLE, heralds=heralds, dice=[1, 2])) == {"b3-c3": 5}


def test_a_third_herald_is_turned_up_for_her_choice_and_comes_next():
    table = her_turn("citizen3", IDLE, heralds=["c2", "d4"], dice=[1, 3, 2])
    assert (table.view["antigone"]["herald"], her_dice(table)) == ("b5", {"b4-b5": 4})


@pytest.mark.parametrize(("face", "space"), [(1, "c3-c4"), (2, "b3-c3"), (3, "b3-c3")])
def test_the_seventh_herald_stands_in_for_an_empty_stack(face, space):
    table = her_turn("citizen3", IDLE, round=8, heralds=["c2", "d4"], dice=[1, face])
    assert her_dice(table) == {space: 4}


@pytest.mark.parametrize(("steps", "monument"), [(0, 1), (1, 2)])
def test_her_citizen_takes_the_seat_worth_most_now_or_the_leftmost(steps, monument):
    house = {"citizens": ["3", "3", "3", "3"], "altars": {"dionysus": steps}}
    tiles = ("gates", "dionysus", "pairs", "top", "commanders")
    table = her_turn("citizen3", "hoplite2", antigone=house, council=[{"tile": t} for t in tiles])
    assert [seat["monument"] for seat in table.told("seat")] == [monument]


def test_her_deck_is_reshuffled_when_it_is_empty():
    table = her_turn("humble3")
    assert [told["card"] for told in table.told("card")] == ["humble3", "humble3"]


def test_she_gains_the_last_blessing_and_a_point_for_each_step_past_it():
    table = her_turn("humble3", "hoplite2", antigone={"altars": {"dionysus": 9}})
    assert table.view["scores"]["antigone"]["earned"]["altar"] == 6 + 2
    assert table.supply("citizen", "antigone") == [1, 1, 2, 3]


@pytest.mark.parametrize(
    ("card", "doings"),
    [
        ("build-build", ["build", "build"]),
        ("contracts-refresh", ["fulfil", "fulfil", "refresh"]),
        ("rebel-citizen", ["climb", "climb", "put"]),
        ("destiny-build", ["climb", "put", "build"]),
    ],
)
def test_a_double_card_takes_its_actions_in_order(card, doings):
    kinds = [event.type for event in her_turn(card, IDLE).events]
    first = kinds[kinds.index("card") + 1 :]
    shown = ("build", "fulfil", "refresh", "climb", "put")
    assert [kind for kind in first[: first.index("card")] if kind in shown] == doings


def test_citizen_promotes_her_highest_in_the_city_when_the_supply_is_empty():
    citizens = ["1 a1-b1", "4 b1-c1", "2 c1-d1", "1 a2-b2"]
    council = [{"tile": "gates"}, {"tile": "seated"}]
    table = her_turn("citizen3", IDLE, antigone={"citizens": citizens}, council=council)
    assert table.view["council"]["2"]["seats"][0]["owner"] == "antigone"
    assert table.supply("citizen", "antigone") == [1]


def test_hoplite_goes_where_she_is_weaker_between_two_rows_and_by_most_tiles():
    keys = {"heralds": ["c2", "b5"], "antigone": {"hoplites": ["1 a2-b2"]}}
    assert her_dice(her_turn("hoplite2", "contract", **keys)) == {"a2-b2": 1, "c4-c5": 3}


def test_hoplite_moves_up_one_that_guards_only_an_attacked_row():
    keys = {"heralds": ["c2", "b5"], "antigone": {"hoplites": ["2 a1-b1", "4 b1-b2"]}}
    assert her_dice(her_turn("hoplite3", "contract", **keys)) == {"b1-b2": 4, "c4-c5": 5}


def test_hoplite_promotes_them_all_when_no_conflict_is_left():
    table = her_turn("hoplite4", "contract", round=10)
    assert table.supply("hoplite", "antigone") == [2, 2, 2, 2]


def test_contracts_prefer_her_rarest_colour_then_most_goods_then_the_left():
    display = ["purple10", "orange1", "orange5", "orange4"]
    keys = {"display": display, "antigone": {"fulfilled": ["purple1", "green1"]}}
    table = her_turn("contract", IDLE, **keys)
    assert table.house("antigone")["fulfilled"][-1] == "orange5"
    assert table.view["scores"]["antigone"]["earned"]["contract"] == 6
    three = her_turn("contracts3", IDLE, **keys)
    assert three.house("antigone")["fulfilled"][2:] == ["orange5", "purple10", "green10"]
    assert three.view["scores"]["antigone"]["earned"]["contract"] == 13


def test_refresh_replaces_the_display_and_moves_jocasta():
    table = her_turn("contract-refresh", IDLE, p1={"heroes": {"jocasta": "green1"}})
    contracts = table.view["contracts"]
    assert contracts["discards"] == ["green1", "green4", "green2", "green3"]
    assert list(table.choices) == [f"stand {name}" for name in contracts["display"]]


def test_build_makes_the_most_matches_for_2_points_each():
    table = her_turn("build", IDLE, tiles={"a3": {"kind": "shrine"}})
    assert table.view["city"]["tiles"]["a4"]["matches"] == ["north", "east"]
    assert table.view["scores"]["antigone"]["earned"]["roof"] == 4
    assert table.house("antigone")["cleared"] == {"top": 1, "middle": 0, "bottom": 0}


def test_humble_and_rebel_climb_and_promote_her_highest():
    table = her_turn("humble4", "rebel3", destiny="ares")
    assert table.house("antigone")["altars"] == {"dionysus": 3, "ares": 4}
    assert (table.supply("citizen", "antigone"), table.vp("antigone")) == ([1, 1, 2, 3], 12)


@pytest.mark.parametrize(("destiny", "kind"), [("dionysus", "citizen"), ("ares", "hoplite")])
def test_destiny_is_a_step_and_a_die(destiny, kind):
    table = her_turn("destiny", "contract", destiny=destiny)
    (die,) = table.view["city"]["dice"].values()
    assert (table.house("antigone")["altars"][destiny], die["kind"], die["level"]) == (1, kind, 2)


def test_her_archon_crosses_nothing_and_pays_the_tiles_owner():
    tiles = {"c3": {"kind": "forge", "owner": "p1"}}
    table = her_turn("contract", IDLE, tiles=tiles, p1={"citizens": ["2 c4-c5"]})
    assert (table.house("antigone")["archon"], table.vp(), table.levels()) == (
        "c3",
        11,
        {"c4-c5": 2},
    )


@pytest.mark.parametrize(("tile", "vp"), [("census", 3), ("festival", 7), ("statues", 0)])
def test_in_prosperity_she_scores_once_and_pays_nothing(tile, vp):
    house = {"citizens": ["4 a1-b1"], "altars": {"dionysus": 7, "ares": 1}}
    table = her_turn("contract", "build", prosperity=tile, antigone=house)
    assert table.view["scores"]["antigone"]["earned"]["prosperity"] == vp


def test_games_promotes_her_highest_die_in_the_city_and_a_citizen_if_equal():
    house = {"citizens": ["2 a1-b1"], "hoplites": ["2 b1-c1", "5"]}
    table = her_turn("contract", "build", prosperity="games", antigone=house).play("skip")
    assert her_dice(table) == {"a1-b1": 4, "b1-c1": 2}


def test_she_wins_a_tie_and_has_no_entry_in_scores():
    table = her_turn("humble3", "rebel3", round=10, p1={"vp": 9, "gates": [1]})
    outcome = GAME.outcome(table.state)
    assert (outcome.result, outcome.scores, outcome.data["antigone"]) == (
        "antigone",
        {"p1": 12},
        12,
    )


def test_the_specials_challenge_adds_four_cards():
    def deck(*challenges):
        state, *_ = next(random_game(1, houses=1, challenges=challenges))
        return GAME.view(state, frozenset())["antigone"]["deck"]

    assert (deck(), deck("specials")) == (16, 20)


@pytest.mark.parametrize(("round", "cards"), [(3, 3), (4, 2)])
def test_the_haste_challenge_adds_a_card_before_a_conflict(round, cards):
    assert len(her_turn(round=round, challenges=["haste"]).told("card")) == cards


@pytest.mark.parametrize("challenge", ["hoplites", "citizens"])
def test_a_challenge_promotes_her_lowest_and_has_her_take_her_highest(challenge):
    house = {"hoplites": ["3 a7-b7", "2 b7-c7"], "citizens": ["2 c7-d7", "1", "1", "2"]}
    table = her_turn("citizen3", "contract", challenges=[challenge], antigone=house)
    promoted = {"hoplites": "b7-c7", "citizens": "c7-d7"}[challenge]
    assert her_dice(table) == {"a7-b7": 3, "b7-c7": 2, "c7-d7": 2, "c3-c4": 5, promoted: 3}


def test_the_piety_challenge_pays_for_helper_steps():
    assert her_turn("humble3", "rebel3", challenges=["piety"]).vp("antigone") == 10 + 2 + 10


def test_the_guard_challenge_starts_her_with_a_hoplite():
    state, *_ = next(random_game(1, houses=1, challenges=["guard"]))
    gates = GAME.view(state, frozenset())["gates"].values()
    (left,) = (gate for gate in gates if gate.get("side") == "left")
    assert left["defence"]["antigone"]["strength"] == 2
