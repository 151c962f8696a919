"""Each mistake in a mission file is named, with its square or key."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quietus_core.assassins.missions.catalogue import read_file

OUTPOST = (Path(__file__).parent / "outpost.toml").read_text()
TITLE = 'title = "The Outpost"'

# What is written, what is written in its place, and the one mistake that this makes.
SLIPS = [
    ("#..#......#", "#..#..x...#", "sanctum.map: g2 is 'x'; write # for solid and . for floor."),
    ("#..#......#", "#..#......##", "sanctum.map: row 2 has 12 squares, and most rows have 11."),
    ("###...#...#\n#####", "###...#...#\n#.###", "sanctum.map: b8 cannot be reached."),
    ('"b3|b4"', '"b3|b4", "c3|c4"', "sanctum.map: b2 and 3 more by it cannot be reached."),
    ('"b3|b4"', '"e5|e6"', "sanctum.sites: d6:f7 has no door."),
    ('"b3|b4"', '"b3|c4"', "sanctum.walls: b3 and c4 are not side by side."),
    ('"b3|b4"', '"b3|a3"', "sanctum.walls: a3|b3 does not stand between two floor squares."),
    ('"b3|b4"', '"h2|i2"', "entry point 1 walks east from h2 into a thin wall."),
    (
        'j2 = "s", ',
        "",
        "sanctum.arrows: a patrol from entry point 1 walks east from j2 into a wall",
    ),
    ('e4 = "n"', 'e4 = "nnnnns"', "walks south from e5 into a dark room."),
    ('e4 = "n"', 'e4 = "nn"', "sanctum.arrows: e4 has 'nn'; write one of n, e, s and w, or six"),
    ('e4 = "n"', 'e4 = "n", a1 = "n"', "sanctum.arrows: a1 is not a floor square."),
    ('"f2 e"', '"f2 n"', "sanctum.entries: a patrol from entry point 1 walks north from f2"),
    ('"f2 e"', '"f2"', "sanctum.entries: 'f2' should be a square and a direction"),
    ('"f2 e"', '"f2 east"', "sanctum.entries: 'east' is not a direction; write n, e, s or w."),
    ('["f2 e"]', "[]", "sanctum.entries: give 1 to 6 entry points"),
    ('"f2 e"', '"f2 e", "f2 e"', "sanctum.entries: f2 is listed 2 times."),
    ('"c3 s"', '"j2 s"', "infiltration: j2 is in sight of a patrol that enters at point 1, on f2."),
    ('"c3 s"', '"f2 s"', "sanctum.infiltration: f2 is also an entry point."),
    ('"c3 s"', '"d6 s"', "sanctum.infiltration: d6 lies in a site."),
    ('"c3 s"', '"d3 s"', "sanctum.infiltration: d3 is not a floor square."),
    (', "c3 s"', "", "sanctum.infiltration: give 4 squares, not 3."),
    ('"h6:j7"', '"d6:f7"', "sanctum.sites: d6 lies in two sites."),
    ('"h6:j7"', '"h6:i7"', "'h6:i7' faces n, so it must be 3 squares wide and 2 deep."),
    ("numeral = 1", "numeral = 4", "sanctum.sites[2].numeral: write a whole number from 1 to 3"),
    ("numeral = 1", 'numeral = "I"', "from 1 to 3, not 'i'."),
    ('drask = "e3 s"', "", "temple.drask: give his square and facing"),
    ('"c4", "d4"', '"e3", "d4"', "temple.arrivals: e3 is Drask's square."),
    (' "e5",', "", "temple.track: give 16 squares, not 15."),
    ("[11, 12]", "[11]", "room_deck: card 12, the teleportarium, must be in the deck."),
    ("[11, 12]", "[11, 12, 13]", "room_deck: there is no room card 13."),
    ("[11, 12]", "[1, 11, 12]", "sanctum.sites: with 2 sites for 3 room cards, the teleportarium"),
    ("walls =", "wals =", "sanctum.wals: there is no key 'wals'; did you mean walls?"),
    (TITLE, 'title = "\\u001b[2J"', "title: it holds a control character (U+001B)."),
    (TITLE, 'title = " "', "title: it is empty"),
    (TITLE, 'name = "Outpost"', "name: a mission's name goes under the key title."),
    (TITLE, 'base = "standart"', "base: there is no shipped mission 'standart'; did you mean"),
    (TITLE, "ritual = 16", "ritual: write a whole number from 0 to 15, not 16."),
    (TITLE, "ritual = true", "ritual: write a whole number from 0 to 15, not true."),
    (TITLE, 'guards = ["drask"]', "guards[1]: write one of autogun, autopistol, marine"),
    (TITLE, "events.patrols = 1", "events.patrols: there is no event card 'patrols'; did you"),
    (TITLE, "events.alarm = -1", "events.alarm: write a whole number from 0 to 99, not -1."),
    (TITLE, "events = 3", "events: this should be a table of keys, not 3."),
    (TITLE, "figures.ogre.stamina = 1", "figures.ogre: there is no figure 'ogre'"),
    (TITLE, "figures.drask.shoot.dice = 10", "figures.drask.shoot.dice: write a whole number"),
    (TITLE, "figures.drask.supply = 2", "figures.drask.supply: there is exactly one"),
    (TITLE, "figures.drask.resilience = 9", "no assassin's attack can reach more than 8."),
    (TITLE, 'figures.marine.abilities = ["fly"]', "there is no ability 'fly'"),
    (TITLE, 'figures.marine.omegon = "frenzon"', "figures.marine.omegon: only assassins have"),
    (TITLE, 'rooms = [{ number = 12, layout = ["oo.", "o.."] }]', "needs 4 pad squares, not 3."),
    (TITLE, 'rooms = [{ number = 11, layout = ["oo", "oo"] }]', "card 11: a layout is two rows"),
    (
        TITLE,
        'guide = [{ title = "A", text = "B", until = "reached", squares = ["a1"] }]',
        "guide[1].squares: 'a1' is not a floor square",
    ),
]


def test_the_outpost_has_no_mistake():
    draft = read_file(OUTPOST)
    assert draft.mistakes == []
    assert draft.mission.title == "The Outpost"


@pytest.mark.parametrize(("right", "wrong", "mistake"), SLIPS, ids=[slip[1] for slip in SLIPS])
def test_a_slip_is_named_once(right, wrong, mistake):
    assert OUTPOST.count(right) == 1
    draft = read_file(OUTPOST.replace(right, wrong))
    assert draft.mission is None
    assert len(draft.mistakes) == 1
    assert mistake in draft.mistakes[0]


def test_one_mistake_does_not_hide_the_others():
    text = OUTPOST.replace('j2 = "s", ', "").replace('"c3 s"', '"d3 s"').replace('"e3 s"', '"a1 s"')
    draft = read_file(text.replace(TITLE, "titel = 1\nevents.alarm = 100"))
    assert {mistake.partition(":")[0] for mistake in draft.mistakes} == {
        "titel",
        "events.alarm",
        "sanctum.infiltration",
        "sanctum.arrows",
        "temple.drask",
    }
    assert [board.name for board in draft.boards] == ["sanctum", "temple"]


def test_a_way_may_lead_through_a_room():
    assert read_file(OUTPOST.replace("###...#...#\n#####", "###...#...#\n####.")).mistakes == []


def test_a_maze_that_hunters_would_take_long_to_measure_is_refused():
    coil = ["." * 100, "#" * 99 + ".", "." * 100, "." + "#" * 99] * 3
    data = tomllib.loads(OUTPOST)
    rows = [row.ljust(100, "#") for row in data["temple"]["map"].split()[:-1]]
    data["temple"]["map"] = "\n".join([*rows, "#." + "#" * 98, *coil])
    assert read_file(data).mistakes == [
        "temple.map: the walk from b2 to a18 takes 609 steps; the limit is 300."
    ]


def test_the_temples_last_entry_points_are_proven_with_the_arrow_that_they_borrow():
    def mistakes(arrow):
        text = OUTPOST.replace('["b2 e"]', '["b2 e", "c2 e", "d2 e", "e2 e", "g3 n"]')
        return read_file(text.replace('h2 = "s"', f'h2 = "s", g2 = "e", g3 = "{arrow}"')).mistakes

    assert mistakes("n") == []
    assert mistakes("e") == [
        "temple.arrows: a patrol from entry point 5 walks east from h3 into a wall."
    ]


def _places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in inner:
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from _places(item, (*path, key))


RICH = OUTPOST.replace(
    TITLE,
    """base = "tutorial"
    events.alarm = 1
    figures.drask = { stamina = 2, abilities = ["rapt"], shoot.dice = 1 }
    rooms = [{ number = 11, layout = ["oo.", "oo."] }]
    guide = [{ title = "A", text = "B", until = "reached", squares = ["b4"] }]""",
)
VALUES = st.recursive(
    st.sampled_from([0, -1, 11, 1.5, True, None, "", "b2", "zz999 n", "a1:c2", "\x1b", "#", "."]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("number"), inner),
    max_leaves=3,
)


@settings(
    max_examples=200, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
@given(st.sampled_from(list(_places(tomllib.loads(RICH)))), VALUES)
def test_any_value_anywhere_is_read_or_named(path, value):
    place = data = tomllib.loads(RICH)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    draft = read_file(data)
    assert (draft.mission is None) == bool(draft.mistakes)
    assert all(mistake.isprintable() for mistake in draft.mistakes)
