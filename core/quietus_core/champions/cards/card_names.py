"""Finds cards, heroes and aspects by what a player calls them."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from quietus_core.champions.cards.catalogue import BASIC, Catalogue
from quietus_core.champions.cards.face import DECK_TYPES, IDENTITIES
from quietus_core.champions.cards.sets import folded
from quietus_core.files import quoted

_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")


def _key(name: str) -> str:
    return folded(name).replace(" ", "")


class CardNames:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._named: dict[str, list[str]] = {}
        for code, record in catalogue.records.items():
            if record["type_code"] in DECK_TYPES:
                name, subname = catalogue.name(code), record.get("subname")
                for each in (name, f"{name} {subname}") if subname else (name,):
                    self._named.setdefault(_key(each), []).append(code)
        self._heroes: dict[str, list[str]] = {}
        for hero in (*catalogue.heroes, *catalogue.left_out):
            if sides := catalogue.codes(hero, IDENTITIES):
                names = list(map(catalogue.name, sides))
                ways = (hero, catalogue.label(hero), *sides, *names, " ".join(names))
                for key in {*map(_key, ways)}:
                    self._heroes.setdefault(key, []).append(hero)
        self._aspects = {_key(w): a for a in catalogue.aspects for w in (a, catalogue.label(a))}

    @staticmethod
    @lru_cache(maxsize=4)
    def of(catalogue: Catalogue) -> "CardNames":
        return CardNames(catalogue)

    def is_name(self, written: str) -> bool:
        return _key(written) in self._named

    def is_pack(self, written: str) -> bool:
        return written in self.catalogue.collection.packs.values() and not self.is_name(written)

    def aspect(self, written: str) -> str:
        return self._aspects.get(_key(written), "")

    def heroes(self, written: str) -> list[str]:
        """Those that can be played. The name may be followed by a pack's, in brackets."""
        return [hero for hero in self._any_hero(written) if hero in self.catalogue.heroes]

    def _any_hero(self, written: str) -> list[str]:
        ways = (written, _BRACKETS.sub("", written[:200]))
        return next((self._heroes[_key(way)] for way in ways if _key(way) in self._heroes), [])

    def cards(self, written: str, hero: str) -> list[str]:
        """What a code or a name may mean. Brackets may add a code, subname, pack or aspect."""
        catalogue, written = self.catalogue, written[:200]
        notes, bare = _BRACKETS.findall(written), _BRACKETS.sub("", written).strip()
        for code in (written, bare, *notes, bare.partition(" ")[0] if bare[:1].isdigit() else ""):
            if code in catalogue.cards(hero) and hero:
                return [code]
            if (original := catalogue.reprints.get(code, code)) in catalogue.records:
                named = self._named.get(_key(written), [])
                if original in named or not named:
                    return [original]
        found = self._named.get(_key(written)) or self._named.get(_key(bare), [])
        for note in {_key(part) for each in notes for part in (each, *each.split(","))}:
            found = [code for code in found if note in self._marks(code)] or found
        return found

    def _marks(self, code: str) -> set[str]:
        record = self.catalogue.records[code]
        marks = [str(record.get(key) or "") for key in ("subname", "faction_code", "pack_code")]
        return set(map(_key, (*marks, self.catalogue.collection.packs.get(marks[-1], "")))) - {""}

    def likeliest(self, codes: list[str], hero: str, aspects: Sequence[str]) -> list[str]:
        """Of several cards with one name, those that this deck could hold."""
        catalogue, records = self.catalogue, self.catalogue.records
        preferences: list[Callable[[str], bool]] = [
            lambda code: code in catalogue.cards(hero),
            lambda code: any(code in catalogue.of_faction(each) for each in (BASIC, *aspects)),
            lambda code: (code in catalogue.own) == catalogue.is_own(hero),
        ]
        for prefers in preferences:
            codes = list(filter(prefers, codes)) or codes
        kinds = {(records[c].get("text"), records[c].get("faction_code")) for c in codes}
        return codes[:1] if len(kinds) == 1 else codes

    def why_not(self, written: str, codes: list[str]) -> str:
        catalogue = self.catalogue
        if codes:
            which = " or ".join(f"“{catalogue.name(code)} ({code})”" for code in codes[:6])
            return f"several cards are called {quoted(written)}; write {which}."
        if original := catalogue.reprints.get(written):
            return f"it is a reprint of card {original}, whose pack is not among the files."
        bare = _key(_BRACKETS.sub("", written[:200]))
        alike = [key for key in self._named if key[:1] == bare[:1]]
        close = get_close_matches(bare[:40], alike, n=1, cutoff=0.75)
        advice = f"; did you mean {catalogue.name(self._named[close[0]][0])}?" if close else "."
        return f"there is no card {quoted(written)}{advice}"

    def why_no_hero(self, written: str, heroes: list[str]) -> str:
        catalogue = self.catalogue
        if heroes:
            return f"Several heroes are called {quoted(written)}; write {' or '.join(heroes)}."
        if odd := self._any_hero(written):
            return f"{catalogue.label(odd[0])} cannot be played. {catalogue.left_out[odd[0]]}"
        return f"The deck is for the hero {quoted(written)}, who is not among this table's cards."
