"""Plays a command by the real rules, once for each way in which its dice can matter."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from random import Random
from typing import Any, TypeAlias

from quietus_core.assassins.commands import resolve
from quietus_core.assassins.odds import chance_of
from quietus_core.assassins.play import GameOver, Note, Play
from quietus_core.assassins.state import State

MOST_TRIALS = 256
"""Enough for every way that eight attacks can go, or that three marines can enter."""

SAMPLES = 64
"""The further trials that stand for all the rest, when there are more ways than that."""

Forks: TypeAlias = tuple[int, ...]
"""Which way each roll goes, as an index into the ways that it can."""


class _ForkingDice:
    """Follow the given forks, and after them the likeliest, or with `random` any by its chance."""

    __slots__ = ("_forks", "_random", "chance", "passed")

    def __init__(self, forks: Forks, random: Random | None = None) -> None:
        self._forks, self._random = iter(forks), random
        self.chance = 1.0
        self.passed: list[tuple[int, float, Sequence[float]]] = []
        """For each roll: the way taken, the chance of getting to it, and that of each way."""

    def roll(self, sides: int = 6) -> int:
        return self.fork([1 / sides] * sides) + 1

    def fork(self, chances: Sequence[float]) -> int:
        if (way := next(self._forks, None)) is None:
            if self._random:
                (way,) = self._random.choices(range(len(chances)), chances)
            else:
                way = chances.index(max(chances))
        self.passed.append((way, self.chance, chances))
        self.chance *= chances[way]
        return way


class _Trial(Play):
    """A room that it reveals is bare floor, and it stops where the Chaos phase would begin."""

    __slots__ = ()
    dice: _ForkingDice

    def roll_for(self, needs: int, dice: int = 1) -> list[int]:
        fails = (1 - chance_of(needs)) ** dice
        return [1 if self.dice.fork((1 - fails, fails)) else 6] * dice

    def roll_for_later(self) -> int:
        return 1

    def note(self, kind: str, /, **data: Any) -> None:
        self.notes.append((kind, data))
        if kind == "chaos":
            raise GameOver


def rehearse(state: State, role: str, command: str) -> Iterator[tuple[float, list[Note]]]:
    """Each way that a legal command can go, with its chance. The chances add up to 1."""

    def notes(dice: _ForkingDice) -> list[Note]:
        trial = _Trial(state.copy(), dice)
        trial.state.room_deck = ()
        resolve(trial, role, command)
        return trial.notes

    untried: list[tuple[float, Forks]] = [(-1.0, ())]
    for _ in range(MOST_TRIALS):
        _, forks = heappop(untried)
        told = notes(dice := _ForkingDice(forks))
        yield dice.chance, told
        for taken, before, chances in dice.passed[len(forks) :]:
            for way, chance in enumerate(chances):
                if chance and way != taken:
                    heappush(untried, (-before * chance, (*forks, way)))
            forks += (taken,)
        if not untried:
            return
    random, chances = Random(0), [-chance for chance, _ in untried]
    for _, forks in random.choices(untried, chances, k=SAMPLES):
        yield sum(chances) / SAMPLES, notes(_ForkingDice(forks, random))
