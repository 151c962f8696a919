"""Reads a player's deck, as MarvelCDB's JSON or as a typed list, and writes one as a list."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from quietus_core.champions.cards import deck_rules
from quietus_core.champions.cards.card_names import CardNames
from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.cards.face import DECK_TYPES, IDENTITIES
from quietus_core.champions.cards.sets import folded
from quietus_core.files import quoted
from quietus_core.files.userfile import read_json, read_text
from quietus_core.game import Refused

MOST_BYTES = 64 * 1024
MOST_ENTRIES = 100

_MOST_LINES = 300
_HEADINGS = {
    "ally": "Allies",
    "event": "Events",
    "resource": "Resources",
    "support": "Supports",
    "upgrade": "Upgrades",
    "player_side_scheme": "Player side schemes",
}
_HEADING = re.compile(
    r"(?:all(?:y|ies)|(?:event|resource|support|upgrade|(?:player )?side scheme|permanent)s?"
    r"|(?:hero|aspect|basic|signature)(?: cards?)?|cards?|(?:main )?deck(?: ?list)?|total)"
    r"(?: ?\d+(?: cards?)?)?|\d+ cards"
    r"|(?:(?:name|cards?|card name|count|qty|quantity|copies) ?)+|deck(?:list)? (?:built|publ).*"
)
_FIELD = re.compile(r"(?i)(hero|identity|aspects?|packs?|name|title|deck|total)\s*[:=]\s*(.*)")
_MARKUP = re.compile(r"\[/?(?:[biu]|url|list|size|color|\*)[^\]]*\]|\]\([^()\s]*\)|[][*_`\"“”]")
_COUNT_FIRST = re.compile(
    r"(?:[x×]\s*)?([0-9]{1,3})(?:\s*[x×](?![a-z-])|[x×]|(?=[\s,;:]))[\s,;:-]*(.+)"
)
_COUNT_LAST = re.compile(r"(.+?)[\s,;:=-]*(?:[\s,;:=]|[\s(][x×]\s*|×|\()([0-9]{1,3})\s*[x×]?\)?")
_PLAINLY_COUNTED = re.compile(r"(?i)^[0-9]|[x×] ?[0-9]+\)?$")
_BETWEEN_ENTRIES = re.compile(r"(?i)[;,]\s*(?=[0-9]{1,2}\s*[x×]?\s+[^\W\d]|hero:|aspect:)")


class Entry(NamedTuple):
    place: str
    copies: int
    card: str


class Written(NamedTuple):
    """A deck as its player wrote it. A `typed` one may leave the hero's own cards out."""

    hero: str
    aspects: list[str]
    entries: list[Entry]
    mistakes: list[str]
    typed: bool


def read(catalogue: Catalogue, given: object) -> Written:
    """Raises `Refused` if it is no deck at all. The `hero` is a set's code, if the deck tells."""
    names = CardNames.of(catalogue)
    if isinstance(given, str):
        text = re.sub(r"(?m)^\s*```\w*\s*$", "", read_text(given, MOST_BYTES))
        is_json = re.match(r"\s*\[?\s*\{", text)
        written = _from_json(names, read_json(text)) if is_json else _from_list(names, text)
    else:
        written = _from_json(names, given)
    if len(written.entries) > MOST_ENTRIES:
        raise Refused("bad_request", f"A deck can list up to {MOST_ENTRIES} different cards.")
    return written


def cards(catalogue: Catalogue, written: Written, hero: str) -> tuple[list[str], list[str]]:
    """The deck's cards, and every reason why it is illegal."""
    names, deck, wrong, unknown = CardNames.of(catalogue), [], list(written.mistakes), 0
    found = [names.cards(entry.card, hero) for entry in written.entries]
    plain = [codes[0] for codes in found if len(codes) == 1]
    aspects = written.aspects or deck_rules.aspects_in(catalogue, hero, plain)[:1]
    brought = {*catalogue.codes(hero, (*IDENTITIES, "obligation"))}
    for entry, codes in zip(written.entries, found, strict=True):
        match names.likeliest(codes, hero, aspects):
            case [code]:
                deck += [code] * entry.copies * (code not in brought)
            case others:
                wrong.append(f"{entry.place}: {names.why_not(entry.card, others)}")
                unknown += entry.copies
    if written.typed and not catalogue.cards(hero).keys() & deck:
        deck[:0] = catalogue.copies(hero, DECK_TYPES)
    wrong += deck_rules.faults(catalogue, hero, deck, written.aspects, unknown)
    # However a list is ordered, one seed deals the same game.
    return sorted(deck), wrong


def as_text(catalogue: Catalogue, hero: str, aspect: str, deck: list[str]) -> str:
    """A list that `read` takes back."""
    names, held = CardNames.of(catalogue), Counter(deck)
    lines = [f"Hero: {catalogue.label(hero)}", f"Aspect: {catalogue.label(aspect)}"]
    for kind, heading in _HEADINGS.items():
        codes = [code for code in held if catalogue.records[code]["type_code"] == kind]
        rows = [f"{held[c]}x {_exactly(names, c, hero)}" for c in sorted(codes, key=catalogue.name)]
        lines += ["", heading, *rows] if rows else []
    return "\n".join(lines) + "\n"


