"""Refits the bots' corrections.toml to games that the planner plays against itself.

python scripts/thebes_fit.py PASSES SEATS

Each pass plays until it has SEATS houses' games, and moves each correction towards what would have
made the appraisal at the end of a turn agree with those that followed. It needs the `rl` extra.
"""

import sys
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import numpy as np

from quietus_core import thebes
from quietus_core.dice import RandomDice
from quietus_core.thebes import GAME, engine
from quietus_core.thebes.bots import features
from quietus_core.thebes.bots.appraisal import Appraiser
from quietus_core.thebes.bots.players import PlannerBot
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.scoring import total
from quietus_core.thebes.rules.turn import END

FILE = Path(thebes.__file__).parent / "content" / "corrections.toml"
HEADER = (
    "# VP that the bots add for each fact in rounds 1, 5 and 8. scripts/thebes_fit.py writes it.\n"
)
LATER = 0.7
"""How much of a turn's target comes from beyond the next turn."""
RIDGE = 25
STRAY = 0.04
"""How often a bot answers at random, so that the fit sees positions that it would avoid."""


def play(random: Random) -> tuple[list[tuple[int, Counter[str], float, float]], list[int]]:
    """For each turn: its round, its facts, its appraisal and its target. Also the scores."""
    houses, dice = random.choice((1, 2, 2, 3, 4)), RandomDice(random)
    state, _ = GAME.start(GAME.prepare({"houses": houses}, date.today()).options, dice)
    bots, turns = [PlannerBot() for _ in range(houses)], [[] for _ in range(houses)]
    while state.stack:
        who, command = state.stack[-1].who, bots[state.stack[-1].who].plan(state).commands[0]
        if random.random() < STRAY and state.round < 8:
            command = random.choice(engine.options(state))
        if command == END:
            facts = Counter(features.changing(state.houses[who]) + features.lasting(state, who))
            alone = state.copy()
            alone.stack.clear()
            turns[who].append((state.round, facts, sum(Appraiser(state, who).parts(alone)[:-1])))
        step = Play(state, dice, noting=False)
        engine.answer(step, command)
        engine.run_on(step)
        state = step.state
    rows = []
    for who in range(houses):
        target = total(state, who)
        for round, facts, value in reversed(turns[who][:-1]):
            rows.append((round, facts, value, target))
            target = LATER * target + (1 - LATER) * value
    return rows, [total(state, who) for who in range(houses)]


def refit(seats: int, random: Random) -> None:
    rows, scores = [], []
    while len(scores) < seats:
        turns, totals = play(random)
        rows += turns
        scores += totals
    names = sorted({fact for _, facts, _, _ in rows for fact in facts})
    counts = np.array([[facts[name] for name in names] for _, facts, _, _ in rows])
    shares = np.array([features.shares(round) for round, *_ in rows])
    inputs = (counts[:, :, None] * shares[:, None, :]).reshape(len(rows), -1)
    errors = np.array([target - value for *_, value, target in rows])
    # What every position of a round has in common changes no decision.
    rounds = np.array([round for round, *_ in rows])
    for round in set(rounds):
        inputs[rounds == round] -= inputs[rounds == round].mean(axis=0)
        errors[rounds == round] -= errors[rounds == round].mean()
    gram = inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1])
    changes = np.linalg.solve(gram, inputs.T @ errors).reshape(len(names), -1)
    table = dict(features.fitted())
    for name, change in zip(names, changes, strict=True):
        table[name] = (np.array(table.get(name, 0.0)) + 0.7 * change).round(2).tolist()
    FILE.write_text(HEADER + "".join(f"{name} = {table[name]}\n" for name in sorted(table)))
    features.fitted.cache_clear()
    features.corrections.cache_clear()
    print(f"mean score {np.mean(scores):.1f}, error {errors.std():.1f}", flush=True)


if __name__ == "__main__":
    random = Random()
    for _ in range(int(sys.argv[1])):
        refit(int(sys.argv[2]), random)
