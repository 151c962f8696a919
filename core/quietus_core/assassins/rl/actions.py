"""One fixed list of actions for every mission. Squares are counted from the acting assassin."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from quietus_core.assassins import model
from quietus_core.assassins.board.notation import COMPASS, parse_square
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS
from quietus_core.assassins.state import State

WAIT = "wait"
LONG_SHOT = "long shot"

_RADIUS = 6
"""A Move, and the usual range. It is the same whatever a mission's own ranges are."""
_OFFSETS = [
    f"{east},{south}"
    for south in range(-_RADIUS, _RADIUS + 1)
    for east in range(-_RADIUS, _RADIUS + 1)
    if 0 < abs(east) + abs(south) <= _RADIUS
]

ACTIONS = (
    "end",
    WAIT,
    "sprint",
    "heal",
    LONG_SHOT,
    *SLOTS,
    *(f"{verb} {way}" for verb in ("face", *SLOTS) for way in COMPASS),
    *(f"{verb} {offset}" for verb in ("move", "attack", *SLOTS) for offset in _OFFSETS),
)
"""The name of each action. In `move 2,-1` the square is two to the east and one to the north."""

NUMBERS = {name: number for number, name in enumerate(ACTIONS)}


def mask_of_actions(numbers: Iterable[int]) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[list(numbers)] = 1
    return mask


def legal_actions(state: State, role: str) -> dict[int, str]:
    """The command for each action that the rules allow. A longer walk is taken in pieces."""
    space, here = state.fortress.space, state.assassins[role].at
    column, row = parse_square(space.names[here])
    legal, long_shots = {}, []
    for command in model.commands(state, role):
        verb, _, word = (name := command).partition(" ")
        target = state.renegades.get(word)
        if target or verb == "move":
            x, y = parse_square(space.names[target.at] if target else word)
            # Nobody shoots with an enemy adjacent, so one action can stand for both attacks.
            name = f"{'attack' if verb in ('fight', 'shoot') else verb} {x - column},{y - row}"
        if name in NUMBERS:
            legal[NUMBERS[name]] = command
        elif target and verb == "shoot":
            long_shots.append((space.span(here, target.at), command))
    if long_shots:
        legal[NUMBERS[LONG_SHOT]] = min(long_shots)[1]
    return legal
