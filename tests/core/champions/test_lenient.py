"""Lenient compiling keeps what it cannot read, as an ability to carry out by hand."""

import pytest

from quietus_core.champions.text.compiler import compile_record
from quietus_core.champions.text.words import Lexicon

THIS, ANY = ["this"], ["anything"]


def lenient(text, kind="support", **keys):
    record = {"type_code": kind, "text": text, **keys}
    return compile_record(record, "gizmo", Lexicon(["Gizmo"]), lenient=True)


@pytest.mark.parametrize(
    ("card", "line", "when"),
    [
        ("minion", "When Revealed (Hero): Juggle.", ("revealed", "hero", True, [])),
        ("minion", "Boost: Juggle.", ("boost", "", True, [])),
        ("support", "Alter-Ego Action: Juggle.", ("action", "alter_ego", False, [])),
        ("treachery", "Juggle.", ("revealed", "", True, [])),
        ("event", "Hero Interrupt: When it rains, juggle.", ("action", "hero", False, [])),
        (
            "ally",
            "Forced Response: After Gizmo attacks, juggle, twice.",
            ("response", "", True, [["attack", THIS, ANY, ""]]),
        ),
        ("upgrade", "Attach to a cloud.", ("response", "", True, [["enter", THIS, ANY, ""]])),
    ],
)
def test_a_label_tells_when_an_unread_line_applies(card, line, when):
    program = lenient(f"Guard.\n{line}", card)
    (ability,) = program.abilities
    assert (ability.kind, ability.form, ability.forced, ability.trigger) == when
    assert ability.effect == ["by_hand", line]
    assert (program.keywords, [each[0] for each in program.unread]) == ({"guard": 1}, [line])


@pytest.mark.parametrize(
    "line",
    ["Gizmo juggles.", "Resource: Juggle.", "Response: After it rains, juggle.", "→ ((", "["],
)
def test_a_line_with_no_known_moment_is_only_marked(line):
    program = lenient(line)
    assert (program.abilities, program.unread[0][0]) == ([], line)


@pytest.mark.parametrize(
    "keys",
    [{"kind": "rumour"}, {"scheme_fog": 1}, {"health_per_group": True}, {"boost_star": True}],
)
def test_a_feature_that_play_ignores_is_not_understood(keys):
    assert len(lenient(None, **keys).unread) == 1
    assert lenient(None, illustrator="Ann", scheme_fog=0).unread == []
