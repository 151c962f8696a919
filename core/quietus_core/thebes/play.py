"""A command being carried out: the copy that it changes, its dice, and notes of what happened."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from quietus_core.dice import Dice
from quietus_core.thebes.catalogue import VP, Step
from quietus_core.thebes.state import State

T = TypeVar("T")


class Note(NamedTuple):
    """An event that has not been put into words."""

    type: str
    who: int
    data: dict[str, Any]


class Ones:
    """Dice for a rehearsal, which must make no use of the cards that it draws."""

    def roll(self, sides: int = 6) -> int:
        return 1


class Play:
    __slots__ = ("dice", "notes", "state")

    def __init__(self, state: State, dice: Dice, *, noting: bool = True) -> None:
        self.state = state.copy()
        self.dice = dice
        self.notes: list[Note] | None = [] if noting else None

    def note(self, type: str, who: int, /, **data: Any) -> None:
        if self.notes is not None:
            self.notes.append(Note(type, who, data))

    def first(self, *steps: Step) -> None:
        """Resolve these steps, in order, before any that are already waiting."""
        self.state.stack.extend(steps[::-1])

    def start(self, cause: str, who: int, strength: int = 1) -> None:
        """Resolve the effects of a tile, an action or the like before all that is waiting."""
        self.state.stack.extend(self.state.catalogue.steps(cause, who, strength)[::-1])

    def gain(self, who: int, what: str, n: int, cause: str) -> None:
        """VP are booked to the first part of `cause`. Antigone gains nothing else."""
        house = self.state.houses[who]
        if not n or (what != VP and who == self.state.antigone):
            return
        if what == VP:
            source = cause.partition(":")[0]
            house.vp += n
            house.earned = {**house.earned, source: house.earned.get(source, 0) + n}
        else:
            house.purse[what] += n
        if self.notes is not None:
            self.note("gain", who, what=what, n=n, cause=cause)

    def pay(self, who: int, what: str, n: int) -> None:
        if n:
            self.state.houses[who].purse[what] -= n
            self.note("pay", who, what=what, n=n)

    def pick(self, among: Sequence[T]) -> T:
        return among[self.dice.roll(len(among)) - 1]


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items, less the first that is equal to this one."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def swapped(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])
