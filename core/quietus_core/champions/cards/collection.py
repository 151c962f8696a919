"""An owner's cards, gathered file by file. A mistake loses only the record or file that has it."""

import re
from collections.abc import Iterable, Mapping
from copy import copy
from pathlib import Path, PurePath
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from quietus_core.champions.cards import sources
from quietus_core.champions.cards.records import Record, code_mistake, is_text, mistakes
from quietus_core.files import checked, quoted, subkey, unknown
from quietus_core.files.mistakes import Mistakes
from quietus_core.game import Refused

MOST_CARDS = 20_000

_TABLES = ("cards", "sets", "aspects", "decks", "overrides")
_CARD_KEYS = frozenset({"type_code", "duplicate_of", "faction_code", "set_code"})

T = TypeVar("T")


class Description(Struct, frozen=True):
    """What the lobby says of a set or an aspect. A villain's may recommend `modular` sets."""

    name: Annotated[str, Meta(max_length=80)] = ""
    summary: Annotated[str, Meta(max_length=300)] = ""
    modular: list[str] = []


class ReadyDeck(Struct, frozen=True):
    """The copies of each card that join a hero's own set."""

    aspect: str
    cards: dict[str, int]


class Collection:
    """`places` has the file of each code, and `skipped` the files that are about something else."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self.places: dict[str, str] = {}
        self.overrides: dict[str, tuple[str, Record]] = {}
        self.descriptions: dict[str, Description] = {}
        self.decks: dict[str, ReadyDeck] = {}
        self.set_kinds: dict[str, str] = {}
        self.packs: dict[str, str] = {}
        self.mistakes: list[str] = []
        self.skipped: list[str] = []
        self._replaceable: set[str] = set()

    @classmethod
    def read(cls, paths: Iterable[Path]) -> "Collection":
        """Raises `Refused` only for a path that is missing, or holds too much."""
        collection = cls()
        for path, named in sources.sources(paths):
            try:
                known = collection.add(str(path), sources.read(path))
            except Refused as refused:
                collection.mistakes.append(f"{path}: {refused}")
                continue
            if not known:
                (collection.mistakes if named else collection.skipped).append(no_cards(str(path)))
        return collection

    def as_base(self) -> "Collection":
        """A copy with no mistakes, in which later files replace the present cards."""
        other = Collection()
        vars(other).update({key: copy(value) for key, value in vars(self).items()})
        other.mistakes, other._replaceable = [], set(self.records)
        return other

    def add(self, place: str, data: object) -> bool:
        """Take in a parsed file. Returns whether it is of any kind that a collection has."""
        stem = PurePath(place).stem.lower()
        if "override" in stem:
            return self._add_overrides(place, data)
        if isinstance(data, list):
            return self._add_list(place, stem, data)
        if not isinstance(data, dict):
            return False
        if "code" in data and data.keys() & _CARD_KEYS:
            return self._add_list(place, stem, [data])
        if not data.keys() & _TABLES:
            return False
        for key, table in data.items():
            if key not in _TABLES:
                self._note(place, f"{subkey('', key)}: {unknown(key, 'table', _TABLES)}")
            elif key == "overrides":
                self._add_overrides(place, table)
            elif key == "cards" and isinstance(table, list):
                self._add_records(place, table)
            elif not isinstance(table, dict):
                self._note(place, f"{key}: this should be a table of keys.")
            else:
                self._add_table(place, key, table)
        return True

    def _add_table(self, place: str, key: str, table: dict[str, Any]) -> None:
        for code, entry in table.items():
            if key == "cards":
                self._add_card(place, code, entry)
            elif key == "decks":
                self.decks |= self._checked(place, key, code, entry, ReadyDeck)
            else:
                self.descriptions |= self._checked(place, key, code, entry, Description)

    def _checked(self, place: str, key: str, code: str, entry: Any, kind: type[T]) -> dict[str, T]:
        try:
            return {code: checked(entry, kind, subkey(key, code))}
        except Mistakes as wrong:
            self._note(place, *wrong.mistakes)
            return {}

    def _add_list(self, place: str, stem: str, items: list[Any]) -> bool:
        entries = [item for item in items if isinstance(item, dict)]
        if any(entry.keys() & _CARD_KEYS for entry in entries):
            self._add_records(place, items)
            return True
        kind = re.split(r"[\W_]", stem)[0]
        if any("card_set_type_code" in entry for entry in entries):
            kind = "sets"
        if kind not in ("sets", "factions", "packs"):
            return False
        for entry in entries:
            code, name = entry.get("code"), entry.get("name")
            if not (isinstance(code, str) and isinstance(name, str) and is_text(name, 80)):
                continue
            if kind == "packs":
                self.packs[code] = name
            else:
                self.descriptions.setdefault(code, Description(name))
                self.set_kinds[code] = str(entry.get("card_set_type_code", ""))
        return True

    def _add_records(self, place: str, items: list[Any]) -> None:
        for number, item in enumerate(items, 1):
            if not isinstance(item, dict):
                self._note(place, f"record {number}: this should be an object in {{braces}}.")
            elif not isinstance(code := item.get("code"), str):
                self._note(place, f"record {number}: it needs a code, as text in quotes.")
            elif wrong := code_mistake(code):
                self._note(place, f"record {number}: {wrong}")
            else:
                self._add_card(place, code, item)

    def _add_card(self, place: str, code: str, record: Any) -> None:
        if wrong := list(mistakes(code, record, lenient=True)):
            self._note(place, *wrong)
        elif code in self.records and code not in self._replaceable:
            if record != self.records[code]:
                self._note(place, f"cards.{code}: {self.places[code]} has a card with this code.")
        elif len(self.records) >= MOST_CARDS:
            raise Refused("bad_request", f"It takes the count past {MOST_CARDS:,} cards.")
        else:
            self.records[code], self.places[code] = record, place
            self._replaceable.discard(code)

    def _add_overrides(self, place: str, data: object) -> bool:
        """By code: a new text, or new values for any keys."""
        if isinstance(data, list) and all(isinstance(item, dict) for item in data):
            data = {str(item.get("code")): item for item in data}
        if not isinstance(data, dict):
            self._note(place, "overrides: this should be a table of cards' codes.")
            return True
        for code, change in data.items():
            if code in ("overrides", "cards"):
                self._add_overrides(place, change)
            elif isinstance(change, str | Mapping):
                self.overrides[code] = (
                    place,
                    {"text": change} if isinstance(change, str) else change,
                )
            else:
                self._note(place, f"overrides: give {quoted(code)} a text in quotes.")
        return True

    def _note(self, place: str, *wrong: str) -> None:
        self.mistakes += [f"{place}: {each}" for each in wrong]


def no_cards(place: str) -> str:
    return f"{place}: It holds no cards: neither a list of them, nor a [cards.CODE] table."
