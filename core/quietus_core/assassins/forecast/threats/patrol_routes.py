"""Every route that a patrol can take, walked by the real rule with the others standing still."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from quietus_core.assassins.forecast.threats.samples import HIGHEST, enter_chaos
from quietus_core.assassins.rules.chaos_phase.patrol import patrols, walk_patrol
from quietus_core.assassins.rules.play import GameOver, Play
from quietus_core.assassins.state import Chaos, Figure, State

MOST_ROUTES = 32


class _HighestDice:
    def roll(self, sides: int = 6) -> int:
        return sides


class _Walk(Play):
    """Takes the `given` faces at junctions, and notes the other ways on from any later one."""

    __slots__ = ("given", "taken", "untried")

    def __init__(self, state: State) -> None:
        super().__init__(state, _HighestDice())
        self.given: tuple[int, ...] = ()
        self.taken: tuple[int, ...] = ()
        self.untried: list[tuple[int, ...]] = []

    def roll_among(self, way_of: Callable[[int], object]) -> int:
        if len(self.taken) < len(self.given):
            face = self.given[len(self.taken)]
        else:
            face, *others = {way_of(face): face for face in range(1, HIGHEST + 1)}.values()
            self.untried += [(*self.taken, other) for other in others]
        self.taken += (face,)
        return face


def patrol_squares(state: State, pace: int) -> dict[str, tuple[set[str], set[str]]]:
    """For each patrol still to walk: the squares in reach of its die, and those with `pace` too."""
    play = _Walk(state.copy())
    with suppress(GameOver):
        enter_chaos(play)
    if (chaos := state.chaos) and chaos.step != "patrols":
        return {}
    sure, pace = (chaos.pace, chaos.pace) if chaos else (0, pace)
    taken = {
        board: {play.names[f.at] for f in play.state.figures() if play.state.in_temple(f) == board}
        for board in (False, True)
    }
    found = {}
    for guard in patrols(play.state):
        if guard.id in (chaos.left if chaos else state.renegades):
            near, far = found[guard.id] = set[str](), set[str]()
            for route in _routes(play, guard, pace):
                steps = HIGHEST + sure
                while steps < len(route) and route[steps - 1] in taken[state.in_temple(guard)]:
                    steps += 1
                near.update(route[:steps])
                far.update(route)
    return found


def _routes(play: _Walk, guard: Figure, pace: int) -> Iterator[list[str]]:
    """On the highest roll. A lower one walks the first part of one of these."""
    at, facing, status = guard.at, guard.facing, guard.status
    play.untried = [()]
    for _ in range(MOST_ROUTES):
        if not play.untried:
            return
        play.given, play.taken, play.notes = play.untried.pop(0), (), []
        walk_patrol(play, Chaos(pace=pace), guard)
        play.state.put(guard, at)
        guard.facing, guard.status = facing, status
        yield from (data["route"] for kind, data in play.notes if kind == "patrol")
