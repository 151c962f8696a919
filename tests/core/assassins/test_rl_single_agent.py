"""The Gymnasium environment, the whole-board state, and the mapping to and from commands."""

from itertools import islice
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from quietus_core.assassins import model, rl
from quietus_core.assassins.board.notation import parse_square
from quietus_core.assassins.board.schema import ASSASSINS
from tests.core.assassins.bots.games import play
from tests.core.assassins.rules.pictures import position

END, WAIT = rl.ACTIONS.index("end"), rl.ACTIONS.index("wait")


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes():
    check_env(gymnasium.make("quietus/Assassins-v0").unwrapped)


def test_teammates_win_for_an_idle_agent_and_the_rewards_add_up():
    env = rl.SingleAgentEnv("culexus", "greedy", mission="tutorial", shaping=0.5)
    env.reset(seed=1)
    total, terminated = 0, False
    while not terminated:
        _, reward, terminated, _, info = env.step(END)
        total += reward
    assert info["outcome"]["result"] == "won" and 1.375 < total <= 1.5
    assert env.view["assassins"]["culexus"]["stats"]["steps"] == 0
    with pytest.raises(ResetNeeded):
        env.step(END)


def test_waiting_lets_the_teammates_go_first_for_that_round():
    env = rl.SingleAgentEnv("vindicare")
    env.reset(seed=1)
    observation, *_ = env.step(WAIT)
    assert model.waiting(model.from_view(env.view)) == ["vindicare"]
    assert not observation["action_mask"][WAIT]
    env.step(END)
    assert env.view["round"] == 2 and env.action_masks()[WAIT]


def test_a_forbidden_action_costs_the_penalty_and_changes_nothing():
    env = rl.SingleAgentEnv(penalty=0.25, max_steps=1)
    env.reset(seed=1)
    before = env.view
    _, reward, terminated, truncated, info = env.step(rl.ACTIONS.index("heal"))
    assert (reward, terminated, truncated, info["forbidden"]) == (-0.25, False, True, True)
    assert env.view == before


@pytest.mark.parametrize("wrong", [{"roles": "drask"}, {"roles": []}, {"teammates": "clever"}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=f"{next(iter(wrong))}: there is no"):
        rl.SingleAgentEnv(**wrong)


@pytest.mark.parametrize("mission", ["standard", "generated"])
def test_the_state_shows_every_figure_on_both_boards(mission):
    env = rl.env(mission=mission)
    for seed in range(3):
        env.reset(seed=seed)
        state = env.state()
        assert env.state_space.contains(state)
        for role in ASSASSINS:
            x, y = parse_square(env.unwrapped.view["figures"][role]["at"])
            assert np.argwhere(state[..., rl.PLANES.index(role)]).tolist() == [[y, x]]
            assert state[y, x, rl.PLANES.index("actions")] == pytest.approx(2 / 3)
        assert state[..., rl.PLANES.index("drask")].sum() == 1


def test_actions_and_commands_map_both_ways_through_a_game():
    chance, verbs = Random(0), set()
    for state, (role, command, _), _ in islice(play([("greedy", ASSASSINS)], 1), 70):
        view, verb = model.view(state), command.split()[0]
        back = rl.command_for(view, role, rl.action_for(view, role, command))
        assert back == command or (verb == "move" and back.startswith("move"))
        action = chance.choice(np.flatnonzero(rl.observation_for(view, role)["action_mask"]))
        assert rl.action_for(view, role, rl.command_for(view, role, action)) == action
        verbs.add(verb)
    assert verbs >= {"move", "shoot", "fight", "end"}


def test_a_long_walk_maps_to_its_first_piece_and_a_name_to_its_renegade():
    game = position("g< E> . . . . . . . . .")
    game.state.assassins["eversor"].steps = 3

    def action(command):
        return rl.ACTIONS[rl.action_for(game.view, "eversor", command)]

    assert action("move k1") == "move 6,0"
    assert action("move c1 d1") == "move 2,0"
    assert action("Fight Arrek") == "attack -1,0"
    with pytest.raises(ValueError, match="no wound"):
        action("heal")
    with pytest.raises(ValueError, match=r"\(wait\) is no command"):
        rl.command_for(game.view, "eversor", WAIT)
