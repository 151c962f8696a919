"""Prints the figures in docs/thebes-balance.md.

python scripts/thebes_balance.py [--seed WORD] [--games N] [MATCH...]
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from datetime import date
from functools import partial
from random import Random
from statistics import fmean

from quietus_core.dice import SeededDice
from quietus_core.game import Turn
from quietus_core.thebes import GAME
from quietus_core.thebes.book import shipped_book

BOOK = shipped_book()
CHALLENGES = [each.name for each in BOOK.antigone.challenges]
PLANNER = GAME.info.default_bot
MATCHES = {
    "random": ([PLANNER, "random"], []),
    "greedy": ([PLANNER, "greedy"], []),
    "solo": ([PLANNER], []),
    "two": ([PLANNER] * 2, []),
    "three": ([PLANNER] * 3, []),
    "four": ([PLANNER] * 4, []),
    "all": ([PLANNER], CHALLENGES),
    "greedy-solo": (["greedy"], []),
    **{name: ([PLANNER], [name]) for name in CHALLENGES},
}
PIECES = {"action": BOOK.actions, "hero": BOOK.heroes, "blessing": BOOK.blessings}


class Tally:
    def __init__(self) -> None:
        self.wins: Counter[str] = Counter()
        self.used: Counter[tuple[str, str]] = Counter()
        self.figures: defaultdict[str, list[float]] = defaultdict(list)
        self.slowest = 0.0


def play(bots: list[str], challenges: list[str], seed: str, tally: Tally) -> None:
    options = GAME.prepare({"houses": len(bots), "challenges": challenges}, date.today()).options
    dice, random, redeal = SeededDice(seed), Random(seed), GAME.info.redeal
    assert redeal
    names = dict(zip(GAME.roles(options), bots, strict=True))
    players = {role: GAME.info.bots[name]() for role, name in names.items()}
    state, _ = GAME.start(options, dice)
    order = GAME.view(state, frozenset())["order"]
    while waiting := GAME.waiting(state):
        role, started = waiting[0], time.process_time()
        # These bots never read the view, which would cost a third of the time.
        imagine = partial(redeal, state, frozenset(waiting), random)
        turn = Turn({}, (role,), (role,), partial(GAME.choices, state), random, imagine=imagine)
        command = players[role].choose(turn).command
        tally.slowest = max(tally.slowest, time.process_time() - started)
        state, events = GAME.apply(state, role, command, dice)
        if names[role] == PLANNER:
            tally.used.update((e.type, e.data[e.type]) for e in events if e.type in PIECES)
    view = GAME.view(state, frozenset())
    winner = view["ranking"][0]
    tally.wins.update([names.get(winner, winner), f"seat {order.index(winner) + 1}"])
    note(view, names, tally.figures)


def note(view: dict, names: dict[str, str], figures: defaultdict[str, list[float]]) -> None:
    figures["winner's score"].append(view["scores"][view["ranking"][0]]["total"])
    figures["gates held"].append(sum("holder" in gate for gate in view["gates"].values()))
    seats = [seat for monument in view["council"].values() for seat in monument["seats"]]
    for role, house in view["houses"].items():
        figures[f"{names.get(role, role)}'s score"].append(view["scores"][role]["total"])
        if names.get(role) == PLANNER:
            seated = sum(seat.get("owner") == role and "hero" not in seat for seat in seats)
            figures["citizens on the council"].append(seated)
            figures["tiles cleared"].append(sum(house["cleared"].values()))
            figures["contracts"].append(len(house["fulfilled"]))
            figures["altar steps"].append(sum(house["altars"].values()))


def run(match: str, games: int, seed: str) -> Tally:
    bots, challenges = MATCHES[match]
    tally, started = Tally(), time.process_time()
    for number in range(games):
        play(bots, challenges, f"{seed}-{match}-{number}", tally)
    each = (time.process_time() - started) / games / len(bots)
    print(f"{match}: {games} games, {each:.2f} s a seat, slowest answer {tally.slowest:.2f} s")
    for name, wins in sorted(tally.wins.items()):
        share = wins / games
        print(f"  {name} wins {share:.1%} ± {196 * math.sqrt(share * (1 - share) / games):.1f}")
    means = (f"{name} {fmean(values):.2f}" for name, values in sorted(tally.figures.items()))
    print(f"  {'; '.join(means)}", flush=True)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", default="fresh", help="never tune on the default")
    asked = parser.parse_args()
    if strays := set(asked.matches) - set(MATCHES):
        parser.error(f"there is no match {min(strays)}")
    used: Counter[tuple[str, str]] = Counter()
    for match in asked.matches or MATCHES:
        used += run(match, asked.games, asked.seed).used
    for kind, pieces in PIECES.items():
        print(f"{kind}: {', '.join(f'{each.name} {used[kind, each.name]}' for each in pieces)}")


if __name__ == "__main__":
    main()
