"""What a player is offered, asked and told."""

from random import Random

import pytest

from quietus_core.champions import GAME, model
from quietus_core.dice import RandomDice
from quietus_core.game import Refused
from tests.core.champions.scenes import scene, worded

WATCH = "Interrupt: When an enemy attacks, draw 1 card."
NOBODY, P1 = frozenset(), frozenset({"p1"})


def after(state, *commands, quiet=False):
    for command in commands:
        role, _, rest = command.partition(" ")
        state, events = model.apply(state, role, rest, RandomDice(Random(0)), quiet)
    return state, events


def asked(state):
    return GAME.view(state, P1)["questions"]["p1"]["kind"]


def test_a_choice_suggests_a_payment_that_keeps_dear_cards_and_earns_the_bonus():
    text = (
        "Action: Deal 1 damage to an enemy. If you paid for this card using a [mental] "
        "resource, draw 1 card."
    )
    cards = {"gem": worded("ally", "", cost=4, resource_energy=1)}
    hand = ["gem", "spark", "pebble", "rune"]
    state = scene("event", text, gizmo={"cost": 2}, cards=cards, hand=hand, minions=["imp"]).state()
    plays = [each for each in GAME.choices(state, "p1") if each.data.get("card") == "gizmo.1"]
    assert [each.data["target"] for each in plays] == ["villain", "imp.1"]
    assert plays[0].command == "play gizmo.1 on villain pay spark.1 rune.1"
    assert [word for word, _ in plays[0].vary.among] == [f"{code}.1" for code in hand]


def test_one_card_is_not_exhausted_twice_to_pay():
    text = "Resource: Exhaust your hero → generate a [wild] resource."
    lever = worded("support", "Action: Exhaust your hero and spend 1 resource → draw 1 card.")
    table = {"cards": {"lever": lever}, "play": ["gizmo", "gizmo", "lever"]}
    state = scene("upgrade", text, hand=["page", "spark"], **table).state()
    for command in ("p1 play page pay gizmo gizmo", "p1 use lever pay gizmo"):
        with pytest.raises(Refused):
            after(state, command)
    paid = [each.data["pay"] for each in GAME.choices(state, "p1") if "pay" in each.data]
    assert paid == [["gizmo.1", "spark.1"], ["spark.1"]]


def test_a_prompt_says_what_is_happening():
    state, _ = after(scene("support", WATCH).state(), "p1 end")
    prompt = GAME.info.prompts(state)["p1"]
    assert (prompt.text, prompt.default) == ("ogre attacks knight.", "pass")
    state, _ = after(state, "p1 pass")
    assert "attacks knight for 3 plus a boost card" in GAME.info.prompts(state)["p1"].text


def test_a_muted_card_never_asks_until_it_is_unmuted():
    start = scene("support", WATCH).state()
    assert asked(after(start, "p1 mute gizmo", "p1 end")[0]) == "defend"
    assert asked(after(start, "p1 end", "p1 mute gizmo")[0]) == "defend"
    assert asked(after(start, "p1 mute gizmo", "p1 unmute gizmo", "p1 end")[0]) == "window"


def test_passing_for_the_phase_skips_its_windows_but_not_defence_or_the_next_round():
    start = scene("support", WATCH, minions=["imp"]).state()
    state, _ = after(start, "p1 end", "p1 pass phase", "p1 pass")
    assert asked(state) == "defend"
    assert asked(after(state, "p1 pass", "p1 end")[0]) == "window"


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ("why gizmo", "Gizmo needs you in alter-ego form."),
        ("why page", "page needs 2 resources, which you cannot pay."),
        ("why p1 recover", "You must be in alter-ego form to recover."),
        ("why p1 attack villain", ""),
    ],
)
def test_a_player_can_ask_why(question, why):
    state = scene("event", "Alter-Ego Action: Draw 1 card.", hand=["page"]).state()
    assert GAME.ask(state, P1, question)["why"] == why


