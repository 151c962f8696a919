"""Distance tables, as lists by square, for the many look-ups of a search."""

from functools import lru_cache
from typing import NamedTuple

from quietus_core.assassins.board.space import Space, squares_in

UNREACHABLE = 9999


class Way(NamedTuple):
    """From each square: the `steps` to the best of some goals, and which `goal` that is."""

    steps: list[int]
    goal: list[int]


@lru_cache(maxsize=256)
def way_through(space: Space, stops: tuple[int, ...], passable: int) -> Way:
    """The shortest way that touches each of these masks in turn. Its goals are in the first."""
    size, exits = len(space.names), space.exits
    onward = way_through(space, stops[1:], passable).steps if stops[1:] else [0] * size
    starts: dict[int, list[int]] = {}
    for square in squares_in(stops[0]):
        starts.setdefault(onward[square] % UNREACHABLE, []).append(square)
    steps, goal = [UNREACHABLE] * size, [0] * size
    front: list[int] = []
    distance = min(starts, default=0)
    while front or starts:
        for square in starts.pop(distance, ()):
            if steps[square] > distance:
                steps[square], goal[square] = distance, square
                front.append(square)
        distance += 1
        behind, front = front, []
        for square in behind:
            for offset in exits[square].values():
                if steps[ahead := square + offset] == UNREACHABLE and passable >> ahead & 1:
                    steps[ahead], goal[ahead] = distance, goal[square]
                    front.append(ahead)
    return Way(steps, goal)
