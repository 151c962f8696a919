"""Who sees whom, and who stands next to whom."""

from quietus_core.assassins.board.space import FAR
from quietus_core.assassins.state import PATROL, STUNNED, Assassin, Figure, State


def squares_seen(state: State, square: int, facing: int) -> int:
    return state.fortress.space.sight(square, facing, state.occupied | state.dark, state.revealed)


def in_sight(state: State, square: int, facing: int, target: int) -> bool:
    space, bit = state.fortress.space, 1 << target
    if not space.cones[square * 4 + facing].squares & bit:
        return False
    return bool(space.sight(square, facing, state.occupied | state.dark, state.revealed, bit) & bit)


def sees(state: State, watcher: Figure, target: Figure) -> bool:
    return watcher.status != STUNNED and in_sight(state, watcher.at, watcher.facing, target.at)


def notices(state: State, renegade: Figure, assassin: Assassin) -> bool:
    """Whether a renegade sees an assassin, who may be hidden or disguised."""
    if renegade.status == STUNNED or not in_sight(state, renegade.at, renegade.facing, assassin.at):
        return False
    if assassin.effects and assassin.ignored:
        return False
    limit = assassin.kind.traits.seen_within
    return limit == FAR or state.fortress.space.span(renegade.at, assassin.at) <= limit


def noticed(state: State, renegade: Figure) -> list[Assassin]:
    cone, seen = state.fortress.space.cones[renegade.at * 4 + renegade.facing].squares, []
    if cone & state.occupied:
        for assassin in state.assassins.values():
            if cone >> assassin.at & 1 and notices(state, renegade, assassin):
                seen.append(assassin)
    return seen


def first_noticed(state: State, renegade: Figure) -> Assassin | None:
    seen = noticed(state, renegade)
    return seen[0] if seen else None


def spotters(state: State) -> list[tuple[Figure, Assassin]]:
    """Each renegade on patrol that sees an assassin, with the first that it sees."""
    cones, assassins, found = state.fortress.space.cones, 0, []
    for renegade in state.renegades.values():
        if renegade.status == PATROL:
            assassins = assassins or assassin_squares(state)
            faces = cones[renegade.at * 4 + renegade.facing].squares & assassins
            if faces and (assassin := first_noticed(state, renegade)):
                found.append((renegade, assassin))
    return found


def dark_site_in_sight(state: State) -> tuple[int, Assassin] | None:
    """The first unrevealed site in the map's list that an assassin sees, and who sees it."""
    cones, found = state.fortress.space.cones, None
    for assassin in state.assassins.values():
        if not cones[assassin.at * 4 + assassin.facing].squares & state.dark:
            continue
        seen = squares_seen(state, assassin.at, assassin.facing) & state.dark
        if seen and assassin.status != STUNNED:
            first = next(n for n, site in enumerate(state.fortress.sites) if site.mask & seen)
            if found is None or first < found[0]:
                found = first, assassin
    return found


def watchers(state: State, assassin: Assassin, among: int) -> list[tuple[Figure, int]]:
    """Each renegade that would see the assassin on free squares of `among`, with those squares."""
    if assassin.ignored:
        return []
    space, limit, found = state.fortress.space, assassin.kind.traits.seen_within, []
    cones, blockers = space.cones, state.occupied ^ 1 << assassin.at | state.dark
    among ^= among & blockers
    for renegade in state.renegades.values():
        at, facing = renegade.at, renegade.facing
        if renegade.status != STUNNED and cones[at * 4 + facing].squares & among:
            seen = space.sight(at, facing, blockers, state.revealed) & among
            if seen and limit != FAR:
                seen &= state.within(at, limit)
            if seen:
                found.append((renegade, seen))
    return found


def exposed_squares(state: State, assassin: Assassin, among: int) -> int:
    """Those of `among` that are free, and on which a renegade would see the assassin."""
    return squares_of(watchers(state, assassin, among))


def squares_of(watching: list[tuple[Figure, int]]) -> int:
    squares = 0
    for _, seen in watching:
        squares |= seen
    return squares


def assassin_squares(state: State) -> int:
    mask = 0
    for assassin in state.assassins.values():
        mask |= 1 << assassin.at
    return mask


def noticeable(state: State) -> list[Assassin]:
    """The assassins that renegades do not ignore."""
    return [each for each in state.assassins.values() if not (each.effects and each.ignored)]


def adjacent_assassins(state: State, square: int) -> list[Assassin]:
    """As a renegade on that square counts them."""
    offsets, found = state.fortress.space.exits[square].values(), []
    for each in state.assassins.values():
        if each.at - square in offsets and not (each.effects and each.ignored):
            found.append(each)
    return found


def renegades_on(state: State, squares: int) -> list[Figure]:
    if not squares & state.occupied:
        return []
    return [renegade for renegade in state.renegades.values() if squares >> renegade.at & 1]
