"""From an owner's files to a table's options."""

import json
from datetime import date

import pytest

from quietus_core.champions import GAME
from quietus_core.champions.cards import catalogue
from quietus_core.dice import SeededDice
from quietus_core.game import Headline, Refused
from tests.core.champions.own_cards import packs
from tests.core.champions.own_cards.packs import FOES, HEROES, card, foe, hero, villain, write

OURS = {"villain": "smelter", "heroes": "ferrier"}


def prepare(game, **asked):
    return game.prepare(OURS | asked, date(2030, 1, 1))


def collect(folder, *more, **files):
    return GAME.info.collect([write(folder, {"a.json": [*HEROES, *FOES, *more]} | files)])


def choices(game, name):
    return dict(next(each.choices for each in game.info.options if each.name == name))


def test_a_clone_gives_its_sets_under_their_names_beside_the_shipped_ones(game):
    assert game.info.notices == []
    assert choices(game, "villain") == choices(GAME, "villain") | {"smelter": "The Smelter"}
    added = choices(game, "modular").items() - choices(GAME, "modular").items()
    assert added == {("slag", "Slag"), ("soot", "Soot and Cinders")}


def test_set_up_is_found_from_the_data(game):
    standard, expert = prepare(game), prepare(game, expert=True, heroes="glazier,ferrier")
    assert standard.shown["modular"] == ["soot"]
    assert standard.options["stages"] == ["90200", "90201"]
    assert standard.options["schemes"] == [["90205a", "90205b"]]
    assert sorted(standard.options["encounter"]) == ["90206"] * 8 + ["90211"] * 3 + ["90212"] * 4
    assert (expert.options["stages"], expert.options["encounter"][-1]) == (
        ["90201", "90202"],
        "90213",
    )
    seat = expert.options["seats"][1]
    assert (seat["identity"], seat["obligations"], seat["nemesis"]) == (
        "90010b",
        ["90016"],
        ["90017"],
    )
    state, _ = game.start(expert.options, SeededDice("1"))
    view = game.view(state, frozenset())
    assert view["cards"]["villain"]["health"] == 10
    assert game.info.headline(expert.shown, view) == Headline("The Smelter (expert)", 1)
    uploaded = expert.shown | {"villain": "not_installed"}
    assert GAME.info.headline(uploaded, view) == Headline("Smelter (expert)", 1)
    assert GAME.info.headline(standard.shown, {}) == Headline("Smelter", 0)


def test_a_collection_leaves_the_shipped_game_as_it_is(game):
    asked = {"heroes": "lamplighter", "expert": True, "seats": {"p1": {"aspect": "vigil"}}}
    ours, theirs = (each.prepare(asked, date(2030, 1, 1)).options for each in (GAME, game))
    assert {**theirs, "offer": {}} == {**ours, "offer": {}}


def test_a_mistake_names_its_place_and_loses_nothing_else(tmp_path):
    bad = [
        card("90300", "Bad Sum", "event", "grit", cost="two"),
        {"name": "No Code", "type_code": "event"},
        7,
        card("90301", "Lone", "hero", "hero", "lone", back_link="nowhere"),
        card("90104", "Other Shove", "event", "grit"),
        card("90302", "Bell &#x202e;", "event", "grit"),
        card("90303", "Half \ud800", "event", "grit"),
        card("flare", "Not Ours", "event", "grit"),
        card("90305", "Slip", "minoin", "encounter"),
        card("90306", "Newcomer", "leader", "encounter"),
        card("90304", "Good", "event", "grit"),
    ]
    files = {"b.json": bad, "c.json": '[\n{"code": "1",}\n]', "d.toml": "[cards.x]\nname = Bare"}
    game = collect(tmp_path, **files)
    notices = "\n".join(game.info.notices).replace(str(tmp_path), "").replace("\\", "/")
    for expected in (
        "/b.json: cards.90300.cost: write a whole number",
        "/b.json: record 2: it needs a code",
        "/b.json: record 3: this should be an object",
        "/b.json: cards.90301.back_link: there is no other card 'nowhere'",
        "/b.json: cards.90104: /a.json has a card with this code",
        "/b.json: cards.90302.name: it holds a control character",
        "/b.json: cards.90303.name: it holds a control character",
        "/b.json: cards.flare: one of the game's own cards has this code",
        "/b.json: cards.90305.type_code: write one of",
        "/c.json: Line 2 is not valid JSON: there is a comma after the last item",
        "/d.toml: Line 2 is not valid TOML",
    ):
        assert expected in notices
    assert len(game.info.notices) == 11
    assert "90304" in prepare(game).preview["aspects"]["grit"]["cards"]


