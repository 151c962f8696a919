"""Plays a command by the real rules, once for each way in which its dice can matter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from random import Random
from typing import Any, TypeAlias

from quietus_core.assassins.board.fortress import Spot
from quietus_core.assassins.forecast.odds import chance_of
from quietus_core.assassins.forecast.onlookers import Onlookers
from quietus_core.assassins.rules.play import Deed, GameOver, Note, Play
from quietus_core.assassins.rules.sight import assassin_squares
from quietus_core.assassins.state import State

MOST_TRIALS = 256
"""Enough for every way that eight attacks can go, or that three marines can enter."""

SAMPLES = 64
"""The further trials that stand for all the rest, when there are more ways than that."""

MOST_NOTES = 16_000
"""Ends the trials early if a mission's own tactic does a great deal in each."""

Forks: TypeAlias = tuple[int, ...]
"""Which way each roll goes, as an index into the ways that it can."""

SUCCEEDS, FAILS = 0, 1
"""The two ways of a roll that must reach a number."""

Way: TypeAlias = tuple[float, list[Note]]
"""One way that a command can go: its chance, and what happens."""


class _ForkingDice:
    """Follow the given forks, and after them the likeliest, or with `random` any by its chance."""

    __slots__ = ("_forks", "_random", "chosen")

    def __init__(self, forks: Iterable[int], random: Random | None = None) -> None:
        self._forks, self._random = iter(forks), random
        self.chosen: list[tuple[int, Sequence[float]]] = []
        """For each roll past the given forks: the way taken, and the chance of each way."""

    def roll(self, sides: int = 6) -> int:
        return self.fork([1 / sides] * sides) + 1

    def fork(self, chances: Sequence[float]) -> int:
        if (way := next(self._forks, None)) is None:
            if self._random:
                (way,) = self._random.choices(range(len(chances)), chances)
            else:
                way = chances.index(max(chances))
            self.chosen.append((way, chances))
        return way


class _Trial(Play):
    """A room that it reveals is bare floor, and it stops where the Chaos phase would begin."""

    __slots__ = ()
    dice: _ForkingDice

    def roll_for(self, needs: int, dice: int = 1) -> list[int]:
        fails = (1 - chance_of(needs)) ** dice
        return [needs if self.dice.fork((1 - fails, fails)) == SUCCEEDS else needs - 1]

    def roll_among(self, way_of: Callable[[int], object]) -> int:
        faces, chances = _alike(tuple(map(way_of, range(1, 7))))
        return faces[self.dice.fork(chances)]

    def roll_for_entry(self, way_of: Callable[[int], object], entries: Sequence[Spot]) -> int:
        """Before the Chaos phase a newcomer can only see, or stand in another's line of sight."""
        cones, team = self.space.cones, assassin_squares(self.state)
        faced = any(cones[at * 4 + facing].squares & team for at, facing in entries)
        return self.roll_among(way_of) if faced or not Onlookers(self.state).calm else 1

    def roll_for_later(self) -> int:
        return 1

    def note(self, kind: str, /, **data: Any) -> None:
        self.notes.append((kind, data))
        if kind == "chaos":
            raise GameOver


@lru_cache(maxsize=1024)
def _alike(ways: tuple[object, ...]) -> tuple[list[int], list[float]]:
    """From the way that each face of a die picks: a face for each way, and its chance."""
    distinct = dict.fromkeys(ways)
    return [ways.index(way) + 1 for way in distinct], [ways.count(way) / 6 for way in distinct]


def trial(state: State, command: Deed, forks: Iterable[int]) -> list[Note]:
    """What a legal command does if its rolls go these ways, possible or not."""
    return _played(state, command, _ForkingDice(forks))


def rehearse(
    state: State, command: Deed, given: Forks = (), budget: int = MOST_NOTES
) -> Iterator[Way]:
    """Each way that a legal command can go after the `given` rolls. The chances add up to 1."""
    untried: list[tuple[float, Forks]] = [(-1.0, given)]
    work = 0
    for _ in range(MOST_TRIALS):
        negated, forks = heappop(untried)
        notes = _played(state, command, dice := _ForkingDice(forks))
        so_far = -negated
        for taken, chances in dice.chosen:
            for way, chance in enumerate(chances):
                if chance and way != taken:
                    heappush(untried, (-so_far * chance, (*forks, way)))
            forks += (taken,)
            so_far *= chances[taken]
        yield so_far, notes
        if not untried:
            return
        if (work := work + len(notes)) > budget:
            break
    random, weights = Random(0), [-negated for negated, _ in untried]
    samples = min(max(budget // len(notes), SAMPLES // 4), SAMPLES)
    for _, forks in random.choices(untried, weights, k=samples):
        yield sum(weights) / samples, _played(state, command, _ForkingDice(forks, random))


def _played(state: State, command: Deed, dice: _ForkingDice) -> list[Note]:
    play = _Trial(state.copy(), dice)
    play.state.room_deck = ()
    command(play)
    return play.notes
