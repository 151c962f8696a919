"""The engine's commands a second on one core, beside PettingZoo's connect four.

Contenders take turns within each round, and are timed by this process's CPU time. Every game is
new to the process, so no distance is cached from an earlier pass over the same game.
"""

import argparse
import platform
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from functools import partial
from importlib.metadata import version
from random import Random
from statistics import median
from time import process_time
from typing import Any

from pettingzoo.classic.connect_four import connect_four  # type: ignore[import-untyped]

from benchmarks.figures import ratios, show
from benchmarks.transcripts import Transcript, transcript
from quietus_core.assassins import GAME, model, rl
from quietus_core.dice import RandomDice, SeededDice

TARGET = 10_000
OPTIONS = GAME.prepare({}, date.today()).options

ENGINE, PEER = "apply, with events", "connect four, step alone"
OURS_OBSERVED, PEER_OBSERVED = "our environment, observe and step", "connect four, observe and step"


def applied(games: list[Transcript]) -> int:
    """What a server does: a new state and worded events for each command, on the table's dice."""
    for game in games:
        dice = SeededDice(game.seed)
        state, _ = GAME.start(OPTIONS, dice)
        for role, command in game.moves:
            state, _ = GAME.apply(state, role, command, dice)
        assert GAME.outcome(state)
    return sum(len(game.moves) for game in games)


def advanced(games: list[Transcript]) -> int:
    for game in games:
        dice = SeededDice(game.seed)
        state, _ = GAME.start(OPTIONS, dice)
        for role, command in game.moves:
            model.advance(state, role, command, dice)
        assert GAME.outcome(state)
    return sum(len(game.moves) for game in games)


def played_out(games: int, random: Random) -> int:
    commands, dice = 0, RandomDice(random)
    for _ in range(games):
        state, _ = GAME.start(OPTIONS, dice)
        while awaited := model.waiting(state):
            model.advance(state, awaited[0], random.choice(model.commands(state, awaited[0])), dice)
            commands += 1
    return commands


def random_episodes(env: Any, steps: int, random: Random) -> list[list[int]]:
    """Whole games of masked random actions, until there are that many steps."""
    episodes: list[list[int]] = []
    while steps > 0:
        env.reset(seed=random.getrandbits(32))
        episodes.append(actions := [])
        while not any(env.terminations.values()) and not any(env.truncations.values()):
            mask = env.observe(env.agent_selection)["action_mask"]
            actions.append(int(random.choice(mask.nonzero()[0])))
            env.step(actions[-1])
        steps -= len(actions)
    return episodes


def observed(env: Any, steps: int, random: Random) -> int:
    return sum(map(len, random_episodes(env, steps, random)))


def stepped(env: Any, episodes: list[list[int]]) -> int:
    for actions in episodes:
        env.reset()
        for action in actions:
            env.step(action)
        assert all(env.terminations.values())
    return sum(map(len, episodes))


def contenders(games: list[Transcript], random: Random) -> dict[str, Callable[[], int]]:
    """Both environments are without their wrappers."""
    half, peer = len(games) // 2, connect_four.raw_env()
    steps = sum(len(game.moves) for game in games[:half])
    return {
        ENGINE: partial(applied, games[:half]),
        PEER: partial(stepped, peer, random_episodes(peer, steps, random)),
        "advance, in place": partial(advanced, games[half:]),
        "list commands, pick one, advance": partial(played_out, half, random),
        OURS_OBSERVED: partial(observed, rl.raw_env(), steps // 4, random),
        PEER_OBSERVED: partial(observed, peer, steps // 4, random),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, 21), metavar="1..20")
    parser.add_argument("--games", type=int, default=20, choices=range(1, 201), metavar="1..200")
    asked = parser.parse_args()
    per_round = 2 * asked.games
    with ProcessPoolExecutor(1) as elsewhere:
        seeds = [f"engine {number}" for number in range(asked.rounds * per_round)]
        games = list(elsewhere.map(transcript, seeds))
    rates: dict[str, list[float]] = {}
    for first in range(0, len(games), per_round):
        for name, run in contenders(games[first : first + per_round], Random(first)).items():
            began = process_time()
            rates.setdefault(name, []).append(run() / (process_time() - began))
    print(f"Python {platform.python_version()}, PettingZoo {version('pettingzoo')}")
    print(f"Commands a second of CPU: median and range of {asked.rounds} rounds")
    for name, values in rates.items():
        show(name, values)
    print("Ours over connect four, round by round")
    show("apply over step", ratios(rates[ENGINE], rates[PEER]), "×")
    show("observe and step", ratios(rates[OURS_OBSERVED], rates[PEER_OBSERVED]), "×")
    print(f"Target {TARGET:,} for apply: {'met' if median(rates[ENGINE]) >= TARGET else 'MISSED'}")


if __name__ == "__main__":
    main()
