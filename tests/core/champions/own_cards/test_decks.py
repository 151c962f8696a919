"""Decks that are made for a hero, and decks that players bring."""

import json
import re
from collections import Counter
from datetime import date

import pytest

from quietus_core.champions import GAME
from quietus_core.game import Refused
from tests.core.champions.own_cards.packs import DECK, FOES, HEROES, card, hero, write

OWN = {f"9001{n}": 3 for n in range(1, 6)}
ADDED = {"90104": 3, "90105": 3, "90109": 3, "90110": 2, "90101": 1}
ADDED |= {"90144": 3, "90145": 3, "90149": 3, "90146": 3, "90142": 1}
SLOTS = OWN | ADDED


def seated(game, heroes="glazier", **form):
    asked = {"villain": "smelter", "heroes": heroes, "seats": {"p1": form}}
    return game.prepare(asked, date(2030, 1, 1))


def refusal(game, **form):
    with pytest.raises(Refused) as refused:
        seated(game, **form)
    return refused.value.why


def each_card(form):
    return re.sub(r"(?m)^(\d)x (.*)$", form, DECK)


def test_a_made_deck_is_understood_balanced_and_of_the_heros_collection(game):
    setup = seated(game, "ferrier,glazier")
    assert [seat["aspect"] for seat in setup.seats.values()] == ["grit", "guile"]
    faces = [setup.options["faces"][code] for code in setup.options["seats"][0]["deck"]]
    kinds = Counter(face["type"] for face in faces)
    assert len(faces) == 40 and not any("unread" in face for face in faces)
    assert kinds["ally"] >= 5 and kinds["resource"] == 4 and kinds["upgrade"] >= 4
    assert sum(face.get("numbers", {}).get("cost", 0) >= 4 for face in faces) <= 7
    assert all(face["code"].startswith("90") for face in faces)


def test_a_made_deck_takes_cards_that_need_a_theme_last(tmp_path):
    plain = next(each for each in HEROES if each["code"] == "90104")
    text = "Action: Ready an ally."
    themed = plain | {"code": "90100", "name": "Rouse", "text": text, "cost": 0}
    game = GAME.info.collect([write(tmp_path, {"a.json": [themed, *HEROES, *FOES]})])
    seat = seated(game, aspect=plain["faction_code"]).options["seats"][0]
    assert "90104" in seat["deck"] and "90100" not in seat["deck"]


def test_a_hero_whose_pack_is_alone_borrows_the_shipped_cards(tmp_path):
    game = GAME.info.collect([write(tmp_path, {"a.json": [*HEROES[:9], *FOES]})])
    seat = seated(game, "ferrier").options["seats"][0]
    assert (seat["aspect"], len(seat["deck"])) == ("valour", 40)


