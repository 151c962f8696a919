import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quietus_client import RequestError
from quietus_client.assignments import read_assignments
from quietus_client.text import safe
from quietus_client.typed import parse
from quietus_client.typed.command import ALIASES
from quietus_client.typed.lines import commands

ROLES = ["vindicare", "callidus", "eversor", "culexus"]
COMMANDS = commands()
WORDS = st.sampled_from([*ROLES, *COMMANDS, *ALIASES, "c", "v", "/", "move", "c4"])
SPACES = st.text(" \t\u00a0", min_size=1, max_size=3)
LINES = st.text() | st.lists(WORDS | st.text(max_size=4), max_size=5).map(" ".join)
RESTS = st.text(min_size=1).map(str.strip).filter(bool)


@pytest.mark.parametrize(
    ("line", "held", "meant"),
    [
        ("move c4", [], ("", "move c4", None)),
        ("V  move c4", [], ("", "move c4", "vindicare")),
        ("c end", ["culexus"], ("", "end", "culexus")),
        ("callidus end", ["culexus"], ("", "end", "callidus")),
        ("eversor undo", [], ("", "undo", "eversor")),
        ("e", ["eversor"], ("", "e", None)),
        ("Say Hello  there", [], ("say", "Hello  there", None)),
        ("/chat move c4", [], ("say", "move c4", None)),
        ("hand over Ada", [], ("hand over", "Ada", None)),
        ("hand eversor to Ada", [], ("give", "eversor to Ada", None)),
        ("go", [], ("go ahead", "", None)),
    ],
)
def test_a_line_is_for_the_table_or_for_a_role(line, held, meant):
    assert parse(line, ROLES, held) == meant


@pytest.mark.parametrize(("line", "why"), [("c end", "callidus or culexus"), ("/move", "no table")])
def test_an_unclear_line_is_refused(line, why):
    with pytest.raises(RequestError, match=why):
        parse(line, ROLES)


@given(LINES, st.lists(st.sampled_from(ROLES), unique=True))
def test_any_line_is_refused_or_keeps_its_ending_as_typed(line, held):
    try:
        verb, rest, role = parse(line, ROLES, held)
    except RequestError as refusal:
        assert refusal.code == "bad_request"
    else:
        assert verb in ("", "help", *COMMANDS)
        assert role is None or (role in ROLES and not verb)
        assert line.strip().endswith(rest)


@given(st.sampled_from(sorted(COMMANDS)), st.sampled_from(["", "/"]), SPACES, st.booleans())
def test_case_and_spacing_do_not_change_a_table_command(verb, slash, space, shout):
    line = space + slash + verb.replace(" ", space) + space
    assert parse(line.upper() if shout else line, ROLES) == (verb, "", None)


@given(st.sampled_from(ROLES), SPACES, RESTS | WORDS)
def test_whatever_follows_a_role_goes_to_the_game(role, space, rest):
    assert parse(role + space + rest, ROLES) == ("", rest, role)


@given(RESTS | WORDS)
def test_whatever_follows_say_is_chat(text):
    assert parse(f"say {text}", ROLES) == ("say", text, None)


@given(st.text(st.characters(max_codepoint=0x2100) | st.characters(categories=["Cs"])))
def test_safe_text_is_one_line_with_no_control_or_change_of_direction(text):
    shown = safe(text)
    assert len(shown) == len(text) and len(shown.splitlines()) <= 1
    assert not {unicodedata.category(letter) for letter in shown} & {"Cc", "Cs"}
    assert not {unicodedata.bidirectional(letter) for letter in shown} & {"RLO", "RLE", "RLI"}


def test_safe_text_keeps_every_script():
    assert safe("Zoë [b] 李 می\u200cروم 👩\u200d🚀") == "Zoë [b] 李 می\u200cروم 👩\u200d🚀"


def test_assignments_are_numbers_switches_json_files_or_text(tmp_path):
    (tmp_path / "map").write_bytes(b"\xef\xbb\xbfa = 1\r\n")
    given = ["n=-3", "on=Yes", 'quoted="7"', "start.eversor=b2", f"map=@{tmp_path}/map", "t=a=b"]
    assert read_assignments(given) == {
        "n": -3,
        "on": True,
        "quoted": "7",
        "start": {"eversor": "b2"},
        "map": "a = 1\n",
        "t": "a=b",
    }
