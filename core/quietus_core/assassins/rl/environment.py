"""The environment: four agents who share one reward, and act one at a time."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from quietus_core.assassins import model
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.rl import episodes
from quietus_core.assassins.rl.actions import ACTIONS, NUMBERS, WAIT, legal_actions, mask_of_actions
from quietus_core.assassins.rl.observation import PLANES, observe, survey
from quietus_core.assassins.state import WAITING
from quietus_core.dice import RandomDice
from quietus_core.game import Options, View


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
        "render_modes": episodes.RENDER_MODES,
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
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.possible_agents = list(ASSASSINS)
        self.action_spaces = {agent: Discrete(len(ACTIONS)) for agent in ASSASSINS}
        self.observation_spaces = {agent: episodes.observation_space() for agent in ASSASSINS}
        self._shaping, self._max_steps = shaping, max_steps
        self._episodes = episodes.Episodes(mission, difficulty)
        self._size = self._episodes.size()
        self.state_space = Box(0, 1, (*self._size, len(PLANES)), np.float32)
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
        self._state, _ = self._episodes.start(self._random)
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
        mask = mask_of_actions(self._legal if agent == self.agent_selection else ())
        return {"observation": observe(self._state, agent), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Both boards whole, for a critic that sees more than any one agent."""
        return survey(self._state, *self._size)

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises ValueError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or (command := self._legal.get(int(action))) is None:
            raise ValueError(f"{agent} cannot take action {action} now; see the action_mask.")
        before = episodes.earned(self._state, self._shaping)
        if command == WAIT:
            self._waited.add(agent)
        else:
            model.advance(self._state, agent, command, RandomDice(self._random))
            if command == "end":
                self._waited.clear()
        self._steps += 1
        reward = episodes.earned(self._state, self._shaping) - before
        if outcome := model.outcome(self._state):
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
        return episodes.rendered(self._state, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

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