def _exactly(names: CardNames, code: str, hero: str) -> str:
    name = " ".join(names.catalogue.name(code).split())
    ways = (way for way in (name, f"{name} ({code})") if not _BETWEEN_ENTRIES.search(way))
    return next((way for way in ways if names.cards(_bare(way), hero) == [code]), code)


def _from_json(names: CardNames, data: Any) -> Written:
    if isinstance(data, list) and len(data) == 1:
        data = data[0]
    if not isinstance(data, Mapping) or not isinstance(data.get("slots"), Mapping):
        why = 'A deck in JSON needs "slots", with the number of copies for each card\'s code.'
        raise Refused("bad_request", why)
    entries, wrong = [], []
    for code, copies in data["slots"].items():
        place = f"slots.{quoted(code)[1:-1]}"
        if not re.fullmatch("[0-9]{1,2}", str(copies)):
            wrong.append(f"{place}: write a whole number from 0 to 99.")
        elif int(copies):
            entries.append(Entry(place, int(copies), str(code)))
    meta = data.get("meta")
    if isinstance(meta, str):
        with suppress(ValueError, RecursionError):
            meta = json.loads(meta)
    about = {**data, **meta} if isinstance(meta, Mapping) else data
    keys = ("hero_code", "investigator_code", "hero", "hero_name", "investigator_name")
    hero = next((str(data[key]) for key in keys if data.get(key)), "")
    aspects = [str(about[key]) for key in ("aspect", "aspect2") if about.get(key)]
    return _settled(names, Written(hero, aspects, entries, wrong, typed=False))


def _from_list(names: CardNames, text: str) -> Written:
    lines = list(islice(_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise Refused("bad_request", f"A deck's list can have up to {_MOST_LINES} lines.")
    hero, aspects, entries = "", list[str](), list[Entry]()
    # An exported list has its title, which may be anything, and its hero before its packs.
    packs = next((at for at, (_, line) in enumerate(lines) if line.lower().startswith("packs:")), 0)
    for at, (number, line) in enumerate(lines):
        entry, field = _entry(names, f"Line {number}", line), _FIELD.fullmatch(line)
        if not entries and not field and names.heroes(line) and (not hero or at < packs):
            hero = line
        elif at >= packs and names.cards(entry.card, ""):
            entries.append(entry)
        elif _HEADING.fullmatch(folded(line)) or names.is_pack(entry.card):
            continue
        elif field and field[1].lower() in ("hero", "identity"):
            hero = field[2]
        elif field and field[1].lower().startswith("aspect"):
            aspects += filter(None, re.split(r"\s*(?:[,/&+]| and )\s*", field[2]))
        elif aspect := names.aspect(entry.card):
            aspects += [aspect] * (not entries)
        elif not field and at >= packs and (at or _PLAINLY_COUNTED.search(line)):
            entries.append(entry)
    return _settled(names, Written(hero, aspects, entries, [], typed=True))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, whole in enumerate(text.split("\n"), 1):
        if not re.match(r"\s*(?://|#(?!#))", whole):
            for part in _BETWEEN_ENTRIES.split(re.split(r"\s(?:#\s|//)", whole[:2000])[0]):
                if folded(line := _bare(part)[:200]):
                    yield number, line


def _bare(line: str) -> str:
    """Without bullets, Markdown and BBCode. An underscore inside a word may be part of a code."""
    kept = re.sub(r"(?<=[^\W_])_(?=[^\W_])", "\0", line)
    return " ".join(_MARKUP.sub("", kept).replace("\0", "_").split()).strip("-–•·#>+,; ")


def _entry(names: CardNames, place: str, line: str) -> Entry:
    """A name may itself start or end with a number."""
    ways = [Entry(place, 1, line)]
    if last := _COUNT_LAST.fullmatch(line.replace("X", "x")):
        ways.insert(0, Entry(place, int(last[2]), line[: last.end(1)]))
    if first := _COUNT_FIRST.fullmatch(line.lower()):
        ways.insert(0, Entry(place, int(first[1]), line[-len(first[2]) :]))
    if names.is_name(line):
        return ways[-1]
    return next((way for way in ways if names.cards(way.card, "")), ways[0])


def _settled(names: CardNames, written: Written) -> Written:
    """With codes for its hero and aspects. The hero's own cards settle a doubt about the hero."""
    catalogue, wrong = names.catalogue, written.mistakes
    votes = Counter(
        catalogue.records[code].get("set_code")
        for entry in written.entries[:MOST_ENTRIES]
        for code in names.cards(entry.card, "")
    )
    voted = sorted((name for name in catalogue.heroes if votes[name]), key=lambda n: -votes[n])
    heroes = names.heroes(written.hero) if written.hero else voted[:1]
    if len(heroes) > 1:
        heroes = [name for name in voted if name in heroes][:1] or heroes
    if written.hero and len(heroes) != 1:
        raise Refused("bad_request", names.why_no_hero(written.hero, heroes))
    aspects = [names.aspect(each) for each in written.aspects]
    wrong += [
        f"There is no aspect {quoted(each)}."
        for each, aspect in zip(written.aspects, aspects, strict=True)
        if not aspect and folded(each) != "basic"
    ]
    return written._replace(hero=next(iter(heroes), ""), aspects=[each for each in aspects if each])
