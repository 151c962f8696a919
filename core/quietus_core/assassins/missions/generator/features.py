"""Fits a dug Sanctum with its sites, entry points and thin walls."""

from collections import deque
from itertools import product
from typing import Any, NamedTuple

from quietus_core.assassins.board.notation import COMPASS, OFFSETS, Cell, neighbour, square_name
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.draft import BoardDraft, DeadEnd, apart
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


def distances(draft: BoardDraft, start: Cell) -> dict[Cell, int]:
    steps = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for way in range(4):
            if (ahead := neighbour(cell, way)) in draft.floor and ahead not in steps:
                steps[ahead] = steps[cell] + 1
                queue.append(ahead)
    return steps


def dig_sites(draft: BoardDraft, chance: Chance, steps: dict[Cell, int]) -> list[dict[str, Any]]:
    """Spread the sites through the rock, with the low numerals farthest in."""
    plots = _plots(draft, chance, steps)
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
        _wall_in(draft, chance, site)
    return [
        {
            "squares": f"{square_name(min(site.cells))}:{square_name(max(site.cells))}",
            "facing": COMPASS[site.facing],
            "numeral": 3 - 3 * rank // _SITES,
        }
        for rank, site in enumerate(chosen)
    ]


def open_entries(
    draft: BoardDraft, chance: Chance, halls: list[Hall], steps: dict[Cell, int]
) -> None:
    """Spread six entry points over the halls: in an alcove, or else on the circuit."""
    for hall in chance.shuffled(halls) + halls:
        routes = [
            [door.outside, *door.line[::-1]]
            for door in sorted(chance.shuffled(hall.doors), key=lambda door: door.flaw)
            if draft.inside(door.outside)
            and door.outside not in draft.floor
            and sum(neighbour(door.outside, way) in draft.floor for way in range(4)) == 1
        ]
        routes += [hall.circuit[n : n + 2] for n in range(len(hall.circuit) - 1)]
        routes = [
            route
            for route in routes
            if steps[route[1]] > _BREATHING_SPACE
            and all(apart(route[0], cell) > 3 for cell, _ in draft.entries)
        ]
        if routes and len(draft.entries) < 6:
            draft.floor.add(routes[0][0])
            draft.enter(routes[0])
    if len(draft.entries) < 6:
        raise DeadEnd
    draft.entries.sort()


def raise_screens(draft: BoardDraft, chance: Chance, halls: list[Hall]) -> None:
    """Put a thin wall across some open floor in each of a few halls, to hide behind."""
    for hall in chance.shuffled(halls)[:4]:
        floor = draft.floor.intersection(hall.box.cells())
        for cell, way in chance.shuffled(product(sorted(floor), (1, 2))):
            along = [neighbour(cell, way - 1), cell, neighbour(cell, way + 1)]
            pairs = [(one, neighbour(one, way)) for one in along]
            open_pairs = [pair for pair in pairs if floor.issuperset(pair)]
            # One open pair is left beside the screen, so it cuts nothing off.
            screen = open_pairs[:-1]
            if (
                pairs[1] in open_pairs
                and screen
                and draft.walked.isdisjoint(map(frozenset, screen))
            ):
                draft.walls += screen
                break


def cut_niches(draft: BoardDraft, chance: Chance) -> None:
    """Give each long, bare stretch of passage a place to step aside from a patrol."""
    for middle, way in product(sorted(draft.floor), (1, 2)):
        across, down = OFFSETS[way]
        stretch = [(middle[0] + n * across, middle[1] + n * down) for n in _BARE_STRETCH]
        sides = (way - 1, way + 1)
        flanks = (neighbour(cell, side) for cell in stretch for side in sides)
        if not draft.floor.issuperset(stretch) or not draft.floor.isdisjoint(flanks):
            continue
        for side in chance.shuffled(sides):
            niche = neighbour(middle, side)
            if draft.inside(niche) and neighbour(niche, side) not in draft.floor:
                draft.floor.add(niche)
                break


def _plots(draft: BoardDraft, chance: Chance, steps: dict[Cell, int]) -> list[_Plot]:
    plots = []
    for sill, inward in product(sorted(draft.floor), range(4)):
        middle = neighbour(sill, inward)
        if middle in draft.floor or steps[sill] < _BREATHING_SPACE:
            continue
        front = [neighbour(middle, (inward + 1) % 4), middle, neighbour(middle, (inward + 3) % 4)]
        cells = front + [neighbour(cell, inward) for cell in front]
        if not draft.floor.isdisjoint(cells) or not all(map(draft.inside, cells)):
            continue
        facing = (inward + 2) % 4
        frontage = sum(neighbour(cell, facing) in draft.floor for cell in front)
        touching = sum(neighbour(cell, way) in draft.floor for cell in cells for way in range(4))
        charm = frontage - 1.5 * (touching - frontage) + chance.fraction()
        plots.append(_Plot(cells, facing, sill, charm))
    return plots


def _wall_in(draft: BoardDraft, chance: Chance, site: _Plot) -> None:
    """Thin walls close every side but the front, and may narrow the door there."""
    jambs = chance.pick(([], [site.cells[0]], [site.cells[2]], [site.cells[0], site.cells[2]]))
    for cell, way in product(site.cells, range(4)):
        beyond = neighbour(cell, way)
        if beyond in draft.floor and (way != site.facing or cell in jambs):
            draft.walls.append((min(cell, beyond), max(cell, beyond)))
    draft.floor.update(site.cells)
