"""A board while it is being dug, and the patrol routes laid on it."""

from itertools import pairwise
from typing import Any

from quietus_core.assassins.board.notation import COMPASS, OFFSETS, Cell, Pose, square_name


class DeadEnd(Exception):
    """This attempt cannot make a good fortress, so the next one starts afresh."""


class BoardDraft:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.floor: set[Cell] = set()
        self.walls: list[tuple[Cell, Cell]] = []
        self.entries: list[Pose] = []
        self.walked: set[frozenset[Cell]] = set()
        self._ways: dict[Cell, list[int]] = {}
        self._arrivals: dict[Cell, set[int]] = {}

    def inside(self, cell: Cell) -> bool:
        return 0 < cell[0] < self.width - 1 and 0 < cell[1] < self.height - 1

    def patrol(self, route: list[Cell]) -> None:
        """Send patrols along these cells. Where routes part, a junction results."""
        for cell, ahead in pairwise(route):
            way = heading(cell, ahead)
            self._ways.setdefault(cell, []).append(way)
            self._arrivals.setdefault(ahead, set()).add(way)
            self.walked.add(frozenset((cell, ahead)))

    def enter(self, route: list[Cell]) -> None:
        """Make an entry point of a route's first cell. The route must end on another one."""
        self.entries.append((route[0], heading(route[0], route[1])))
        if frozenset(route[:2]) not in self.walked:
            self.patrol(route)

    def written(self) -> dict[str, Any]:
        """The keys that both boards have in a mission file."""
        rows = (
            "".join("." if (x, y) in self.floor else "#" for x in range(self.width))
            for y in range(self.height)
        )
        arrows = {}
        for cell, ways in sorted(self._ways.items(), key=lambda arrow: arrow[0][::-1]):
            if len(ways) > 1:
                faces = sorted((ways[::-1] * 3)[:6])
                arrows[square_name(cell)] = "".join(COMPASS[way] for way in faces)
            elif self._arrivals.get(cell, set()) - set(ways):
                arrows[square_name(cell)] = COMPASS[ways[0]]
        return {
            "map": "\n".join(rows),
            "entries": [pose_name(entry) for entry in self.entries],
            "walls": [f"{square_name(one)}|{square_name(other)}" for one, other in self.walls],
            "arrows": arrows,
        }


def heading(cell: Cell, ahead: Cell) -> int:
    return OFFSETS.index((ahead[0] - cell[0], ahead[1] - cell[1]))


def pose_name(pose: Pose) -> str:
    return f"{square_name(pose[0])} {COMPASS[pose[1]]}"


def apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def circuit(corners: list[Cell], clockwise: bool) -> list[Cell]:
    """The way round a rectangle and back to its first cell, or a lone cell."""
    (left, top), (right, bottom) = min(corners), max(corners)
    cells = [
        *((x, top) for x in range(left, right)),
        *((right, y) for y in range(top, bottom)),
        *((x, bottom) for x in range(right, left, -1)),
        *((left, y) for y in range(bottom, top, -1)),
        (left, top),
    ]
    return cells if clockwise else cells[::-1]
