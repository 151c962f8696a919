"""Builds a hero's deck, and says what is illegal about one."""

from collections import Counter
from collections.abc import Iterator

from quietus_core.champions.cards.catalogue import BASIC, Catalogue
from quietus_core.champions.cards.face import DECK_TYPES, IDENTITIES

SMALLEST, LARGEST = 40, 50
_USUAL_LIMIT = 3
_FROM_ASPECT = 16


def usual_aspect(catalogue: Catalogue, hero: str) -> str:
    ready = catalogue.decks.get(hero)
    return ready.aspect if ready else next(iter(catalogue.aspects), BASIC)


def build(catalogue: Catalogue, hero: str, aspect: str) -> list[str]:
    """The hero's ready deck if it has this aspect, and otherwise one filled with fitting cards."""
    deck, ready = catalogue.copies(hero, DECK_TYPES), catalogue.decks.get(hero)
    if ready and ready.aspect == aspect:
        return deck + [code for code, copies in ready.cards.items() for _ in range(copies)]
    own, basic = catalogue.of_faction(aspect), catalogue.of_faction(BASIC)
    _fill(catalogue, hero, deck, own, min(len(deck) + _FROM_ASPECT, SMALLEST))
    _fill(catalogue, hero, deck, basic, SMALLEST)
    _fill(catalogue, hero, deck, own, SMALLEST)
    return deck


def _fill(catalogue: Catalogue, hero: str, deck: list[str], codes: list[str], size: int) -> None:
    """Add one copy of each card in turn, so that the deck is varied."""
    for _ in range(_USUAL_LIMIT):
        for code in codes:
            if _size(catalogue, deck) >= size:
                return
            face = catalogue.face(code)
            held = sum(catalogue.face(other).name == face.name for other in deck)
            if not face.unread and held < _limit(catalogue, hero, code):
                deck.append(code)


def _size(catalogue: Catalogue, deck: list[str]) -> int:
    return sum("permanent" not in catalogue.face(code).numbers for code in deck)


def _limit(catalogue: Catalogue, hero: str, code: str) -> int:
    face = catalogue.face(code)
    if face.unique:
        names = [catalogue.face(side).name for side in catalogue.codes(hero, IDENTITIES)]
        return 0 if face.name in names and face.subname in ("", *names) else 1
    limit = int(catalogue.records[code].get("deck_limit") or _USUAL_LIMIT)
    return min(limit, int(face.rules.get("max_per_deck", limit)))


def faults(catalogue: Catalogue, hero: str, deck: list[str]) -> Iterator[str]:
    """A sentence for each rule of deck building that a deck breaks."""
    if strays := sorted({code for code in deck if code not in catalogue.records}):
        yield from (f"There is no card {code[:40]!r}." for code in strays)
        return
    own = Counter(catalogue.copies(hero, DECK_TYPES))
    if not SMALLEST <= (size := _size(catalogue, deck)) <= LARGEST:
        yield f"The deck has {size} cards; it needs {SMALLEST} to {LARGEST}."
    for code, copies in own.items():
        if deck.count(code) != copies:
            yield f"The deck needs exactly {copies} of {catalogue.face(code).name}."
    added = [catalogue.face(code) for code in dict.fromkeys(deck) if code not in own]
    for face in added:
        held = sum(catalogue.face(code).name == face.name for code in deck)
        if face.type not in DECK_TYPES or face.faction not in (BASIC, *catalogue.aspects):
            yield f"{face.name} is neither a basic card nor of an aspect."
        elif held > (limit := _limit(catalogue, hero, face.code)):
            yield f"The deck has {held} of {face.name}; the limit is {limit}."
    if len(aspects := sorted({face.faction for face in added} & {*catalogue.aspects})) > 1:
        yield f"The deck mixes aspects: {', '.join(map(catalogue.label, aspects))}."
