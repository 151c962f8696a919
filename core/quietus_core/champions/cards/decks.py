"""Makes a deck for a hero whose player brings none."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from quietus_core.champions.cards import deck_rules
from quietus_core.champions.cards.catalogue import BASIC, Catalogue
from quietus_core.champions.cards.deck_rules import faults
from quietus_core.champions.cards.face import DECK_TYPES, IDENTITIES
from quietus_core.champions.cards.sets import folded
from quietus_core.champions.text.lines import printed

_LASTING = ("upgrade", "support")
_FROM_ASPECT = ((("resource",), 2), (("ally",), 4), (("event",), 7), (_LASTING, 4))
_FROM_BASIC = ((("resource",), 3), (("ally",), 2), (("event",), 1), (_LASTING, 2))
"""How many of each kind a deck would like, beside the hero's own 15 cards."""
_DEAR, _MOST_DEAR = 4, 6
_MOST_MISSES = 40
"""How many cards are compiled in vain, for one kind, before the search for understood ones ends."""
_THEMED = re.compile(r"(?i)\[\[|\ball(?:y|ies)\b")
_CONDITION = re.compile(r"(?i)play only if your identity has the ([^\n]+?) trait|team-up \((.+?)\)")


def usual_aspect(catalogue: Catalogue, hero: str) -> str:
    """That of its ready deck, or else one of which its pack has many cards."""
    if (ready := catalogue.decks.get(hero)) and ready.aspect in catalogue.aspects:
        return ready.aspect
    pack = catalogue.pack(hero)
    alike = [name for name in catalogue.aspects if catalogue.is_own(name) == catalogue.is_own(hero)]
    counts = {name: catalogue.pack_sizes[pack, name] for name in alike}
    if not any(counts.values()):
        return next(iter(alike or catalogue.aspects), BASIC)
    rich = [name for name, count in counts.items() if 2 * count > max(counts.values())]
    fellows = [name for name in catalogue.heroes if catalogue.pack(name) == pack]
    return rich[fellows.index(hero) % len(rich)]


def ready_deck(catalogue: Catalogue, hero: str) -> tuple[list[str], list[str]]:
    """The deck that the content gives a hero, and what is wrong with it."""
    ready, deck, wrong = catalogue.decks[hero], catalogue.copies(hero, DECK_TYPES), []
    for written, copies in ready.cards.items():
        if (code := catalogue.reprints.get(written, written)) in catalogue.records:
            deck += [code] * copies
        else:
            wrong.append(f"There is no card {written[:40]!r}.")
    if ready.aspect not in (BASIC, *catalogue.aspects):
        wrong.append(f"There is no aspect {ready.aspect!r}.")
    return deck, wrong or list(faults(catalogue, hero, deck, [ready.aspect]))


def build(catalogue: Catalogue, hero: str, aspect: str) -> list[str]:
    """The hero's ready deck if it has this aspect, and otherwise one filled with fitting cards.

    Understood cards come first, and among them those of the hero's own collection.
    """
    if hero in catalogue.decks and catalogue.decks[hero].aspect == aspect:
        ready, wrong = ready_deck(catalogue, hero)
        if not wrong:
            return ready
    own = catalogue.is_own(hero)
    others = (
        name for name in catalogue.aspects if name != aspect and catalogue.is_own(name) == own
    )
    aspects = [aspect, *others][: deck_rules.aspect_count(catalogue, hero)]
    pools = [catalogue.of_faction(name) for name in aspects]
    basic = sorted(catalogue.of_faction(BASIC), key=lambda code: (code in catalogue.own) != own)
    near = [code for code in basic if (code in catalogue.own) == own]
    deck = _Deck(catalogue, hero)
    for kinds, count in _FROM_ASPECT:
        for pool in pools:
            deck.take(pool, kinds, max(count // len(pools), 1))
    for kinds, count in _FROM_BASIC:
        deck.take(near, kinds, count)
    spare = [code for pool in pools for code in pool]
    deck.take([*spare, *near])
    deck.take(basic)
    deck.take([*spare, *basic], fussy=False)
    return deck.cards


class _Deck:
    def __init__(self, catalogue: Catalogue, hero: str) -> None:
        self._catalogue, self._hero = catalogue, hero
        self.cards = catalogue.copies(hero, DECK_TYPES)
        self._room = deck_rules.SMALLEST - deck_rules.size(catalogue, self.cards)
        self._held = Counter(deck_rules.same_card(catalogue, code) for code in self.cards)
        sides = [catalogue.picture(code) for code in catalogue.codes(hero, IDENTITIES)]
        self._marks = {folded(mark) for side in sides for mark in (side.name, *side.traits)}

    def take(
        self,
        pool: Iterable[str],
        kinds: Container[str] = DECK_TYPES,
        count: int = deck_rules.SMALLEST,
        fussy: bool = True,
    ) -> None:
        """Pairs for variety, and then third copies. A `fussy` pick is understood and affordable."""
        catalogue, goal, misses = self._catalogue, max(self._room - count, 0), set[str]()
        codes = [code for code in pool if catalogue.records[code]["type_code"] in kinds]
        codes.sort(key=self._needs_a_theme)
        for most in (2, deck_rules.SMALLEST):
            for code in codes:
                if self._room <= goal:
                    return
                if fussy and (len(misses) >= _MOST_MISSES or not self._suits(code)):
                    continue
                face, same = catalogue.face(code), deck_rules.same_card(catalogue, code)
                if (fussy and face.unread) or "permanent" in face.numbers:
                    misses.add(code)
                    continue
                wanted = min(most, deck_rules.limit(catalogue, self._hero, code)) - self._held[same]
                copies = max(min(wanted, self._room - goal), 0)
                self.cards += [code] * copies
                self._held[same] += copies
                self._room -= copies

    def _suits(self, code: str) -> bool:
        condition = _CONDITION.search(printed(self._catalogue.records[code].get("text") or ""))
        needs = re.split(r" or | and ", condition[1] or condition[2]) if condition else []
        if needs and not self._marks & set(map(folded, needs)):
            return False
        return not self._is_dear(code) or sum(map(self._is_dear, self.cards)) < _MOST_DEAR

    def _needs_a_theme(self, code: str) -> bool:
        """Whether an owner's card pays off only in a deck built round allies or a trait."""
        record = self._catalogue.records[code]
        themed = record["type_code"] != "ally" and _THEMED.search(record.get("text") or "")
        return code in self._catalogue.own and bool(themed)

    def _is_dear(self, code: str) -> bool:
        return int(self._catalogue.records[code].get("cost") or 0) >= _DEAR
