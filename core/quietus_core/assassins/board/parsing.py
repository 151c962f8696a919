"""Reads the notation of a board and of a room card, and names every mistake in it.

Whether a board makes a playable mission is not judged here: a scenario's need not.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.notation import (
    Cell,
    Pose,
    neighbour,
    parse_direction,
    parse_pose,
    parse_square,
    square_name,
)
from quietus_core.files import Mistakes, quoted

LARGEST = 100
STARS = "^>v<"
PAD = "o"

T = TypeVar("T")
Written = TypeVar("Written")


class RoomSite(Struct, frozen=True):
    """`cells` are in the reading order of a card that has been turned to `facing`."""

    cells: tuple[Cell, ...]
    facing: int
    numeral: int


class Board(Struct, frozen=True, dict=True):
    """One board. `rows` are its map, all as wide, and an arrow is one direction or six."""

    name: str
    width: int
    height: int
    rows: tuple[str, ...]
    walls: frozenset[frozenset[Cell]]
    arrows: dict[Cell, tuple[int, ...]]
    entries: tuple[Pose, ...]
    sites: tuple[RoomSite, ...] = ()
    infiltration: tuple[Pose, ...] = ()
    arrivals: tuple[Cell, ...] = ()
    track: tuple[Cell, ...] = ()
    drask: Pose | None = None

    @cached_property
    def floor(self) -> frozenset[Cell]:
        """With the sites. Play has no need of it, and on a large board it is slow to make."""
        rows = enumerate(self.rows)
        return frozenset((x, y) for y, row in rows for x, mark in enumerate(row) if mark == ".")

    def is_floor(self, cell: Cell) -> bool:
        return _is_floor(self.rows, cell)

    def step(self, cell: Cell, direction: int) -> Cell | None:
        """The adjacent floor square that way, with every room taken as revealed."""
        ahead = neighbour(cell, direction)
        return ahead if ahead in self.floor and frozenset((cell, ahead)) not in self.walls else None


def parse_board(plan: schema.Sanctum | schema.Temple) -> Board:
    """The board that `plan` describes, or `Mistakes`."""
    board, mistakes = salvage_board(plan)
    if mistakes:
        raise Mistakes(mistakes)
    return board


def salvage_board(plan: schema.Sanctum | schema.Temple) -> tuple[Board, list[str]]:
    """The board without what is badly written, and why; or `Mistakes` if the map is at fault."""
    name = "sanctum" if isinstance(plan, schema.Sanctum) else "temple"
    rows = _map_rows(name, plan.map)
    reader = _Reader(name, rows)
    shared = (
        name,
        len(rows[0]),
        len(rows),
        rows,
        frozenset(reader.each("walls", plan.walls, _parse_wall)),
        dict(reader.each("arrows", plan.arrows.items(), _parse_arrow)),
        reader.each("entries", plan.entries, reader.pose),
    )
    if len(plan.entries) > 6:
        reader.mistakes.append(f"{name}.entries: a die picks among 6 entry points at most.")
    if isinstance(plan, schema.Sanctum):
        board = Board(
            *shared,
            sites=reader.each("sites", plan.sites, reader.site),
            infiltration=reader.each("infiltration", plan.infiltration, reader.pose),
        )
    else:
        drask = reader.each("drask", [plan.drask] if plan.drask else [], reader.pose)
        board = Board(
            *shared,
            arrivals=reader.each("arrivals", plan.arrivals, reader.square),
            track=reader.each("track", plan.track, reader.square),
            drask=drask[0] if drask else None,
        )
    return board, reader.mistakes


def parse_layout(room: schema.Room) -> str:
    """The six marks of a room card in reading order, or `Mistakes`."""
    rows = [row.strip().lower() for row in room.layout]
    key = f"rooms, card {room.number}"
    if [len(row) for row in rows] != [3, 3]:
        raise Mistakes([f"{key}: a layout is two rows of three marks."])
    marks = "".join(rows)
    if strange := set(marks) - {".", PAD, *STARS}:
        raise Mistakes([f"{key}: {quoted(min(strange))} is none of the marks . o ^ > v <"])
    return marks


def _is_floor(rows: tuple[str, ...], cell: Cell) -> bool:
    x, y = cell
    return 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] == "."


def _map_rows(name: str, drawing: str) -> tuple[str, ...]:
    rows = [row.strip() for row in drawing.strip().splitlines()]
    if not rows:
        raise Mistakes([f"{name}.map: the map is empty."])
    if (width := max(map(len, rows))) > LARGEST or len(rows) > LARGEST:
        size = f"{width} × {len(rows)} squares; the limit is {LARGEST} × {LARGEST}"
        raise Mistakes([f"{name}.map: the map is {size}."])
    if strange := [
        f"{name}.map: {square_name((x, y))} is {quoted(mark)}; write # for solid and . for floor."
        for y, row in enumerate(rows)
        if row.strip("#.")
        for x, mark in enumerate(row)
        if mark not in "#."
    ]:
        raise Mistakes(strange)
    return tuple(row.ljust(width, "#") for row in rows)


def _parse_wall(text: str) -> frozenset[Cell]:
    if len(sides := text.split("|")) != 2:
        raise ValueError(f"{quoted(text)} should name two squares, such as 'd2|d3'.")
    one, other = map(parse_square, sides)
    if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
        raise ValueError(f"{square_name(one)} and {square_name(other)} are not side by side.")
    return frozenset((one, other))


def _parse_arrow(arrow: tuple[str, str]) -> tuple[Cell, tuple[int, ...]]:
    cell, ways = parse_square(arrow[0]), arrow[1].strip().lower()
    if len(ways) not in (1, 6) or ways.strip("nesw"):
        raise ValueError(
            f"{square_name(cell)} has {quoted(ways)}; write one of n, e, s and w, or six of them."
        )
    return cell, tuple(map(parse_direction, ways))


class _Reader:
    """Reads the lists of one board against its map, and collects the mistakes."""

    def __init__(self, name: str, rows: tuple[str, ...]) -> None:
        self.name = name
        self._rows = rows
        self.mistakes: list[str] = []
        self._in_sites: set[Cell] = set()

    def each(
        self, key: str, items: Iterable[Written], parse: Callable[[Written], T]
    ) -> tuple[T, ...]:
        parsed = []
        for item in items:
            try:
                parsed.append(parse(item))
            except ValueError as mistake:
                self.mistakes.append(f"{self.name}.{key}: {mistake}")
        return tuple(parsed)

    def square(self, text: str) -> Cell:
        return self._on_floor(parse_square(text))

    def pose(self, text: str) -> Pose:
        cell, facing = parse_pose(text)
        return self._on_floor(cell), facing

    def site(self, site: schema.Site) -> RoomSite:
        if len(corners := site.squares.split(":")) != 2:
            raise ValueError(f"{quoted(site.squares)} should name two corners, such as 'd3:f4'.")
        columns, rows = zip(*map(parse_square, corners), strict=True)
        left, top, facing = min(columns), min(rows), parse_direction(site.facing)
        wide, deep = (2, 3) if facing % 2 else (3, 2)
        if (max(columns) - left + 1, max(rows) - top + 1) != (wide, deep):
            raise ValueError(
                f"{quoted(site.squares)} faces {site.facing.strip()}, "
                f"so it must be {wide} squares wide and {deep} deep."
            )
        turned = (
            ((x, y), (1 - y, x), (2 - x, 1 - y), (y, 2 - x))[facing]
            for y in range(2)
            for x in range(3)
        )
        cells = tuple(self._on_floor((left + x, top + y)) for x, y in turned)
        if shared := self._in_sites.intersection(cells):
            raise ValueError(f"{square_name(min(shared))} lies in two sites.")
        self._in_sites.update(cells)
        return RoomSite(cells, facing, site.numeral)

    def _on_floor(self, cell: Cell) -> Cell:
        if not _is_floor(self._rows, cell):
            raise ValueError(f"{square_name(cell)} is not a floor square.")
        return cell
