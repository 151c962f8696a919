"""What monuments, prosperity tiles and offers count."""

from collections.abc import Callable
from typing import NamedTuple

from quietus_core.thebes.catalogue import CITIZEN, HOPLITE
from quietus_core.thebes.grid import BESIDE, ENDS, ESTATE_ROWS
from quietus_core.thebes.rules.city import matches
from quietus_core.thebes.state import DICE, TOP_LEVEL, State

Count = Callable[[State, int], int]


class Measure(NamedTuple):
    """`each` completes the words "for each"."""

    each: str
    of: Count


MEASURES: dict[str, Measure] = {}


def measure(name: str, each: str) -> Callable[[Count], Count]:
    def enter(count: Count) -> Count:
        MEASURES[name] = Measure(each, count)
        return count

    return enter


def inputs(state: State, who: int) -> object:
    """All that any measure of a house reads."""
    house = state.houses[who]
    own = house.cleared, house.altars, house.levels, house.places, house.fulfilled
    return own, state.tiles, state.gates, state.monuments


def _cells(state: State, who: int) -> list[str]:
    return [cell for cell, tile in state.tiles.items() if tile.owner == who]


def _group_sizes(state: State, who: int) -> list[int]:
    left, sizes = set(_cells(state, who)), []
    while left:
        group = [left.pop()]
        for cell in group:
            joined = [other for _, other in BESIDE[cell] if other in left]
            left.difference_update(joined)
            group.extend(joined)
        sizes.append(len(group))
    return sizes


@measure("groups", "separate group of your tiles")
def groups(state: State, who: int) -> int:
    return len(state.part(state.tiles, _group_sizes, who))


@measure("largest", "tile in your largest group")
def largest(state: State, who: int) -> int:
    return max(state.part(state.tiles, _group_sizes, who), default=0)


@measure("matched", "tile of yours with 2 or more matches")
def matched(state: State, who: int) -> int:
    return state.part(state.tiles, _matched, who)


def _matched(state: State, who: int) -> int:
    return sum(
        len(matches(state, cell, *state.tiles[cell][:2])) >= 2 for cell in _cells(state, who)
    )


@measure("tile_pairs", "pair of your tiles in the city")
def tile_pairs(state: State, who: int) -> int:
    return len(_cells(state, who)) // 2


def _cleared_in(row: int) -> Count:
    return lambda state, who: state.houses[who].cleared[row]


def _steps_on(altar: str) -> Count:
    return lambda state, who: state.houses[who].altars[altar]


for _row, _name in enumerate(ESTATE_ROWS):
    measure(_name, f"cleared space in your {_name} row")(_cleared_in(_row))
for _name in ("dionysus", "ares"):
    measure(_name, f"step on the altar of {_name.title()}")(_steps_on(_name))


@measure("columns", "cleared column of your estate")
def columns(state: State, who: int) -> int:
    return min(state.houses[who].cleared)


@measure("lower", "step on your lower altar")
def lower(state: State, who: int) -> int:
    return min(state.houses[who].altars.values())


@measure("higher", "step on your higher altar")
def higher(state: State, who: int) -> int:
    return max(state.houses[who].altars.values())


@measure("favours", "promotion on the altar steps that you have reached")
def favours(state: State, who: int) -> int:
    return sum(state.catalogue.favours[height] for height in state.houses[who].altars.values())


@measure("blessings", "blessing of yours")
def blessings(state: State, who: int) -> int:
    heights = state.houses[who].altars.values()
    return sum(height >= step for height in heights for step in state.catalogue.blessing_steps)


@measure("gates", "gate that you hold")
def gates(state: State, who: int) -> int:
    return [gate.holder for gate in state.gates].count(who)


@measure("commanders", "commander of yours in the city")
def commanders(state: State, who: int) -> int:
    house = state.houses[who]
    return sum(house.levels[d] == TOP_LEVEL[d] and house.places[d] in ENDS for d in DICE[HOPLITE])


@measure("citizens", "point of strength of your citizens in the city")
def citizens(state: State, who: int) -> int:
    house, strength = state.houses[who], state.catalogue.strength
    return sum([strength[house.levels[die]] for die in DICE[CITIZEN] if house.places[die] in ENDS])


@measure("seated", "citizen of yours on the council")
def seated(state: State, who: int) -> int:
    return sum(monument.seats_citizen_of(who) for monument in state.monuments)


@measure("pairs", "pair of fulfilled contracts")
def pairs(state: State, who: int) -> int:
    return len(state.houses[who].fulfilled) // 2


@measure("colour", "fulfilled contract of your best colour")
def colour(state: State, who: int) -> int:
    colours = [state.catalogue.contracts[name].colour for name in state.houses[who].fulfilled]
    return max(map(colours.count, colours), default=0)