def test_a_folder_that_is_missing_or_has_no_cards_is_refused(tmp_path):
    with pytest.raises(Refused, match="no file or folder"):
        GAME.info.collect([tmp_path / "typo"])
    with pytest.raises(Refused, match="no card in"):
        GAME.info.collect([write(tmp_path, {"sets.json": packs.SETS})])


def test_an_odd_set_is_left_out_with_the_reason(tmp_path):
    game = collect(
        tmp_path,
        *villain(91000, "twins", "Twin", stages=("I", "I", "II", "II")),
        *villain(91010, "aimless", "Drifter")[:3],
        *villain(91020, "headless", "Nobody")[3:],
        *villain(91030, "forked", "Forker"),
        foe("91039", "Other Plot", "main_scheme", "forked", stage="1B"),
        *hero(91040, "giant", "Giant", "Small"),
        card("91049", "Mask", "upgrade", "hero", "masked", back_link="91050b"),
        *hero(91050, "masked", "Masked", "Bare"),
        card("91040c", "Giant", "hero", "hero", "giant"),
    )
    lobby = prepare(game).preview
    reasons = {each["name"]: each["why"] for each in lobby["left_out"]}
    expected = {"Twin": "several villains", "Drifter": "no main scheme", "Headless": "no villain"}
    expected |= {"Forker": "several main schemes", "Giant": "3 faces", "Masked": "joined by"}
    assert reasons.keys() == expected.keys()
    assert all(expected[name] in why for name, why in reasons.items())
    assert not {"twins", "aimless", "headless"} & {*lobby["villains"], *lobby["modulars"]}
    with pytest.raises(Refused, match=r"Giant cannot be played\. Its identity has 3 faces"):
        prepare(game, heroes="giant")


def test_two_sided_cards_lettered_stages_and_required_sets_are_set_up(tmp_path):
    contents = "Contents: Meek (A) (Fierce (B) instead for expert mode.) Masks, Slag, and Standard "
    contents += "encounter sets. One modular encounter set (recommended: Soot)."
    side = {"health": 5, "attack": 1}
    game = collect(
        tmp_path,
        *villain(91000, "masks", "", stages=(), contents=contents),
        foe("91000a", "Meek", "villain", "masks", stage="A1", hidden=True, **side),
        foe("91000b", "Wild", "villain", "masks", stage="A2", back_link="91000a", **side),
        foe("91001", "Fierce", "villain", "masks", stage="B1", **side),
        foe("91002a", "Day", "environment", "masks", back_link="91002b"),
        foe("91002b", "Night", "environment", "masks", hidden=True),
        foe("91003", "Hostage", "ally", "masks", health=1),
        {"code": "91004", "duplicate_of": "90211", "set_code": "masks", "quantity": 2},
    )
    box = prepare(game, villain="masks").options
    assert (box["stages"], box["aside"]) == (["91000a"], ["91003"])
    assert {"91002a", "90210", "90211"} < set(box["encounter"]) and "91002b" not in box["encounter"]
    assert box["encounter"].count("91004") == 2 and box["faces"]["91004"]["name"] == "Cinder Imp"
    assert {"91000b", "91002b"} < box["faces"].keys()
    assert prepare(game, villain="masks", expert=True).options["stages"] == ["91001"]


def test_a_fans_toml_joins_published_cards_and_an_override_rewords_one(tmp_path):
    files = {
        "fan.toml": '[sets.rats]\nname = "Our Rats"\n[cards.big-rat]\ntype_code = "minion"\n'
        'set_code = "rats"\ntext = "When Revealed: Hum."',
        "overrides.toml": '[overrides]\n90011 = "Action: Draw 2 cards."\n90190 = { cost = 0 }',
    }
    setup = prepare(collect(tmp_path, **files), modular=["rats", "own_rats"])
    assert setup.preview["modulars"]["own_rats"] == {
        "name": "Our Rats",
        "summary": "",
        "own": True,
        "understood": [0, 1],
    }
    faces = setup.options["faces"]
    assert (faces["90011"]["text"], faces["90104"]["numbers"]["cost"]) == (
        "Action: Draw 2 cards.",
        0,
    )
    assert faces["big-rat"]["unread"]


