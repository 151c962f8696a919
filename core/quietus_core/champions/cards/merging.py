"""Settles what a collection's files say of each other: reprints, overrides, links and set codes."""

from collections.abc import Container, Iterator, Mapping

from quietus_core.champions.cards.collection import Collection
from quietus_core.champions.cards.records import KEYS, Record, mistakes
from quietus_core.files import quoted, subkey, unknown

OWN = "own_"
"""Goes before the code of an owner's set if a shipped set has the same, as `standard` does."""


class Merged:
    """`reprints` gives the original of each, which may be missing.

    A reprint is only another code for its original, unless it belongs to a set: then that set
    needs a copy, which is among the `records` too.
    """

    def __init__(
        self, collection: Collection, shipped: Mapping[str, Record], sets: Container[str]
    ) -> None:
        """The codes of the `shipped` cards and of their `sets` are taken."""
        self._collection, self._sets = collection, sets
        self.records: dict[str, Record] = {}
        self.reprints: dict[str, str] = {}
        self.reworded: set[str] = set()
        self.mistakes = list(collection.mistakes)
        given = {}
        for code, record in collection.records.items():
            if code not in shipped:
                given[code] = record
            elif record != shipped[code]:
                self._note(code, f"cards.{code}: one of the game's own cards has this code.")
        self.reprints = {
            code: original
            for code, record in given.items()
            if record.get("duplicate_of")
            and ((original := _original(given, code)) in given or not record.get("type_code"))
        }
        self._reword(given)
        self.records = dict(self._cards(given))
        for code, record in self.records.items():
            if (back := record.get("back_link")) and (back == code or back not in self.records):
                self._note(code, f"cards.{code}.back_link: there is no other card {quoted(back)}.")
                self.records[code] = {**record, "back_link": None}

    def set_code(self, written: str) -> str:
        return OWN + written if written.removesuffix("_nemesis") in self._sets else written

    def _cards(self, given: dict[str, Record]) -> Iterator[tuple[str, Record]]:
        for code, record in given.items():
            if code in self.reprints:
                original = given.get(self.reprints[code])
                if not (original and original.get("type_code") and record.get("set_code")):
                    continue
                own = {key: record.get(key) for key in ("set_code", "quantity", "pack_code")}
                record = {**original, **own, "back_link": record.get("back_link")}
            if (group := record.get("set_code")) and self.set_code(group) != group:
                yield code, {**record, "set_code": self.set_code(group)}
            else:
                yield code, record

    def _reword(self, given: dict[str, Record]) -> None:
        for written, (place, change) in self._collection.overrides.items():
            code, key = self.reprints.get(written, written), subkey("overrides", written)
            if code not in given:
                wrong = [f"{key}: there is no card with this code in the files."]
            elif strays := [name for name in change if name not in {*KEYS, *given[code], "code"}]:
                wrong = [f"{key}: {unknown(name, 'key', sorted(KEYS))}" for name in strays]
            else:
                found = mistakes(code, {**given[code], **change}, lenient=True)
                wrong = [each.replace(f"cards.{code}", key, 1) for each in found]
            self.mistakes += [f"{place}: {each}" for each in wrong]
            if not wrong:
                given[code] = {**given[code], **change}
                self.reworded.add(code)

    def _note(self, code: str, wrong: str) -> None:
        self.mistakes.append(f"{self._collection.places[code]}: {wrong}")


def _original(given: dict[str, Record], code: str) -> str:
    """The end of a chain of reprints, or nothing if it runs in a circle."""
    seen = {code}
    while earlier := given.get(code, {}).get("duplicate_of"):
        if earlier in seen:
            return ""
        if earlier not in given and given[code].get("type_code") and len(seen) > 1:
            break
        seen.add(code := earlier)
    return code
