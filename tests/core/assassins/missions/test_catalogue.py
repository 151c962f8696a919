"""What the `mission` and `difficulty` options lead to."""

import re
import tomllib
from datetime import date
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from quietus_core.assassins import GAME, model
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions import resolve
from quietus_core.assassins.missions.catalogue import SHIPPED
from quietus_core.assassins.missions.difficulty import Difficulty
from quietus_core.dice import RandomDice
from quietus_core.game import Refused

TODAY = date(2030, 1, 1)
OUTPOST = (Path(__file__).parent / "outpost.toml").read_text()

SAVED = {
    "with a byte-order mark": "\ufeff" + OUTPOST,
    "with CRLF": OUTPOST.replace("\n", "\r\n"),
    "indented": OUTPOST.replace("\n", "\n    "),
    "indented with tabs": OUTPOST.replace("\n#", "\n\t#"),
    "with one row indented": OUTPOST.replace("#.........#", "  #.........#"),
    "with trailing spaces": OUTPOST.replace("\n", "  \n"),
    "with capital squares": re.sub(r"\b[a-z]\d\b", lambda name: name[0].upper(), OUTPOST),
    "all in capitals": OUTPOST.upper().replace("THE OUTPOST", "The Outpost"),
    "with spare spaces": OUTPOST.replace("|", " | ").replace(":", " : ").replace(' s"', '  s "'),
    "parsed already": tomllib.loads(OUTPOST),
}


def mission(asked, difficulty="standard", today=TODAY):
    return resolve(asked, difficulty, today)


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_mission_however_it_was_saved(way):
    assert mission(SAVED[way]) == mission(OUTPOST)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_mission_is_proven_like_a_hosts_own(name):
    own = mission(defaults.content_text(f"missions/{name}.toml"))
    assert replace(own, name=name) == mission(f" {name.upper()} ")
    assert SHIPPED[name].startswith(own.title)


def test_the_days_mission_changes_with_the_date_alone():
    today = mission("daily")
    assert today.sanctum == mission("generated:daily-2030-01-01").sanctum
    assert today.sanctum != mission("daily", today=date(2030, 1, 2)).sanctum


def test_a_file_changes_only_what_it_names():
    standard = mission("standard")
    changed = mission(
        """
        base = "standard"
        figures.drask = { stamina = 5, shoot.dice = 4 }
        events.alarm = 7
        rooms = [{ number = 1, layout = ["^^^", "..."] }]
        """
    )
    drask = standard.figures["drask"]
    drask = replace(drask, stamina=5, shoot=replace(drask.shoot, dice=4))
    assert changed == replace(
        standard,
        name="custom",
        figures=standard.figures | {"drask": drask},
        events=standard.events | {"alarm": 7},
        rooms=[replace(standard.rooms[0], layout=["^^^", "..."]), *standard.rooms[1:]],
    )


def test_a_hosts_figures_and_deck_are_what_is_played():
    text = "guards = ['marine']\nfigures.marine.name = 'Ogre'\nevents.alarm = 50\n" + OUTPOST
    state, events = GAME.start(
        GAME.prepare({"mission": text}, TODAY).options, RandomDice(Random(1))
    )
    view = model.view(state)
    assert any("Ogre Arrek" in event.text for event in events)
    assert view["figures"]["r1"]["at"] == "f2"
    assert view["deck"]["alarm"] == 50


@pytest.mark.parametrize("seed", range(6))
def test_abilities_and_tactics_can_be_handed_to_any_figure(seed):
    random = Random(seed)
    figures = {
        kind: {"abilities": random.sample(sorted(defaults.abilities()), 5), "stamina": 3}
        for kind in defaults.figures()
    }
    for kind in GAME.roles(GAME.prepare({}, TODAY).options):
        figures[kind]["primaris"], figures[kind]["omegon"] = random.sample([*defaults.tactics()], 2)
    setup = GAME.prepare({"mission": tomllib.loads(OUTPOST) | {"figures": figures}}, TODAY)
    state, _ = GAME.start(setup.options, dice := RandomDice(random))
    while awaited := model.waiting(state):
        command = random.choice(model.commands(state, awaited[0]))
        state, _ = GAME.apply(state, awaited[0], command, dice)
    assert model.outcome(state).result in ("won", "lost")


def test_a_difficulty_is_added_to_the_mission_within_its_bounds():
    outpost = mission(OUTPOST)
    level = Difficulty("", {"alarm": 1, "patrol": -99}, {"autogun": -9, "marine": 1}, -9, 99)
    changed = level.applied_to(outpost)
    assert changed.events == outpost.events | {"alarm": outpost.events["alarm"] + 1, "patrol": 0}
    assert (changed.guards, changed.figures["drask"].stamina, changed.ritual) == (["marine"], 1, 15)
    assert mission(OUTPOST, "Nightmare") != outpost


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("standart", "did you mean standard"),
        ("../../etc/passwd", "there is no mission"),
        ("generated:", "a seed is 1 to 40"),
        ("generated:../x", "a seed is 1 to 40"),
        (7, "give a mission's name"),
        ({}, "empty"),
        ("title = 'x'", "sanctum: this key is missing"),
        ("title = x", "Line 1 is not valid TOML"),
        ("a = 1\n" + "#" * 300_000, "256 KiB"),
        (OUTPOST.replace("#..#......#", "." * 101), "101 × 8 squares; the limit is 100 × 100"),
        (OUTPOST.replace('"b3|b4"', '"b3|b4",' * 2001), "2001 items; the limit is 2000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_anything_else_is_refused_with_its_cause(asked, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        GAME.prepare({"mission": asked}, TODAY)
    assert refusal.value.code == "bad_request"


def test_an_unknown_difficulty_is_refused():
    with pytest.raises(Refused, match="did you mean hard"):
        mission("standard", "herd")


def test_a_flood_of_mistakes_is_cut_short():
    with pytest.raises(Refused, match=r"And \d+ more") as refusal:
        mission(OUTPOST.replace("#..#......#", "\n".join(["x" * 100] * 50)))
    assert len(refusal.value.why) < 3000
