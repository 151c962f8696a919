"""The steps that no shipped card or tactic shows, and the rest that a mission can set."""

import pytest

from quietus_core.game import Refused
from tests.core.assassins.rules.pictures import position, site


def source(steps, **keys):
    return {"title": "Trick", "text": "It is a trick.", "steps": list(steps), **keys}


def with_card(picture, *steps, copies=1, psychic=False, **file):
    mission = {"cards": {"trick": source(steps, psychic=psychic)}}
    return position(picture, mission=mission, events=["trick"] * copies, **file)


def with_tactic(picture, *steps, **keys):
    figures = {"vindicare": {"primaris": "trick"}}
    return position(
        picture, mission={"tactics": {"trick": source(steps, **keys)}, "figures": figures}
    )


def texts(choice):
    return [line["text"] for line in choice["forecast"]]


HALT = {"do": "halt"}


def test_several_enter():
    enter = {"do": "enter", "kind": "marine", "amount": 2}
    game = with_card("V< # . .", enter, HALT, entries=["c1 e", "d1 e"])
    assert game.play("vindicare end", dice=[1, 1]).renegades == ["r1", "r2"]


def test_a_move_takes_a_patrol_along_its_route_and_a_hunter_closer_with_no_attack():
    move = {"do": "move", "who": "renegades", "amount": 1}
    calm = {"do": "calm", "who": "renegades"}
    game = with_card("V< . . . . . . . . g>! # g> . . . .", move, calm, HALT)
    game.play("vindicare end", dice=[1, 2])
    assert (game.place("r1"), game.place("r2"), game.on_alert) == ("h1 w", "o1 e", [])


def test_a_hunt_is_a_whole_turn():
    game = with_card("C> g<!", {"do": "hunt", "who": "renegades"})
    assert len(game.play("callidus end", dice=[1, 1]).told("attack")) == 2


def test_a_cards_boost_serves_a_renegade_for_one_attack_in_this_phase():
    boost = {"do": "boost", "who": "renegades", "on": "shoot", "extra_dice": 1, "range": 1}
    game = with_card("C> . . . . . . g<! # g>~", boost, copies=2)
    game.play("callidus end", dice=[1, 1, 1])
    assert [event["id"] for event in game.told("effect")] == ["r1", "r2"]
    assert "effects" not in game.figure("r2")


def test_a_cards_gifts_to_assassins_begin_with_the_next_round_even_after_a_pause():
    steps = [{"do": "actions", "amount": -1}, {"do": "steps", "amount": 2}, {"do": "disguise"}]
    steps = [step | {"who": "assassins"} for step in steps]
    game = with_card("V< X< # g> . # g> .", *steps, psychic=True, chaos_order="manual")
    game.play("vindicare end", "culexus end")
    assert game.card("vindicare")["effects"] == [] and len(game.view["chaos"]["gifts"]) == 3
    game.play("vindicare auto", dice=[1, 1])
    sheet = game.card("vindicare")
    assert (sheet["actions"], sheet["steps"], sheet["effects"]) == (1, 2, ["trick:3"])
    assert game.told("effect")[0]["text"] == "Vindicare loses 1 action by Trick."
    assert game.card("culexus")["actions"] == 2


def test_a_card_that_draws_itself_stops_after_four_more():
    game = with_card("V<", {"do": "draw", "amount": 3}, copies=20).play("vindicare end")
    assert len(game.told("card")) == 5


def test_a_card_can_end_the_ritual_and_a_mission_can_shorten_it():
    assert with_card("V<", {"do": "ritual", "amount": 2}, ritual=13).play("vindicare end").outcome
    game = position("V<", mission={"ritual_end": 3}, ritual=2).play("vindicare end")
    assert (game.told("ritual")[0]["text"], game.outcome.result) == (
        "The ritual reaches 3 of 3.",
        "lost",
    )


def test_a_card_that_stuns_everyone_every_round_runs_out_the_ritual():
    game = with_card("V<", {"do": "stun", "who": "assassins"}, copies=20).play("vindicare end")
    assert game.outcome.data["ending"] == "ritual"


