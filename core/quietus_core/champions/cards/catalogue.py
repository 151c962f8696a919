"""A collection of card records, and the heroes, villains and sets that are found in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from quietus_core.champions.cards import precompiled, sets
from quietus_core.champions.cards.collection import Collection, Description, ReadyDeck
from quietus_core.champions.cards.face import DECK_TYPES, ENCOUNTER_DECK_TYPES, IDENTITIES, Face
from quietus_core.champions.cards.merging import OWN, Merged
from quietus_core.champions.cards.records import Record, compile_face, lexicon_of, mistakes
from quietus_core.champions.text.features import whole_text
from quietus_core.champions.text.lines import printed
from quietus_core.champions.text.words import Lexicon
from quietus_core.files import Mistakes, checked, read_file

STANDARD, EXPERT, BASIC = "standard", "expert", "basic"
MOST_IN_A_SET = 200

_NOT_ASPECTS = ("", "hero", BASIC, "encounter", "campaign")
_SMALL_WORDS = ("A", "An", "And", "For", "In", "Of", "On", "The", "To")
_LEADS = (*IDENTITIES, "villain", "main_scheme")


class _File(Struct, frozen=True):
    cards: dict[str, Any] = {}
    sets: dict[str, Description] = {}
    aspects: dict[str, Description] = {}
    decks: dict[str, ReadyDeck] = {}


class Catalogue:
    """Reads parsed content files, strictly. A card is compiled only when it is first asked for.

    `adding` gives one with an owner's cards too. Their codes are `own`, and they are compiled
    leniently and apart from the rest, so that neither's names change what the other's text says.
    """

    def __init__(
        self, contents: Iterable[Mapping[str, Any]], compiled: Mapping[str, Face] | None = None
    ) -> None:
        self._compiled = compiled or {}
        self.records: dict[str, Record] = {}
        self.descriptions: dict[str, Description] = {}
        self.decks: dict[str, ReadyDeck] = {}
        self.base, self.collection = self, Collection()
        self.own: frozenset[str] = frozenset()
        self.reprints: dict[str, str] = {}
        self.reworded: set[str] = set()
        self.notices: list[str] = []
        self._faces: dict[str, Face] = {}
        self._pictures: dict[str, Face] = {}
        for file in (checked(each, _File) for each in contents):
            if twice := [code for code in file.cards if code in self.records]:
                raise Mistakes(f"cards.{code}: two cards have this code." for code in twice)
            self.records |= file.cards
            self.descriptions |= file.sets | file.aspects
            self.decks |= file.decks
        if wrong := [each for code, card in self.records.items() for each in mistakes(code, card)]:
            raise Mistakes(wrong)
        self._index()
        if wrong := list(self._broken_links()):
            raise Mistakes(wrong)

    def adding(self, collection: Collection) -> "Catalogue":
        """The first content with this collection, in place of any other."""
        base, whole = self.base, Catalogue(())
        merged = Merged(collection, base.records, base._sets.keys() - {""})
        code = merged.set_code
        whole.base, whole.collection = base, collection
        whole.records, whole.own = base.records | merged.records, frozenset(merged.records)
        described = {code(name): each for name, each in collection.descriptions.items()}
        whole.descriptions = described | base.descriptions
        whole.decks = {code(name): deck for name, deck in collection.decks.items()} | base.decks
        whole.reprints, whole.reworded = merged.reprints, merged.reworded
        whole.notices = merged.mistakes
        whole._index()
        return whole

    def _index(self) -> None:
        self._fronts: dict[str, str] = {}
        self._sets: dict[str, dict[str, Record]] = {}
        for code, record in self.records.items():
            if record.get("back_link") and code not in self._fronts:
                self._fronts.setdefault(record["back_link"], code)
            self._sets.setdefault(record.get("set_code") or "", {})[code] = record

    def _broken_links(self) -> Iterable[str]:
        for code, record in self.records.items():
            other = self.records.get(self.back_of(code))
            if record.get("back_link") and other is None:
                yield f"cards.{code}.back_link: there is no card with that code."
            elif other and len({record["type_code"], other["type_code"]} & IDENTITIES) == 1:
                yield f"cards.{code}.back_link: an identity is a hero and an alter-ego."

    @cached_property
    def _lexicon(self) -> Lexicon:
        return lexicon_of({code: self.records[code] for code in self.own} or self.records)

    def back_of(self, code: str) -> str:
        return self.records[code].get("back_link") or self._fronts.get(code, "")

    def linked(self, code: str) -> Record:
        """A record that names its other side, whichever of the two was written so."""
        return {**self.records[code], "back_link": self.back_of(code)}

    def name(self, code: str) -> str:
        return str(self.records[code].get("name") or code)

    def face(self, code: str) -> Face:
        if self.base is not self and code not in self.own:
            return self.base.face(code)
        if code not in self._faces:
            record = self.linked(code)
            ready = self._compiled.get(precompiled.digest(code, record)) if self._compiled else None
            self._faces[code] = ready or compile_face(code, record, self._lexicon, code in self.own)
        return self._faces[code]

    def picture(self, code: str) -> Face:
        """A face only to be looked at, which is quick because its text is not compiled."""
        if code not in self._pictures:
            record = self.linked(code)
            wordless = {key: value for key, value in record.items() if not key.endswith("text")}
            blank = compile_face(code, wordless, Lexicon(()))
            self._pictures[code] = replace(blank, text=printed(whole_text(record)), unread=[])
        return self._pictures[code]

    def understood(self, codes: Iterable[str]) -> list[int]:
        """How many of these faces have no line left for the hand, and how many there are."""
        faces = [self.face(code) for code in set(codes)]
        return [sum(not face.unread for face in faces), len(faces)]

    def with_nemesis(self, name: str) -> list[str]:
        """The faces of a set and, for a hero, of its nemesis set."""
        return [*self.cards(name), *self.cards(f"{name}_nemesis")]

    def cards(self, set_code: str) -> sets.Cards:
        return self._sets.get(set_code, {})

    def codes(self, set_code: str, types: Iterable[str]) -> list[str]:
        return [code for code, card in self.cards(set_code).items() if card["type_code"] in types]

    def copies(self, set_code: str, types: Iterable[str] = ENCOUNTER_DECK_TYPES) -> list[str]:
        """A set's cards of these types, by their fronts, each as often as its `quantity`."""
        counts = {code: card.get("quantity") or 1 for code, card in self.cards(set_code).items()}
        if (total := sum(counts.values())) > MOST_IN_A_SET:
            why = f"it has {total:,} cards, and the limit for a set is {MOST_IN_A_SET}."
            raise Mistakes([f"{self.label(set_code)}: {why}"])
        codes = (code for code in self.codes(set_code, types) if code not in self._fronts)
        return [code for code in codes for _ in range(counts[code])]

    def of_faction(self, faction: str) -> list[str]:
        """The cards of an aspect, or the basic ones, that any deck may take."""
        return self._pools.get(faction, [])

    @cached_property
    def _pools(self) -> dict[str, list[str]]:
        bound = {name for name in self._sets if self.codes(name, (*_LEADS, *ENCOUNTER_DECK_TYPES))}
        pools: dict[str, list[str]] = {}
        for code, record in self.records.items():
            free = not record.get("set_code") or record["set_code"] not in bound
            first = code not in self._fronts and code not in self.reprints
            if record["type_code"] in DECK_TYPES and free and first:
                pools.setdefault(record.get("faction_code") or "", []).append(code)
        return pools

    @cached_property
    def pack_sizes(self) -> Counter[tuple[str, str]]:
        """How many cards each pack has of each aspect."""
        pairs = ((self.records[c], name) for name, pool in self._pools.items() for c in pool)
        return Counter((card["pack_code"], name) for card, name in pairs if card.get("pack_code"))

    def is_own(self, name: str) -> bool:
        """Whether a set or an aspect is the owner's."""
        return next(iter(self.of_faction(name) or self.cards(name)), "") in self.own

    def _led_by(self, *types: str) -> list[str]:
        return [name for name in self._sets if name and self.codes(name, types)]

    @cached_property
    def left_out(self) -> dict[str, str]:
        """Why each set cannot be played that has an identity, a villain or a main scheme."""
        faults = {
            n: sets.villain_fault(self.cards(n)) for n in self._led_by("villain", "main_scheme")
        }
        faults |= {
            n: sets.hero_fault(self.cards(n), self.back_of) for n in self._led_by(*IDENTITIES)
        }
        return {name: why for name, why in faults.items() if why}

    @cached_property
    def heroes(self) -> list[str]:
        return [name for name in self._led_by("hero") if name not in self.left_out]

    @cached_property
    def villains(self) -> list[str]:
        whole = (name for name in self._led_by("villain") if name not in self.left_out)
        return [name for name in whole if not sets.villain_fault(self.cards(name))]

    @cached_property
    def modulars(self) -> list[str]:
        taken = {STANDARD, EXPERT, OWN + STANDARD, OWN + EXPERT, *self._led_by(*_LEADS)}
        return [
            name
            for name in self._led_by(*ENCOUNTER_DECK_TYPES)
            if name not in taken
            and not name.endswith("_nemesis")
            and self.collection.set_kinds.get(name) in (None, "", "modular", STANDARD, EXPERT)
            and any(card.get("faction_code") != "campaign" for card in self.cards(name).values())
        ]

    @cached_property
    def aspects(self) -> list[str]:
        return [faction for faction in self._pools if faction not in _NOT_ASPECTS]

    def label(self, name: str) -> str:
        """What people call a set or an aspect. No two heroes are called the same, nor villains."""
        label = self._label(name)
        return f"{label} ({name})" if name in self._namesakes else label

    def _label(self, name: str) -> str:
        leads = self.codes(name, ["hero", "villain"])
        lead = self.records[leads[0]].get("name") if leads else ""
        return self.description(name).name or lead or _titled(name)

    @cached_property
    def _namesakes(self) -> set[str]:
        found: set[str] = set()
        for names in (self.heroes, self.villains, self.modulars):
            counts = Counter(map(self._label, names))
            found.update(name for name in names if counts[self._label(name)] > 1)
        return found

    def description(self, name: str) -> Description:
        return self.descriptions.get(name, Description())

    def schemes(self, villain: str) -> list[list[str]]:
        return sets.schemes(self.cards(villain))

    def common(self, villain: str, name: str) -> str:
        """The standard or expert set for a villain: an owner's villain has the owner's, if any."""
        return OWN + name if self.is_own(villain) and OWN + name in self._sets else name

    def required(self, villain: str) -> list[str]:
        """The modular sets without which this villain is not played."""
        return self._named_sets(villain)[0]

    def recommended(self, villain: str) -> list[str]:
        """The sets that its description or its Contents name, or else one from the same pack."""
        required, named = self._named_sets(villain)
        described = [name for name in self.description(villain).modular if name in self.modulars]
        others = sorted(
            (name for name in self.modulars if name not in required),
            key=lambda name: (
                self.is_own(name) != self.is_own(villain),
                self.pack(name) != self.pack(villain),
            ),
        )
        return described or named or others[: 0 if required else 1]

    def _named_sets(self, villain: str) -> tuple[list[str], list[str]]:
        alike = (name for name in self.modulars if self.is_own(name) == self.is_own(villain))
        return sets.named_sets(self.cards(villain), {name: self._label(name) for name in alike})

    def pack(self, name: str) -> str:
        """The pack in which a set was published, if the data says."""
        return next((str(card.get("pack_code") or "") for card in self.cards(name).values()), "")


def _titled(code: str) -> str:
    first, *rest = code.replace("_", " ").title().split(" ")
    return " ".join([first, *(word.lower() if word in _SMALL_WORDS else word for word in rest)])


def shipped_text(name: str) -> str:
    return (files("quietus_core.champions") / "content" / name).read_text(encoding="utf-8")


@cache
def shipped() -> Catalogue:
    return Catalogue(shipped_contents(), precompiled.read())


def shipped_contents() -> list[Mapping[str, Any]]:
    """Every TOML file in `content` and its folders, in the order of their paths."""
    found, waiting = {}, [files("quietus_core.champions") / "content"]
    while waiting:
        for entry in waiting.pop().iterdir():
            if entry.is_dir():
                waiting.append(entry)
            elif entry.name.endswith(".toml"):
                found[str(entry)] = read_file(entry.read_bytes())
    return [found[path] for path in sorted(found)]
