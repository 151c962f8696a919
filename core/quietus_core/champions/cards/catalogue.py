"""A collection of card records, and the heroes, villains and sets that are found in it."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from quietus_core.champions.cards.face import DECK_TYPES, ENCOUNTER_DECK_TYPES, IDENTITIES, Face
from quietus_core.champions.cards.records import Record, compile_face, lexicon_of, mistakes
from quietus_core.champions.text.lines import printed
from quietus_core.champions.text.words import Lexicon, title
from quietus_core.files import Mistakes, checked, read_file

STANDARD, EXPERT, BASIC = "standard", "expert", "basic"
_NOT_ASPECTS = ("", "hero", BASIC, "encounter", "campaign")


class Description(Struct, frozen=True):
    """What the lobby says of a set or an aspect. A villain's may recommend `modular` sets."""

    name: str = ""
    summary: Annotated[str, Meta(max_length=300)] = ""
    modular: list[str] = []


class ReadyDeck(Struct, frozen=True):
    """The copies of each card that join a hero's own set."""

    aspect: str
    cards: dict[str, int]


class _File(Struct, frozen=True):
    cards: dict[str, Any] = {}
    sets: dict[str, Description] = {}
    aspects: dict[str, Description] = {}
    decks: dict[str, ReadyDeck] = {}


class Catalogue:
    """Reads parsed content files. A card is compiled only when it is first asked for."""

    def __init__(self, contents: Iterable[Mapping[str, Any]]) -> None:
        self.records: dict[str, Record] = {}
        self.descriptions: dict[str, Description] = {}
        self.decks: dict[str, ReadyDeck] = {}
        self._faces: dict[str, Face] = {}
        for file in (checked(each, _File) for each in contents):
            if twice := [code for code in file.cards if code in self.records]:
                raise Mistakes(f"cards.{code}: two cards have this code." for code in twice)
            self.records |= file.cards
            self.descriptions |= file.sets | file.aspects
            self.decks |= file.decks
        if wrong := [each for code, card in self.records.items() for each in mistakes(code, card)]:
            raise Mistakes(wrong)
        self._fronts = {
            r["back_link"]: code for code, r in self.records.items() if r.get("back_link")
        }
        if wrong := list(self._broken_links()):
            raise Mistakes(wrong)
        self._sets: dict[str, list[str]] = {}
        for code, record in self.records.items():
            self._sets.setdefault(record.get("set_code") or "", []).append(code)

    def _broken_links(self) -> Iterable[str]:
        for code, record in self.records.items():
            other = self.records.get(self.back_of(code))
            if record.get("back_link") and other is None:
                yield f"cards.{code}.back_link: there is no card with that code."
            elif other and len({record["type_code"], other["type_code"]} & IDENTITIES) == 1:
                yield f"cards.{code}.back_link: an identity is a hero and an alter-ego."

    @cached_property
    def _lexicon(self) -> Lexicon:
        return lexicon_of(self.records)

    def back_of(self, code: str) -> str:
        return self.records[code].get("back_link") or self._fronts.get(code, "")

    def face(self, code: str) -> Face:
        if code not in self._faces:
            record = {**self.records[code], "back_link": self.back_of(code)}
            self._faces[code] = compile_face(code, record, self._lexicon)
        return self._faces[code]

    def picture(self, code: str) -> Face:
        """A face only to be looked at, which is quick because its text is not compiled."""
        record = {**self.records[code], "back_link": self.back_of(code)}
        blank = compile_face(code, record | {"text": ""}, self._lexicon)
        return replace(blank, text=printed(record.get("text") or ""))

    def codes(self, set_code: str, types: Iterable[str]) -> list[str]:
        return [
            code
            for code in self._sets.get(set_code, ())
            if self.records[code]["type_code"] in types
        ]

    def copies(self, set_code: str, types: Iterable[str] = ENCOUNTER_DECK_TYPES) -> list[str]:
        """A set's cards of these types, each as often as its `quantity`."""
        codes = self.codes(set_code, types)
        return [code for code in codes for _ in range(self.records[code].get("quantity") or 1)]

    def of_faction(self, faction: str) -> list[str]:
        found = (
            (code, record)
            for code, record in self.records.items()
            if record["type_code"] in DECK_TYPES
        )
        return [code for code, record in found if record.get("faction_code") == faction]

    @cached_property
    def heroes(self) -> list[str]:
        paired = (name for name in self._sets if any(map(self.back_of, self.codes(name, ["hero"]))))
        return [name for name in paired if name]

    @cached_property
    def villains(self) -> list[str]:
        whole = (name for name in self._sets if self.codes(name, ["main_scheme"]))
        return [name for name in whole if name and self.codes(name, ["villain"])]

    @cached_property
    def modulars(self) -> list[str]:
        taken = {"", STANDARD, EXPERT, *self.heroes, *self.villains}
        free = (name for name in self._sets if name not in taken and not name.endswith("_nemesis"))
        return [name for name in free if self.codes(name, ENCOUNTER_DECK_TYPES)]

    @cached_property
    def aspects(self) -> list[str]:
        cards = (record for record in self.records.values() if record["type_code"] in DECK_TYPES)
        factions = dict.fromkeys(record.get("faction_code") or "" for record in cards)
        return [faction for faction in factions if faction not in _NOT_ASPECTS]

    def label(self, name: str) -> str:
        """What people call a set or an aspect."""
        leads = self.codes(name, ["hero", "villain"])
        own = self.records[leads[0]].get("name") if leads else ""
        return self.description(name).name or own or name.replace("_", " ").title()

    def description(self, name: str) -> Description:
        return self.descriptions.get(name, Description())

    def schemes(self, villain: str) -> list[list[str]]:
        """The main scheme's stages, each as its sides A and B, or as B alone."""
        codes = [code for code in self.codes(villain, ["main_scheme"]) if code not in self._fronts]
        return [[code, back] if (back := self.back_of(code)) else [code] for code in codes]

    def recommended(self, villain: str) -> list[str]:
        named = title(self.face(self.schemes(villain)[0][0]).rules.get("modular", ""))
        found = [name for name in self.modulars if title(self.label(name)) == named]
        return self.description(villain).modular or found or self.modulars[:1]


def shipped_text(name: str) -> str:
    return (files("quietus_core.champions") / "content" / name).read_text(encoding="utf-8")


@cache
def shipped() -> Catalogue:
    """Every TOML file in `content` and its folders, in the order of their paths."""
    found, waiting = {}, [files("quietus_core.champions") / "content"]
    while waiting:
        for entry in waiting.pop().iterdir():
            if entry.is_dir():
                waiting.append(entry)
            elif entry.name.endswith(".toml"):
                found[str(entry)] = read_file(entry.read_bytes())
    return Catalogue(found[path] for path in sorted(found))
