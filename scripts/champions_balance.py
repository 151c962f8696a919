"""Prints the figures in docs/champions-balance.md.

python scripts/champions_balance.py [--seed WORD] [--games N] [--bot NAME] [MATCH...]

A match is VILLAIN, then any of `-expert`, `-pairs`, `-four` and `-aspects`. Its games go round the
heroes, or the teams of them, with their ready decks; `-aspects` goes round the aspects too. With
`-first` the first team plays every game, as in `quietus simulate`; `-guided` is the guided game.
"""

import argparse
import math
import re
import time
from collections import Counter, defaultdict
from datetime import date
from itertools import combinations
from random import Random
from statistics import fmean

from quietus_core.bots import turn_of
from quietus_core.champions import GAME
from quietus_core.champions.cards.catalogue import shipped
from quietus_core.dice import SeededDice
from quietus_core.game import Options, Outcome

CATALOGUE = shipped()
FLAGS = {"expert", "pairs", "four", "aspects", "first", "guided"}
MOST_ROUNDS = 25


def play(asked: Options, bot: str, seed: str) -> Outcome:
    options = GAME.prepare(asked, date.today()).options
    dice, random = SeededDice(seed), Random(seed)
    players = {role: GAME.info.bots[bot]() for role in GAME.roles(options)}
    state, _ = GAME.start(options, dice)
    while (outcome := GAME.outcome(state)) is None:
        role = GAME.waiting(state)[0]
        turn = turn_of(GAME, state, [role], random)
        if turn.view["round"] > MOST_ROUNDS:
            return Outcome("lost", "The game stalled.", {"rounds": MOST_ROUNDS})
        move = players[role].choose(turn)
        state, _ = GAME.apply(state, role, move.command, dice)
    return outcome


def share(wins: list[bool]) -> str:
    """The rate, and Wilson's 95% interval for it."""
    games, rate, z = len(wins), fmean(wins), 1.96
    middle = rate + z * z / (2 * games)
    spread = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    low, high = (abs(middle + side * spread) / (1 + z * z / games) for side in (-1, 1))
    return f"{sum(wins)}/{games} = {rate:.0%} ({low:.0%} to {high:.0%})"


def run(match: str, games: int, bot: str, seed: str) -> None:
    villain, *flags = match.split("-")
    size = 4 if "four" in flags else 2 if "pairs" in flags else 1
    teams = list(combinations(CATALOGUE.heroes, size))
    teams = teams[:1] if {"first", "guided"} & {*flags} else teams
    wins: defaultdict[str, list[bool]] = defaultdict(list)
    endings: Counter[str] = Counter()
    rounds, started = 0, time.process_time()
    for number in range(games):
        lap, place = divmod(number, len(teams))
        parts = list(teams[place])
        asked = {"villain": villain, "expert": "expert" in flags, "heroes": ",".join(parts)}
        asked["guide"] = "guided" in flags
        if "aspects" in flags:
            aspect = CATALOGUE.aspects[lap % len(CATALOGUE.aspects)]
            asked["seats"] = {f"p{seat + 1}": {"aspect": aspect} for seat in range(size)}
            parts.append(aspect)
        outcome = play(asked, bot, f"{seed}-{match}-{number}")
        for part in ("all", *parts):
            wins[part].append(outcome.result == "won")
        endings[re.sub(r" (in|by) round \d+", "", outcome.reason)] += 1
        rounds += outcome.data["rounds"]
    each = (time.process_time() - started) / games
    print(f"{match}: {share(wins.pop('all'))}, {rounds / games:.1f} rounds, {each:.2f} s a game")
    for part, results in wins.items():
        print(f"  {part}: {share(results)}")
    for reason, count in endings.most_common():
        print(f"  {count} x {reason}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("matches", nargs="*", default=CATALOGUE.villains, metavar="MATCH")
    parser.add_argument("--games", type=int, default=48)
    parser.add_argument("--seed", default="tuning")
    parser.add_argument("--bot", default=GAME.info.default_bot, choices=list(GAME.info.bots))
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be at least 1.")
    for match in asked.matches:
        villain, *flags = match.split("-")
        if villain not in CATALOGUE.villains or not FLAGS.issuperset(flags):
            parser.error(f"{match} is not a match. The villains: {', '.join(CATALOGUE.villains)}.")
    for match in asked.matches:
        run(match, asked.games, asked.bot, asked.seed)


if __name__ == "__main__":
    main()