def test_the_odds_of_an_attack_are_exact_for_each_answer():
    start = scene("support", "", damage=5, encounter=["gale", "gale"], play=["page"]).state()
    answers = GAME.ask(after(start, "p1 end")[0], P1, "forecast")["answers"]
    assert (answers["pass"]["damage"], answers["pass"]["defeat"]) == ({"p1": [3, 5]}, {"p1": 0.2})
    assert (answers["defend p1"]["damage"], answers["defend p1"]["lost"]) == ({"p1": [2, 4]}, 0)
    assert answers["defend page.1"]["defeat"] == {"p1": 0, "page.1": 1}


def test_the_forecast_of_a_round_gives_the_chance_that_the_scheme_is_completed():
    plot = {"threat": 17}
    state = scene("support", "", identity="squire", main=plot, encounter=["gale"] * 2).state()
    forecast = GAME.ask(state, P1, "forecast")
    assert (forecast["threat"], forecast["completed"]) == ([2, 4], 0.2)


def test_only_seeing_a_hidden_card_bars_undo():
    start = scene("event", "Action: Draw 1 card.").state()
    assert not any(event.reveals for event in after(start, "p1 attack villain")[1])
    assert any(event.reveals for event in after(start, "p1 play gizmo")[1])


def test_quiet_play_reaches_the_same_position_with_no_events():
    start, commands = (
        scene("minion", "Retaliate 1.").state(),
        ("p1 attack gizmo", "p1 end", "p1 pass", "p1 pass"),
    )
    quiet, events = after(start, *commands, quiet=True)
    assert (GAME.dump(quiet), events) == (GAME.dump(after(start, *commands)[0]), [])


@pytest.mark.parametrize("question", ["why gizmo", "why p1 play gizmo on imp"])
@pytest.mark.parametrize("deck", [["imp", "gale"], ["gale", "imp"]])
def test_asking_about_a_search_tells_nothing_of_a_face_down_card(deck, question):
    text = "Action: Search the encounter deck for a minion and reveal it."
    cards = {"bait": worded("event", "Action: Deal you 1 encounter card.")}
    start = scene("event", text, cards=cards, hand=["bait"], encounter=deck).state()
    assert GAME.ask(after(start, "p1 play bait")[0], P1, question)["allowed"]


def test_a_face_down_card_is_shuffled_back_unnamed():
    text = (
        "Action: Place a random card from your hand facedown here. Shuffle each facedown card "
        "here into your deck."
    )
    start = scene("support", text, hand=["page"], hands="closed").state()
    state, events = after(start, "p1 use gizmo")
    assert GAME.view(state, P1)["players"]["p1"]["deck"] == 9
    assert "page" not in str(events)


def test_a_closed_hand_and_its_reactions_are_hidden_from_others():
    start = scene(
        "event",
        WATCH,
        pair=True,
        hands="closed",
        cards={"knight": worded("hero", "", health=9, hand_size=1, back_link="squire")},
    ).state()
    state, _ = after(start, "p1 end", "p2 end", "p1 discard")
    assert GAME.info.prompts(state)["p1"].private and GAME.view(state, P1)["hands"] == {
        "p1": ["gizmo.1"]
    }
    for roles in (NOBODY, frozenset({"p2"})):
        assert "gizmo.1" not in str(GAME.view(state, roles))
        assert GAME.view(state, roles)["questions"] == {}
        with pytest.raises(Refused):
            GAME.ask(state, roles, "why gizmo")


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        (
            "Forced Response: After the villain takes damage, heal 1 damage from it and deal 1 "
            "damage to it.",
            ["p1 attack villain"],
        ),
        (
            "Forced Interrupt: When you would take damage, take 1 damage instead.",
            ["p1 end", "p1 pass"],
        ),
    ],
)
def test_cards_that_trigger_each_other_for_ever_are_stopped_and_play_goes_on(text, commands):
    state, events = after(scene("support", text).state(), *commands)
    (message,) = [event.text for event in events if event.type == "loop"]
    assert "Gizmo" in message and asked(state) == "turn"
    assert not state.position.halted
