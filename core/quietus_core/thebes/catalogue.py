"""A book's entries by name, with their effects made into steps."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec

from quietus_core.thebes.book import Book, Effect, Named

GOODS = ("grape", "amphora", "bronze")
DRACHMA, VP = "drachma", "vp"
PURSE = (*GOODS, DRACHMA)
CITIZEN, HOPLITE = "citizen", "hoplite"
ANTIGONE = "antigone"

N = TypeVar("N", bound=Named)

_TERM = re.compile(r"([+-]?)(\d*)(S?)")


class Step(NamedTuple):
    """A piece of the rules that is still to be resolved for house number `who`.

    `cause` names what started it, as in `tile:shrine`. `price` of `cost` is paid on taking it up.
    """

    kind: str
    who: int
    n: int = 1
    what: str = ""
    cause: str = ""
    cost: str = ""
    price: int = 0
    among: tuple[str, ...] = ()


class Contract(NamedTuple):
    colour: str
    goods: tuple[str, ...]
    needs: tuple[tuple[str, int], ...]
    vp: int
    effects: tuple[Effect, ...]


@cache
def amount(formula: int | str, strength: int) -> int:
    """The value of a number or of a formula such as `S+1`, which is never below 0."""
    terms = (term for term in _TERM.findall(str(formula)) if term[1] or term[2])
    return max(0, sum(int(sign + (n or "1")) * (strength if s else 1) for sign, n, s in terms))


def _by_name(entries: Iterable[N]) -> dict[str, N]:
    return {entry.name: entry for entry in entries}


class Catalogue:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.figures = book.figures
        self.strength = (0, *book.figures.strengths)
        self.houses = _by_name(book.houses)
        self.roofs = _by_name(book.roofs)
        self.tiles = _by_name(book.tiles)
        self.actions = _by_name(book.actions)
        self.altars = _by_name(book.altars)
        self.blessings = _by_name(book.blessings)
        self.monuments = _by_name(book.monuments)
        self.heroes = _by_name(book.heroes)
        self.prosperity = _by_name(book.prosperity)
        self.cards = _by_name(book.antigone.cards)
        self.conflicts = {conflict.round: conflict for conflict in book.conflicts}
        self.contracts = dict(self._contracts())
        self.edges = {
            tile.name: tuple(tile.roofs[-turns:] + tile.roofs[:-turns] for turns in range(4))
            for tile in book.tiles
        }
        """A tile's roofs after each number of clockwise quarter turns."""
        self.favours = [0]
        """The promotions on an altar's track, up to each step."""
        self.blessed_at: dict[str, tuple[str, int]] = {}
        self.blessing_steps: list[int] = []
        self._read_track()
        self.effects = dict(self._effects())
        self._steps: dict[tuple[str, int, int], tuple[Step, ...]] = {}

    def steps(self, cause: str, who: int, strength: int = 1) -> tuple[Step, ...]:
        """The steps of something's effects, without those that come to nothing."""
        key = cause, who, strength
        if (steps := self._steps.get(key)) is None:
            steps = self._steps[key] = tuple(
                Step(e.do, who, n, e.what, cause, e.cost, amount(e.price, strength))
                for e in self.effects[cause]
                if (n := amount(e.n, strength))
            )
        return steps

    def _contracts(self) -> Iterable[tuple[str, Contract]]:
        for colour in self.book.colours:
            for number, pattern in enumerate(self.book.patterns, 1):
                goods = tuple(colour.goods["ABC".index(letter)] for letter in pattern.goods)
                needs = tuple((good, goods.count(good)) for good in dict.fromkeys(goods))
                contract = Contract(colour.name, goods, needs, pattern.vp, pattern.effects)
                yield f"{colour.name}{number}", contract

    def _read_track(self) -> None:
        for height, effects in enumerate(self.book.track, 1):
            favours = sum(int(effect.n) for effect in effects if effect.do == "favour")
            self.favours.append(self.favours[-1] + favours)
            if any(effect.do == "blessing" for effect in effects):
                self.blessing_steps.append(height)
        for altar in self.book.altars:
            for name, height in zip(altar.blessings, self.blessing_steps, strict=True):
                self.blessed_at[name] = altar.name, height

    def _effects(self) -> Iterable[tuple[str, tuple[Effect, ...]]]:
        book = self.book
        families: dict[str, Iterable[Named]] = {
            "roof": book.roofs,
            "tile": book.tiles,
            "action": book.actions,
            "hero": book.heroes,
            "prosperity": book.prosperity,
            "card": book.antigone.cards,
            "destiny": book.antigone.destinies,
        }
        for family, entries in families.items():
            yield from ((f"{family}:{entry.name}", entry.effects) for entry in entries)
        for tile in book.prosperity:
            yield f"prosperity:{tile.name}:hers", tile.effects if tile.hers is None else tile.hers
        for name, contract in self.contracts.items():
            yield f"contract:{name}", contract.effects
        for altar in book.altars:
            for height, effects in enumerate(book.track, 1):
                yield f"altar:{altar.name}:{height}", effects


def catalogue_of(book: Any) -> Catalogue:
    """That of a book or of its plain data. Tables with the same book share one."""
    return _decoded(msgspec.json.encode(book, order="sorted"))


@lru_cache(maxsize=8)
def _decoded(encoded: bytes) -> Catalogue:
    return Catalogue(msgspec.json.decode(encoded, type=Book))
