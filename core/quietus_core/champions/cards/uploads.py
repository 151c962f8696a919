"""The files that a host gives for one table, and the records that a table keeps for its rematch."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from quietus_core.champions.cards import sources
from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.cards.collection import no_cards
from quietus_core.champions.cards.records import is_text
from quietus_core.files import Mistakes, quoted
from quietus_core.game import Refused, View

MOST_FILES = 40
MOST_BYTES = 1024 * 1024
MOST_SETS = 300

_GROUPS = ("set_code", "faction_code")
_MOST_NOTICES = 19
_UNNAMED = "upload"
_NOT_KEPT = {"flavor", "illustrator", "octgn_id", "meta", "position", "set_position", "errata"}
_NOT_KEPT |= {"duplicate_of"}


def files(given: object) -> dict[str, str]:
    """The option's texts by name. It is one text, a list of texts, or a table of them by name."""
    found = dict(_named(given, ""))
    if len(found) > MOST_FILES:
        raise Mistakes([f"cards: a table takes up to {MOST_FILES} files, not {len(found)}."])
    if (size := sum(len(text.encode(errors="replace")) for text in found.values())) > MOST_BYTES:
        why = f"the files come to {size // 1024:,} KiB, and a table takes {MOST_BYTES // 1024:,}."
        raise Mistakes([f"cards: {why} For more, start the server with --cards."])
    return found


def _named(given: object, name: str) -> Iterator[tuple[str, str]]:
    if not is_text(name, 100) or "\n" in name:
        raise Mistakes([f"cards: {quoted(name)} cannot be a file's name."])
    if isinstance(given, Mapping):
        # On the command line, the dot in `cards.pack.json=@FILE` makes another table.
        for key, item in given.items():
            yield from _named(item, f"{name}.{key}" if name else str(key))
    elif isinstance(given, list | tuple):
        for number, item in enumerate(given, 1):
            yield from _named(item, f"{name or _UNNAMED} {number}")
    elif not isinstance(given, str):
        raise Mistakes([f"cards: give each file as its text, not as {quoted(given)}."])
    elif given:
        yield name or _UNNAMED, given


def added(catalogue: Catalogue, texts: Mapping[str, str]) -> Catalogue:
    """With the files' cards, which replace the server's of the same code; or `Refused`."""
    return _added(catalogue, tuple(sorted(texts.items()))) if texts else catalogue


@lru_cache(maxsize=8)
def _added(catalogue: Catalogue, texts: tuple[tuple[str, str], ...]) -> Catalogue:
    collection, wrong = catalogue.collection.as_base(), []
    for name, text in texts:
        try:
            if not collection.add(name, sources.parsed(name, text)):
                wrong.append(no_cards(name))
        except Refused as refused:
            wrong.append(f"{name}: {refused}")
    if wrong:
        raise Mistakes(wrong)
    whole = catalogue.adding(collection)
    groups = {whole.records[code].get(key) for code in whole.own - catalogue.own for key in _GROUPS}
    if len(groups) > MOST_SETS:
        raise Mistakes([f"cards: a table takes up to {MOST_SETS} sets and aspects."])
    return whole


def notices(catalogue: Catalogue, names: Iterable[str]) -> list[str]:
    """What was left out of these files. Those about the server's own files name its paths."""
    places = tuple(f"{name}: " for name in names)
    found = [notice for notice in catalogue.notices if notice.startswith(places)]
    if (more := len(found) - _MOST_NOTICES) > 0:
        found[_MOST_NOTICES:] = [f"And {more} more. `quietus cards check` lists them all."]
    return found


def kept(catalogue: Catalogue, codes: Iterable[str]) -> dict[str, str]:
    """The records of those that are an owner's. Each is JSON, since they need not be plain data."""
    return {
        code: json.dumps(
            {key: it for key, it in catalogue.records[code].items() if key not in _NOT_KEPT},
            separators=(",", ":"),
            default=str,
        )
        for code in codes
        if code in catalogue.own
    }


def as_file(records: Mapping[str, str], names: Mapping[str, str]) -> str:
    """An upload of `kept` records, with the names of their sets."""
    cards: dict[str, Any] = {code: json.loads(text) for code, text in records.items()}
    sets: View = {code: {"name": name[:80]} for code, name in names.items()}
    return json.dumps({"cards": cards, "sets": sets}, separators=(",", ":"))
