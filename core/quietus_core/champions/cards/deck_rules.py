"""The rules of deck building: what is illegal about a deck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from quietus_core.champions.cards.catalogue import BASIC, Catalogue
from quietus_core.champions.cards.face import DECK_TYPES, IDENTITIES
from quietus_core.champions.cards.sets import folded

SMALLEST, LARGEST = 40, 50
_USUAL_LIMIT = 3


def size(catalogue: Catalogue, deck: Iterable[str]) -> int:
    return sum("permanent" not in catalogue.face(code).numbers for code in deck)


def same_card(catalogue: Catalogue, code: str) -> tuple[str, str]:
    """What two printings share if they count towards one limit."""
    record = catalogue.records[code]
    return catalogue.name(code), (record.get("is_unique") and record.get("subname")) or ""


def printed_limit(catalogue: Catalogue, hero: str, code: str) -> int:
    """The most copies in this hero's deck, as far as the card's keys tell."""
    record = catalogue.records[code]
    if record.get("is_unique"):
        names = [catalogue.name(side) for side in catalogue.codes(hero, IDENTITIES)]
        name, subname = same_card(catalogue, code)
        return 0 if name in names and subname in ("", *names) else 1
    most = int(record.get("deck_limit") or _USUAL_LIMIT)
    return min(most, _requirement(catalogue, hero, "limit") or most)


def limit(catalogue: Catalogue, hero: str, code: str) -> int:
    most = printed_limit(catalogue, hero, code)
    return min(most, int(catalogue.face(code).rules.get("max_per_deck", most)))


def aspect_count(catalogue: Catalogue, hero: str) -> int:
    """How many aspects the hero's deck takes cards from."""
    return _requirement(catalogue, hero, "aspects") or 1


def aspects_in(catalogue: Catalogue, hero: str, deck: Iterable[str]) -> list[str]:
    """The aspects of the cards that join the hero's own, the commonest first."""
    added = (catalogue.records[code] for code in deck if code not in catalogue.cards(hero))
    counts = Counter(record.get("faction_code") or "" for record in added)
    return [name for name, _ in counts.most_common() if name in catalogue.aspects]


def faults(
    catalogue: Catalogue, hero: str, deck: list[str], aspects: Sequence[str] = (), unknown: int = 0
) -> Iterator[str]:
    """A sentence for each rule that a deck breaks.

    `aspects` are those that it claims, and `unknown` counts its cards that could not be found.
    """
    own, held = Counter(catalogue.copies(hero, DECK_TYPES)), Counter(deck)
    if not SMALLEST <= (count := size(catalogue, deck) + unknown) <= LARGEST:
        yield f"The deck has {count} card{'s' * (count != 1)}; it needs {SMALLEST} to {LARGEST}."
    for code, copies in own.items():
        if held[code] != copies:
            yield f"The deck needs exactly {copies} of {catalogue.name(code)}; it has {held[code]}."
    alike, added = Counter(same_card(catalogue, code) for code in deck), []
    for code in (code for code in held if code not in own):
        name, faction = catalogue.name(code), catalogue.records[code].get("faction_code") or ""
        if faction not in (BASIC, *catalogue.aspects) or code not in catalogue.of_faction(faction):
            yield f"{name} is neither a basic card nor of an aspect."
            continue
        added += [code] * held[code]
        copies, most = alike.pop(same_card(catalogue, code), 0), limit(catalogue, hero, code)
        if copies and not most:
            yield f"{name} is unique, and your identity has that name."
        elif copies > most:
            yield f"The deck has {copies} of {name}; the limit is {most}."
    yield from _aspect_faults(catalogue, hero, added, aspects)


def _aspect_faults(
    catalogue: Catalogue, hero: str, added: list[str], claimed: Sequence[str]
) -> Iterator[str]:
    found, count = aspects_in(catalogue, hero, added), aspect_count(catalogue, hero)
    allowed = list(dict.fromkeys([*claimed, *found]))[:count]
    strays = [c for c in added if catalogue.records[c]["faction_code"] not in (BASIC, *allowed)]
    for option in _entries(catalogue, hero, "deck_options"):
        fitting = [code for code in strays if _fits(catalogue, code, option)]
        names = list(dict.fromkeys(fitting))[: _whole(option, "name_limit") or None]
        for code in [code for code in fitting if code in names][: _whole(option, "limit") or None]:
            strays.remove(code)
    ours = " and ".join(map(catalogue.label, allowed))
    for aspect in aspects_in(catalogue, hero, strays):
        theirs = (code for code in strays if catalogue.records[code]["faction_code"] == aspect)
        cards = ", ".join(dict.fromkeys(map(catalogue.name, theirs)))
        other = catalogue.label(aspect)
        yield f"The deck mixes aspects: it is {ours}, but has these of {other}: {cards}."


def _fits(catalogue: Catalogue, code: str, option: Mapping[str, Any]) -> bool:
    card = catalogue.picture(code)
    has = {"type": [card.type], "trait": card.traits, "resource": card.resources}
    return all(
        {folded(str(each)) for each in option[key]} & set(map(folded, values))
        for key, values in has.items()
        if isinstance(option.get(key), list)
    )


def _entries(catalogue: Catalogue, hero: str, key: str) -> list[Mapping[str, Any]]:
    """The identity's own rules of deck building, which nothing has checked."""
    lists = (catalogue.records[side].get(key) for side in catalogue.codes(hero, IDENTITIES))
    first = next((each for each in lists if isinstance(each, list)), [])
    return [entry for entry in first[:10] if isinstance(entry, Mapping)]


def _requirement(catalogue: Catalogue, hero: str, key: str) -> int:
    return max(
        (_whole(it, key) for it in _entries(catalogue, hero, "deck_requirements")), default=0
    )


def _whole(entry: Mapping[str, Any], key: str) -> int:
    value = entry.get(key)
    return value if isinstance(value, int) and value > 0 else 0
