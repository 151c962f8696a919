"""A line is understood whole, or refused with its card and the word at which reading stopped."""

import pytest

from quietus_core.champions import model
from quietus_core.champions.cards.records import compile_face, lexicon_of
from quietus_core.dice import ScriptedDice
from quietus_core.game import Refused
from tests.core.champions.scenes import CARDS, action, scene


def compiled(text, kind="event", name="Gizmo"):
    card = {"name": name, "type_code": kind, "text": text}
    return compile_face("gizmo", card, lexicon_of(CARDS | {"gizmo": card}))


def test_a_refusal_names_the_card_the_line_and_the_word():
    with pytest.raises(Refused) as refusal:
        action("Draw 1 card and juggle the villain.", "").state()
    assert refusal.value.why == (
        "cards.gizmo: Gizmo's line “Action: Draw 1 card and juggle the villain.” is not "
        "understood: reading stopped at “juggle”."
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Action: Deal 2 damage to", "ends too soon, after “to”"),
        ("Action: Draw 1 card (unless it rains).", "“unless”"),
        ("Action: Deal 2 damage to Nobody.", "“Nobody”"),
        ("Guard. (Draw 2 cards.)", "stopped at"),
        ("Action: Deal X damage to an enemy.", "what X is"),
        ("Action: Prevent 2 of that damage.", "does not interrupt"),
        ("Response: After you attack, draw 1 card instead.", "does not interrupt"),
        ("Response: After threat would be placed on a scheme, draw 1 card.", "cannot be answered"),
        ("Interrupt: Draw 1 card.", "needs a trigger"),
        ("Action: Stun an enemy for each ally you control.", "has none"),
        ("Action: Generate a [wild] resource.", "Resource ability"),
        ("Action: Draw 1 card and spend a [wild] resource.", "only as a cost"),
        ("Action: Deal 2 additional damage.", "follows no damage"),
        ("Action: Discard 1 card.", "where the card is"),
        ("Action: Put a minion into play.", "where the card is"),
        ("Action: Draw 1 card. This attack gains overkill.", "not under way"),
        ("Action: Stun a scheme.", "that kind of card"),
        ("Action: The villain attacks an ally.", "only against a player"),
        ("Action: Draw that many cards.", "how much"),
        ("Action: Deal damage to an enemy equal to his ATK.", "whose figure"),
        ("Action: The defeating player draws 1 card.", "nobody has defeated"),
        ("Action: You get +1 ATK for this use.", "use of a power"),
        ("When Revealed: Draw 1 card.", "this type of card"),
        ("You get +1 ATK.", "never in play"),
        ("Action: Draw 1 card. <i>(In expert mode, draw 2 cards.)</i>", "stopped at"),
        ("Action: Deal damage to a minion equal to its ATK.", "whose figure"),
        ("Action: Stun the minion.", "which minion"),
        ("Action: Deal 2 damage to an enemy <i>(to a minimum of 1)</i>.", "“minimum”"),
        ("Action: Draw 2 cards (to a maximum of 5).", "what its maximum bounds"),
        ("Action: Search your deck for an ally → draw 1 card.", "cannot be a cost"),
        ("Action: Exhaust an ally and an ally → ready that ally.", "which of the cards"),
        ("Response: After you take damage, if that attack defeated an ally, stun you.", "answer"),
        ("Interrupt: When you spend this card, shuffle it into your deck.", "out of play"),
        ("Interrupt: When an ally leaves play, draw 1 card.", "own leaving"),
        ("Action (attack): Deal 1 damage to an enemy. This attack deals indirect damage.", "enemy"),
        ("Action: Discard a minion from the villain.", "on another card"),
        ("Action: " + "draw 1 card and " * 50 + "draw 1 card.", "more than 150 words"),
    ],
)
def test_a_line_is_never_guessed_at_or_partly_kept(text, why):
    face = compiled(text)
    assert why in face.unread[0][1]
    assert (face.abilities, face.numbers) == ([], {})


@pytest.mark.parametrize(
    "text",
    [
        "HERO ACTION (ATTACK): EXHAUST GIZMO -> DEAL 2 DAMAGE TO AN ENEMY",
        "<b>Hero Action</b> <i>(attack)</i>: Exhaust this card → deal 2 damage to an enemy.",
        '"Have at You!" — Hero Action (<i>attack</i>): Exhaust gizmo → deal 2 damage to an enemy.',
        "Hero Action (attack): Exhaust Gizmo → deal 2 damage to an enemy. <i>(It hurts.)</i>",
    ],
)
def test_the_way_a_line_is_set_makes_no_difference(text):
    plain = compiled("Hero Action (attack): Exhaust Gizmo → deal 2 damage to an enemy.")
    (one,), (other,) = compiled(text).abilities, plain.abilities
    assert (one.form, one.tags, one.costs, one.effect) == (
        other.form,
        other.tags,
        other.costs,
        other.effect,
    )


@pytest.mark.parametrize("name", ["Draw", "Card", "Oil", "A.B.C.", 'The Giant\'s "Big" Toe'])
def test_a_card_may_have_any_name(name):
    face = compiled(
        f"Action: Exhaust {name} and remove 1 oil counter from it → draw 1 card.", name=name
    )
    assert face.abilities[0].costs == [
        ["exhaust", ["this"]],
        ["remove_counters", ["it"], 1, "oil counters"],
    ]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"hand": ["ghost"]}, "p1.hand: there is no card 'ghost'"),
        ({"hand": ["imp"]}, "p1.hand: imp has the type minion"),
        ({"gizmo": {"cost": "two"}}, "cards.gizmo.cost: write a whole number"),
        ({"gizmo": {"resource_wild": 10}}, "resource_wild: write a whole number from 0 to 9."),
        ({"gizmo": {"type_code": "spell"}}, "cards.gizmo.type_code"),
        ({"gizmo": {"back_link": "ghost"}}, "cards.gizmo.back_link"),
        ({"play": [{"card": "lamp", "on": "ghost"}]}, "'ghost' is not in play"),
        ({"expect": "pebble.zone='deck'"}, "one copy"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(changes, why):
    with pytest.raises(Refused) as refusal:
        scene("support", "", **changes).failures()
    assert why in refusal.value.why


def test_only_the_player_who_looks_is_told_the_cards():
    state = action("Look at the top 2 cards of your deck.", "", pair=True).state()
    _, events = model.apply(state, "p1", "play gizmo", ScriptedDice(()))
    told = [(each.text, each.audience) for each in events if "spark" in str(each.plain())]
    assert told == [("You see spark and rune.", {"p1"})]
