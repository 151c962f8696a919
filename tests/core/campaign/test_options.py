"""A table's options, its roles, and a referee's own map."""

import pytest

from quietus_core.campaign import GAME
from quietus_core.campaign.views.draw import draw_view
from quietus_core.game import Refused
from tests.core.campaign.war import prepare

MAP = '''name = "Île Noire"
chaos = ["b1"]
neutral = ["c2"]
map = """
M . f
 - S r
"""
'''


def refusal(**asked):
    with pytest.raises(Refused) as caught:
        prepare(**asked)
    assert caught.value.code == "bad_request"
    return caught.value.why


def test_the_forms_defaults_are_the_defaults():
    setup = prepare(**{option.name: option.default for option in GAME.info.options})
    assert setup == prepare()
    assert setup.shown == {
        "battles": "reported",
        "players": 2,
        "chaos_players": 2,
        "map": "Noctis Prime",
    }


def test_roles():
    roles = GAME.roles(prepare(players="1", chaos_players=2, battles="played").options)
    assert " ".join(roles) == "imperium imperium-1 chaos chaos-1 chaos-2 referee steward"
    assert [role for role in roles if roles[role].restricted] == ["referee", "steward"]
    assert [role for role in roles if roles[role].private] == ["imperium-1", "referee", "steward"]
    assert [role for role in roles if not roles[role].bots] == ["steward"]
    assert len(GAME.roles(prepare(players=12).options)) == 27


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("players", 0),
        ("players", 13),
        ("players", True),
        ("players", 2.5),
        ("chaos_players", -1),
        ("battles", "fought"),
        ("battles", []),
        ("site", "nothing"),
        ("site", [1, 2, 3, 4, 5, 6]),
        ("colour", "red"),
    ],
)
def test_a_bad_option_is_named(name, value):
    assert repr(name) in refusal(**{name: value})


def test_a_map_is_checked_and_drawn():
    assert draw_view(prepare(map=MAP).preview).splitlines()[:6] == [
        "Île Noire: 5 hexes",
        "",
        " a1      b1      c1",
        "<M  >   <.  >   [f  ]",
        "             b2      c2",
        "            [S  ]   (r  )",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        MAP.encode("utf-8-sig"),
        MAP.encode("utf-16"),
        MAP.replace("\n", "\r\n"),
        MAP.replace("\n", "  \n\t  "),
        MAP.replace("\n", "\n\n"),
        MAP.replace("b1", " B1").replace("c2", "C2"),
        MAP.replace("M . f", "M.f").replace("- S r", "-\xa0S\tr"),
        {"name": "Île Noire", "map": ["M . f", "- S r"], "chaos": ["b1"], "neutral": ["c2"]},
    ],
)
def test_a_map_as_people_save_it_is_the_same_map(saved):
    assert prepare(map=saved) == prepare(map=MAP)


def test_every_mistake_is_named_with_its_hex_or_key():
    why = refusal(
        map={
            "name": "a\x1b[2J",
            "size": 3,
            "map": "M x .\n. . B\n. .",
            "chaos": ["d9", "a2"],
            "neutral": ["A2"],
        }
    )
    assert len(why.splitlines()) == 7
    for named in (
        "name: ",
        "size: ",
        "b1 is 'x'",
        "c2 is 'B'",
        "row 3",
        "'d9'",
        "'a2' is in chaos",
    ):
        assert named in why


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("name = 'Nowhere'", "map: this key is missing"),
        ("map = ''", "no rows"),
        ("map = 'M S M'", "orbital drop"),
        ("map = '- -'", "orbital drop"),
        ("map = '. .'\nchaos = 'a1'", "chaos: this should be a list"),
        ("map = '- .'\nneutral = ['a1']", "not a hex"),
        ("map = ", "Line 1|ends before"),
        ({"map": "." * 21}, "limit is 20"),
        ({"map": ["."] * 21}, "limit is 20"),
        ({"map": ["?" * 20] * 20}, "And 380 more"),
        pytest.param("#" * 300_000, "larger than", id="huge"),
        (7, "TOML"),
        (b"", "map: this key is missing"),
    ],
)
def test_an_unusable_map_is_refused(source, words):
    with pytest.raises(Refused, match=words):
        prepare(map=source)


def test_the_default_map_starts_as_the_rules_say():
    hexes = prepare().preview["hexes"].values()
    assert [place["terrain"] for place in hexes if place["owner"] != "imperium"] == ["marsh"] * 2
    unused = set(prepare().preview["legend"]["terrains"]) - {place["terrain"] for place in hexes}
    assert unused == {"bridgehead"}


def test_the_rulebooks_map_is_sound():
    example = GAME.info.rules().split("```toml")[1].split("```")[0]
    hexes = prepare(map=example).preview["hexes"]
    assert (hexes["b1"]["owner"], hexes["d2"]["owner"]) == ("chaos", "neutral")


def test_a_name_may_hold_joined_emoji():
    name = "Port 🏴\u200d☠️"
    assert prepare(map={"name": name, "map": "."}).shown["map"] == name