def test_an_attack_step_takes_twelve_figures_at_most():
    game = with_tactic("V< " + "m>~ " * 14, {"do": "attack", "who": "renegades", "dice": 1})
    assert len(game.play("vindicare primaris", dice=[1] * 12).told("attack")) == 12


def test_a_stunned_comrade_is_not_waited_for():
    game = with_tactic("V< C< . E<", {"do": "stun", "who": "assassins", "pick": "nearest"})
    assert game.play("vindicare primaris").waiting == ["vindicare", "eversor"]


def test_a_tactic_of_two_attacks_is_forecast_as_a_whole():
    strike = {"do": "attack", "who": "target", "dice": 1, "modifier": 1}
    game = with_tactic("V> . . . . . . . m>", strike, strike, aim="target", range=8)
    assert texts(game.choices("vindicare")["primaris r1"])[0] == (
        "Marine Arrek: 25% to kill, 50% to wound."
    )
    assert game.play("vindicare primaris r1", dice=[4, 4]).renegades == []


def test_a_tactic_ends_with_its_user():
    game = with_tactic(
        "V> g> E>", {"do": "kill", "who": "self"}, {"do": "kill", "who": "renegades"}
    )
    assert game.play("vindicare primaris").renegades == ["r1"]


def test_an_alert_by_a_tactic_is_forecast_and_costs_score():
    game = with_tactic("V< . g>", {"do": "alert", "who": "renegades"}, why="it hears {target}")
    assert game.choices("vindicare")["primaris"]["alerts"][0]["cause"] == "trick"
    (alert,) = game.play("vindicare primaris").told("alert")
    assert alert["text"].endswith("it hears Vindicare.") and game.view["noticed"] == 1


def test_a_guns_range_holds_for_shots_reactions_and_hunters():
    ranges = {"callidus": {"shoot": {"range": 2}}, "marine": {"shoot": {"range": 9}}}
    game = position("C> . . . . . . . . m<!", mission={"figures": ranges})
    assert game.refusal("callidus shoot r1").endswith("9 squares away; the range is 2.")
    assert game.play("callidus move b1", dice=[1]).told("attack")[0]["reaction"]
    assert not game.play("callidus end", dice=[1]).told("hunt")
    unarmed = position("C> . . . g<!", mission={"figures": {"autogun": {"shoot": {"range": 0}}}})
    assert not unarmed.play("callidus move b1", "callidus end", dice=[1]).told("attack")


def test_a_rooms_stars_hold_any_kind_while_its_supply_lasts():
    game = position(
        ". . .\n. . .\n. Vv .",
        sites=[site("a1:c2")],
        rooms=[{"number": 1, "layout": ["^^^", "..."], "stars": ["imp", "imp"]}],
        mission={"figures": {"imp": {"name": "Imp", "supply": 1}}},
    ).play("vindicare face n")
    assert [(each["kind"], each["at"]) for each in game.told("enter")] == [
        ("imp", "a1"),
        ("autogun", "c1"),
    ]


@pytest.mark.parametrize(
    ("file", "mistake"),
    [
        ({"mission": {"titel": "X"}}, "mission.titel: there is no key"),
        ({"mission": {"cards": {"x": source([{"do": "fly"}])}}}, r"mission.cards.x.steps\[1\].do"),
        ({"revealed": [{"site": 0}]}, "revealed: there is no site 0"),
        ({"room_deck": [4]}, "room_deck: card 4 is not in rooms"),
        ({"deck": {"x": 1}}, "deck: there is no event card 'x'"),
        ({"shuffled": True, "events": ["alarm"]}, "events: a shuffled deck has no order"),
        ({"assassins": {"eversor": {"activation": "acting"}}}, "dead exactly if"),
        ({"assassins": {"vindicare": {"activation": "done"}}}, "at least one assassin"),
        ({"assassins": {"vindicare": {"effects": ["x"]}}}, "assassins.vindicare.effects"),
        ({"chaos": {"step": "hunters", "left": ["r1"]}}, "chaos.left: list renegades on alert"),
    ],
)
def test_a_position_that_cannot_be_is_refused_by_its_key(file, mistake):
    with pytest.raises(Refused, match=mistake):
        position("V< g>", **file)
