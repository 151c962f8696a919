"""Divides the Sanctum into plots, and builds a hall on each."""

from itertools import accumulate, product
from typing import NamedTuple

from quietus_core.assassins.board.notation import Cell, neighbour
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.draft import BoardDraft, DeadEnd, circuit
from quietus_core.assassins.missions.generator.pieces import marked, pieces

WIDTH, HEIGHT = 33, 20

# A plot includes a line of rock on its east and south, so these add up to one less than the board.
_COLUMNS = (
    (9, 15, 8),
    (8, 16, 8),
    (10, 12, 10),
    (9, 9, 14),
    (8, 8, 8, 8),
    (7, 13, 12),
    (10, 14, 8),
)
_FIRST_ROWS = ((8, 7, 4), (4, 7, 8), (8, 4, 7), (9, 6, 4), (4, 6, 9))
_NARROW_ROWS = ((10, 9), (7, 12), (12, 7), (6, 7, 6))
_WIDE_ROWS = ((5, 9, 5), (6, 7, 6), (11, 8), (8, 11))
_WAY_IN = 4
"""The depth of the plot on which the assassins start."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def cells(self) -> list[Cell]:
        columns = range(self.left, self.left + self.width)
        return list(product(columns, range(self.top, self.top + self.height)))

    def borders(self, other: "Box") -> bool:
        """Whether the two share some of a side."""
        across = min(b.left + b.width for b in (self, other)) - max(self.left, other.left)
        down = min(b.top + b.height for b in (self, other)) - max(self.top, other.top)
        return min(across, down) == 0 and max(across, down) >= 1


class Door(NamedTuple):
    """A straight `line` from a hall's circuit to its edge, and the `way` out from there.

    A door that is off the hall's axes has a `flaw`.
    """

    line: list[Cell]
    way: int
    flaw: int

    @property
    def outside(self) -> Cell:
        return neighbour(self.line[-1], self.way)


class Hall(NamedTuple):
    name: str
    plot: Box
    box: Box
    circuit: list[Cell]
    doors: list[Door]


def build_halls(draft: BoardDraft, chance: Chance) -> list[Hall]:
    """Dig the halls and their patrols' circuits. The first is the way in, and has no patrol."""
    way_in, *plots = _plots(chance)
    halls = [_build(draft, chance, chance.pick(pieces().ways_in), ["*.", ".."], way_in)]
    unused = chance.shuffled(pieces().halls)
    for plot in sorted(plots, key=lambda plot: -plot.width * plot.height):
        name, rows = _fitting(chance, unused, plot)
        unused.remove(name)
        halls.append(_build(draft, chance, name, rows, plot))
        draft.patrol(halls[-1].circuit)
    return halls


def _plots(chance: Chance) -> list[Box]:
    widths = chance.pick(_COLUMNS)
    mirrored = chance.toss()
    plots = []
    for left, width in zip(accumulate(widths, initial=1), widths, strict=False):
        rows = _FIRST_ROWS if left == 1 else _WIDE_ROWS if width > 11 else _NARROW_ROWS
        heights = chance.pick(rows)
        for top, height in zip(accumulate(heights, initial=1), heights, strict=False):
            plots.append(Box(WIDTH + 1 - left - width if mirrored else left, top, width, height))
    return sorted(plots, key=lambda plot: plot.height != _WAY_IN)


def _fitting(chance: Chance, names: list[str], plot: Box) -> tuple[str, list[str]]:
    """A hall that fills the plot well, yet leaves rock for the rooms."""
    for name in names:
        rows = pieces().halls[name].split()
        for turned in chance.shuffled([rows, ["".join(row) for row in zip(*rows, strict=True)]]):
            width, height = len(turned[0]), len(turned)
            share = width * height / (plot.width * plot.height)
            if width < plot.width and height < plot.height and 0.3 <= share <= 0.6:
                return name, [row[::-1] for row in turned[::-1]] if chance.toss() else turned
    raise DeadEnd


def _build(draft: BoardDraft, chance: Chance, name: str, rows: list[str], plot: Box) -> Hall:
    width, height = len(rows[0]), len(rows)
    corner = (
        plot.left + _offset(chance, plot.width - width, plot.left == 1, sum(plot[::2]) == WIDTH),
        plot.top + _offset(chance, plot.height - height, plot.top == 1, sum(plot[1::2]) == HEIGHT),
    )
    floor = set(marked(rows, ".*", corner))
    draft.floor |= floor
    box = Box(*corner, width, height)
    corners = marked(rows, "*", corner)
    way_round = circuit(corners, chance.toss())
    return Hall(name, plot, box, way_round, _doors(box, floor, way_round, corners))


def _offset(chance: Chance, places: int, first: bool, last: bool) -> int:
    """Beside the outer wall, a hall leaves either no rock or enough for a room."""
    if first and places > 2:
        return chance.pick((2, 2, places - 1, 0))
    if last and places > 2:
        return places - 1 - chance.pick((2, 2, places - 1, 0))
    return chance.below(places)


def _doors(box: Box, floor: set[Cell], way_round: list[Cell], corners: list[Cell]) -> list[Door]:
    within = set(box.cells())
    doors = []
    for start, way in product(dict.fromkeys(way_round), range(4)):
        line = [start]
        while (ahead := neighbour(line[-1], way)) in floor and ahead not in way_round:
            line.append(ahead)
        if ahead not in within:
            axis = way % 2
            off_centre = abs(2 * (start[axis] - box[axis]) + 1 - box[axis + 2]) > 1
            doors.append(Door(line, way, off_centre * (1 if start in corners else 3)))
    return doors
