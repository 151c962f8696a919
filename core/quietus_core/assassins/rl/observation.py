"""What an agent is shown: planes of the squares around it, with north up, from 0 to 1."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.schema import (
    ASSASSINS,
    CONTROL_BANK,
    RENEGADES,
    TELEPORTARIUM,
)
from quietus_core.assassins.board.space import FAR, mask_of, squares_in
from quietus_core.assassins.rules.effects import Effect
from quietus_core.assassins.rules.rooms import pad_of
from quietus_core.assassins.rules.sight import exposed_squares
from quietus_core.assassins.state import (
    ALERT,
    DONE,
    DRASK,
    MOVE,
    NOWHERE,
    PATROL,
    STUNNED,
    Assassin,
    State,
)

RADIUS = 10
SIDE = 2 * RADIUS + 1

_GROUND = ("floor", "dark", "open east", "open south", "exposed", "control pad", "teleporter pad")
_GOALS = ("dark room", "control bank", "teleporter", "drask")
_EFFECTS = ("turbo-penetrator", "polymorphine", "poisoned-blades", "pariah")
_DEEDS = ("move", "sprint", "shoot", "fight", "heal")

PLANES = (
    *_GROUND,
    "familiar",
    "numeral",
    *(f"arrow {way}" for way in COMPASS),
    *ASSASSINS,
    *RENEGADES,
    *(f"facing {way}" for way in COMPASS),
    PATROL,
    ALERT,
    STUNNED,
    "ready",
    "finished",
    "health",
    *(f"towards {goal}" for goal in _GOALS),
    *(f"distance to {goal}" for goal in _GOALS),
    "ritual",
    "control",
    "in temple",
    "rooms left",
    "alerts",
    "team",
    "actions",
    "steps",
    "moved",
    *(f"took {deed}" for deed in _DEEDS),
    "primaris",
    "omegon",
    "tactic used",
    *_EFFECTS,
)
"""The name of each plane. From `distance to dark room` on, a plane has one value throughout."""

SHAPE = (SIDE, SIDE, len(PLANES))

_NUMBERS = {name: number for number, name in enumerate(PLANES)}
_LONG_WAY = 64


def observe(state: State, role: str) -> NDArray[np.float32]:
    """The planes around an assassin, or around the place where it fell."""
    assassin = state.assassins.get(role) or state.fallen[role]
    window = _window(state, assassin)
    planes = np.zeros((SIDE * SIDE, len(PLANES)), np.float32)
    places, squares = list(window.values()), list(window)
    for name, mask in zip(_GROUND, _ground(state, assassin), strict=True):
        planes[places, _NUMBERS[name]] = _bits(state, mask)[squares]
    for square, name, value in _marks(state):
        if square in window:
            planes[window[square], _NUMBERS[name]] += value
    for name, goal in zip(_GOALS, _goals(state), strict=True):
        steps = state.fortress.space.field(goal, state.revealed).distance
        if (own := steps(assassin.at)) < FAR:
            gained = own - np.array([steps(square) for square in squares])
            planes[places, _NUMBERS[f"towards {name}"]] = np.clip(0.5 + gained / (2 * RADIUS), 0, 1)
        planes[:, _NUMBERS[f"distance to {name}"]] = own / _LONG_WAY
    for name, value in (_team_gauges(state) | _own_gauges(state, assassin)).items():
        planes[:, _NUMBERS[name]] = value
    return np.minimum(planes, 1, out=planes).reshape(SHAPE)


def survey(state: State, rows: int, columns: int) -> NDArray[np.float32]:
    """The same planes over both boards. An assassin's own figures stand on its square.

    `exposed` is where any assassin would be seen. Each square has its own `distance to` a goal,
    and `towards` is 1 less that.
    """
    space = state.fortress.space
    planes = np.zeros((rows, columns, len(PLANES)), np.float32)
    squares = list(squares_in(space.floor))
    ys, xs = np.divmod(squares, space.stride)
    for assassin in state.assassins.values() or state.fallen.values():
        for name, mask in zip(_GROUND, _ground(state, assassin), strict=True):
            planes[ys, xs, _NUMBERS[name]] += _bits(state, mask)[squares]
    for square, name, value in _marks(state):
        planes[*divmod(square, space.stride), _NUMBERS[name]] += value
    for name, goal in zip(_GOALS, _goals(state), strict=True):
        steps = space.field(goal, state.revealed).distance
        far = np.minimum([steps(square) / _LONG_WAY for square in squares], 1)
        planes[ys, xs, _NUMBERS[f"distance to {name}"]] = far
        planes[ys, xs, _NUMBERS[f"towards {name}"]] = 1 - far
    for assassin in state.assassins.values():
        for name, value in _own_gauges(state, assassin).items():
            planes[*divmod(assassin.at, space.stride), _NUMBERS[name]] = value
    for name, value in _team_gauges(state).items():
        planes[..., _NUMBERS[name]] = value
    return np.minimum(planes, 1, out=planes)


def _bits(state: State, mask: int) -> NDArray[np.uint8]:
    packed = mask.to_bytes(len(state.fortress.space.names) // 8 + 1, "little")
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")


def _window(state: State, assassin: Assassin) -> dict[int, int]:
    """The place in a plane of each floor square nearby on the assassin's own board."""
    space = state.fortress.space
    row, column = divmod(assassin.at, space.stride)
    border, rows = space.temple_start // space.stride, len(space.names) // space.stride
    top, bottom = (border, rows) if state.in_temple(assassin) else (0, border)
    return {
        y * space.stride + x: (y - row + RADIUS) * SIDE + x - column + RADIUS
        for y in range(max(row - RADIUS, top), min(row + RADIUS + 1, bottom))
        for x in range(max(column - RADIUS, 0), min(column + RADIUS + 1, space.stride))
        if space.names[y * space.stride + x]
    }


