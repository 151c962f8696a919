"""Prints the table of the planner's styles in docs/balance.md. Give it a number of games."""

import sys
from datetime import UTC, datetime
from random import Random
from statistics import fmean
from typing import NamedTuple

from quietus_client.simulation.statistics import mean_interval, wilson
from quietus_core.assassins import GAME
from quietus_core.assassins.bots.planner import PlannerBot
from quietus_core.assassins.state import ALERT, DRASK
from quietus_core.bots import turn_of
from quietus_core.dice import SeededDice

SEED = "fresh"
"""Never tune on these seeds."""
STYLES = ("quiet", "balanced", "loud")
ROUND = 4


class Result(NamedTuple):
    """`alerted` is the share of the renegades in play, Drask apart, on alert as `ROUND` starts."""

    score: int
    won: bool
    seen: int
    rounds: int
    alerted: float


def play(style: str, seed: str) -> Result:
    """The game that `quietus simulate` plays with this seed."""
    options = GAME.prepare({}, datetime.now(UTC).date()).options
    bot, dice, chance = PlannerBot(style), SeededDice(seed), Random(f"bots {seed}")
    state, _ = GAME.start(options, dice)
    alerted: list[bool] = []
    while not (outcome := GAME.outcome(state)):
        role, command, _ = bot.choose(turn_of(GAME, state, GAME.roles(options), chance))
        before, (state, _) = state, GAME.apply(state, role, command, dice)
        if before.round < ROUND <= state.round:
            alerted = [
                each.status == ALERT for each in state.renegades.values() if each.id != DRASK
            ]
    won = outcome.result == "won"
    return Result(outcome.data["score"], won, state.seen, state.round, fmean(alerted or [0]))


def mean_in_words(values: list[int]) -> str:
    low, high = mean_interval(values)
    return f"{fmean(values):,.0f} ({low:,.0f} to {high:,.0f})"


def main(games: int = 100) -> None:
    seeds = [f"{SEED}/{number}" if number else SEED for number in range(games)]
    heads = ["Style", "Mean score", "Won", "Seen or heard", f"On alert in round {ROUND}", "Rounds"]
    print("|", " | ".join(heads), "|")
    print("|---" * len(heads) + "|")
    scores = {}
    for style in STYLES:
        score, won, seen, rounds, alerted = zip(*(play(style, seed) for seed in seeds), strict=True)
        scores[style], (low, high) = list(score), wilson(sum(won), games)
        wins = f"{fmean(won):.0%} ({100 * low:.0f}–{100 * high:.0f})"
        rest = f"{fmean(seen):.1f} | {fmean(alerted):.0%} | {fmean(rounds):.1f}"
        print(f"| `{style}` | {mean_in_words(scores[style])} | {wins} | {rest} |", flush=True)
    for style in STYLES[1:]:
        leads = [ours - theirs for ours, theirs in zip(scores["quiet"], scores[style], strict=True)]
        print(f"Seed by seed, quiet leads {style} by {mean_in_words(leads)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
