"""The environment: four agents who share one reward, and act one at a time."""

from datetime import UTC, datetime
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.rl.actions import ACTIONS, NUMBERS, WAIT, legal_actions
from quietus_core.assassins.rl.observation import SHAPE, observe
from quietus_core.assassins.state import DRASK, WAITING, State
from quietus_core.assassins.views.draw import draw_view
from quietus_core.dice import RandomDice
from quietus_core.game import Options, View

_MILESTONES = 4


def env(**arguments: Any) -> Any:
    """`raw_env`, wrapped so that using it before `reset` is an error that says so."""
    return OrderEnforcingWrapper(raw_env(**arguments))


class raw_env(AECEnv):  # type: ignore[misc]
    """`mission` is as for a table, but `generated` gives a new fortress at every reset.

    A win gives every agent 1 and a loss -1. `shaping` is a further reward, paid out over a game
    for progress. After `max_steps` actions the game is truncated.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "quietus_assassins_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        mission: str | Options = "standard",
        difficulty: str = "standard",
        shaping: float = 0.0,
        max_steps: int = 2000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self.possible_agents = list(ASSASSINS)
        self.action_spaces = {agent: Discrete(len(ACTIONS)) for agent in ASSASSINS}
        self.observation_spaces = {agent: _observation_space() for agent in ASSASSINS}
        self._difficulty, self._shaping, self._max_steps = difficulty, shaping, max_steps
        self._options = self._prepared(mission)
        self._fresh_maps = isinstance(mission, str) and mission.strip().lower() == "generated"
        self._random = Random()

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    @property
    def view(self) -> View:
        """The whole position, as bots and `model.from_view` take it."""
        return model.view(self._state)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this game and those of all later resets without one."""
        if seed is not None:
            self._random = Random(int(seed))
        if self._fresh_maps:
            self._options = self._prepared(f"generated:{self._random.getrandbits(48)}")
        self._state, _ = GAME.start(self._options, RandomDice(self._random))
        self._steps = 0
        self._waited: set[str] = set()
        self.agents = list(ASSASSINS)
        self.rewards = dict.fromkeys(ASSASSINS, 0.0)
        self._cumulative_rewards = dict.fromkeys(ASSASSINS, 0.0)
        self.terminations = dict.fromkeys(ASSASSINS, False)
        self.truncations = dict.fromkeys(ASSASSINS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in ASSASSINS}
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(len(ACTIONS), np.int8)
        if agent == self.agent_selection:
            mask[list(self._legal)] = 1
        return {"observation": observe(self._state, agent), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises ValueError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or (command := self._legal.get(int(action))) is None:
            raise ValueError(f"{agent} cannot take action {action} now; see the action_mask.")
        before = _progress(self._state)
        if command == WAIT:
            self._waited.add(agent)
        else:
            model.advance(self._state, agent, command, RandomDice(self._random))
            if command == "end":
                self._waited.clear()
        self._steps += 1
        reward = self._shaping * (_progress(self._state) - before)
        if outcome := model.outcome(self._state):
            reward += 1 if outcome.result == "won" else -1
            self.terminations = dict.fromkeys(ASSASSINS, True)
            self.infos = {each: {"outcome": outcome.plain()} for each in ASSASSINS}
        elif self._steps >= self._max_steps:
            self.truncations = dict.fromkeys(ASSASSINS, True)
        self.rewards = dict.fromkeys(ASSASSINS, float(reward))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._select_agent()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode is None:
            raise ValueError("Give the environment a render_mode: 'ansi' or 'human'.")
        picture = draw_view(self.view)
        if self.render_mode == "ansi":
            return picture
        print(picture)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _prepared(self, mission: str | Options) -> Options:
        asked = {"mission": mission, "difficulty": self._difficulty}
        return GAME.prepare(asked, datetime.now(UTC).date()).options

    def _select_agent(self) -> None:
        """Assassins come up in table order, and each may `wait` for those after it."""
        self._legal: dict[int, str] = {}
        awaited = model.waiting(self._state)
        if not awaited or any(self.truncations.values()):
            self.agent_selection = self.agents[0]
            return
        agent, *others = [role for role in awaited if role not in self._waited] or awaited[:1]
        self.agent_selection = agent
        self._legal = legal_actions(self._state, agent)
        if others and self._state.assassins[agent].activation == WAITING:
            self._legal[NUMBERS[WAIT]] = WAIT


def _observation_space() -> Dict:
    planes, mask = Box(0, 1, SHAPE, np.float32), Box(0, 1, (len(ACTIONS),), np.int8)
    return Dict({"observation": planes, "action_mask": mask})


def _progress(state: State) -> float:
    """From 0 to 1, in equal parts: rooms revealed, the bank, the teleport and Drask's wounds."""
    drask = state.renegades.get(DRASK)
    wounds = drask.wounds / drask.kind.profile.stamina if drask else 1
    rooms = len(state.rooms) / len(state.fortress.sites)
    return (rooms + state.control + state.arrived + wounds) / _MILESTONES