def _ground(state: State, assassin: Assassin) -> tuple[int, ...]:
    space = state.fortress.space
    exposed = exposed_squares(state, assassin, state.revealed)
    return state.revealed, state.dark, space.east, space.south, exposed, *_pads(state)


def _pads(state: State) -> list[int]:
    return [mask_of(pad_of(state, card)) for card in (CONTROL_BANK, TELEPORTARIUM)]


def _goals(state: State) -> tuple[int, ...]:
    drask = state.renegades.get(DRASK)
    return state.dark, *_pads(state), 1 << drask.at if drask else 0


def _marks(state: State) -> Iterator[tuple[int, str, float]]:
    if state.familiar != NOWHERE:
        yield state.familiar, "familiar", 1
    for index, site in enumerate(state.fortress.sites):
        if index not in state.rooms:
            yield from ((square, "numeral", site.numeral / 3) for square in site.squares)
    for square, ways in state.fortress.arrows.items():
        yield from ((square, f"arrow {COMPASS[way]}", 1 / len(ways)) for way in ways)
    for figure in state.figures():
        yield figure.at, figure.kind.like, 1
        yield figure.at, f"facing {COMPASS[figure.facing]}", 1
        yield figure.at, "health", 1 - figure.wounds / figure.kind.profile.stamina
        yield figure.at, "ready", figure.ready
        if figure.status in (PATROL, ALERT, STUNNED):
            yield figure.at, figure.status, 1
        if isinstance(figure, Assassin):
            yield figure.at, "finished", figure.activation == DONE


def _team_gauges(state: State) -> dict[str, float]:
    return {
        "ritual": state.ritual / state.fortress.ritual_end,
        "control": state.control,
        "rooms left": len(state.room_deck) / len(state.fortress.layouts),
        "alerts": sum(each.status == ALERT for each in state.renegades.values()) / 8,
        "team": len(state.assassins) / len(ASSASSINS),
    }


def _own_gauges(state: State, assassin: Assassin) -> dict[str, float]:
    profile = assassin.kind.profile
    return {
        "in temple": state.in_temple(assassin),
        "actions": assassin.actions / 3,
        "steps": assassin.steps / (2 * MOVE),
        "moved": assassin.moved,
        "primaris": assassin.primaris / max(profile.primaris_uses, 1),
        "omegon": assassin.omegon / max(profile.omegon_uses, 1),
        "tactic used": assassin.tactic_used,
        **{f"took {deed}": 1 for deed in assassin.taken},
        **{_plane_of(assassin.kind.effects[name]): 1 for name in assassin.effects},
    }


def _plane_of(effect: Effect) -> str:
    """A mission's own effect shares the plane of the shipped one that is most like it."""
    shot, disguise, blow, reroll = _EFFECTS
    if effect.disguise:
        return disguise
    return blow if effect.on == "fight" else reroll if effect.rerolls_a_miss else shot
