"""Space: both boards as one grid of numbered squares, with lanes of sight and distance fields.

A set of squares is a *mask*: an integer with one bit for each. The Temple's rows follow the
Sanctum's and no step leads from one to the other, so the distance between them is infinite.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from weakref import ref

from msgspec import Struct

from quietus_core.assassins.board.notation import Cell, column_name
from quietus_core.assassins.board.parsing import LARGEST, Board

FAR = 1 << 30
"""The distance to a square that cannot be reached."""

CACHE_BYTES = 32 << 20
"""Roughly what the lanes and fields of all spaces may take together."""

_DIGITS = str.maketrans("#.", "01")


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@cache
def _row_names(row: int) -> list[str]:
    return [f"{column_name(column)}{row + 1}" for column in range(LARGEST)]


class Cone(Struct, frozen=True, gc=False):
    """The lanes of one square and facing, as far as walls let them run.

    A lane is its squares and its *gates*, of which one must be revealed for the lane to exist.
    """

    squares: int
    lanes: tuple[tuple[int, int], ...]


class Space:
    """The fixed geometry of a mission. Dark rooms count as floor here: callers mask them out."""

    def __init__(self, sanctum: Board, temple: Board) -> None:
        self.stride = max(sanctum.width, temple.width)
        self.temple_start = self.stride * sanctum.height
        self.offsets = (-self.stride, 1, self.stride, -1)
        boards = sanctum, temple
        self.names: list[str] = []
        for board in boards:
            for row in range(board.height):
                self.names += _row_names(row)[: self.stride]
        self.boards = {board.name: self._floor_of(board) for board in boards}
        """The floor of each."""
        self.floor = self.east = self.south = 0
        self._column = int("1".zfill(self.stride) * max(sanctum.height, temple.height), 2)
        """The squares of the first column, for as far as a lane can run."""
        for board in boards:
            self._lay_out(board)
        self.exits = self._exits()
        """For each square, the directions that are open, in compass order, with their offsets."""
        self.cones = _Cones(self)
        """The `Cone` at `square * 4 + facing`."""
        self.fields: dict[tuple[int, int], Field] = {}

    def _floor_of(self, board: Board) -> int:
        marks = "".join(row.ljust(self.stride, "#") for row in board.rows)
        return int(marks.translate(_DIGITS)[::-1] or "0", 2) << self.square(board.name, (0, 0))

    def _lay_out(self, board: Board) -> None:
        floor, first_column = (
            self.boards[board.name],
            self._column << self.square(board.name, (0, 0)),
        )
        east, south = floor & (floor & ~first_column) >> 1, floor & floor >> self.stride
        for one, other in map(sorted, board.walls):
            if board.is_floor(one) and one[1] == other[1]:
                east &= ~(1 << self.square(board.name, one))
            elif board.is_floor(one):
                south &= ~(1 << self.square(board.name, one))
        self.floor |= floor
        self.east |= east
        self.south |= south

    def _exits(self) -> list[dict[int, int]]:
        shapes = {
            opens: {way: offset for way, offset in enumerate(self.offsets) if opens[way] == "1"}
            for opens in product("01", repeat=4)
        }
        masks = self.south << self.stride, self.east, self.south, self.east << 1
        digits = (f"{mask:0{len(self.names)}b}"[::-1] for mask in masks)
        return list(map(shapes.__getitem__, zip(*digits, strict=True)))

    def lane(self, square: int, facing: int) -> int:
        """That square and those ahead of it, up to a wall."""
        last, exits, offset = square, self.exits, self.offsets[facing]
        while facing in exits[last]:
            last += offset
        between = (2 << abs(last - square)) - 1
        return (between if facing % 2 else between & self._column) << min(square, last)

    def names_of(self, mask: int) -> list[str]:
        """In reading order."""
        found, names = [], self.names
        while mask:
            found.append(names[last := mask.bit_length() - 1])
            mask ^= 1 << last
        return found[::-1]

    def square(self, board: str, cell: Cell) -> int:
        return (self.temple_start if board == "temple" else 0) + cell[1] * self.stride + cell[0]

    def floor_square(self, board: str, cell: Cell) -> int | None:
        """Like `square`, for a cell that may be solid or beyond the edge."""
        square = self.square(board, cell)
        inside = cell[0] < self.stride and self.board_of(square) == board
        return square if inside and self.floor >> square & 1 else None

    def board_of(self, square: int) -> str:
        return "sanctum" if square < self.temple_start else "temple"

    def direction(self, square: int, other: int) -> int | None:
        """The way from a square to an adjacent one, or None if they are not adjacent."""
        for way, offset in self.exits[square].items():
            if square + offset == other:
                return way
        return None

    def around(self, mask: int) -> int:
        """The squares adjacent to any of these."""
        east, south, stride = self.east, self.south, self.stride
        return (
            (mask & east) << 1
            | mask >> 1 & east
            | (mask & south) << stride
            | mask >> stride & south
        )

    def areas(self, sources: int, passable: int, steps: int) -> list[int]:
        """The squares within 0, 1, … `steps` of the sources. Unlike a `field`, it is not kept."""
        areas, around = [sources], self.around
        for _ in range(steps):
            areas.append(sources := sources | around(sources) & passable)
        return areas

    def span(self, square: int, other: int) -> int:
        """Rows plus columns apart, which is the distance between squares that share a lane."""
        stride = self.stride
        return abs(square // stride - other // stride) + abs(square % stride - other % stride)

    def sight(self, square: int, facing: int, blockers: int, revealed: int, among: int = 0) -> int:
        """The squares seen. Each lane ends on the first of `blockers` in it.

        With `among`, only the lanes that hold one of those squares are followed.
        """
        seen = 0
        for lane, gates in self.cones[square * 4 + facing].lanes:
            if (among and not lane & among) or not gates & revealed:
                continue
            if not (blocked := lane & blockers):
                seen |= lane
            elif self.offsets[facing] > 0:
                seen |= lane & (blocked ^ (blocked - 1))
            else:
                nearest = blocked.bit_length() - 1
                seen |= lane >> nearest << nearest
        return seen

    def field(self, sources: int, passable: int) -> "Field":
        """Distances from the nearest of `sources`, walking on `passable` squares only."""
        field = self.fields.get(key := (sources, passable))
        if field is None:
            _CACHE.charge(self, 3)
            field = self.fields[key] = Field(self, sources, passable)
        return field


class Field:
    """A distance field, which spreads only as far as it has been asked about."""

    __slots__ = ("_areas", "_passable", "_space", "_whole")

    def __init__(self, space: Space, sources: int, passable: int) -> None:
        self._space = space
        self._passable = passable
        self._areas = [sources]
        self._whole: list[int] | None = None

    def within(self, steps: int) -> int:
        """The squares at this distance or less."""
        areas = self._areas if steps < len(self._areas) else self._spread(steps, 0)
        return areas[steps] if steps < len(areas) else areas[-1]

    def distance(self, square: int, limit: int = FAR) -> int:
        """Steps to the square, or `FAR`. Past `limit`, the answer may be `FAR` too."""
        bit = 1 << square
        areas = self._areas if self._areas[-1] & bit else self._spread(limit, bit)
        return bisect_left(areas, 1, key=bit.__and__) if areas[-1] & bit else FAR

    def _spread(self, steps: int, goal: int) -> list[int]:
        if self._whole:
            return self._whole
        # Threads may share a field, so the list that they see is replaced and never grown.
        areas = self._areas.copy()
        area, around, passable = areas[-1], self._space.around, self._passable
        known, complete = len(areas), False
        for _ in range(known, steps + 1):
            grown = area | around(area) & passable
            if complete := grown == area:
                break
            areas.append(area := grown)
            if area & goal:
                break
        _CACHE.charge(self._space, len(areas) - known)
        if complete:
            self._whole = areas
        if len(areas) >= len(self._areas):
            self._areas = areas
        return areas


class _Cones(dict[int, Cone]):
    def __init__(self, space: Space) -> None:
        self._space = space

    def __missing__(self, key: int) -> Cone:
        square, facing = divmod(key, 4)
        exits, offsets, lane = self._space.exits, self._space.offsets, self._space.lane
        ahead = square + offsets[facing]
        lanes = [(lane(ahead, facing), 1 << square)] if facing in exits[square] else []
        for side in ((facing + 1) % 4, (facing + 3) % 4):
            gates = mask_of(
                square + offsets[first]
                for first, second in ((facing, side), (side, facing))
                if first in exits[square] and second in exits[square + offsets[first]]
            )
            if gates:
                lanes.append((lane(ahead + offsets[side], facing), gates))
        _CACHE.charge(self._space, 8)
        cone = self[key] = Cone(sum(squares for squares, _ in lanes), tuple(lanes))
        return cone


class _Cache:
    """Keeps what all spaces remember within one budget, by making them forget when it is spent."""

    def __init__(self) -> None:
        self._spaces: set[ref[Space]] = set()
        self._spent = 0

    def charge(self, space: Space, masks: int) -> None:
        self._spent += masks * (len(space.names) // 7 + 64)
        if self._spent > CACHE_BYTES:
            # Work may be broken off anywhere, so a space stays listed until it has forgotten.
            for listed in list(self._spaces):
                if each := listed():
                    each.cones.clear()
                    each.fields.clear()
                self._spaces.discard(listed)
            self._spent = 0
        self._spaces.add(ref(space))


_CACHE = _Cache()
