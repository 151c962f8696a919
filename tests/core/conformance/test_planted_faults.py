"""The suite passes sound games, and fails each of them once a fault is planted in its source."""

import sys
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from quietus_core.game import Option, Refused
from tests.core.conformance import CHECKS
from tests.core.conformance.records import filled_in, play

PACKAGE = Path(__file__).parents[3] / "examples" / "highcard"
EXAMPLE = PACKAGE / "highcard" / "game.py"
RELEASE_1 = Path(__file__).with_name("release_1_game.py")

OWN_HANDS = "for role in state.seats if role in roles}"
PASS = 'Choice("pass", "Pass")'
DEALT = "sorted(bag.pop() for _ in hands[role])"
NO_REDEAL = ("redeal=redeal,", "")
# Only those who can beat the card are asked, in private, so a redeal must pick them afresh.
ASKED_IN_PRIVATE = (
    ('default="pass"', 'default="pass", private=True'),
    ("!= role and hands[other]]", "!= role and max(hands[other], default=0) > card]"),
    (
        "    return replace(state, hands=hands)\n",
        """    others = [role for role in state.seats if role != state.top and state.asked]
    able = [role for role in others if max(hands[role], default=0) > state.played[-1]]
    asked = [role for role in others if role in (state.asked if role in roles else able)]
    if state.asked and not asked:
        return redeal(state, roles, random)
    return replace(state, hands=hands, asked=asked)
""",
    ),
)

# For each fault: the check that must fail, then pairs of a text and what replaces it.
FAULTS = {
    "all hands in the view": ("a_view_tells_no_secret", (OWN_HANDS, "for role in state.seats}")),
    "a sum in the view": (
        "a_view_tells_no_secret",
        ('"top": state.top,', '"top": state.top, "sum": sum(state.hands["south"]),'),
    ),
    "a hand in a prompt": ("a_view_tells_no_secret", ("{card}?", "{card}? {state.hands}")),
    "an event that tells who could have played": (
        "an_event_tells_no_secret",
        ('f"{role.title()} passes."', 'f"{role} passes, and could: {_playable(state, role)}"'),
    ),
    "an event that names who was asked in private": (
        "declining_a_private_prompt_does_not_tell_who_was_asked",
        *ASKED_IN_PRIVATE,
    ),
    "a hand in a choice": (
        "choices_and_refusals_tell_no_secret",
        (PASS, 'Choice("pass", "Pass", {"next": state.hands[state.top]})'),
    ),
    "a hand in a refusal": (
        "choices_and_refusals_tell_no_secret",
        ('f"You can: {legal}."', 'f"No: {state.hands}"'),
    ),
    "a listed answer": (
        "an_answer_tells_no_secret",
        ("in unseen(state, roles))}", "in sum(state.hands.values(), []))}"),
    ),
    "an answer that only the rules mention": (
        "an_answer_tells_no_secret",
        ("in unseen(state, roles))}", "in sum(state.hands.values(), []))}"),
        ('questions=lambda state: [f"higher {card}" for card in CARDS],', ""),
    ),
    "an answer that nothing mentions": (
        "an_answer_tells_no_secret",
        (
            'cards = {f"higher',
            'if question == "peek": return state.hands\n        cards = {f"higher',
        ),
    ),
    "a public deal": (
        "an_event_of_the_set_up_tells_no_secret",
        (", audience=frozenset({role})", ""),
    ),
    "the mover's hand in an event": (
        "an_event_tells_no_secret",
        ("irreversible=True", 'data={"left": state.hands[role]}'),
    ),
    "a redeal that hides nothing": ("a_redeal_changes_each_secret", (DEALT, "hands[role]")),
    "a redeal that keeps one card": (
        "a_redeal_depends_on_no_secret",
        (DEALT, "hands[role][:1] + [bag.pop() for _ in hands[role][1:]]"),
    ),
    "a redeal of only the cards in hand": (
        "a_redeal_depends_on_no_secret",
        (
            "bag, hands = unseen(state, roles),",
            "bag, hands = sorted(c for r in {*state.seats} - roles for c in state.hands[r]),",
        ),
    ),
    "no redeal, and open hands": (
        "what_is_dealt_to_a_private_role_stays_private",
        NO_REDEAL,
        (OWN_HANDS, "for role in state.seats}"),
    ),
    "no redeal, and hands open to players": (
        "what_is_dealt_to_a_private_role_stays_private",
        NO_REDEAL,
        (OWN_HANDS, "for role in state.seats if roles}"),
    ),
    "no redeal, and a copy of the hands": (
        "what_is_dealt_to_a_private_role_stays_private",
        NO_REDEAL,
        ('"top": state.top,', '"top": state.top, "copy": state.hands,'),
    ),
    "no redeal, and no secret at all": (
        "a_game_that_deals_to_private_roles_has_a_secret",
        NO_REDEAL,
        (OWN_HANDS, "for role in state.seats}"),
        (", audience=frozenset({role})", ""),
    ),
    "a role that forgets to be private": (
        "a_role_that_is_not_private_sees_what_a_spectator_sees",
        ("private=True, ", ""),
    ),
    "secrets in a list": (
        "private_views_add_up",
        ('"top": state.top,', '"top": state.top, "mine": [state.hands[r] for r in sorted(roles)],'),
    ),
    "a reserved key in an event": (
        "data_leaves_the_reserved_keys_alone",
        ("irreversible=True", 'data={"text": ""}'),
    ),
    "a reserved key in a choice": ("data_leaves_the_reserved_keys_alone", ('{"card"', '{"vary"')),
    "a reserved key in an outcome": (
        "data_leaves_the_reserved_keys_alone",
        ("scores=state.tricks", 'data={"scores": state.tricks}'),
    ),
    "a score for nobody": (
        "scores_and_audiences_name_roles",
        ("scores=state.tricks", 'scores={"Ada": 1}'),
    ),
    "a choice that is not its variation": (
        "a_choice_is_one_of_its_own_variations",
        (PASS, 'Choice("pass", "Pass", vary=Vary("pass", (("a", "A"),), 1, 1, ("a",)))'),
        ("    View,", "    View, Vary,"),
    ),
    "a default that is refused": (
        "a_prompt_is_for_an_awaited_role_and_its_default_is_accepted",
        ('default="pass"', 'default="skip"'),
    ),
    "a private prompt with no default": (
        "a_prompt_is_for_an_awaited_role_and_its_default_is_accepted",
        ('default="pass"', "private=True"),
    ),
    "a prompt for everyone": (
        "a_prompt_is_for_an_awaited_role_and_its_default_is_accepted",
        ("fromkeys(state.asked", "fromkeys(state.seats"),
    ),
    "a narrow that takes the first seats": (
        "optional_roles_drop_out",
        ('"seats": list(roles)}', '"seats": list(SEATS[: len(roles)])}'),
    ),
}


