"""Antigone's choice among equal places."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from quietus_core.thebes.grid import AROUND, CELLS
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.fate import SHOWN, turn_up_heralds

T = TypeVar("T")


def best(things: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """All that share the highest key."""
    keyed = [(key(thing), thing) for thing in things]
    top = max((value for value, _ in keyed), default=None)
    return [thing for value, thing in keyed if value == top]


def choose(play: Play, places: Collection[str]) -> str:
    """One of these cells or die spaces. She rolls only if there are several."""
    if len(places) == 1:
        return next(iter(places))
    state, face = play.state, play.dice.roll(SHOWN + 1)
    turn_up_heralds(play, face)
    herald = state.heralds[min(len(state.gates) + face, len(state.heralds)) - 1]
    start = CELLS.index(herald)
    search = (at for cell in CELLS[start:] + CELLS[:start] for at in (cell, *AROUND[cell]))
    return next(place for place in search if place in places)
