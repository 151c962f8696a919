"""Every way to walk: how soon each square can be reached, and past which renegades' eyes."""

from collections.abc import Iterator
from typing import NamedTuple

from quietus_core.assassins.board.space import FAR
from quietus_core.assassins.rules.assassin_phase.routes import (
    Route,
    best_route,
    passable_for,
    reach_of,
)
from quietus_core.assassins.rules.combat import range_of
from quietus_core.assassins.state import PATROL, Assassin, Figure, State

MOST_WATCHERS = 6


class Watcher(NamedTuple):
    """A patrol that would go on alert, or a ready renegade that would react, on these squares."""

    renegade: Figure
    squares: int


class Stop(NamedTuple):
    """A square, the steps to it, and the watchers passed: one bit for each of `Walks.watchers`."""

    square: int
    steps: int
    passed: int


class Walks:
    """A longer way to a square is kept only if it slips past a watcher that the shorter meets."""

    def __init__(self, state: State, assassin: Assassin, reach: int) -> None:
        self._space = space = state.fortress.space
        self.free = state.revealed & ~state.occupied
        passable = passable_for(state, assassin)
        self.watchers = _watchers(state, assassin, state.within(assassin.at, reach) & self.free)
        self.layers = [{0: 1 << assassin.at}]
        """For each number of steps, the squares newly reached with each set of watchers passed."""
        reached = dict(self.layers[0])
        for _ in range(reach):
            layer: dict[int, int] = {}
            for passed, squares in self.layers[-1].items():
                for key, part in self._split(passed, space.around(squares) & passable):
                    layer[key] = layer.get(key, 0) | part
            for key in sorted(layer):
                for known, squares in reached.items():
                    if known & key == known:
                        layer[key] &= ~squares
                if layer[key]:
                    reached[key] = reached.get(key, 0) | layer[key]
                else:
                    del layer[key]
            self.layers.append(layer)

    def groups(self, reach: int, among: int) -> Iterator[tuple[int, int, int]]:
        """Steps, watchers passed and squares, for the free squares of `among` within reach."""
        among &= self.free
        for steps, layer in enumerate(self.layers[: reach + 1]):
            for passed, squares in layer.items():
                if squares & among:
                    yield steps, passed, squares & among

    def route(self, stop: Stop) -> Route:
        square, passed, ways = stop.square, stop.passed, []
        for layer in reversed(self.layers[: stop.steps]):
            passed, way, square = min(
                (key, way, square + offset)
                for key, squares in layer.items()
                if key & passed == key
                for way, offset in self._space.exits[square].items()
                if squares >> (square + offset) & 1
            )
            ways.append((way + 2) % 4)
        return tuple(reversed(ways))

    def _split(self, passed: int, squares: int) -> list[tuple[int, int]]:
        parts = [(passed, squares)]
        for index, (_, watched) in enumerate(self.watchers):
            if squares & watched and not passed >> index & 1:
                seen = [(key | 1 << index, part & watched) for key, part in parts if part & watched]
                parts = seen + [(key, part & ~watched) for key, part in parts if part & ~watched]
        return parts


def walk_command(state: State, me: Assassin, route: Route) -> str:
    """As much of the route as one command can walk, spelled out only if it has to be."""
    space, squares = state.fortress.space, [me.at]
    for way in route[: reach_of(me)]:
        squares.append(squares[-1] + space.offsets[way])
    while len(squares) > 1 and not state.is_free(squares[-1]):
        squares.pop()
    if len(squares) == 1:
        return "end"
    if best_route(state, me, squares[-1]) == route[: len(squares) - 1]:
        return f"move {space.names[squares[-1]]}"
    return " ".join(["move", *(space.names[square] for square in squares[1:])])


def _watchers(state: State, assassin: Assassin, area: int) -> list[Watcher]:
    if assassin.ignored:
        return []
    space, watchers = state.fortress.space, []
    blockers = state.occupied ^ 1 << assassin.at | state.dark
    for renegade in state.renegades.values():
        at, facing = renegade.at, renegade.facing
        if (renegade.ready or renegade.status == PATROL) and (
            space.cones[at * 4 + facing].squares & area
        ):
            limit = assassin.kind.traits.seen_within
            if renegade.ready:
                limit = min(limit, max(range_of(renegade), 1))
            seen = space.sight(at, facing, blockers, state.revealed) & area
            if seen := seen & state.within(at, limit) if limit < FAR else seen:
                watchers.append(Watcher(renegade, seen))
    watchers.sort(key=lambda each: space.span(each.renegade.at, assassin.at))
    return watchers[:MOST_WATCHERS]