@pytest.fixture
def altered(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGE)

    def load(path, *changes):
        source, module = path.read_text(encoding="utf-8"), ModuleType("altered")
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        module.__file__ = str(path)
        monkeypatch.setitem(sys.modules, "altered", module)
        exec(source, vars(module))
        return module.GAME

    return load


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("path", [EXAMPLE, RELEASE_1], ids=["example", "release 1"])
def test_a_sound_game_passes(altered, path, seed):
    record = play(altered(path), seed)
    for check in CHECKS.values():
        check(record)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_private_prompt_passes_if_only_its_role_hears_of_the_answer(altered, seed):
    quiet = ('passes.")', 'passes.", audience=frozenset({role}))')
    record = play(altered(EXAMPLE, *ASKED_IN_PRIVATE, quiet), seed)
    CHECKS["declining_a_private_prompt_does_not_tell_who_was_asked"](record)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails(altered, fault):
    check, *changes = FAULTS[fault]
    record = play(altered(EXAMPLE, *changes), 1)
    with pytest.raises((AssertionError, Refused)):
        CHECKS[check](record)


def test_a_release_1_game_that_shows_both_hands_fails(altered):
    record = play(altered(RELEASE_1, ("in RIVAL if role in roles}", "in RIVAL}")), 1)
    with pytest.raises(AssertionError, match="What north is dealt shows in the view of all"):
        CHECKS["what_is_dealt_to_a_private_role_stays_private"](record)


def test_options_vary_independently_of_each_other():
    form = [Option(name, "", "", "choice", choices=(("a", ""), ("b", ""))) for name in "xy"]
    assert len({tuple(filled_in(form, n, Random(n)).values()) for n in range(3, 13)}) == 4


def test_every_number_of_players_gets_a_game(altered):
    assert {len(play(altered(EXAMPLE), seed).roles) for seed in (1, 2, 3)} == {2, 3, 4}