EXPORTED = "Grit Shove for 2\n\nFerrier\n\nPacks: From Kiln Box (2) to Kiln Box\n\nEvents\n\n"
EXPORTED += "".join(f"3x Ferrier Blow {letter} (Kiln Box)\n" for letter in "ABCDE")
EXPORTED += "\nAllies (2)\n" + each_card(r"\1x \2 (Kiln Box)").partition("\n\n")[2]
WAYS = {
    "list": DECK,
    "exported": EXPORTED,
    "json": json.dumps({"hero_code": "90010a", "slots": SLOTS, "meta": '{"aspect":"grit"}'}),
    "older json": json.dumps({"investigator_code": "90010a", "slots": SLOTS, "meta": ""}),
    "only slots": json.dumps({"slots": SLOTS | {"90104": 1, "90190": 2, "90120": 0}}),
    "counts with points": json.dumps({"slots": {code: float(n) for code, n in SLOTS.items()}}),
    "parsed json": {"slots": SLOTS},
    "fenced": f"```json\n{json.dumps({'slots': SLOTS})}\n```",
    "count last": each_card(r"\2 x\1"),
    "count in brackets": each_card(r"\2 (\1)"),
    "bare count": each_card(r"\1 \2").lower(),
    "times": each_card(r"  - \1 × \2  # good").upper(),
    "markdown": each_card(r"* \1x [\2](https://example.org/card/1) _(Kiln Box)_"),
    "spreadsheet": "Name,Count\n" + each_card(r'"\2",\1'),
    "tabs": each_card("\\1\t\\2"),
    "windows": "\ufeff" + DECK.replace("\n", "\r\n").replace("x ", "x\xa0"),
    "one line": DECK.replace("\n\n", "\n").strip().replace("\n", ", "),
    "a line each": DECK.replace("3x Grit Shove", "Grit Shove\nGrit Shove\n1x 90190"),
    "codes": "Ines Ford\n" + "".join(f"{code} x{n}\n" for code, n in ADDED.items()),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_deck_is_read_however_it_is_written(game, way):
    setup = seated(game, deck=WAYS[way])
    [seat] = setup.options["seats"]
    assert (seat["hero"], seat["aspect"], Counter(seat["deck"])) == ("ferrier", "grit", SLOTS)
    assert setup.preview["seats"]["p1"]["custom"]


@pytest.mark.parametrize("name", ["glazier", "diver"])
def test_the_lobbys_list_reads_back_as_the_same_deck(game, name):
    made = seated(game, name).preview["seats"]["p1"]
    assert seated(game, "ferrier", deck=made["list"]).options["seats"][0]["deck"] == sorted(
        made["deck"]
    )


def test_a_deck_decides_the_hero_and_aspect_as_far_as_it_tells_them(game):
    def picks(deck):
        own = seated(game, "diver", hero="glazier", aspect="guile", deck=deck).seats["p1"]
        return own["hero"], own["aspect"]

    assert picks(DECK) == ("ferrier", "grit")
    assert picks(DECK.partition("\n\n")[2]) == ("glazier", "grit")
    assert picks("") == ("glazier", "guile")


def test_an_illegal_deck_is_refused_with_every_reason(game):
    deck = DECK + "2x Ferrier Blow A\nGrit Mate\nGuile Shove\nGlazier Blow A\n2x Grit Shuve\n90191"
    reasons = refusal(game, deck=deck).splitlines()
    assert reasons == [
        "This deck for Ferrier is illegal.",
        "Line 18: there is no card 'Grit Shuve'; did you mean Grit Shove?",
        "Line 19: it is a reprint of card 80001, whose pack is not among the files.",
        "The deck has 33 cards; it needs 40 to 50.",
        "The deck needs exactly 3 of Ferrier Blow A; it has 2.",
        *(f"The deck needs exactly 3 of Ferrier Blow {letter}; it has 0." for letter in "BCDE"),
        "The deck has 2 of Grit Mate; the limit is 1.",
        "Glazier Blow A is neither a basic card nor of an aspect.",
        "The deck mixes aspects: it is Grit, but has these of Guile: Guile Shove.",
    ]


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({"deck": "Hero: Nobody"}, "for the hero 'Nobody'"),
        ({"deck": DECK.replace("Aspect: Grit", "Aspect: Guile")}, "it is Guile, but has"),
        ({"deck": DECK.replace("Aspect: Grit", "Aspect: Grat")}, "no aspect 'Grat'"),
        ({"deck": '{"slots": {"90104": -1}}'}, "slots.90104: write a whole number"),
        ({"deck": '{"slots": {"1": 1, "1": 2}}'}, "given twice"),
        ({"deck": '{"slots": [1]}'}, 'needs "slots"'),
        ({"deck": 7}, 'needs "slots"'),
        ({"deck": "Grit Shove\n" * 101}, "up to 100"),
        ({"deck": "x" * 70_000}, "limit of 64 KiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_deck_that_cannot_be_used_is_explained(game, form, why):
    assert why in refusal(game, **form)


def test_names_that_are_shared_or_hold_numbers_and_a_heros_own_rules(tmp_path):
    twin, *rest = hero(91000, "twin", "Ferrier", "Ann Other")
    scout, *others = hero(91010, "scout", "Scout", "Sam Far")
    unique = {"is_unique": True, "health": 1}
    more = [
        twin | {"deck_requirements": [{"aspects": 2}]},
        scout | {"deck_options": [{"type": ["upgrade"], "limit": 2}]},
        *rest,
        *others,
        card("91100", "Pilot", "ally", "basic", subname="Old Jo", text="Toughness.", **unique),
        card("91101", "Pilot", "ally", "basic", subname="Young Jo", **unique),
        card("91102", "Catch 22", "event", "basic"),
        card("91103", "X-9", "event", "basic"),
        card("91104", "Ines Ford", "ally", "basic", **unique),
    ]
    game = GAME.info.collect([write(tmp_path, {"a.json": [*HEROES, *FOES, *more]})])
    assert "write ferrier or twin" in refusal(game, deck=DECK)
    deck = DECK.replace("Ferrier", "Ines Ford")
    assert "write “Pilot (91100)” or “Pilot (91101)”" in refusal(game, deck=deck + "Pilot")
    assert "your identity has that name" in refusal(game, deck=deck + "1 Ines Ford")
    lines = "Pilot (Old Jo)\n1x Pilot:Young Jo\nCatch 22\nCatch 22 x2\nX-9\n2 X-9"
    shown = seated(game, deck=deck + lines).preview["seats"]["p1"]
    assert Counter(shown["deck"]) == SLOTS | {"91100": 1, "91101": 1, "91102": 3, "91103": 3}
    assert seated(game, deck=shown["list"]).options["seats"][0]["deck"] == shown["deck"]
    assert seated(game, deck=DECK.replace("Ferrier", "twin") + "3x Guile Shove")
    assert seated(game, deck=DECK.replace("Ferrier", "Scout") + "2x Guile Rope")
    assert "mixes" in refusal(game, deck=DECK.replace("Ferrier", "Scout") + "3x Guile Rope")
