"""Dice: the only source of chance that rules may use."""

import hashlib
import hmac
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Protocol

RECIPE = 1
"""The version of the recipe in `draw`. Stored games depend on it, so it never changes in place."""

_RANGE = 1 << 256


class Dice(Protocol):
    def roll(self, sides: int = 6) -> int:
        """A face from 1 to `sides`. Rolling a bag's size picks a card from it."""


def commitment(seed: str) -> str:
    """What a table publishes about its seed before the game."""
    return hashlib.sha256(seed.encode()).hexdigest()


@lru_cache(maxsize=4096)
def _keyed(seed: str) -> hmac.HMAC:
    """Keying costs more than a draw, and `hmac.digest` would give up the interpreter's lock."""
    return hmac.new(seed.encode(), digestmod="sha256")


def draw(seed: str, n: int, sides: int) -> int:
    """The face of a table's draw number `n`, counted from 0."""
    message = str(n).encode()
    fair = _RANGE - _RANGE % sides
    while True:
        mac = _keyed(seed).copy()
        mac.update(message)
        message = mac.digest()
        if (number := int.from_bytes(message)) < fair:
            return number % sides + 1


class SeededDice:
    """A table's dice, from draw number `first` on. `draws` lists each `(sides, face)`."""

    def __init__(self, seed: str, first: int = 0) -> None:
        self._seed = seed
        self._first = first
        self.draws: list[tuple[int, int]] = []

    def roll(self, sides: int = 6) -> int:
        face = draw(self._seed, self._first + len(self.draws), sides)
        self.draws.append((sides, face))
        return face


class RandomDice:
    """Quick dice of a bot's own, for playing a position forward."""

    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, sides: int = 6) -> int:
        return int(self._random() * sides) + 1


class OutOfDice(Exception):
    """The rules rolled more dice than a script holds."""


class ScriptedDice:
    """Dice that show the given faces in order. `left` holds those not yet rolled."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)

    def roll(self, sides: int = 6) -> int:
        if not self.left:
            raise OutOfDice("The rules need another roll, and the dice have run out.")
        if not 1 <= self.left[0] <= sides:
            raise ValueError(f"A die with {sides} sides cannot show {self.left[0]}.")
        return self.left.popleft()
