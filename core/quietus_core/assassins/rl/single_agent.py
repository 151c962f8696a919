"""A Gymnasium environment: one agent plays some of the assassins, and a bot plays the rest."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from quietus_core.assassins import GAME, model
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.rl import episodes
from quietus_core.assassins.rl.actions import ACTIONS, NUMBERS, WAIT, legal_actions, mask_of_actions
from quietus_core.assassins.rl.observation import observe
from quietus_core.assassins.state import WAITING
from quietus_core.bots import turn_of
from quietus_core.dice import RandomDice
from quietus_core.files import unknown
from quietus_core.game import Bot, Options, View

Observation = dict[str, Any]


class SingleAgentEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent plays `roles`. `teammates` is a bot's name, or what makes one, such as a class.

    The other arguments are those of `raw_env`. Gymnasium's tools try actions whatever the mask
    says, so a forbidden one is no error: it changes nothing, and costs `penalty`.
    """

    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        roles: str | Sequence[str] = "eversor",
        teammates: str | Callable[[], Bot] = "quick",
        mission: str | Options = "standard",
        difficulty: str = "standard",
        shaping: float = 0.0,
        penalty: float = 0.0,
        max_steps: int = 2000,
        render_mode: str | None = None,
    ) -> None:
        self._roles = [roles] if isinstance(roles, str) else list(roles)
        for role in self._roles or [""]:
            if role not in ASSASSINS:
                raise ValueError(f"roles: {unknown(role, 'assassin', ASSASSINS)}")
        if isinstance(teammates, str) and teammates not in GAME.info.bots:
            raise ValueError(f"teammates: {unknown(teammates, 'bot', GAME.info.bots)}")
        self._make_bot = GAME.info.bots[teammates] if isinstance(teammates, str) else teammates
        self._others = [role for role in ASSASSINS if role not in self._roles]
        self._episodes = episodes.Episodes(mission, difficulty)
        self._shaping, self._penalty, self._max_steps = shaping, penalty, max_steps
        self._legal: dict[int, str] = {}
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.action_space = Discrete(len(ACTIONS))
        self.observation_space = episodes.observation_space()

    @property
    def view(self) -> View:
        """The whole position, as bots and `model.from_view` take it."""
        return model.view(self._state)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name by which maskable learners look for it."""
        return mask_of_actions(self._legal).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._random = Random(int(self.np_random.integers(1 << 62)))
        self._state, events = self._episodes.start(self._random)
        self._bot, self._events = self._make_bot(), [each.plain() for each in events]
        self._role, self._steps = self._roles[0], 0
        self._paid = episodes.earned(self._state, self._shaping)
        self._waited: set[str] = set()
        self._play_on()
        return self._observation(), {"role": self._role}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._legal:
            raise ResetNeeded("No episode is under way. Call reset.")
        if (command := self._legal.get(int(action))) == WAIT:
            self._waited.add(self._role)
        elif command:
            self._apply(self._role, command)
        if command:
            self._play_on()
        self._steps += 1
        paid, self._paid = self._paid, episodes.earned(self._state, self._shaping)
        reward = self._paid - paid - (0 if command else self._penalty)
        info: dict[str, Any] = {"role": self._role, "forbidden": not command}
        if outcome := model.outcome(self._state):
            info["outcome"] = outcome.plain()
        truncated = not outcome and self._steps >= self._max_steps
        if self.render_mode == "human":
            self.render()
        return self._observation(), float(reward), bool(outcome), truncated, info

    def render(self) -> Any:
        return episodes.rendered(self._state, self.render_mode)

    def _observation(self) -> Observation:
        planes = observe(self._state, self._role)
        return {"observation": planes, "action_mask": mask_of_actions(self._legal)}

    def _apply(self, role: str, command: str) -> None:
        self._state, events = model.apply(self._state, role, command, RandomDice(self._random))
        if self._others:
            self._events += [each.plain() for each in events]
        if command == "end" and role in self._roles:
            self._waited.clear()

    def _play_on(self) -> None:
        """To the agent's next decision. It goes before the bot unless it has chosen to wait."""
        self._legal = {}
        while awaited := model.waiting(self._state):
            mine = [role for role in awaited if role in self._roles]
            eager = [role for role in mine if role not in self._waited]
            if eager or len(mine) == len(awaited):
                self._role = (eager or mine)[0]
                self._legal = legal_actions(self._state, self._role)
                others = set(awaited) - self._waited - {self._role}
                if eager and others and self._state.assassins[self._role].activation == WAITING:
                    self._legal[NUMBERS[WAIT]] = WAIT
                return
            events, self._events = self._events, []
            turn = turn_of(GAME, self._state, self._others, self._random, events)
            role, command, *_ = self._bot.choose(turn)
            self._apply(role, command)
