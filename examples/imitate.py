"""Learns the tutorial by imitating the planner, with NumPy alone.

    python imitate.py
    quietus simulate --bot imitate:Imitator,weights=imitator.npz --mission tutorial

A small network scores each legal action. The planner plays the first batch of games. The network
plays the later ones while the planner says what it would have done, which is the method DAgger.
"""

import argparse
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quietus_core.assassins import GAME, model, rl
from quietus_core.bots import turn_of
from quietus_core.game import Move, Turn

Array = NDArray[Any]
Lesson = tuple[Array, int]
"""The features of each legal action, and the row of the one that the planner took."""

TEAM = ("vindicare", "callidus", "eversor", "culexus")
CENTRE, HIDDEN, BATCH, RATE = 10, 64, 32, 0.003
WAYS = {"n": "0,-1", "e": "1,0", "s": "0,1", "w": "-1,0"}
DARK = rl.PLANES.index("dark")
LOCAL = rl.PLANES.index("distance to dark room")
"""The planes before this one differ from square to square."""

_WORDS = [name.partition(" ")[::2] for name in rl.ACTIONS]
_VERBS = sorted({verb for verb, _ in _WORDS})
KINDS = np.array([[verb == each for each in _VERBS] for verb, _ in _WORDS], np.float32)
EAST, SOUTH = np.array(
    [WAYS.get(word, word if "," in word else "0,0").split(",") for _, word in _WORDS], int
).T


def features(observation: dict[str, Array]) -> tuple[Array, Array]:
    """The legal actions, and for each: its verb, its square, and the assassin's own square."""
    legal = np.flatnonzero(observation["action_mask"])
    legal = legal[legal != rl.ACTIONS.index("wait")]
    planes, east, south = observation["observation"], EAST[legal], SOUTH[legal]
    here, there = planes[CENTRE, CENTRE], planes[CENTRE + south, CENTRE + east, :LOCAL]
    towards = [n for n, name in enumerate(rl.PLANES) if name.startswith("towards")]
    gain = there[:, towards] - here[towards]
    ahead = planes[CENTRE + 2 * np.sign(south), CENTRE + 2 * np.sign(east), DARK]
    extras = np.column_stack([(abs(east) + abs(south)) / 6, ahead])
    own = np.tile(here, (len(legal), 1))
    parts = KINDS[legal], there, 5 * gain, 5 * (gain - gain.max(axis=0)), extras, own
    return legal, np.hstack(parts, dtype=np.float32)


class Network:
    def __init__(self, first: Array, second: Array) -> None:
        self.first, self.second = first, second

    def best(self, rows: Array) -> int:
        return int((np.maximum(rows @ self.first, 0) @ self.second).argmax())

    def fit(self, lessons: list[Lesson], random: Random, epochs: int = 8) -> None:
        """Lowers the cross-entropy of the planner's actions, by RMSProp."""
        squares = [np.zeros_like(self.first), np.zeros_like(self.second)]
        for epoch in range(epochs):
            random.shuffle(lessons)
            for start in range(0, len(lessons), BATCH):
                slopes = self._slopes(lessons[start : start + BATCH])
                for weights, slope, square in zip(
                    (self.first, self.second), slopes, squares, strict=True
                ):
                    square += 0.05 * (slope**2 - square)
                    weights -= RATE * (1 - epoch / epochs) * slope / (np.sqrt(square) + 1e-6)

    def _slopes(self, batch: list[Lesson]) -> tuple[Array, Array]:
        rows, sizes = np.vstack([each for each, _ in batch]), [len(each) for each, _ in batch]
        starts = np.cumsum([0, *sizes[:-1]])
        hidden = np.maximum(rows @ self.first, 0)
        scores = hidden @ self.second
        error = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        error /= np.add.reduceat(error, starts).repeat(sizes)
        error[starts + [taken for _, taken in batch]] -= 1
        return rows.T @ (np.outer(error, self.second) * (hidden > 0)), hidden.T @ error


class Imitator:
    """The trained network as a bot, for `quietus simulate` and `quietus bot`."""

    def __init__(self, weights: Path = Path("imitator.npz")) -> None:
        self._network = Network(**np.load(weights))

    def choose(self, turn: Turn) -> Move:
        role = turn.roles[0]
        if turn.view["phase"] == "chaos":
            return Move(role, "auto")
        turned = bool(turn.events) and turn.events[0]["type"] == "face"
        legal, rows = features(without_turning_again(rl.observation_for(turn.view, role), turned))
        action = legal[self._network.best(rows)]
        return Move(role, rl.command_for(turn.view, role, action), f"I chose {rl.ACTIONS[action]}.")


def without_turning_again(observation: dict[str, Array], turned: bool) -> dict[str, Array]:
    """Turning is free, so a network that likes it would otherwise never stop."""
    if turned:
        observation["action_mask"][KINDS[:, _VERBS.index("face")] > 0] = 0
    return observation


def play(network: Network | None, seed: int, lessons: list[Lesson] | None = None) -> bool:
    """One game, by the network or else by the planner. The planner adds to any `lessons`."""
    env, random = rl.SingleAgentEnv(TEAM, mission="tutorial"), Random(seed)
    (observation, info), turned = env.reset(seed=seed), False
    while "outcome" not in info:
        legal, rows = features(without_turning_again(observation, turned))
        taken = 0
        if lessons is not None:
            view, role = env.view, info["role"]
            turn = turn_of(GAME, model.from_view(view), [role], random)
            advice = rl.action_for(view, role, GAME.info.bots["planner"]().choose(turn).command)
            if advice in legal:
                lessons.append((rows, taken := legal.tolist().index(advice)))
        action = legal[network.best(rows) if network else taken]
        observation, _, _, _, info = env.step(action)
        turned = rl.ACTIONS[action].startswith("face")
    return bool(info["outcome"]["result"] == "won")


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the tutorial from the planner.")
    parser.add_argument("--batches", type=int, default=4)
    parser.add_argument("--games", type=int, default=30, help="games in each batch")
    parser.add_argument("--tests", type=int, default=100, help="games to test on, before and after")
    parser.add_argument("--weights", type=Path, default=Path("imitator.npz"))
    asked = parser.parse_args()
    width = features(rl.SingleAgentEnv().reset(seed=0)[0])[1].shape[1]
    noise, random = np.random.default_rng(0), Random(0)
    shapes = (width, HIDDEN), (HIDDEN,)
    network = Network(*(noise.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))

    def test(when: str) -> None:
        won = sum(play(network, seed) for seed in range(asked.tests))
        print(f"{when}, it won {won} of {asked.tests} games that it is not trained on.")

    test("Untrained")
    lessons: list[Lesson] = []
    for batch in range(asked.batches):
        first = asked.tests + batch * asked.games
        player, seeds = network if batch else None, range(first, first + asked.games)
        won = sum(play(player, seed, lessons) for seed in seeds)
        network.fit(lessons, random)
        who = "network" if player else "planner"
        print(f"The {who} won {won} of {asked.games}; {len(lessons):,} positions learnt.")
    test("Trained")
    np.savez(asked.weights, first=network.first, second=network.second)


if __name__ == "__main__":
    main()
