"""A patrol's walk in the Chaos phase."""

from functools import partial

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.rules.alert import raise_alert
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.sight import assassin_squares, first_noticed
from quietus_core.assassins.state import PATROL, Assassin, Chaos, Figure, State

LONGEST_OVERRUN = 20


def patrols(state: State) -> list[Figure]:
    """The renegades on patrol that walk, which leaves out Drask."""
    return [
        renegade
        for renegade in state.renegades.values()
        if renegade.status == PATROL and not renegade.kind.traits.stands_still
    ]


def _way_of(ways: tuple[int, ...], face: int) -> int:
    return ways[face - 1]


def walk_patrol(play: Play, chaos: Chaos, guard: Figure) -> None:
    if seen := first_noticed(play.state, guard) or _walk(play, guard, chaos.pace):
        raise_alert(play, guard, "sight", seen)


def _walk(play: Play, guard: Figure, pace: int) -> Assassin | None:
    """Walk until the roll is spent or an assassin is seen, and return that assassin.

    The figure itself is moved to free squares only, so a blocked walk has nothing to take back.
    """
    state, exits, arrows = play.state, play.space.exits, play.state.fortress.arrows
    passable = state.revealed & ~assassin_squares(state)
    dice = [play.dice.roll()]
    distance = dice[0] + pace
    square, facing, seen = guard.at, guard.facing, None
    route: list[str] = []
    kept = 0
    while len(route) < distance + LONGEST_OVERRUN:
        offset = exits[square].get(facing)
        if not offset or not passable >> (square + offset) & 1:
            break
        square += offset
        route.append(play.names[square])
        if free := square == guard.at or not state.occupied >> square & 1:
            state.put(guard, square)
            guard.facing, kept = facing, len(route)
            if seen := first_noticed(state, guard):
                break
        if ways := arrows.get(square):
            if len(ways) > 1:
                dice.append(play.roll_among(partial(_way_of, ways)))
            facing = ways[dice[-1] - 1] if len(ways) > 1 else ways[0]
            if free:
                guard.facing = facing
                seen = first_noticed(state, guard)
        if seen or (free and kept >= distance):
            break
    play.note("patrol", id=guard.id, dice=dice, route=route[:kept], facing=COMPASS[guard.facing])
    return seen
