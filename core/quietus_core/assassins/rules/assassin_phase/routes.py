"""Routes: the best one to a square, and checking one that a player spells out.

A route is the direction of each step, so comparing two as tuples compares them in compass order.
"""

from collections.abc import Sequence
from typing import TypeAlias

from quietus_core.assassins.board.notation import parse_square
from quietus_core.assassins.board.space import FAR, Space, squares_in
from quietus_core.assassins.rules.assassin_phase.activation import action_barred
from quietus_core.assassins.rules.play import illegal
from quietus_core.assassins.rules.sight import (
    assassin_squares,
    exposed_squares,
    squares_of,
    watchers,
)
from quietus_core.assassins.state import MOVE, Assassin, Figure, State

Route: TypeAlias = tuple[int, ...]

_STEPS = (0,), (1,), (2,), (3,)


def reach_of(assassin: Assassin) -> int:
    """The most steps that one `move` can take."""
    return assassin.steps + (0 if action_barred(assassin, "move") else MOVE)


def passable_for(state: State, assassin: Assassin) -> int:
    if assassin.kind.traits.passes_anyone:
        return state.revealed
    return state.revealed & ~state.occupied | assassin_squares(state)


def in_reach(state: State, assassin: Assassin) -> int:
    """The free squares on which a `move` can finish."""
    passable = passable_for(state, assassin)
    areas = state.fortress.space.areas(1 << assassin.at, passable, reach_of(assassin))
    return areas[-1] & ~state.occupied


def watchers_in_reach(state: State, assassin: Assassin) -> list[tuple[Figure, int]]:
    reach = reach_of(assassin)
    return watchers(state, assassin, state.within(assassin.at, reach)) if reach else []


def best_routes(state: State, assassin: Assassin, exposed: int | None = None) -> dict[int, Route]:
    """The best route to each free square in reach. Give the `exposed` ones if they are at hand."""
    exits, reach, in_hand = state.fortress.space.exits, reach_of(assassin), assassin.steps
    passable = passable_for(state, assassin)
    if exposed is None:
        exposed = squares_of(watchers_in_reach(state, assassin))
    layer: dict[int, tuple[int, Route]] = {assassin.at: (0, ())}
    least = {assassin.at: 0}
    best: dict[int, Route] = {}
    for length in range(1, reach + 1):
        # A longer way to a square is worth following only if it is less exposed.
        longer: dict[int, tuple[int, Route]] = {}
        for square, (exposure, route) in layer.items():
            for way, offset in exits[square].items():
                if exposure >= (known := least.get(ahead := square + offset, FAR)):
                    continue
                if known == FAR and not passable >> ahead & 1:
                    least[ahead] = 0
                elif (cost := exposure + (exposed >> ahead & 1)) < known:
                    option = cost, route + _STEPS[way]
                    if ahead not in longer or option < longer[ahead]:
                        longer[ahead] = option
        layer = longer
        for square, (exposure, route) in layer.items():
            least[square] = exposure
            if length <= in_hand or square not in best or len(best[square]) > in_hand:
                best[square] = route
    for square in squares_in(passable & state.occupied):
        best.pop(square, None)
    return best


def best_route(state: State, assassin: Assassin, goal: int) -> Route:
    """One entry of `best_routes`, found on masks at a fraction of the cost. Empty if none."""
    space, start = state.fortress.space, 1 << assassin.at
    areas = space.areas(1 << goal, passable_for(state, assassin), reach_of(assassin))
    if not areas[-1] & start:
        return ()
    if areas[assassin.steps] & start:
        del areas[assassin.steps + 1 :]
    # Every route enters the goal, so its exposure decides nothing.
    exposed = exposed_squares(state, assassin, areas[-1] ^ start ^ 1 << goal)
    tiers = _by_exposure(space, areas, exposed, start) if exposed else [areas]
    risks, square, route = len(tiers) - 1, assassin.at, []
    length = next(steps for steps, area in enumerate(tiers[-1]) if area & start)
    for left in reversed(range(length)):
        for way, offset in space.exits[square].items():
            if tiers[risks][left] >> (square + offset) & 1:
                route.append(way)
                square += offset
                risks -= exposed >> square & 1
                break
    return tuple(route)


def _by_exposure(space: Space, areas: list[int], exposed: int, start: int) -> list[list[int]]:
    """The tiers of `areas`, up to the first that holds the start.

    Item `n` of tier `k` is the squares that lead to the goal within `n` steps by way of at most
    `k` exposed squares, themselves included.
    """
    hidden = areas[-1] & ~exposed
    tiers: list[list[int]] = []
    safer = [0] * len(areas)
    while not safer[-1] & start:
        tier = areas[:1]
        for fewer in safer[:-1]:
            risky = space.around(fewer) & exposed if fewer else 0
            tier.append(tier[-1] | space.around(tier[-1]) & hidden | risky)
        tiers.append(safer := tier)
    return tiers


def plan_route(state: State, assassin: Assassin, words: Sequence[str]) -> Route:
    """The route that the squares of a `move` command mean, or `Refused`."""
    if not words:
        raise illegal("Say where to move, as in 'move c4'.")
    squares = [_square(state, assassin, word) for word in words]
    last, name = squares[-1], words[-1]
    if last != assassin.at and not state.is_free(last):
        raise illegal(f"A move must finish on a free square, and {name} is taken.")
    if len(squares) > 1:
        route = _spelled_route(state, assassin, squares)
        if len(route) > reach_of(assassin):
            raise illegal(_too_far(assassin, "That route is", len(route)))
        return route
    if last == assassin.at:
        raise illegal(f"{assassin.name} is already on {name}.")
    if best := best_route(state, assassin, last):
        return best
    steps = state.fortress.space.field(1 << assassin.at, passable_for(state, assassin))
    if (needed := steps.distance(last)) == FAR:
        raise illegal(f"{assassin.name} has no way to {name}.")
    raise illegal(_too_far(assassin, f"The way to {name} is", needed))


def _square(state: State, assassin: Assassin, word: str) -> int:
    space = state.fortress.space
    try:
        square = space.floor_square(space.board_of(assassin.at), parse_square(word))
    except ValueError as mistake:
        raise illegal(str(mistake)) from None
    if square is None:
        raise illegal(f"{word} is not a floor square.")
    if state.dark >> square & 1:
        raise illegal(f"{word} is in a room that nobody has seen yet. Look into it first.")
    return square


def _spelled_route(state: State, assassin: Assassin, squares: list[int]) -> Route:
    space, passable = state.fortress.space, passable_for(state, assassin)
    route, here = [], assassin.at
    for square in squares:
        if (way := space.direction(here, square)) is None:
            raise illegal(f"{space.names[square]} is not adjacent to {space.names[here]}.")
        if not passable >> square & 1:
            raise illegal(f"{assassin.name} cannot pass the figure on {space.names[square]}.")
        route.append(way)
        here = square
    return tuple(route)


def _too_far(assassin: Assassin, subject: str, needed: int) -> str:
    steps = "1 step" if needed == 1 else f"{needed} steps"
    sentence = f"{subject} {steps} long, and {assassin.name} can take {reach_of(assassin)}."
    return f"{sentence} {action_barred(assassin, 'move')}".rstrip()
