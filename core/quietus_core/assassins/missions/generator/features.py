"""Fits a dug Sanctum with its sites, entry points and thin walls."""

from collections import deque
from itertools import product
from typing import Any, NamedTuple

from quietus_core.assassins.board.notation import COMPASS, OFFSETS, Cell, neighbour, square_name
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.draft import DeadEnd, Works, apart
from quietus_core.assassins.missions.generator.halls import Hall

_SITES = 12
_BARE_STRETCH = range(-2, 3)
_BREATHING_SPACE = 7
"""No site or entry point is fewer steps than this from the way in."""
_FARTHEST_SITE = range(37, 49)
"""The walk to the last room sets the pace of a game, so it stays near the standard mission's."""


class _Plot(NamedTuple):
    """Rock that could be a site. Its `cells` start with the front row, and `sill` is its door."""

    cells: list[Cell]
    facing: int
    sill: Cell
    charm: float


def distances(works: Works, start: Cell) -> dict[Cell, int]:
    steps = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for way in range(4):
            if (ahead := neighbour(cell, way)) in works.floor and ahead not in steps:
                steps[ahead] = steps[cell] + 1
                queue.append(ahead)
    return steps


def dig_sites(works: Works, chance: Chance, steps: dict[Cell, int]) -> list[dict[str, Any]]:
    """Spread the sites through the rock, with the low numerals farthest in."""
    plots = _plots(works, chance, steps)
    gaps = dict.fromkeys(range(len(plots)), 7)
    chosen: list[_Plot] = []
    for _ in range(_SITES):
        if not gaps:
            raise DeadEnd
        site = plots[max(gaps, key=lambda n: gaps[n] + plots[n].charm)]
        chosen.append(site)
        taken = {neighbour(cell, way) for cell in site.cells for way in range(4)}
        gaps = {
            n: min(gap, apart(site.sill, plots[n].sill))
            for n, gap in gaps.items()
            if taken.isdisjoint(plots[n].cells)
        }
    chosen.sort(key=lambda site: steps[site.sill])
    if steps[chosen[-1].sill] not in _FARTHEST_SITE:
        raise DeadEnd
    for site in chosen:
        _wall_in(works, chance, site)
    return [
        {
            "squares": f"{square_name(min(site.cells))}:{square_name(max(site.cells))}",
            "facing": COMPASS[site.facing],
            "numeral": 3 - 3 * rank // _SITES,
        }
        for rank, site in enumerate(chosen)
    ]


def open_entries(works: Works, chance: Chance, halls: list[Hall], steps: dict[Cell, int]) -> None:
    """Spread six entry points over the halls: in an alcove, or else on the circuit."""
    for hall in chance.shuffled(halls) + halls:
        routes = [
            [door.outside, *door.line[::-1]]
            for door in sorted(chance.shuffled(hall.doors), key=lambda door: door.flaw)
            if works.inside(door.outside)
            and door.outside not in works.floor
            and sum(neighbour(door.outside, way) in works.floor for way in range(4)) == 1
        ]
        routes += [hall.circuit[n : n + 2] for n in range(len(hall.circuit) - 1)]
        routes = [
            route
            for route in routes
            if steps[route[1]] > _BREATHING_SPACE
            and all(apart(route[0], cell) > 3 for cell, _ in works.entries)
        ]
        if routes and len(works.entries) < 6:
            works.floor.add(routes[0][0])
            works.enter(routes[0])
    if len(works.entries) < 6:
        raise DeadEnd
    works.entries.sort()


def raise_screens(works: Works, chance: Chance, halls: list[Hall]) -> None:
    """Put a thin wall across some open floor in each of a few halls, to hide behind."""
    for hall in chance.shuffled(halls)[:4]:
        floor = works.floor.intersection(hall.box.cells())
        for cell, way in chance.shuffled(product(sorted(floor), (1, 2))):
            along = [neighbour(cell, way - 1), cell, neighbour(cell, way + 1)]
            pairs = [(one, neighbour(one, way)) for one in along]
            open_pairs = [pair for pair in pairs if floor.issuperset(pair)]
            # One open pair is left beside the screen, so it cuts nothing off.
            screen = open_pairs[:-1]
            if (
                pairs[1] in open_pairs
                and screen
                and works.walked.isdisjoint(map(frozenset, screen))
            ):
                works.walls += screen
                break


def cut_niches(works: Works, chance: Chance) -> None:
    """Give each long, bare stretch of passage a place to step aside from a patrol."""
    for middle, way in product(sorted(works.floor), (1, 2)):
        across, down = OFFSETS[way]
        stretch = [(middle[0] + n * across, middle[1] + n * down) for n in _BARE_STRETCH]
        sides = (way - 1, way + 1)
        flanks = (neighbour(cell, side) for cell in stretch for side in sides)
        if not works.floor.issuperset(stretch) or not works.floor.isdisjoint(flanks):
            continue
        for side in chance.shuffled(sides):
            niche = neighbour(middle, side)
            if works.inside(niche) and neighbour(niche, side) not in works.floor:
                works.floor.add(niche)
                break


def _plots(works: Works, chance: Chance, steps: dict[Cell, int]) -> list[_Plot]:
    plots = []
    for sill, inward in product(sorted(works.floor), range(4)):
        middle = neighbour(sill, inward)
        if middle in works.floor or steps[sill] < _BREATHING_SPACE:
            continue
        front = [neighbour(middle, (inward + 1) % 4), middle, neighbour(middle, (inward + 3) % 4)]
        cells = front + [neighbour(cell, inward) for cell in front]
        if not works.floor.isdisjoint(cells) or not all(map(works.inside, cells)):
            continue
        facing = (inward + 2) % 4
        frontage = sum(neighbour(cell, facing) in works.floor for cell in front)
        touching = sum(neighbour(cell, way) in works.floor for cell in cells for way in range(4))
        charm = frontage - 1.5 * (touching - frontage) + chance.fraction()
        plots.append(_Plot(cells, facing, sill, charm))
    return plots


def _wall_in(works: Works, chance: Chance, site: _Plot) -> None:
    """Thin walls close every side but the front, and may narrow the door there."""
    jambs = chance.pick(([], [site.cells[0]], [site.cells[2]], [site.cells[0], site.cells[2]]))
    for cell, way in product(site.cells, range(4)):
        beyond = neighbour(cell, way)
        if beyond in works.floor and (way != site.facing or cell in jambs):
            works.walls.append((min(cell, beyond), max(cell, beyond)))
    works.floor.update(site.cells)
