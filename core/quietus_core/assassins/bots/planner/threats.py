"""What one renegade may do in the coming Chaos phase, over all faces of its die.

Other figures are left out, so each forecast depends on a pose alone and can be kept.
"""

from functools import lru_cache
from typing import NamedTuple

from quietus_core.assassins.board.fortress import Fortress
from quietus_core.assassins.board.space import FAR

FACES = 6

# The chance that a patrol walks at least so many squares. Past six it needs Double time.
_WALKS = (1.0, 0.9, 0.77, 0.63, 0.5, 0.36, 0.22, 0.07, 0.05)


class Threat(NamedTuple):
    """The chances that a hunter shoots and that it fights, and how far away it starts."""

    shoot: float
    fight: float
    distance: int


class Glance(NamedTuple):
    """Squares that a patrol first sees from a pose on its walk, and the chance that it does."""

    squares: int
    chance: float
    at: int
    facing: int


class Hunt(dict[int, Threat]):
    """The threat of a hunter in one pose to a lone assassin, by square."""

    def __init__(self, fortress: Fortress, at: int, facing: int, gun: int) -> None:
        self._gun = gun
        self._space, self._at, self._facing = fortress.space, at, facing
        self.reach = self._space.field(1 << at, self._space.floor).within(FACES + max(gun, 1))

    def __missing__(self, square: int) -> Threat:
        threat = self[square] = self._forecast(square)
        return threat

    def _forecast(self, square: int) -> Threat:
        if not self.reach >> square & 1 or square == self._at:
            return Threat(0, 0, FAR)
        space, at, facing = self._space, self._at, self._facing
        field = space.field(1 << square, space.floor)
        if (distance := field.distance(at)) == 1:
            return Threat(0, 1, distance)
        if distance <= self._gun and space.cones[at * 4 + facing].squares >> square & 1:
            return Threat(1, 0, distance)
        shots = 0
        for walked in range(min(FACES + 1, distance - 1)):
            closer, exits = field.within(distance - walked - 1), space.exits[at]
            if facing not in exits or not closer >> (at + exits[facing]) & 1:
                facing = next(way for way, offset in exits.items() if closer >> (at + offset) & 1)
            if walked and distance - walked <= self._gun:
                shots += space.cones[at * 4 + facing].squares >> square & 1
            at += exits[facing]
        return Threat(shots / FACES, max(FACES + 2 - distance, 0) / FACES, distance)


@lru_cache(maxsize=1024)
def hunt_from(fortress: Fortress, at: int, facing: int, gun: int) -> Hunt:
    """`gun` is the range of its shot."""
    return Hunt(fortress, at, facing, gun)


@lru_cache(maxsize=2048)
def beat_from(
    fortress: Fortress, at: int, facing: int, seen_within: int, walks: bool
) -> tuple[int, tuple[Glance, ...]]:
    """All that a patrol may see, and each glance by which it would."""
    space, glances, everything = fortress.space, [], 0
    branches = [(at, facing, 0, 1.0, 0, True)]
    while branches:
        at, facing, walked, share, seen, turned = branches.pop()
        sight = space.cones[at * 4 + facing].squares
        if seen_within < FAR:
            sight &= space.field(1 << at, space.floor).within(seen_within)
        if sight & ~seen:
            glances.append(Glance(sight & ~seen, share * _WALKS[walked], at, facing))
            everything |= sight
        seen |= sight
        if not turned and (ways := fortress.arrows.get(at)):
            for way in sorted(set(ways)):
                branches.append((at, way, walked, share * ways.count(way) / len(ways), seen, True))
        elif walks and walked + 1 < len(_WALKS) and (offset := space.exits[at].get(facing)):
            branches.append((at + offset, facing, walked + 1, share, seen, False))
    return everything, tuple(glances)