def test_a_large_collection_is_neither_compiled_nor_stored(tmp_path, monkeypatch):
    many = []
    for n in range(30):
        many += hero(10000 + 10 * n, f"h{n}", f"Hero {n}", f"Ego {n}")
        many += villain(20000 + 10 * n, f"v{n}", f"Villain {n}")
    compiled, real = [], catalogue.compile_face

    def counted(code, record, *rest):
        compiled.extend([code] * bool(record.get("text")))
        return real(code, record, *rest)

    monkeypatch.setattr(catalogue, "compile_face", counted)
    game = collect(tmp_path, *many)
    assert game.info.options and compiled == []
    seats = {f"p{n}": {"hero": f"h{n}"} for n in range(1, 5)}
    setup = prepare(game, heroes="", seats=seats)
    assert len(setup.preview["heroes"]) == 36
    assert {code[:4] for code in compiled if code < "3"} == {"1001", "1002", "1003", "1004"}
    assert "Hero 7 Blow" not in json.dumps([setup.preview, setup.options])
    assert "Hero 2" not in json.dumps(game.info.narrow(setup.options, ["p1"]))

    compiled.clear()
    small = prepare(collect(tmp_path / "small"), heroes="", villain=GAME.info.options[0].default)
    assert "glazier" in small.preview["heroes"]
    assert not {each["code"] for each in (*HEROES, *FOES)} & set(compiled)


def test_the_villains_count_takes_in_every_card_that_will_be_faced(tmp_path):
    game = collect(tmp_path, foe("91000", "Hum", "treachery", "hums", text="When Revealed: Hum."))
    preview = prepare(game, modular=["hums"]).preview
    read, every = preview["villain"]["understood"]
    assert (preview["villains"]["smelter"]["understood"], every - read) == ([6, 6], 1)


def test_too_much_text_for_one_table_is_refused():
    long = [foe(f"7{n:04}", "Din", "treachery", "din", text="Hum " * 500) for n in range(51)]
    files = json.dumps([*HEROES, *FOES, *long])
    assert "din" in prepare(GAME, cards=files).preview["modulars"]
    with pytest.raises(Refused, match="characters of text, and a table takes 100,000"):
        prepare(GAME, cards=files, modular=["din"])


def test_uploaded_cards_can_be_picked_at_that_table_only():
    files = {"heroes.json": json.dumps([*HEROES, 5]), "foes": {"json": json.dumps(FOES)}}
    setup = prepare(GAME, cards=files)
    assert setup.shown["cards"] == ["foes.json", "heroes.json"]
    assert setup.preview["notices"] == [
        f"heroes.json: record {len(HEROES) + 1}: this should be an object in {{braces}}."
    ]
    assert setup.preview["villains"]["smelter"]["understood"] == [6, 6]
    assert "glazier" in dict(GAME.roles(setup.options)["p1"].options[0].choices)
    with pytest.raises(Refused, match="no villain 'smelter'"):
        prepare(GAME)


def test_an_upload_replaces_the_servers_card_and_shows_none_of_its_paths(tmp_path):
    game = collect(tmp_path, 7)
    setup = prepare(game, cards=json.dumps([FOES[0] | {"health": 9}]))
    assert (setup.options["faces"]["90200"]["numbers"]["health"], setup.preview["notices"]) == (
        9,
        [],
    )
    assert prepare(game).options["faces"]["90200"]["numbers"]["health"] == 5


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ({"a.json": "[{"}, "a.json: The file is not valid JSON"),
        ({"a.json": '{"slots": {}}'}, "a.json: It holds no cards"),
        ({"a.json": "[" * 100_000}, "nests"),
        (json.dumps([foe(f"c{n}", "", "minion", f"s{n}") for n in range(301)]), "up to 300 sets"),
        (json.dumps([*HEROES, *FOES, foe("c", "", "minion", "soot", quantity=198)]), "201 cards"),
        ({"a": 5}, "as its text"),
        ({"a\x1b": "[]"}, "cannot be a file's name"),
        ({str(n): "[]" for n in range(41)}, "up to 40 files"),
        ({str(n): " " * 250_000 for n in range(5)}, "1,220 KiB, and a table takes 1,024"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_upload_is_refused(cards, why):
    with pytest.raises(Refused, match=why):
        prepare(GAME, cards=cards)


def test_a_table_recalls_its_cards_where_they_are_not_installed(game):
    asked = OURS | {"heroes": "ferrier,diver", "expert": True}
    played = game.info.narrow(prepare(game, **asked).options, ["p1", "p2"])
    again = prepare(GAME, **GAME.info.recall(asked, played)).options
    for key in ("faces", "stages", "schemes", "encounter"):
        assert again[key] == played[key]
    assert [sorted(s["deck"]) for s in played["seats"]] == [s["deck"] for s in again["seats"]]
