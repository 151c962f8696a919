"""A map and its geometry. Hexes are named like `c4`, and every second row is shifted right."""

from functools import cached_property
from string import ascii_lowercase

from msgspec import Struct

from quietus_core.campaign.terms import CHAOS, IMPERIUM, NEUTRAL, TERRAINS

GAP = "-"
SYMBOLS = {terrain.symbol: name for name, terrain in TERRAINS.items() if name != "bridgehead"}


def hex_name(column: int, row: int) -> str:
    return f"{ascii_lowercase[column]}{row + 1}"


class HexMap(Struct, frozen=True, dict=True):
    """`rows` hold one symbol for each hex. `chaos` and `neutral` list hexes that start so."""

    name: str
    rows: list[str]
    chaos: list[str]
    neutral: list[str]

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """Each hex's column and row, counted from 0, in reading order."""
        return {
            hex_name(column, row): (column, row)
            for row, symbols in enumerate(self.rows)
            for column, symbol in enumerate(symbols)
            if symbol != GAP
        }

    @cached_property
    def terrain(self) -> dict[str, str]:
        return {at: SYMBOLS[self.rows[row][column]] for at, (column, row) in self.places.items()}

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        names = {place: at for at, place in self.places.items()}
        return {
            at: tuple(names[near] for near in _around(*place) if near in names)
            for at, place in self.places.items()
        }

    @cached_property
    def special(self) -> frozenset[str]:
        return frozenset(at for at, terrain in self.terrain.items() if TERRAINS[terrain].special)

    @cached_property
    def spaceports(self) -> list[str]:
        return [at for at, terrain in self.terrain.items() if terrain == "spaceport"]

    def first_owner(self, at: str) -> str:
        if at in self.neutral:
            return NEUTRAL
        return CHAOS if at in self.chaos or self.terrain[at] == "marsh" else IMPERIUM

    def drop_zones(self) -> list[str]:
        """Where Chaos's orbital drop can fall."""
        return [
            at
            for at, terrain in self.terrain.items()
            if not TERRAINS[terrain].special and self.first_owner(at) != CHAOS
        ]


def _around(column: int, row: int) -> tuple[tuple[int, int], ...]:
    left = column - 1 + row % 2
    return (
        (left, row - 1),
        (left + 1, row - 1),
        (column - 1, row),
        (column + 1, row),
        (left, row + 1),
        (left + 1, row + 1),
    )
