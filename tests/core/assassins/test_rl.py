import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from quietus_core.assassins import model, rl
from quietus_core.assassins.rl.observation import RADIUS
from quietus_core.game import Refused

# PettingZoo would rather see agents called player_0, and no mask beside the observation.
pytestmark = pytest.mark.filterwarnings("ignore:We recommend agents", "ignore:.*probably should be")


def tutorial(*actions, **arguments):
    env = rl.env(mission="tutorial", **arguments)
    env.reset(seed=1)
    for action in actions:
        env.step(rl.ACTIONS.index(action))
    return env


def legal(env):
    return {rl.ACTIONS[number] for number in np.flatnonzero(env.last()[0]["action_mask"])}


def at(env, plane, east=0, south=0):
    return env.last()[0]["observation"][RADIUS + south, RADIUS + east, rl.PLANES.index(plane)]


def test_pettingzoos_api_test_passes():
    api_test(rl.env(shaping=0.5), num_cycles=300)


@pytest.mark.parametrize("mission", ["standard", "generated"])
def test_pettingzoos_seed_test_passes(mission):
    seed_test(lambda: rl.env(mission=mission), num_cycles=30)


def test_generated_missions_change_at_every_reset():
    env, maps = rl.env(mission="generated"), []
    for seed in (1, None, 1):
        env.reset(seed=seed)
        maps.append(env.unwrapped.view["content"]["boards"])
    assert maps[0] == maps[2] != maps[1]


def test_the_planes_show_the_squares_around_the_agent():
    env = tutorial()  # Vindicare is on c5, and the sentry on e4 faces south.
    assert at(env, "vindicare") == at(env, "callidus", -1) == 1
    assert at(env, "autogun", 2, -1) == at(env, "facing s", 2, -1) == at(env, "patrol", 2, -1) == 1
    assert (at(env, "floor", 1, -1), at(env, "floor", 0, -1)) == (0, 1)
    assert (at(env, "exposed", 1), at(env, "exposed", 0, -1)) == (1, 0)
    assert (at(env, "open east", 3, -2), at(env, "open east", 4, -2)) == (1, 0)
    assert (at(env, "dark", 4, 3), at(env, "numeral", 4, 3)) == (1, pytest.approx(2 / 3))
    assert at(env, "towards dark room", 1) > at(env, "towards dark room") == 0.5
    assert at(env, "towards drask") == 0
    assert not env.last()[0]["observation"][..., rl.PLANES.index("drask")].any()


def test_actions_are_counted_from_the_agent_and_waiting_changes_the_order():
    env = tutorial("wait", "move 3,-2")
    assert env.agent_selection == "callidus"
    assert env.unwrapped.view["figures"]["callidus"]["at"] == "e3"
    assert "attack 0,1" in legal(env)
    assert "wait" not in legal(env)
    env.step(rl.ACTIONS.index("attack 0,1"))
    assert "r1" not in env.unwrapped.view["figures"]
    env.step(rl.ACTIONS.index("end"))
    assert env.agent_selection == "vindicare"
    assert "wait" not in legal(tutorial("wait", "wait", "wait"))


def test_a_target_beyond_the_squares_of_the_actions_can_be_shot():
    hall = [
        "#" * 14,
        "#" + "." * 12 + "#",
        "#" + "." * 12 + "#",
        "##...##...####",
        "##...##...####",
    ]
    sanctum = {
        "map": "\n".join(hall),
        "infiltration": ["c2 n", "b2 n", "b3 n", "c3 n"],
        "entries": ["l2 e"],
        "arrows": {"m2": "w", "l2": "e"},
        "sites": [{"squares": each, "facing": "n", "numeral": 1} for each in ("c4:e5", "h4:j5")],
    }
    env = rl.env(mission={"base": "tutorial", "sanctum": sanctum, "guide": []})
    env.reset(seed=1)
    assert "long shot" not in legal(env)
    env.step(rl.ACTIONS.index("omegon"))
    env.step(rl.ACTIONS.index("long shot"))
    assert "r1" not in env.unwrapped.view["figures"]


def test_the_mask_offers_every_command_but_long_walks():
    env, random = rl.env(), Random(1)
    env.reset(seed=2)
    while not env.last(observe=False)[2]:
        view, names = env.unwrapped.view, legal(env)
        commands = model.commands(model.from_view(view), env.agent_selection)
        others = [name for name in names if not name.startswith(("move", "wait"))]
        assert len(others) == sum(not command.startswith("move") for command in commands)
        if not view["assassins"][env.agent_selection]["steps"]:
            assert len(names - {"wait"}) == len(commands)
        env.step(rl.ACTIONS.index(random.choice(sorted(names))))
    assert env.last()[1] == -1


def test_a_win_pays_everyone_and_shaping_adds_up():
    env = tutorial(shaping=0.5)
    totals = dict.fromkeys(env.possible_agents, 0.0)
    for agent in env.agent_iter():
        _, reward, won, _, info = env.last()
        totals[agent] += reward
        env.step(None if won else rl.ACTIONS.index(_downhill(env)))
    assert info["outcome"]["result"] == "won"
    assert list(totals.values()) == pytest.approx([1.5] * 4)


def _downhill(env):
    """A policy that reads nothing but the observation and the mask."""
    names = sorted(legal(env))
    if attacks := [name for name in names if name.startswith("attack")]:
        return attacks[0]
    goal = "teleporter" if at(env, "control") else "control bank"
    goal = "drask" if at(env, "in temple") else goal
    plane = f"towards {goal if at(env, f'towards {goal}') else 'dark room'}"
    planes = env.last()[0]["observation"][..., rl.PLANES.index(plane)]
    gains = {"end": 0.5}
    for name in names:
        verb, _, word = name.partition(" ")
        if verb == "move":
            east, south = map(int, word.split(","))
            gains[name] = planes[RADIUS + south, RADIUS + east]
        elif verb == "face":
            east, south = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}[word]
            gains[name] = at(env, "dark", east, south) * planes[RADIUS + south, RADIUS + east]
    return max(gains, key=gains.get)


def test_a_forbidden_action_raises_and_changes_nothing():
    env = tutorial()
    before = env.unwrapped.view
    for action in (rl.ACTIONS.index("heal"), -1, len(rl.ACTIONS), None):
        with pytest.raises(ValueError, match="vindicare cannot take action"):
            env.step(action)
    assert env.unwrapped.view == before


def test_an_agent_that_only_turns_is_cut_off():
    env = tutorial("face e", "face w", max_steps=2)
    assert env.last()[1:4] == (0, False, True)
    for _ in env.agent_iter():
        env.step(None)
    assert env.agents == []


def test_the_board_is_rendered_as_text(capsys):
    assert "First Contract: round 1" in tutorial(render_mode="ansi").render()
    tutorial("face e", render_mode="human")
    assert "V>" in capsys.readouterr().out


def test_bad_arguments_are_named():
    with pytest.raises(Refused, match="did you mean standard"):
        rl.env(mission="standart")
    with pytest.raises(ValueError, match="render_mode"):
        rl.env(render_mode="rgb_array")


def test_the_game_does_without_the_extra_and_the_environment_asks_for_it():
    code = """if True:
        import sys
        sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
        from quietus_core.assassins import GAME
        print(GAME.info.name)
        from quietus_core.assassins import rl"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "assassins\n"
    assert "needs the rl extra" in done.stderr
