"""A line is understood whole, or refused with its card and the word at which reading stopped."""

import pytest

from quietus_core.champions.cards.records import compile_face, lexicon_of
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
        ("Action: Stun the minion.", "which minion"),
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
    assert face.abilities[0].costs == [["exhaust", ["this"]], ["remove_counters", ["it"], 1]]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"hand": ["ghost"]}, "p1.hand: there is no card 'ghost'"),
        ({"hand": ["imp"]}, "p1.hand: imp has the type minion"),
        ({"gizmo": {"cost": "two"}}, "cards.gizmo.cost: write a whole number"),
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
