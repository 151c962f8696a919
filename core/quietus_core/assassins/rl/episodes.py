"""What both environments share: each episode's mission, its spaces, its rewards and its picture."""

from datetime import UTC, datetime
from random import Random

import numpy as np
from gymnasium.spaces import Box, Dict

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board.fortress import fortress_of
from quietus_core.assassins.missions.generator.halls import HEIGHT, WIDTH
from quietus_core.assassins.missions.generator.pieces import pieces
from quietus_core.assassins.rl.actions import ACTIONS
from quietus_core.assassins.rl.observation import SHAPE
from quietus_core.assassins.state import DRASK, State
from quietus_core.assassins.views.draw import draw_view
from quietus_core.dice import RandomDice
from quietus_core.game import Event, Options

RENDER_MODES = ["ansi", "human"]

_MILESTONES = 4


class Episodes:
    def __init__(self, mission: str | Options, difficulty: str) -> None:
        self._difficulty = difficulty
        self._options = self._prepared(mission)
        self._fresh_maps = isinstance(mission, str) and mission.strip().lower() == "generated"

    def start(self, random: Random) -> tuple[State, list[Event]]:
        if self._fresh_maps:
            self._options = self._prepared(f"generated:{random.getrandbits(48)}")
        return GAME.start(self._options, RandomDice(random))

    def size(self) -> tuple[int, int]:
        """The rows and columns that hold both boards of any episode, the Temple below."""
        if self._fresh_maps:
            # A plan is the left half of a Temple, which may be turned any way.
            plans = [plan.split() for plan in pieces().temples]
            side = max(max(len(rows), 2 * len(rows[0]) - 1) for rows in plans)
            return HEIGHT + side, max(WIDTH, side)
        space = fortress_of(self._options["mission"]).space
        return len(space.names) // space.stride, space.stride

    def _prepared(self, mission: str | Options) -> Options:
        asked = {"mission": mission, "difficulty": self._difficulty}
        return GAME.prepare(asked, datetime.now(UTC).date()).options


def observation_space() -> Dict:
    planes, mask = Box(0, 1, SHAPE, np.float32), Box(0, 1, (len(ACTIONS),), np.int8)
    return Dict({"observation": planes, "action_mask": mask})


def earned(state: State, shaping: float) -> float:
    """The reward so far: 1 for a win or -1 for a loss, and the share of `shaping` for progress."""
    drask, outcome = state.renegades.get(DRASK), model.outcome(state)
    wounds = drask.wounds / drask.kind.profile.stamina if drask else 1
    rooms = len(state.rooms) / len(state.fortress.sites)
    progress = (rooms + state.control + state.arrived + wounds) / _MILESTONES
    return shaping * progress + (0 if not outcome else 1 if outcome.result == "won" else -1)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is 'ansi', 'human' or None, not {mode!r}.")
    return mode


def rendered(state: State, mode: str | None) -> str | None:
    if mode is None:
        raise ValueError("Give the environment a render_mode: 'ansi' or 'human'.")
    picture = draw_view(model.view(state))
    if mode == "ansi":
        return picture
    print(picture)
    return None
